"""Reading a step's numbers from its runs, and checking its claims against them."""

from dataclasses import dataclass, field

from gatviz.draw.words import accuracy_text
from gatviz.errors import InputError
from gatviz.lessons.numbers import NAMES, NUMBERS
from gatviz.lessons.plan import Claim, LessonStep
from gatviz.lessons.text import as_html
from gatviz.screens.context import Context
from gatviz.screens.playground import board_of
from gatviz.state.fitting import fit
from gatviz.state.state import State
from gatviz.store.cache import RunCache

NOT_READY = "This step is not ready yet."
NOT_BORNE_OUT = "This run does not show what the lesson says. Trust the numbers, not the words."


@dataclass
class Reading:
    """A lesson step with its runs, from which it reads the numbers that it quotes and claims."""

    step: LessonStep
    runs: RunCache
    _contexts: dict[str, Context] = field(default_factory=dict, init=False)

    def worded(self, text: str) -> str:
        """Return the text as HTML, with its numbers filled in."""
        return as_html(text, self.as_text)

    def as_text(self, when: str, name: str) -> str:
        """Return a quoted name or number as text. `when` is "before" or "after"."""
        if name in NAMES:
            return NAMES[name](self.context(when))
        number, value = NUMBERS[name], self._value(when, name)
        if number.nodes:
            return accuracy_text(value, number.nodes(self.context(when)))
        return number.as_text(value)

    def holds(self, claim: Claim) -> bool:
        other = self._value(*claim.other) if claim.other else 0
        return claim.sign * (self._value(*claim.number) - other - claim.offset) > 0

    def _value(self, when: str, name: str) -> float:
        return float(NUMBERS[name].of(self.context(when)))

    def context(self, when: str) -> Context:
        """Return the Context of the question or the answer. All of a step's numbers share it."""
        if when not in self._contexts:
            self._contexts[when] = self._checked_context(self.step.state(when))
        return self._contexts[when]

    def _checked_context(self, state: State) -> Context:
        if state.view == "playground":
            board_of(state)  # which refuses a malformed board
            return Context.without_run(state, self.runs)
        context = Context.of(state, self.runs)
        if problems := fit(context.state, context.graph, context.found)[1]:
            raise InputError(problems[0])
        return context
