"""A what-if as it stands in an address: a list of edits, in the order in which they were made.

draw/web/network/edits.js reads the same list.
"""

import csv
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from gatviz.analysis.edits import Edits
from gatviz.data.graph import Graph
from gatviz.data.scaling import dense
from gatviz.errors import InputError, quoted

MAX_EDITS = 40
MAX_TITLE = 80
NEW_ID = "yours"  # of the paper that an edit writes
VERBS = ("cut", "add", "off", "on", "head", "paper")


class Edit(NamedTuple):
    """cut or add, and two ids; off or on, an id and a word; head, a layer and a head to switch;
    or paper, a title and words."""

    verb: str
    first: str
    second: str


def read_edit(name: str, text: str) -> Edit:
    try:
        (cells,) = csv.reader([text])
    except (csv.Error, ValueError):
        cells = []
    if len(cells) != len(Edit._fields) or cells[0] not in VERBS:
        raise InputError(
            f"edit must be like cut,35,1033 or off,35,genetic or head,1,3, not {quoted(text)}."
        )
    edit = Edit(*cells)
    if edit.verb == "head" and not all(x.isascii() and x.isdigit() for x in edit[1:]):
        raise InputError(f"A head is switched as in head,1,3, not {quoted(text)}.")
    if edit.verb == "paper" and len(edit.first) > MAX_TITLE:
        raise InputError(f"A paper's title has at most {MAX_TITLE} letters.")
    return edit


def write_edit(edit: Edit) -> str:
    return ",".join(x if x.isalnum() else '"' + x.replace('"', '""') + '"' for x in edit)


def has_paper(edits: Sequence[Edit]) -> bool:
    return any(edit.verb == "paper" for edit in edits)


def of_paper(edits: Sequence[Edit]) -> tuple[Edit, ...]:
    """Those that write a paper, and its citations."""
    if not has_paper(edits):
        return ()
    return tuple(edit for edit in edits if edit.verb == "paper" or NEW_ID in edit[1:])


def what_if_on(graph: Graph, k: int | Literal["same"] | None, edits: Sequence[Edit]) -> Edits:
    links, titles = Edits(k), {}
    words: dict[str, set[int]] = {}
    heads: set[tuple[int, int]] = set()
    for verb, first, second in sorted(edits, key=lambda edit: edit.verb != "paper"):
        if verb in ("cut", "add"):
            links = (links.cut if verb == "cut" else links.add)((first, second))
        elif verb == "head":
            heads ^= {(int(first), int(second))}
        elif verb == "paper":
            titles[NEW_ID] = first
            words[NEW_ID] = {column_of(graph, word) for word in second.split()}
        else:
            own = words[first] if first in words else _columns_of(graph, first)
            column = {column_of(graph, second)}
            words[first] = own | column if verb == "on" else own - column
    return Edits(
        k,
        links.dropped,
        links.added,
        words=tuple((node, tuple(sorted(columns))) for node, columns in words.items()),
        titles=tuple(titles.items()),
        dropped_heads=tuple(sorted(heads)),
    )


def column_of(graph: Graph, word: str) -> int:
    if not word or word not in (graph.feature_names or ()):
        raise InputError(f"{graph.title} has no word {quoted(word)}.")
    return (graph.feature_names or ()).index(word)


def _columns_of(graph: Graph, node: str) -> set[int]:
    return set(np.flatnonzero(dense(graph.features[[graph.index(node)]])[0]).tolist())
