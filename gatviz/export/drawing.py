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
from gatviz.draw.neighbourhood import SECOND_HOP, Arrow, Fringe, Neighbourhood, NodeTag, places
from gatviz.draw.words import count, fixed, percent

if TYPE_CHECKING:
    from gatviz.export.fonts import Fonts

POINTS = 72  # in an inch
INK, FAINT, RED = "#1f2328", "#646b76", "#c8102e"
TYPE, HEADING_TYPE, LEADING = 8, 10, 1.3
TARGET_RADIUS, SOURCE_RADIUS, SMALL_RADIUS = 11, 6.5, 2.4
LOOP_RADIUS = 8
HEAVIEST_LOOP = 0.5  # a heavier self-loop is drawn no wider, because it would have no hole
HALF_WIDTH, LEAST_HALF_WIDTH, LEAST_HALF_HEIGHT = 122, 43, 60  # of the oval
TITLE_WIDTH, TITLE_LINES = 112, 3
TITLED_ROW = (TITLE_LINES + 1) * TYPE * LEADING + 4  # a title and its note, so that no two meet
NUMBERED_ROW = 27  # a source and its weight
LEAST_SHRINK = 0.8  # of a panel with titles; a narrower one numbers its sources
SECOND_HOP_REACH = 28
FRINGE_ANGLE = 0.36  # in radians, either way
MARGIN = 5
LINE = TYPE * LEADING
ORIGINS = {"false": ("✕ false", RED), "added": ("+ added", RED)}

Align = Literal["left", "center", "right"]


class Dot(NamedTuple):
    x: float
    y: float
    radius: float
    colour: str
    tooltip: str = ""
    is_target: bool = False
    is_hollow: bool = False  # it sends nothing


class DrawnEdge(NamedTuple):
    source: int  # places among the dots; the same twice for a self-loop
    target: int
    width: float
    colour: str
    is_dashed: bool = False
    number: str = ""
    has_head: bool = True
    is_below: bool = False  # of a loop

    @property
    def loop_radius(self) -> float:
        return LOOP_RADIUS + self.width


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


class Text(NamedTuple):
    """Words that are still to be wrapped."""

    words: str
    colour: str = INK
    size: float = TYPE
    is_bold: bool = False
    most_lines: int = 3


class Panel(NamedTuple):
    """One node under one run."""

    neighbourhood: Neighbourhood
    name: str  # of the run, or nothing
    prediction: str
    is_fixed: bool  # whether its weights are, as a GCN's


class Group(NamedTuple):
    """One node under each run. The panels have the same sources in the same order."""

    heading: str
    panels: list[Panel]


class Shape(NamedTuple):
    """The horizontal measures of a panel."""

    width: float
    half_width: float  # of its oval
    indent: float  # of a title, from its node
    title_width: float  # 0 if the sources are numbered, with their titles listed below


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


def lay_out(groups: Sequence[Group], fonts: "Fonts", width: float | None = None) -> Drawing:
    """Lay the groups out in a grid. Without a width, it is as wide as full titles need."""
    runs = len(groups[0].panels)
    arrows = (x for group in groups for panel in group.panels for x in panel.neighbourhood.arrows)
    beyond = SOURCE_RADIUS + SECOND_HOP_REACH * any(arrow.further for arrow in arrows)
    usual = 2 * (HALF_WIDTH + beyond + 5 + TITLE_WIDTH + MARGIN)
    columns = 1 if len(groups) < 3 or runs > 1 else 2 if len(groups) < 7 else 3
    width = width or columns * runs * usual
    columns = min(columns, max(1, int(width / (LEAST_SHRINK * usual))))
    abreast = runs if width / runs >= 2 * (LEAST_HALF_WIDTH + beyond + MARGIN) else 1
    shape = _shape(width / columns / abreast, usual, beyond)

    drawing = Drawing(width)
    for first in range(0, len(groups), columns):
        top = drawing.height + MARGIN
        drawing.height = MARGIN + max(
            _add_group(drawing, group, n * width / columns, top, shape, abreast, fonts)
            for n, group in enumerate(groups[first : first + columns])
        )
    return drawing


def _shape(width: float, usual: float, beyond: float) -> Shape:
    """Divide a panel's width. `beyond` is how far a source and its second hop pass the oval."""
    title_width = TITLE_WIDTH * width / usual if width >= LEAST_SHRINK * usual else 0
    room = width / 2 - beyond - title_width - MARGIN - 5
    return Shape(width, max(room, LEAST_HALF_WIDTH), beyond + 5, title_width)


def _add_group(
    drawing: Drawing,
    group: Group,
    left: float,
    y: float,
    shape: Shape,
    abreast: int,
    fonts: "Fonts",
) -> float:
    """Add a heading, its panels and any list of titles, from `y` down. Return where they end."""
    width, anchor = abreast * shape.width, len(drawing.dots)  # the first target comes next
    heading = _wrapped([Text(group.heading, INK, HEADING_TYPE, True)], width, fonts)
    top, y = y, y + _height(heading) + 3
    for first in range(0, len(group.panels), abreast):
        y = _add_panels(drawing, group.panels[first : first + abreast], left, y, shape, fonts)
    _add_lines(drawing, anchor, heading, left + width / 2, top)
    return y if shape.title_width else _add_list(drawing, group, left, y, width, fonts)


def _add_panels(
    drawing: Drawing, panels: list[Panel], left: float, top: float, shape: Shape, fonts: "Fonts"
) -> float:
    """Add panels side by side, with their targets level. Return where the longest ends."""
    rows = math.ceil(len(panels[0].neighbourhood.arrows) / 2)
    reach = max(LEAST_HALF_HEIGHT, rows * (TITLED_ROW if shape.title_width else NUMBERED_ROW) / 2)
    above = [
        _wrapped([Text(x.name, is_bold=True), Text(x.prediction)], shape.width, fonts)
        for x in panels
    ]
    below = [_wrapped(_notes(panel), shape.width, fonts) for panel in panels]
    y = top + max(map(_height, above)) + MARGIN + reach
    for n, (panel, head, foot) in enumerate(zip(panels, above, below, strict=True)):
        neighbourhood, x = panel.neighbourhood, left + (n + 0.5) * shape.width
        target = drawing.add(
            _dot(neighbourhood.target, x, y, TARGET_RADIUS)._replace(is_target=True)
        )
        _add_lines(drawing, target, head, x, top)
        _add_sources(drawing, target, neighbourhood, reach, shape, fonts)
        _add_fringe(drawing, target, neighbourhood.fringe, reach, shape)
        _add_lines(drawing, target, foot, x, y + reach + MARGIN)
    return y + reach + max(map(_height, below)) + 2 * MARGIN


def _add_list(
    drawing: Drawing, group: Group, left: float, y: float, width: float, fonts: "Fonts"
) -> float:
    """List the titles of the numbered sources, from `y` down. Return where the list ends."""
    indent = SOURCE_RADIUS + 2
    by_source = zip(*(panel.neighbourhood.arrows for panel in group.panels), strict=True)
    for number, arrows in enumerate(by_source, start=1):
        tag, origin = arrows[0].source, max(arrow.origin for arrow in arrows)
        dot = drawing.add(_dot(tag, left + MARGIN + SOURCE_RADIUS, y + LINE / 2, SOURCE_RADIUS - 1))
        _add_numeral(drawing, dot, number)
        mark = ORIGINS[origin][0] if origin else ""
        room = width - 2 * MARGIN - SOURCE_RADIUS - indent
        lines = fonts.wrap(tag.name, room - fonts.width(f"{mark} ", TYPE) * bool(mark), TYPE, 2)
        for n, line in enumerate(lines):
            drawing.labels.append(TextLine(line, dot, indent, n * LINE, "left"))
        if mark:
            drawing.labels.append(TextLine(mark, dot, indent + room, 0, "right", RED))
        y += max(len(lines), 1) * LINE + 2
    return y


def _wrapped(texts: Sequence[Text], width: float, fonts: "Fonts") -> list[Text]:
    """Return a Text for each line that these need in a panel of this width."""
    return [
        text._replace(words=line)
        for text in texts
        for line in fonts.wrap(
            text.words, width - 2 * MARGIN, text.size, text.most_lines, text.is_bold
        )
    ]


def _height(lines: Sequence[Text]) -> float:
    return LEADING * sum(line.size for line in lines)


def _add_lines(drawing: Drawing, anchor: int, lines: Sequence[Text], x: float, top: float) -> None:
    """Add lines that are centred on `x`, from `top` down. They move with the dot `anchor`."""
    dot = drawing.dots[anchor]
    for n, (words, colour, size, is_bold, _) in enumerate(lines):
        dy = top + _height(lines[:n]) + size * LEADING / 2 - dot.y
        drawing.labels.append(
            TextLine(words, anchor, x - dot.x, dy, "center", colour, size, is_bold)
        )


def legend(panels: Sequence[Panel], graph: Graph) -> list[Key]:
    """Return the legend's entries for the classes and marks that are actually drawn."""
    neighbourhoods = [panel.neighbourhood for panel in panels]
    arrows = [arrow for neighbourhood in neighbourhoods for arrow in _arrows_in(neighbourhood)]
    tags = [each.target for each in neighbourhoods] + [arrow.source for arrow in arrows]
    drawn = {tag.colour for tag in tags}.union(*(each.fringe.colours for each in neighbourhoods))
    classes = [class_tag(graph, label) for label in (*range(len(graph.classes)), UNLABELLED)]
    keys = [Key("dot", tag["colour"], tag["label"]) for tag in classes if tag["colour"] in drawn]
    weights = sorted({"fixed weight" if x.is_fixed else "attention weight α" for x in panels})
    keys.append(Key("line", palette.ATTENTION, f"{' or '.join(weights)}, as width and number"))
    causes = {
        "its head is switched off" if each.heads_off == "all" else "dropped"
        for each in neighbourhoods
        if any(arrow.status == "dropped" for arrow in _arrows_in(each))
    }
    if causes:
        keys.append(Key("dashes", palette.GREY, ", or ".join(sorted(causes))))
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


def _notes(panel: Panel) -> list[Text]:
    """Return what stands under a panel: its fringe's total, and how to read its weights."""
    fringe, text = panel.neighbourhood.fringe, ""
    if fringe.count:
        kept = f", {fringe.kept:,} kept" if fringe.kept < fringe.count else ""
        text = f"{count(fringe.count, 'more neighbour')}{kept}: total weight {fixed(fringe.weight)}"
    remark = _remark(panel.neighbourhood, panel.is_fixed)
    return [Text(text, FAINT), Text(remark, FAINT, most_lines=6)]


def _remark(neighbourhood: Neighbourhood, is_fixed: bool) -> str:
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


def _add_sources(
    drawing: Drawing,
    target: int,
    neighbourhood: Neighbourhood,
    reach: float,
    shape: Shape,
    fonts: "Fonts",
) -> None:
    middle = drawing.dots[target]
    if neighbourhood.loop:
        drawing.links.append(_link(neighbourhood.loop, target, target, HEAVIEST_LOOP))
    if neighbourhood.root is not None:
        number = f"root {percent(neighbourhood.root, 0)}"
        width = 0.5 + 4.5 * neighbourhood.root
        drawing.links.append(DrawnEdge(target, target, width, INK, number=number, is_below=True))
    offsets = (places(len(neighbourhood.arrows)) * (shape.half_width, reach)).tolist()
    for n, (arrow, (dx, dy)) in enumerate(zip(neighbourhood.arrows, offsets, strict=True)):
        side = 1 if dx > 0 else -1
        dot = _dot(arrow.source, middle.x + dx, middle.y + dy, SOURCE_RADIUS)
        source = drawing.add(dot._replace(is_hollow=arrow.status != "kept"))
        link = _link(arrow, source, target)
        _add_second_hop(drawing, source, arrow.further, side, shape)
        if shape.title_width:
            _add_title(drawing, source, arrow, side, shape, fonts)
        else:
            _add_numeral(drawing, source, n + 1)
            # The arrow may be too short for its weight, so that stands over or under the source.
            if link.number:
                offset = math.copysign(SOURCE_RADIUS + 0.65 * TYPE, dy - 1)
                drawing.labels.append(TextLine(link.number, source, 3 * side, offset, "center"))
            link = link._replace(number="")
        if arrow.status != "absent":
            drawing.links.append(link)


def _add_numeral(drawing: Drawing, source: int, number: int) -> None:
    dot = drawing.dots[source]
    is_light = dot.is_hollow or palette.as_rgb([dot.colour])[0] @ (0.3, 0.6, 0.1) > 140
    ink = INK if is_light else "white"
    drawing.labels.append(TextLine(str(number), source, 0, 0, "center", ink, TYPE - 1))


def _add_title(
    drawing: Drawing, source: int, arrow: Arrow, side: int, shape: Shape, fonts: "Fonts"
) -> None:
    ink = INK if arrow.status == "kept" else FAINT
    title = fonts.wrap(arrow.source.name, shape.title_width, TYPE, TITLE_LINES)
    lines = [(line, ink) for line in title]
    if arrow.origin or arrow.relation:
        lines.append(ORIGINS.get(arrow.origin, (arrow.relation, FAINT)))
    align: Align = "left" if side > 0 else "right"
    for n, (text, colour) in enumerate(lines):
        dy = (n - (len(lines) - 1) / 2) * LINE
        drawing.labels.append(TextLine(text, source, side * shape.indent, dy, align, colour))


def _add_second_hop(
    drawing: Drawing, source: int, arrows: list[Arrow], side: int, shape: Shape
) -> None:
    near = drawing.dots[source]
    gap = (TITLED_ROW if shape.title_width else NUMBERED_ROW) / (SECOND_HOP + 1.4)
    for n, arrow in enumerate(arrows):
        x = near.x + side * SECOND_HOP_REACH
        y = near.y + (n - (len(arrows) - 1) / 2) * gap
        link = _link(arrow, drawing.add(_dot(arrow.source, x, y, SMALL_RADIUS)), source)
        colour = RED if arrow.origin else link.colour  # it has no title to bear the mark
        thin = max(0.4, link.width / 3)
        drawing.links.append(link._replace(width=thin, colour=colour, number="", has_head=False))


def _add_fringe(drawing: Drawing, target: int, fringe: Fringe, reach: float, shape: Shape) -> None:
    """Add the neighbours that get no arrow of their own, as small dots with their total weight."""
    middle, drawn = drawing.dots[target], len(fringe.colours)
    widest = min(FRINGE_ANGLE, 0.45 * shape.half_width / reach)
    angles = np.linspace(-widest, widest, drawn + 2)[1:-1]
    colour = palette.ATTENTION if fringe.kept else palette.GREY
    for n, (angle, own) in enumerate(zip(angles, fringe.colours, strict=True)):
        length = reach - 4 - 6 * (n % 2)  # in two ranks, or the dots would touch
        x, y = middle.x + length * math.sin(angle), middle.y + length * math.cos(angle)
        source = drawing.add(Dot(x, y, SMALL_RADIUS, own))
        drawing.links.append(
            DrawnEdge(source, target, 0.25, colour, not fringe.kept, has_head=False)
        )


def _dot(tag: NodeTag, x: float, y: float, radius: float) -> Dot:
    return Dot(x, y, radius, tag.colour, f"{tag.name} ({tag.label})")


def _link(arrow: Arrow, source: int, target: int, heaviest: float = 1) -> DrawnEdge:
    if arrow.status != "kept":
        return DrawnEdge(source, target, 0.7, palette.GREY, is_dashed=True)
    width = 0.5 + 9 * min(abs(arrow.weight), heaviest)
    return DrawnEdge(source, target, width, palette.ATTENTION, number=fixed(arrow.weight))
