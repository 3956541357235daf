"""One colour for each class, everywhere. Violet is kept for attention, and grey for absence."""

import colorsys

import numpy as np

ATTENTION = "#8b5cf6"
GREY = "#9aa0aa"

# Blue, orange, green, brown, red, pink and yellow, so that a teacher can name each aloud. They stay
# apart from each other, and from the two above, under each kind of colour blindness. The last three
# are Paul Tol's.
_SAFE = (
    *("#0696d4", "#f48608", "#028b4b", "#85412b", "#f42a45", "#fa9ed2", "#d1cb0a"),
    *("#882255", "#44aa99", "#999933"),
)


def class_colours(count: int) -> list[str]:
    """Return a colour for each class. The first seven are safe for colour-blind viewers.

    Past ten, the hues step round the colour wheel by the golden angle.
    """
    more = (colorsys.hls_to_rgb(n * 0.382 % 1, (0.4, 0.55, 0.68)[n % 3], 0.6) for n in range(count))
    return [*_SAFE, *("#" + bytes(round(255 * x) for x in rgb).hex() for rgb in more)][:count]


def label_colours(count: int) -> list[str]:
    """Return `class_colours` with grey last, where the label UNLABELLED finds it."""
    return [*class_colours(count), GREY]


def as_rgb(colours: list[str]) -> np.ndarray:
    """Return the colours as [colours, 3], from 0 to 255."""
    return np.array([list(bytes.fromhex(colour[1:])) for colour in colours])
