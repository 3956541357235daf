"""The Playground's board, and how an address spells it.

A board is a list of parts, such as "A:2,0,1,15,20/B:3,1,2,60,40/links:AB/scoring:gatv2". A later
part overrules an earlier one, so an address holds only what differs from its scene. The page gets
`PARTS` too, and views/playground/board.js checks an address against the same patterns.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

from gatviz.errors import InputError, quoted
from gatviz.model.scorings import SCORINGS

NODE_NAMES = "ABCDEFGHIJKL"
PARAMETERS = ("w", "w_target", "a", "a_source", "a_target")  # named as the layer names them
DEFAULTS = (
    "links:none/w:1,0,0,1/w_target:1,0,0,1/a:1,0/a_source:0,0/a_target:0,0/"
    "scoring:gat/k:all/softmax:on/attend:neighbours/layers:1/target:A/source:A"
)


class Part(NamedTuple):
    """What one part of a board may hold."""

    pattern: str  # a regular expression that Python and JavaScript read alike
    meaning: str  # completes the message "w must be ..."


_NUMBER = r"-?[0-9](\.[0-9]{1,2})?"
_FEATURE = r"-?(4(\.00?)?|[0-3](\.[0-9]{1,2})?)"
_RANGE = "between -10 and 10, with at most two decimals"
_MATRIX = Part(",".join([_NUMBER] * 4), f"four numbers {_RANGE}")
_VECTOR = Part(",".join([_NUMBER] * 2), f"two numbers {_RANGE}")
_NAME = Part("[A-L]", "a letter from A to L")
_NODE = Part(
    rf"none|{_FEATURE},{_FEATURE},[12],[0-9]{{1,2}},[0-9]{{1,2}}",
    "none, or two features from -4 to 4, the class 1 or 2, and two coordinates from 0 to 99",
)

PARTS = dict.fromkeys(NODE_NAMES, _NODE) | {
    "links": Part("none|[A-L]{2}(,[A-L]{2}){0,65}", "none, or at most 66 pairs such as AB,BC"),
    "w": _MATRIX,
    "w_target": _MATRIX,
    "a": _VECTOR,
    "a_source": _VECTOR,
    "a_target": _VECTOR,
    "scoring": Part("|".join(SCORINGS), f"one of {', '.join(SCORINGS)}"),
    "k": Part("all|[1-4]", "all, or a number from 1 to 4"),
    "softmax": Part("on|off", "on or off"),
    "attend": Part("neighbours|all", "neighbours or all"),
    "layers": Part("[1-9]|[12][0-9]|30", "a number from 1 to 30"),
    "target": _NAME,
    "source": _NAME,
}


@dataclass(frozen=True)
class Board:
    """A small graph and one layer's settings. Nodes are numbered in the order of their names."""

    features: list[list[float]]  # [N, 2]
    labels: list[int]  # [N]
    links: list[tuple[int, int]]
    parameters: dict[str, list[float]]  # a matrix is listed row by row, as in z = W h
    scoring: str
    top_k: int | None
    has_softmax: bool
    attends_to_all: bool
    layers: int  # how often the layer is applied
    target: int  # of the chosen edge, as is the next
    source: int


def read_board(text: str) -> Board:
    """Return the board that a text describes, or raise InputError with the part at fault."""
    parts = _checked_parts(f"{DEFAULTS}/{text}")
    nodes = {x: _numbers(parts[x]) for x in NODE_NAMES if parts.get(x, "none") != "none"}
    links = [] if parts["links"] == "none" else parts["links"].split(",")
    for name in "".join([*links, parts["target"], parts["source"]]):
        if name not in nodes:
            raise InputError(f"The board has no node {name}.")
    number = list(nodes).index
    return Board(
        features=[values[:2] for values in nodes.values()],
        labels=[int(values[2]) - 1 for values in nodes.values()],
        links=[(number(link[0]), number(link[1])) for link in links],
        parameters={name: _numbers(parts[name]) for name in PARAMETERS},
        scoring=parts["scoring"],
        top_k=None if parts["k"] == "all" else int(parts["k"]),
        has_softmax=parts["softmax"] == "on",
        attends_to_all=parts["attend"] == "all",
        layers=int(parts["layers"]),
        target=number(parts["target"]),
        source=number(parts["source"]),
    )


def _checked_parts(text: str) -> dict[str, str]:
    parts = {}
    for part in filter(None, text.split("/")):
        name, _, value = part.partition(":")
        if name not in PARTS:
            raise InputError(f"A board has no part {quoted(name)}. Its 12 nodes are A to L.")
        if not re.fullmatch(PARTS[name].pattern, value):
            raise InputError(f"{name} must be {PARTS[name].meaning}.")
        parts[name] = value
    return parts


def _numbers(text: str) -> list[float]:
    return [float(each) for each in text.split(",")]
