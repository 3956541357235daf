"""Class probabilities as points in a polygon that has a corner for each class."""

import numpy as np


def corners(classes: int) -> np.ndarray:
    """Return [classes, 2] the corners, on a circle of radius 1, with y upward."""
    angle = 2 * np.pi * np.arange(classes) / classes
    if classes == 2:
        angle += np.pi / 2  # Two classes lie side by side.
    return np.stack([np.sin(angle), np.cos(angle)], axis=1)


def polygon_places(probabilities: np.ndarray) -> np.ndarray:
    """Return [..., 2] the probability-weighted mean of the corners, as bytes from 0 to 255."""
    return ((probabilities @ corners(probabilities.shape[-1]) + 1) * 127.5).round().astype("u1")
