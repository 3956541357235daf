"""Applies edge weights. gatviz's networks treat every link alike, so only a weight of 0 matters."""

import re
from collections.abc import Callable

import numpy as np

from gatviz.data.graph import Graph
from gatviz.errors import InputError


def edges_by_weight(
    weights: np.ndarray, note: str, place: Callable[[int], str], notes: list[str]
) -> np.ndarray:
    """Return [E], true for each edge whose weight is not 0. A negative weight is refused.

    Args:
        weights: [E], NaN where an edge has none.
        note: The note that says that the weights are ignored. It is added only if they differ.
        place: A function that says where an edge stands, for a refusal.
        notes: The list to which the notes about dropped edges and ignored weights are added.
    """
    if (is_negative := weights < 0).any():
        first = int(is_negative.argmax())
        raise InputError(
            f"{place(first)} has the negative weight {weights[first]:g}. gatviz takes every link "
            "alike, so it would treat opposites as neighbours. Remove the rows with a negative "
            f"weight ({is_negative.sum():,}), or remove the column of weights to keep every link."
        )
    is_edge = weights != 0
    if not is_edge.all():
        notes.append(f"Pairs of weight 0, which are no edges: {(~is_edge).sum():,}.")
    if len(np.unique(weights[is_edge])) > 1:
        notes.append(note)
    return is_edge


def has_ignored_weights(graph: Graph) -> bool:
    """Whether the graph's notes say that its links came with weights."""
    return any(re.search("^(The e|E)dge weights|every link alike", note) for note in graph.notes)
