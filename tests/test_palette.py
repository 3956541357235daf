"""The class colours can be told apart, by colour-blind viewers too, and on both themes."""

import colorsys

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist

from gatviz.draw import palette

# Machado, Oliveira and Fernandes (2009), at full severity. They act on linear RGB.
VISIONS = {
    "usual": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_CONES = np.array([[0.412, 0.536, 0.051], [0.212, 0.681, 0.107], [0.088, 0.282, 0.630]])
TO_OKLAB = np.array([[0.210, 0.794, -0.004], [1.978, -2.429, 0.451], [0.026, 0.783, -0.809]])
CLASSES = palette.class_colours(7)


def linear(colours):
    rgb = palette.as_rgb(colours) / 255
    return np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def seen(colours, vision):
    """Return the colours in Oklab, where a distance of 0.02 can just be noticed."""
    rgb = np.clip(linear(colours) @ np.transpose(VISIONS[vision]), 0, 1)
    return np.cbrt(rgb @ TO_CONES.T) @ TO_OKLAB.T


@pytest.mark.parametrize("vision", VISIONS)
def test_classes_stay_apart_from_each_other_and_from_violet_and_grey(vision):
    classes = seen(CLASSES, vision)
    assert pdist(classes).min() > 0.08
    assert cdist(classes, seen([palette.ATTENTION, palette.GREY], vision)).min() > 0.06


def test_only_one_class_is_blue():
    hues = [360 * colorsys.rgb_to_hls(*rgb / 255)[0] for rgb in palette.as_rgb(CLASSES)]
    assert sum(170 < hue < 290 for hue in hues) == 1


def test_classes_show_on_both_themes():
    *classes, light, dark = (
        linear([*CLASSES, "#ffffff", "#0e1117"]) @ (0.2126, 0.7152, 0.0722) + 0.05
    )
    assert light / max(classes) > 1.7 and min(classes) / dark > 2.5
