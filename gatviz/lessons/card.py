"""The lesson card: a step's text with its numbers filled in, and the buttons to move on."""

from contextlib import suppress
from dataclasses import dataclass, replace

from gatviz.draw.blocks import Button, Controls, LessonCard, Menu
from gatviz.draw.words import accuracy_text
from gatviz.errors import InputError, unknown
from gatviz.lessons.numbers import NAMES, NUMBERS
from gatviz.lessons.plan import Claim, LessonStep, lesson_files, read_lesson
from gatviz.lessons.text import as_html
from gatviz.screens.context import Context, NoRunError
from gatviz.screens.playground import board_of
from gatviz.state import address
from gatviz.state.fitting import fit
from gatviz.state.state import USUAL, State
from gatviz.store.cache import NotReadyError, RunCache

CLOSE = "lesson=&slide=&answer=&hide="
NOT_READY = "This step is not ready yet."
NOT_BORNE_OUT = "This run does not show what the lesson says. Trust the numbers, not the words."


def slides(name: str) -> list[State]:
    """Return a lesson's States in order: each step's question, and then its answer."""
    return [
        replace(state, lesson=name, slide=number, shows_answer=is_answer)
        for number, step in enumerate(read_lesson(lesson_files()[name]).steps_on_offer, start=1)
        for is_answer, state in ((False, step.before), (True, step.after))
    ]


def step_of(state: State) -> LessonStep:
    files = lesson_files()
    if state.lesson not in files:
        raise unknown("lesson", state.lesson, files)
    steps = read_lesson(files[state.lesson]).steps_on_offer
    if state.slide > len(steps):
        raise InputError(f"That lesson has no step {state.slide}.")
    return steps[state.slide - 1]


def lessons_menu() -> Menu:
    buttons = []
    for number, (name, path) in enumerate(lesson_files().items(), start=1):
        try:
            title, first = read_lesson(path).title, slides(name)[:1]
        except InputError as error:
            buttons.append(Button(f"{number} · {path.name}", help=str(error)))
        else:
            about = "" if first else "Its graph has not been downloaded."
            buttons.append(Button(f"{number} · {title}", [*map(address.jump, first)], about))
    return Menu("Lessons", buttons)


def lesson_card(state: State, runs: RunCache) -> LessonCard:
    ask, say, remark = _words(Reading(step_of(state), runs), state.shows_answer)
    states = slides(state.lesson)
    places = [(each.slide, each.shows_answer) for each in states]
    place = places.index((state.slide, state.shows_answer))
    back = address.jump(states[place - 1]) if place else _neighbour(state.lesson, -1)
    if place + 1 < len(states):
        label = "Next" if state.shows_answer else "Show"
        onward = address.jump(states[place + 1])
    else:
        label, onward = "Next lesson", _neighbour(state.lesson, 1)
    buttons = [Button("Back", [back] if back else []), Button("Close", [CLOSE])]
    if onward:
        buttons.insert(0, Button(label, [onward], is_primary=True))
    title = f"{read_lesson(lesson_files()[state.lesson]).title} ({state.slide}/{states[-1].slide})"
    here = address.jump(states[place])
    return LessonCard(title, ask, say, remark, Controls(buttons), here, USUAL, onward, back)


def check_lessons(runs: RunCache) -> None:
    """Check every step against its stored runs, and raise InputError at the first problem."""
    for path in lesson_files().values():
        for step in read_lesson(path).steps_on_offer:
            reading = Reading(step, runs)
            try:
                for when, text in (("before", step.ask), ("after", step.say)):
                    reading.context(when)
                    reading.worded(text)
                list(map(reading.holds, step.claims))
            except NoRunError:
                raise InputError(f"{step.place}: its run could not be trained.") from None
            except InputError as error:
                raise InputError(f"{step.place}: {error}") from error


def _words(reading: "Reading", shows_answer: bool) -> tuple[str, str, str]:
    """Return the question, the answer and a remark. Text whose numbers are not ready is empty."""
    step, ask, say = reading.step, "", ""
    try:
        reading.context("after" if shows_answer else "before")
        ask = reading.worded(step.ask)
        if not shows_answer:
            return ask, "", ""
        say = reading.worded(step.say)
        return ask, say, "" if all(map(reading.holds, step.claims)) else NOT_BORNE_OUT
    except (NoRunError, NotReadyError):
        return ask, say, NOT_READY
    except InputError as error:
        return ask, say, f"{step.place}: {error}"


def _neighbour(name: str, direction: int) -> str:
    """Return the change that opens the next lesson's start (1) or the previous one's end (-1)."""
    names = list(lesson_files())[::direction]
    for each in names[names.index(name) + 1 :]:
        with suppress(InputError, IndexError):  # the menu reports a faulty file
            return address.jump(slides(each)[::direction][0])
    return ""


@dataclass
class Reading:
    """A lesson step with its runs, from which it reads the numbers that it quotes and claims."""

    step: LessonStep
    runs: RunCache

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
        state = self.step.state(when)
        if state.view == "playground":
            board_of(state)  # which refuses a malformed board
            return Context.without_run(state, self.runs)
        context = Context.of(state, self.runs)
        if problems := fit(context.state, context.graph, context.found)[1]:
            raise InputError(problems[0])
        return context
