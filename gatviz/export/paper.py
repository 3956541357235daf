"""A drawing as a figure for a paper, with its legend and any caption, through matplotlib."""

import io
from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Polygon

from gatviz.export.drawing import (
    INK,
    LINE,
    MARGIN,
    POINTS,
    SMALL_RADIUS,
    TYPE,
    Dot,
    Drawing,
    DrawnEdge,
    Key,
)
from gatviz.export.fonts import Fonts, no_glyph_warnings

DOTS_AN_INCH = 300
NUMBER_AT = 0.4  # of the way from source to target
MARK_WIDTH, KEY_WIDTH, KEY_GAP = 16, 240, 10
CAPTION_LINES = 4
DASHES = (0, (4, 3))
_FILES: Any = {
    "svg.fonttype": "none",  # real text, in both formats
    "pdf.fonttype": 42,
    "svg.hashsalt": "gatviz",  # the same bytes each time
    "savefig.bbox": "standard",
}
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
_BEHIND_NUMBER = {"facecolor": "white", "edgecolor": "none", "boxstyle": "round,pad=0.15"}


def figure_of(drawing: Drawing, keys: Sequence[Key], caption: str, fonts: Fonts) -> Figure:
    figure = Figure(facecolor="white")
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    for link in drawing.links:
        draw = _draw_loop if link.source == link.target else _draw_arrow
        x, y = draw(axes, link, drawing.dots[link.source], drawing.dots[link.target])
        if link.number:
            _write(axes, fonts, link.number, x, y, ha="center", bbox=_BEHIND_NUMBER)
    for dot in drawing.dots:
        _draw_dot(axes, dot)
    for label in drawing.labels:
        dot = drawing.dots[label.dot]
        look = {"ha": label.align, "color": label.colour, "weight": fonts.weight(label.is_bold)}
        _write(axes, fonts, label.text, dot.x + label.dx, dot.y + label.dy, label.size, **look)

    y = _draw_legend(axes, fonts, keys, drawing.width, drawing.height + LINE / 2) + 4
    for line in fonts.wrap(caption, drawing.width - 2 * MARGIN, TYPE, CAPTION_LINES):
        y += LINE
        _write(axes, fonts, line, MARGIN, y)
    height = y + MARGIN
    axes.set(xlim=(0, drawing.width), ylim=(height, 0), aspect="equal")
    figure.set_size_inches(drawing.width / POINTS, height / POINTS)
    return figure


def file_of(figure: Figure, kind: str) -> bytes:
    file = io.BytesIO()
    with mpl.rc_context(_FILES), no_glyph_warnings():
        figure.savefig(file, format=kind, metadata=_UNDATED[kind], dpi=DOTS_AN_INCH)
    return file.getvalue()


def _write(
    axes: Axes, fonts: Fonts, text: str, x: float, y: float, size: float = TYPE, **look: Any
) -> None:
    """Write text that is centred vertically on `y`. A "$" is a dollar sign, not maths."""
    usual: dict[str, Any] = {"color": INK, "parse_math": False, "usetex": False, "zorder": 4}
    look = usual | look
    axes.text(x, y + 0.35 * size, text, size=size, family=fonts.families, va="baseline", **look)


def _draw_dot(axes: Axes, dot: Dot) -> None:
    edge, width = (INK, 1.2) if dot.is_target else ("white", 0.4)
    fill, edge, width = ("white", dot.colour, 1.4) if dot.is_hollow else (dot.colour, edge, width)
    axes.add_artist(Circle((dot.x, dot.y), dot.radius, fc=fill, ec=edge, lw=width, zorder=3))


def _draw_arrow(axes: Axes, link: DrawnEdge, source: Dot, target: Dot) -> np.ndarray:
    """Draw an edge, and return the position for its number."""
    start, end = np.array([source.x, source.y]), np.array([target.x, target.y])
    heading = (end - start) / np.linalg.norm(end - start)
    tip = end - heading * (target.radius + 1.5) if link.has_head else end
    neck = _draw_head(axes, link, tip, heading) if link.has_head else tip
    _stroke(axes, link, np.array([start, neck]))
    return start + NUMBER_AT * (end - start)


def _draw_loop(axes: Axes, link: DrawnEdge, dot: Dot, _: Dot) -> np.ndarray:
    """Draw a self-loop, and return the position for its number."""
    radius = link.loop_radius
    outward = 1 if link.is_below else -1
    middle = np.array([dot.x, dot.y + outward * (dot.radius + 0.85 * radius)])
    tip_angle = 2.4  # clockwise from the top, just short of the node
    angles = np.linspace(-2.7, tip_angle - _head_length(link) / radius, 40)
    around = np.append(angles, tip_angle)
    points = middle + radius * np.stack([np.sin(around), outward * np.cos(around)], axis=1)
    heading = points[-1] - points[-2]
    _draw_head(axes, link, points[-1], heading / np.linalg.norm(heading))
    _stroke(axes, link, points[:-1])
    return middle + np.array([0, outward * (radius + link.width / 2 + 0.8 * TYPE)])


def _head_length(link: DrawnEdge) -> float:
    return 4.5 + 1.2 * link.width


def _draw_head(axes: Axes, link: DrawnEdge, tip: np.ndarray, heading: np.ndarray) -> np.ndarray:
    """Draw an arrowhead, and return the point where the shaft should end."""
    base = tip - heading * _head_length(link)
    wing = np.array([heading[1], -heading[0]]) * (1.4 + 0.8 * link.width)
    corners = np.array([tip, base + wing, base - wing])
    axes.add_artist(Polygon(corners, color=link.colour, lw=0, zorder=_order(link)))
    return base + 0.4 * heading


def _stroke(axes: Axes, link: DrawnEdge, points: np.ndarray) -> None:
    style = DASHES if link.is_dashed else "-"
    look: dict[str, Any] = {"lw": link.width, "ls": style, "solid_capstyle": "butt"}
    axes.plot(*points.T, color=link.colour, zorder=_order(link), **look)


def _order(link: DrawnEdge) -> int:
    return 1 if link.is_dashed or not link.has_head else 2


def _draw_legend(axes: Axes, fonts: Fonts, keys: Sequence[Key], width: float, y: float) -> float:
    """Draw the classes and then the marks, on as many lines as needed. Return the last line's y."""
    x: float = MARGIN
    for n, key in enumerate(keys):
        lines = fonts.wrap(key.text, min(KEY_WIDTH, width - 2 * MARGIN - MARK_WIDTH), TYPE, 2)
        needed = MARK_WIDTH + max((fonts.width(line, TYPE) for line in lines), default=0)
        follows_classes = n > 0 and keys[n - 1].mark == "dot" != key.mark
        if x > MARGIN and (follows_classes or x + needed > width - MARGIN):
            x, y = MARGIN, y + LINE + 2
        _draw_mark(axes, fonts, key, x + 6, y)
        for below, line in enumerate(lines):
            _write(axes, fonts, line, x + MARK_WIDTH, y + below * LINE)
        x, y = (width, y + LINE) if len(lines) > 1 else (x + needed + KEY_GAP, y)
    return y


def _draw_mark(axes: Axes, fonts: Fonts, key: Key, x: float, y: float) -> None:
    if key.mark == "cross":
        _write(axes, fonts, "✕", x, y, ha="center", color=key.colour)
    elif key.mark in ("dot", "small dot"):
        _draw_dot(axes, Dot(x, y, 4 if key.mark == "dot" else SMALL_RADIUS, key.colour))
    else:
        is_dashed = key.mark == "dashes"
        link = DrawnEdge(0, 0, 0.7 if is_dashed else 2.5, key.colour, is_dashed)
        _stroke(axes, link, np.array([[x - 6, y], [x + 6, y]]))
