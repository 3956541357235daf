"""The features as a network is given them. The Graph keeps them as they were written."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy import sparse

if TYPE_CHECKING:  # Graph.to_pyg uses this module, so it must not import graph.py when it runs
    from gatviz.data.graph import Features

LARGE = 5  # a column's root mean square; an income in dollars would saturate every softmax


class Scaling(NamedTuple):
    """(x - shift) * scale, or else by row. It is fitted once, so each row is scaled by itself."""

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
    """Large columns get size 1, and mean 0 unless that would fill a sparse matrix."""
    shift, scale = np.zeros(features.shape[1]), np.ones(features.shape[1])
    if normalize or not (is_large := large_columns(features)).any():
        return Scaling(normalize, shift, scale)
    if isinstance(features, np.ndarray):
        shift = np.where(is_large, features.mean(axis=0, dtype=np.float64), 0)
        features = features - shift
    size = _size(features)
    return Scaling(False, shift, 1 / np.where(is_large & (size > 0), size, 1))


def network_input(features: Features, normalize: bool) -> Features:
    """For training. A finished run has its own, `run.network_input`."""
    return fit_scaling(features, normalize).apply(features)


def row_normalized(features: Features) -> Features:
    """Each row scaled so that its absolute values sum to 1. A row of zeros stays as it is."""
    total = abs(features).sum(axis=1)
    return sparse.diags_array(1 / np.where(total > 0, total, np.float32(1))) @ features


def large_columns(features: Features) -> np.ndarray:
    """[F] a mask. Far from zero counts too: dropout turns an offset into noise."""
    size, mean = _size(features), features.mean(axis=0, dtype=np.float64)
    variance = size**2 - mean**2
    return (size > LARGE) | (mean**2 > np.maximum(1, 4 * variance))


def dense(features: Features) -> np.ndarray:
    return features if isinstance(features, np.ndarray) else features.toarray()


def _size(features: Features) -> np.ndarray:
    return np.sqrt((features.astype(np.float64) ** 2).mean(axis=0))
