"""How well influence ranks the edges, with and without those that are tied at zero."""

import math
from typing import NamedTuple

import numpy as np

from gatviz.analysis.faithfulness import MIN_EDGES, NodeFaithfulness


class Agreement(NamedTuple):
    """Rank correlations with the size of the real effect. NaN where nothing can be ranked."""

    edges: int
    attention: float
    uniform: float


def without_ties(found: NodeFaithfulness) -> Agreement:
    """Return the correlations over only the edges that have some influence.

    A dropped edge has neither influence nor effect, so including it inflates a correlation.
    """
    has_influence = found.influence > 0
    edges = int(has_influence.sum())
    if edges < MIN_EDGES:
        return Agreement(edges, math.nan, math.nan)
    effect = abs(found.removal[has_influence])
    return Agreement(
        edges,
        _rank_correlation(found.influence[has_influence], effect),
        _rank_correlation(found.uniform_influence[has_influence], effect),
    )


def _rank_correlation(influence: np.ndarray, effect: np.ndarray) -> float:
    """Return Spearman's correlation. It avoids scipy.stats, which is slow to import."""
    x, y = _ranks(influence.round(12)), _ranks(effect)  # sums in another order must tie
    return float(np.corrcoef(x, y)[0, 1]) if np.ptp(x) and np.ptp(y) else math.nan


def _ranks(values: np.ndarray) -> np.ndarray:
    _, place, ties = np.unique(values, return_inverse=True, return_counts=True)
    return (ties.cumsum() - ties / 2)[place]
