"""The features as a network is given them. The Graph keeps them as they were written."""

import numpy as np
from scipy import sparse

from gatviz.data.graph import Features

LARGE = 5  # a column's root mean square; an income in dollars would saturate every softmax


def network_input(features: Features, normalize: bool) -> Features:
    return row_normalized(features) if normalize else _standardized(features)


def row_normalized(features: Features) -> Features:
    """Each row scaled so that its absolute values sum to 1. A row of zeros stays as it is."""
    total = abs(features).sum(axis=1)
    return sparse.diags_array(1 / np.where(total > 0, total, np.float32(1))) @ features


def large_columns(features: Features) -> np.ndarray:
    """[F] a mask. Far from zero counts too: dropout turns an offset into noise."""
    size, mean = _size(features), features.mean(axis=0, dtype=np.float64)
    variance = size**2 - mean**2
    return (size > LARGE) | (mean**2 > np.maximum(1, 4 * variance))


def _size(features: Features) -> np.ndarray:
    return np.sqrt((features.astype(np.float64) ** 2).mean(axis=0))


def _standardized(features: Features) -> Features:
    """Large columns get size 1, and mean 0 unless that would fill a sparse matrix."""
    if not (is_large := large_columns(features)).any():
        return features
    if isinstance(features, np.ndarray):
        features = features - np.where(is_large, features.mean(axis=0, dtype=np.float64), 0)
    size = _size(features)
    scale = sparse.diags_array(1 / np.where(is_large & (size > 0), size, 1))
    return (features @ scale).astype(np.float32)
