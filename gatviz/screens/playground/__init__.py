"""The Playground: a small graph and one layer, with every number in the visitor's hands.

The page does all the work, in draw/web/views/playground/. This screen sends it the scenes and the
equations, and they are the same for every State.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from gatviz.draw.blocks import Block
from gatviz.draw.palette import class_colours
from gatviz.errors import unknown
from gatviz.model.scorings import SCORINGS, Line, Scoring
from gatviz.screens import equations
from gatviz.screens.context import Context
from gatviz.screens.screen import Screen, Sheet
from gatviz.state.board import DEFAULTS, PARTS, Board, Part, read_board
from gatviz.state.state import State

_WITHOUT_SOFTMAX: list[Line] = [
    (r"\alpha_{ij} = \exp(e_{ij})", "raw"),
    (r"= \exp(@score) = @weight", "raw, counted"),
]
_MESSAGES: list[Line] = [
    "z_j = W h_j = @z",
    r"h'_i = \sum_j \alpha_{ij} z_j",
    "= @output",
]


@dataclass
class Playground(Block):
    """The board that `scene=` and `board=` in the address describe."""

    scenes: list[dict[str, Any]]
    defaults: str
    grammar: dict[str, Part]
    scorings: dict[str, dict[str, Any]]
    colours: list[str]  # of the classes


@dataclass
class PygButton(Block):
    """The Save menu's entry for lines of PyG. The page writes them, so the site has them too."""


@cache
def scenes() -> dict[str, dict[str, Any]]:
    """Return the scenes by name. The page opens on the first."""
    return tomllib.loads((Path(__file__).parent / "scenes.toml").read_text(encoding="utf-8"))


def board_of(state: State) -> Board:
    """Return the State's board, or raise InputError if it is malformed."""
    name = state.scene or next(iter(scenes()))
    if name not in scenes():
        raise unknown("scene", name, scenes())
    return read_board(f"{scenes()[name]['board']}/{state.board}")


@cache
def playground() -> Playground:
    listed = [{"name": name, "goals": []} | scene for name, scene in scenes().items()]
    scorings = {name: _described(scoring) for name, scoring in SCORINGS.items()}
    return Playground(listed, DEFAULTS, PARTS, scorings, class_colours(2))


def _described(scoring: Scoring) -> dict[str, Any]:
    """Return what the page must know of a scoring: its title, parameters and equations."""
    steps = [("Score" if scoring.has_scores else "Weight", "edge", [*scoring.equation])]
    if scoring.has_scores:
        steps.append(("Weight", "edge", [*_WITHOUT_SOFTMAX, *equations.SOFTMAX]))
    steps.append(("Sum", "target", _MESSAGES))
    matrices = ["w", "w_target"] if scoring.has_target_matrix else ["w"]
    return {
        "title": scoring.title.removesuffix(" attention"),
        "parameters": [*matrices, *scoring.vectors],
        "steps": equations.typeset(steps),
    }


def draw(context: Context) -> Sheet:
    drawn = "One head, with no bias or activation"
    return Sheet("", playground(), drawn=drawn, saves=[PygButton()])


SCREEN = Screen(
    view="playground",
    title="Playground",
    question="What does one attention layer do?",
    draw=draw,
    runs=lambda state: [],
    needs_run=False,
    follows_what_if=False,
    selects_nodes=False,
    in_browser=("scene", "board", "goal", "hide"),
)
