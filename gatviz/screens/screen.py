"""What a screen declares, and what it returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gatviz.analysis.neighbours import Subject
from gatviz.draw.blocks import Block, Section
from gatviz.runs.abilities import Ability
from gatviz.runs.run import Run
from gatviz.screens.context import Context
from gatviz.state.state import State
from gatviz.state.views import PAGE_OF
from gatviz.store.work import Request


class Need(NamedTuple):
    """Something that a screen needs from a run, such as classes or scores."""

    why_not: Callable[[Run], str]  # empty where it is met

    def is_met(self, run: Run) -> bool:
        return not self.why_not(run)


def able_to(ability: Ability) -> Need:
    return Need(lambda run: run.why_not(ability))


def _need(is_met: Callable[[Run], bool], reason: str) -> Need:
    return Need(lambda run: "" if is_met(run) else reason)


CLASSES = _need(
    lambda run: bool(run.graph.classes), "This needs classes, and the model predicts none."
)
SCORES = _need(
    lambda run: any(layer.has_scores for layer in run.trace.layers),
    "This needs scores, and the model has none: it gives each edge a fixed weight.",
)


@dataclass
class Sheet:
    """What a screen draws: one sentence that answers its question, and the blocks that show it."""

    answer: str | Block  # one sentence, computed from the run; empty if the body writes it
    body: Block | None
    controls: Sequence[Block] = ()
    sections: Sequence[Section] = ()
    drawn: str = ""  # what is drawn, where that is not the run on show
    subject: Subject | None = None  # the neighbourhood on show, for the Save menu
    epoch: int | None = None  # the epoch that `subject` is from, if that is not the best
    node: str = ""  # its id, if the view chose it by itself, so that other views keep it
    python: str = ""  # lines that print its numbers; `graph` and `run` are given
    why_no_python: str = "There are no numbers to reproduce yet."
    saves: Sequence[Block] = ()  # entries of the Save menu that the page itself carries out
    in_browser: tuple[str, ...] = ()  # the parameters that it follows with no Python


@dataclass(frozen=True, kw_only=True)
class Screen:
    """One view of the app: its name, its question, what it needs, and how to draw it."""

    view: str  # its name in an address, as `state.views` lists it
    title: str
    question: str  # its heading; {noun} is what the graph calls a node
    draw: Callable[[Context], Sheet]
    needs: tuple[Need, ...] = ()
    runs: Callable[[State], list[Request]] = lambda state: [state.run]  # to train ahead of a class
    needs_run: bool = True  # False: it trains nothing, and has no sidebar or notice about a run
    is_live: bool = False  # it can show a run while that is training
    follows_what_if: bool = True  # False: it shows runs as trained, and the page says so
    selects_nodes: bool = True
    in_browser: tuple[str, ...] = ()  # as in Sheet, for every sheet of this screen

    @property
    def page(self) -> str:
        return PAGE_OF[self.view]

    def lacks(self, run: Run | None) -> str:
        """Return why this screen cannot show the run, or "" if it can."""
        return next(filter(None, (need.why_not(run) for need in self.needs if run)), "")
