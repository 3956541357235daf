"""Refuse a model that is random in evaluation mode, since one pass would not show what it does."""

from typing import NamedTuple

import numpy as np

from gatviz.errors import InputError
from gatviz.runs.trace import Trace

ROUNDING = 1e-4  # relative; a few of a GPU's operations cannot be made to add in a fixed order


class Outcome(NamedTuple):
    """The results of one pass, to compare with another's."""

    trace: Trace
    outputs: list[np.ndarray]
    precision: float  # the epsilon of the coarsest type that it used
    has_dropout: bool


def are_alike(one: Outcome, other: Outcome) -> bool:
    has_same_edges = _have_same_edges(one.trace, other.trace)
    return has_same_edges and are_close(_values(one), _values(other), one.precision)


def refuse_if_random(one: Outcome, other: Outcome) -> None:
    if are_alike(one, other):
        return
    if not _have_same_edges(one.trace, other.trace):
        cause = (
            "Its edges differ, so DropEdge or sampling is probably left on. Pass "
            "training=self.training to dropout_edge and its like."
        )
    elif one.has_dropout:
        cause = "Dropout is left on. Pass training=self.training to F.dropout."
    else:
        cause = (
            "It probably adds noise, samples or shuffles. Do that only if self.training, or "
            "record the part that does not, such as its encoder."
        )
    raise InputError(
        f"The model gives other results under another random seed, even in evaluation mode. {cause}"
    )


def _have_same_edges(one: Trace, other: Trace) -> bool:
    if len(one.layers) != len(other.layers) or not np.array_equal(one.edges.keys, other.edges.keys):
        return False
    layers = zip(one.layers, other.layers, strict=True)
    return all(np.array_equal(first.present, second.present) for first, second in layers)


def are_close(firsts: list[np.ndarray], seconds: list[np.ndarray], precision: float) -> bool:
    """Return whether the arrays differ only by rounding. `precision` is their type's epsilon."""
    tolerance = max(ROUNDING, 4 * precision)
    if [each.shape for each in firsts] != [each.shape for each in seconds]:
        return False
    for pair in zip(firsts, seconds, strict=True):
        first, second = (np.nan_to_num(x.astype(np.float64), posinf=0, neginf=0) for x in pair)
        if np.linalg.norm(first - second) > tolerance * np.linalg.norm(first):
            return False
    return True


def _values(outcome: Outcome) -> list[np.ndarray]:
    by_layer = [x for layer in outcome.trace.layers for x in (layer.weights, layer.hidden)]
    return [*by_layer, *outcome.outputs]
