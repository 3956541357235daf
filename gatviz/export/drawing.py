"""Neighbourhoods laid out as dots, links and lines of text, which a figure and a page both draw.

Lengths are in points, with y downward.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from gatviz.data.graph import UNLABELLED, Graph
from gatviz.draw import palette
from gatviz.draw.html import class_tag
from gatviz.draw.neighbourhood import Arrow, Fringe, Neighbourhood, NodeTag, places
from gatviz.draw.words import count, fixed, percent

if TYPE_CHECKING:
    from gatviz.export.fonts import Fonts

INK, FAINT, RED = "#1f2328", "#646b76", "#c8102e"
TYPE, HEADING_TYPE, LEADING = 8, 10, 1.3
TARGET_RADIUS, SOURCE_RADIUS, SMALL_RADIUS = 11, 6.5, 2.4
LOOP_RADIUS = 8
HALF_WIDTH, LEAST_HALF_HEIGHT = 122, 60  # of the oval
TITLE_WIDTH, TITLE_LINES = 112, 3
ROW = (TITLE_LINES + 1) * TYPE * LEADING + 4  # a title and its note, so that no two meet
SECOND_HOP_REACH, SECOND_HOP_GAP = 28, 9
FRINGE_ANGLE = 0.36  # in radians, either way
MARGIN = 12
ORIGINS = {"false": ("✕ false", RED), "added": ("+ added", RED)}

Align = Literal["left", "center", "right"]


class Dot(NamedTuple):
    x: float
    y: float
    radius: float
    colour: str
    tooltip: str = ""
    is_target: bool = False


class DrawnEdge(NamedTuple):
    source: int  # places among the dots; the same twice for a self-loop
    target: int
    width: float
    colour: str
    is_dashed: bool = False
    number: str = ""
    has_head: bool = True
    is_below: bool = False  # of a loop


class TextLine(NamedTuple):
    """One line of text. Its middle is at an offset (dx, dy) from a dot, and moves with that dot."""

    text: str
    dot: int
    dx: float
    dy: float
    align: Align
    colour: str = INK
    size: float = TYPE
    is_bold: bool = False


class Key(NamedTuple):
    """An entry of the legend."""

    mark: Literal["dot", "line", "dashes", "cross", "small dot"]
    colour: str
    text: str


@dataclass
class Drawing:
    width: float = 0
    height: float = 0
    dots: list[Dot] = field(default_factory=list)
    links: list[DrawnEdge] = field(default_factory=list)
    labels: list[TextLine] = field(default_factory=list)

    def add(self, dot: Dot) -> int:
        self.dots.append(dot)
        return len(self.dots) - 1


def lay_out(
    neighbourhoods: Sequence[Neighbourhood], headings: Sequence[str], is_fixed: bool, fonts: "Fonts"
) -> Drawing:
    """Lay the neighbourhoods out in a grid, each under its heading."""
    has_second_hop = any(
        arrow.further for neighbourhood in neighbourhoods for arrow in neighbourhood.arrows
    )
    indent = SOURCE_RADIUS + 5 + has_second_hop * SECOND_HOP_REACH  # of a title, from its node
    width = 2 * (HALF_WIDTH + indent + TITLE_WIDTH + MARGIN)
    columns = 1 if len(neighbourhoods) < 3 else 2 if len(neighbourhoods) < 7 else 3
    drawing = Drawing(width=columns * width)
    for first in range(0, len(neighbourhoods), columns):
        row = neighbourhoods[first : first + columns]
        most = max(math.ceil(len(neighbourhood.arrows) / 2) for neighbourhood in row)
        reach = max(LEAST_HALF_HEIGHT, most * ROW / 2)
        own = headings[first : first + columns]
        wrapped = [fonts.wrap(text, width - 2 * MARGIN, HEADING_TYPE, 2, True) for text in own]
        above = reach + MARGIN + max(map(len, wrapped)) * HEADING_TYPE * LEADING + 2 * TYPE
        for column, neighbourhood in enumerate(row):
            middle = (column + 0.5) * width, drawing.height + above
            target = drawing.add(
                _dot(neighbourhood.target, *middle, TARGET_RADIUS)._replace(is_target=True)
            )
            remark = _remark(neighbourhood, is_fixed)
            _add_heading(drawing, target, wrapped[column], remark, bottom=-reach - 1.5 * TYPE)
            _add_sources(drawing, target, neighbourhood, reach, indent, fonts)
            if neighbourhood.fringe.count:
                _add_fringe(drawing, target, neighbourhood.fringe, reach)
        has_fringe = any(neighbourhood.fringe.count for neighbourhood in row)
        drawing.height += above + reach + MARGIN + has_fringe * TYPE * LEADING
    return drawing


def legend(neighbourhoods: Sequence[Neighbourhood], graph: Graph, is_fixed: bool) -> list[Key]:
    """Return the legend's entries for the classes and marks that are actually drawn."""
    arrows = [arrow for neighbourhood in neighbourhoods for arrow in _arrows_in(neighbourhood)]
    tags = [neighbourhood.target for neighbourhood in neighbourhoods] + [
        arrow.source for arrow in arrows
    ]
    drawn = {tag.colour for tag in tags}.union(
        *(neighbourhood.fringe.colours for neighbourhood in neighbourhoods)
    )
    classes = [class_tag(graph, label) for label in (*range(len(graph.classes)), UNLABELLED)]
    keys = [Key("dot", tag["colour"], tag["label"]) for tag in classes if tag["colour"] in drawn]
    weight = "fixed weight" if is_fixed else "attention weight α"
    keys.append(Key("line", palette.ATTENTION, f"{weight}, as width and number"))
    if any(arrow.status == "dropped" for arrow in arrows):
        cause = "its head is switched off" if neighbourhoods[0].heads_off == "all" else "dropped"
        keys.append(Key("dashes", palette.GREY, cause))
    if any(neighbourhood.root is not None for neighbourhood in neighbourhoods):
        keys.append(Key("line", INK, "root path (root weight or residual): share of the output"))
    if any(arrow.origin == "false" for arrow in arrows):
        keys.append(Key("cross", RED, "false link, added as noise"))
    if any(arrow.further for arrow in arrows):
        keys.append(Key("small dot", palette.GREY, "second hop: a neighbour's strongest sources"))
    return keys


def _arrows_in(neighbourhood: Neighbourhood) -> Iterator[Arrow]:
    if neighbourhood.loop:
        yield neighbourhood.loop
    for arrow in neighbourhood.arrows:
        yield arrow
        yield from arrow.further


def _remark(neighbourhood: Neighbourhood, is_fixed: bool) -> str:
    """Return the line under a heading, which says how to read the weights."""
    if neighbourhood.loop is None and not neighbourhood.arrows:
        return "No edge leads into it."
    if neighbourhood.heads_off == "all":
        return "This head is switched off, so it sends nothing."
    if is_fixed:
        return f"Fixed weights need not sum to 1. These sum to {fixed(neighbourhood.total)}."
    remark = (
        f"Uniform weights would be 1/deg = {fixed(neighbourhood.uniform)} each."
        if neighbourhood.uniform
        else ""
    )
    if fixed(neighbourhood.total, 2) != fixed(1, 2):
        cause = (
            "a head is switched off"
            if neighbourhood.heads_off
            else "what is kept is not renormalised"
        )
        remark += f" These sum to {fixed(neighbourhood.total)}: {cause}."
    return remark.strip()


def _add_heading(
    drawing: Drawing, target: int, lines: list[str], remark: str, bottom: float
) -> None:
    drawing.labels.append(TextLine(remark, target, 0, bottom, "center", FAINT))
    for above, line in enumerate(reversed(lines), start=1):
        dy = bottom - above * HEADING_TYPE * LEADING
        drawing.labels.append(TextLine(line, target, 0, dy, "center", INK, HEADING_TYPE, True))


def _add_sources(
    drawing: Drawing,
    target: int,
    neighbourhood: Neighbourhood,
    reach: float,
    indent: float,
    fonts: "Fonts",
) -> None:
    middle = drawing.dots[target]
    if neighbourhood.loop:
        drawing.links.append(_link(neighbourhood.loop, target, target))
    if neighbourhood.root is not None:
        number = f"root {percent(neighbourhood.root, 0)}"
        width = 0.5 + 4.5 * neighbourhood.root
        drawing.links.append(DrawnEdge(target, target, width, INK, number=number, is_below=True))
    offsets = (places(len(neighbourhood.arrows)) * (HALF_WIDTH, reach)).tolist()
    for arrow, (dx, dy) in zip(neighbourhood.arrows, offsets, strict=True):
        side = 1 if dx > 0 else -1
        source = drawing.add(_dot(arrow.source, middle.x + dx, middle.y + dy, SOURCE_RADIUS))
        drawing.links.append(_link(arrow, source, target))
        _add_second_hop(drawing, source, arrow.further, side)
        _add_title(drawing, source, arrow, side * indent, fonts)


def _add_title(drawing: Drawing, source: int, arrow: Arrow, dx: float, fonts: "Fonts") -> None:
    ink = INK if arrow.status == "kept" else FAINT
    title = fonts.wrap(arrow.source.name, TITLE_WIDTH, TYPE, TITLE_LINES)
    lines = [(line, ink) for line in title]
    if arrow.origin or arrow.relation:
        lines.append(ORIGINS.get(arrow.origin, (arrow.relation, FAINT)))
    for n, (text, colour) in enumerate(lines):
        dy = (n - (len(lines) - 1) / 2) * TYPE * LEADING
        drawing.labels.append(TextLine(text, source, dx, dy, "left" if dx > 0 else "right", colour))


def _add_second_hop(drawing: Drawing, source: int, arrows: list[Arrow], side: int) -> None:
    near = drawing.dots[source]
    for n, arrow in enumerate(arrows):
        x = near.x + side * SECOND_HOP_REACH
        y = near.y + (n - (len(arrows) - 1) / 2) * SECOND_HOP_GAP
        link = _link(arrow, drawing.add(_dot(arrow.source, x, y, SMALL_RADIUS)), source)
        colour = RED if arrow.origin else link.colour  # it has no title to bear the mark
        thin = max(0.4, link.width / 3)
        drawing.links.append(link._replace(width=thin, colour=colour, number="", has_head=False))


def _add_fringe(drawing: Drawing, target: int, fringe: Fringe, reach: float) -> None:
    """Add the neighbours that get no arrow of their own, as small dots with their total weight."""
    middle, drawn = drawing.dots[target], len(fringe.colours)
    angles = np.linspace(-FRINGE_ANGLE, FRINGE_ANGLE, drawn + 2)[1:-1]
    colour = palette.ATTENTION if fringe.kept else palette.GREY
    for n, (angle, own) in enumerate(zip(angles, fringe.colours, strict=True)):
        length = reach - 4 - 6 * (n % 2)  # in two ranks, or the dots would touch
        x, y = middle.x + length * math.sin(angle), middle.y + length * math.cos(angle)
        source = drawing.add(Dot(x, y, SMALL_RADIUS, own))
        drawing.links.append(
            DrawnEdge(source, target, 0.25, colour, not fringe.kept, has_head=False)
        )
    text = count(fringe.count, "more neighbour")
    if fringe.kept < fringe.count:
        text += f", {fringe.kept:,} kept"
    text += f": total weight {fixed(fringe.weight)}"
    drawing.labels.append(TextLine(text, target, 0, reach + TYPE, "center", FAINT))


def _dot(tag: NodeTag, x: float, y: float, radius: float) -> Dot:
    return Dot(x, y, radius, tag.colour, f"{tag.name} ({tag.label})")


def _link(arrow: Arrow, source: int, target: int) -> DrawnEdge:
    if arrow.status != "kept":
        return DrawnEdge(source, target, 0.7, palette.GREY, is_dashed=True)
    width = 0.5 + 9 * min(abs(arrow.weight), 1)
    return DrawnEdge(source, target, width, palette.ATTENTION, number=fixed(arrow.weight))
