"""What a screen declares, and what it returns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gatviz.draw.blocks import Block
from gatviz.runs.run import Run
from gatviz.screens.context import Context


class Need(NamedTuple):
    is_met: Callable[[Run], bool]
    reason: str  # shown where it is not


OWN_NETWORK = Need(
    lambda run: run.config is not None,
    "This needs gatviz's own network, and the run was recorded from another model.",
)
CLASSES = Need(
    lambda run: bool(run.graph.classes), "This needs classes, and the model predicts none."
)
SCORES = Need(
    lambda run: any(layer.has_scores for layer in run.trace.layers),
    "This needs scores, and the model has none: its weights follow from the degrees alone.",
)


class Section(NamedTuple):
    """Below the first screenful. `at=NAME` in the address scrolls to it."""

    title: str
    body: Block


@dataclass
class Sheet:
    answer: str | Block  # one sentence, computed from the run; empty if the body writes it
    body: Block
    controls: Sequence[Block] = ()
    sections: Mapping[str, Section] = field(default_factory=dict)
    drawn: str = ""  # what is drawn, where that is more than the run on show


@dataclass(frozen=True, kw_only=True)
class Screen:
    page: str
    title: str
    question: str  # its heading; {noun} is what the graph calls a node
    draw: Callable[[Context], Sheet]
    needs: tuple[Need, ...] = ()
    needs_run: bool = True  # False: it opens before the run on show is trained
    is_live: bool = False  # it can show a run while that is training
    follows_what_if: bool = True  # False: it shows runs as trained, and the host says so
    selects_nodes: bool = True
    in_browser: tuple[str, ...] = ()  # the parameters that its blocks follow with no Python

    @property
    def name(self) -> str:
        return self.title.lower().replace(" ", "-")

    def lacks(self, run: Run | None) -> str:
        """Why it cannot show this run, if it cannot."""
        return next((need.reason for need in self.needs if run and not need.is_met(run)), "")
