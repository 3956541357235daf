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
    """One line of text. Its middle lies so far from a dot, and moves with it."""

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
    hoods: Sequence[Neighbourhood], headings: Sequence[str], is_fixed: bool, fonts: "Fonts"
) -> Drawing:
    """In a grid, each under its heading."""
    has_second_hop = any(arrow.further for hood in hoods for arrow in hood.arrows)
    indent = SOURCE_RADIUS + 5 + has_second_hop * SECOND_HOP_REACH  # of a title, from its node
    width = 2 * (HALF_WIDTH + indent + TITLE_WIDTH + MARGIN)
    columns = 1 if len(hoods) < 3 else 2 if len(hoods) < 7 else 3
    drawing = Drawing(width=columns * width)
    for first in range(0, len(hoods), columns):
        row = hoods[first : first + columns]
        most = max(math.ceil(len(hood.arrows) / 2) for hood in row)
        reach = max(LEAST_HALF_HEIGHT, most * ROW / 2)
        own = headings[first : first + columns]
        wrapped = [fonts.wrap(text, width - 2 * MARGIN, HEADING_TYPE, 2, True) for text in own]
        above = reach + MARGIN + max(map(len, wrapped)) * HEADING_TYPE * LEADING + 2 * TYPE
        for column, hood in enumerate(row):
            middle = (column + 0.5) * width, drawing.height + above
            target = drawing.add(_dot(hood.target, *middle, TARGET_RADIUS)._replace(is_target=True))
            remark = _remark(hood, is_fixed)
            _add_heading(drawing, target, wrapped[column], remark, bottom=-reach - 1.5 * TYPE)
            _add_sources(drawing, target, hood, reach, indent, fonts)
            if hood.fringe.count:
                _add_fringe(drawing, target, hood.fringe, reach)
        has_fringe = any(hood.fringe.count for hood in row)
        drawing.height += above + reach + MARGIN + has_fringe * TYPE * LEADING
    return drawing


def legend(hoods: Sequence[Neighbourhood], graph: Graph, is_fixed: bool) -> list[Key]:
    """Only what is drawn."""
    arrows = [arrow for hood in hoods for arrow in _arrows_in(hood)]
    tags = [hood.target for hood in hoods] + [arrow.source for arrow in arrows]
    drawn = {tag.colour for tag in tags}.union(*(hood.fringe.colours for hood in hoods))
    classes = [class_tag(graph, label) for label in (*range(len(graph.classes)), UNLABELLED)]
    keys = [Key("dot", tag["colour"], tag["label"]) for tag in classes if tag["colour"] in drawn]
    weight = "fixed weight" if is_fixed else "attention weight α"
    keys.append(Key("line", palette.ATTENTION, f"{weight}, as width and number"))
    if any(arrow.status == "dropped" for arrow in arrows):
        cause = "its head is switched off" if hoods[0].heads_off == "all" else "dropped"
        keys.append(Key("dashes", palette.GREY, cause))
    if any(hood.root is not None for hood in hoods):
        keys.append(Key("line", INK, "root path (root weight or residual): share of the output"))
    if any(arrow.origin == "false" for arrow in arrows):
        keys.append(Key("cross", RED, "false link, added as noise"))
    if any(arrow.further for arrow in arrows):
        keys.append(Key("small dot", palette.GREY, "second hop: a neighbour's strongest sources"))
    return keys


def _arrows_in(hood: Neighbourhood) -> Iterator[Arrow]:
    if hood.loop:
        yield hood.loop
    for arrow in hood.arrows:
        yield arrow
        yield from arrow.further


def _remark(hood: Neighbourhood, is_fixed: bool) -> str:
    if hood.loop is None and not hood.arrows:
        return "No edge leads into it."
    if hood.heads_off == "all":
        return "This head is switched off, so it sends nothing."
    if is_fixed:
        return f"Fixed weights need not sum to 1. These sum to {fixed(hood.total)}."
    remark = f"Uniform weights would be 1/deg = {fixed(hood.uniform)} each." if hood.uniform else ""
    if fixed(hood.total, 2) != fixed(1, 2):
        cause = "a head is switched off" if hood.heads_off else "what is kept is not renormalised"
        remark += f" These sum to {fixed(hood.total)}: {cause}."
    return remark.strip()


def _add_heading(
    drawing: Drawing, target: int, lines: list[str], remark: str, bottom: float
) -> None:
    drawing.labels.append(TextLine(remark, target, 0, bottom, "center", FAINT))
    for above, line in enumerate(reversed(lines), start=1):
        dy = bottom - above * HEADING_TYPE * LEADING
        drawing.labels.append(TextLine(line, target, 0, dy, "center", INK, HEADING_TYPE, True))


def _add_sources(
    drawing: Drawing, target: int, hood: Neighbourhood, reach: float, indent: float, fonts: "Fonts"
) -> None:
    middle = drawing.dots[target]
    if hood.loop:
        drawing.links.append(_link(hood.loop, target, target))
    if hood.root is not None:
        number = f"root {percent(hood.root, 0)}"
        width = 0.5 + 4.5 * hood.root
        drawing.links.append(DrawnEdge(target, target, width, INK, number=number, is_below=True))
    offsets = (places(len(hood.arrows)) * (HALF_WIDTH, reach)).tolist()
    for arrow, (dx, dy) in zip(hood.arrows, offsets, strict=True):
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
