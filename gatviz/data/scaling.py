"""Scales the features for a network. The Graph itself keeps them as they were written."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy import sparse

if TYPE_CHECKING:  # Graph.to_pyg uses this module, so it must not import graph.py when it runs
    from gatviz.data.graph import Features

LARGE = 5  # a column with a larger root mean square, such as an income, saturates every softmax


class Scaling(NamedTuple):
    """Scales by (x - shift) * scale, or else normalizes each row.

    It is fitted once, so a node's scaled features never depend on a later edit of other nodes.
    """

    by_row: bool  # then shift is 0 and scale is 1
    shift: np.ndarray  # [F]
    scale: np.ndarray  # [F]

    def apply(self, features: Features) -> Features:
        if self.by_row:
            return row_normalized(features)
        if self.shift.any():
            features = dense(features) - self.shift
        elif (self.scale == 1).all():
            return features
        return (features @ sparse.diags_array(self.scale)).astype(np.float32)


def fit_scaling(features: Features, normalize: bool) -> Scaling:
    """Return the scaling that standardizes large columns, or normalizes rows if that is asked.

    A large column of a sparse matrix is not shifted to mean 0, since that would fill the matrix.
    """
    shift, scale = np.zeros(features.shape[1]), np.ones(features.shape[1])
    if normalize or not (is_large := large_columns(features)).any():
        return Scaling(normalize, shift, scale)
    if isinstance(features, np.ndarray):
        shift = np.where(is_large, features.mean(axis=0, dtype=np.float64), 0)
        features = features - shift
    size = _size(features)
    return Scaling(False, shift, 1 / np.where(is_large & (size > 0), size, 1))


def network_input(features: Features, normalize: bool) -> Features:
    """Return the features scaled for training. A finished run has `run.network_input`."""
    return fit_scaling(features, normalize).apply(features)


def row_normalized(features: Features) -> Features:
    """Scale each row so that its absolute values sum to 1. A row of zeros stays as it is."""
    total = abs(features).sum(axis=1)
    return sparse.diags_array(1 / np.where(total > 0, total, np.float32(1))) @ features


def large_columns(features: Features) -> np.ndarray:
    """Return [F], true for each column that has large values or lies far from zero.

    An offset matters because dropout turns it into noise.
    """
    size, mean = _size(features), features.mean(axis=0, dtype=np.float64)
    variance = size**2 - mean**2
    return (size > LARGE) | (mean**2 > np.maximum(1, 4 * variance))


def dense(features: Features) -> np.ndarray:
    return features if isinstance(features, np.ndarray) else features.toarray()


def _size(features: Features) -> np.ndarray:
    """Return [F], the root mean square of each column."""
    return np.sqrt((features.astype(np.float64) ** 2).mean(axis=0))
