"""Neighbourhoods as a vector figure for a paper's column, through matplotlib."""

import io
from collections.abc import Sequence
from textwrap import fill
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, FancyArrowPatch

from gatviz.analysis.weights import Head, HeadView, head_view
from gatviz.config import has_scores
from gatviz.data.splits import TRAIN
from gatviz.draw import palette
from gatviz.draw.words import fixed, node_title, shorten
from gatviz.export.shapes import Shape
from gatviz.runs.run import Run

INCHES = 3.4  # one column
LABELS = 12
CAPTION_LETTERS = 64  # in a line
_STYLE: Any = {
    "font.size": 8,
    "svg.fonttype": "none",  # real text, in both formats
    "pdf.fonttype": 42,
    "svg.hashsalt": "gatviz",  # the same bytes each time
    "text.parse_math": False,  # a "$" in a name is a dollar sign
    "text.usetex": False,
}
_LEGEND: Any = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "ncols": 2, "columnspacing": 1}
_ARROW: Any = {"arrowstyle": "-|>", "mutation_scale": 6, "joinstyle": "miter", "capstyle": "butt"}
_LABEL: Any = {
    "ha": "center",
    "va": "center",
    "bbox": {"facecolor": "white", "edgecolor": "none", "pad": 0.6, "alpha": 0.85},
}
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def vector_figure(
    shapes: Sequence[Shape], run: Run, layer: int, head: Head, caption: str, kind: str
) -> bytes:
    with mpl.rc_context(_STYLE):
        figure = Figure((INCHES, 0.92 * INCHES * len(shapes)), layout="constrained")
        column = figure.subplots(len(shapes), squeeze=False).flat
        for axes, shape in zip(column, shapes, strict=True):
            _draw(axes, shape, run, layer, head)
        figure.supxlabel(fill(shorten(caption, 4 * CAPTION_LETTERS), CAPTION_LETTERS), fontsize=7)
        figure.legend(*_legend(shapes, run, layer, head), frameon=False, fontsize=7, **_LEGEND)
        file, metadata = io.BytesIO(), _UNDATED[kind]
        figure.savefig(file, format=kind, metadata=metadata, bbox_inches="tight", pad_inches=0.03)
    return file.getvalue()


def _draw(axes: Any, shape: Shape, run: Run, layer: int, head: Head) -> None:
    title = f"{shorten(node_title(run.graph, shape.nodes[0]), 44)}\nlayer {layer}, head {head}"
    axes.set(xlim=(-1.4, 1.4), ylim=(-1.25, 1.2), aspect="equal")
    axes.set_title(title, fontsize=8)
    axes.set_axis_off()
    view = head_view(run, layer, head, shape.rows)
    _draw_nodes(axes, shape, run)
    _draw_edges(axes, shape, run, view)
    _label_strongest(axes, shape, run, view)
    if shape.edges_left_out:
        total = len(shape.rows) + shape.edges_left_out
        axes.text(-1.4, -1.25, f"{len(shape.rows):,} of {total:,} edges shown", fontsize=6)


def _points_across(shape: Shape) -> float:
    return max(3, 110 * shape.radius)


def _ends(shape: Shape, run: Run) -> tuple[np.ndarray, np.ndarray]:
    """[e] each edge's source and target, as places in the shape. The centre's is 0."""
    edges = run.trace.edges
    return shape.place_of(edges.source[shape.rows]), shape.place_of(edges.target[shape.rows])


def _draw_nodes(axes: Any, shape: Shape, run: Run) -> None:
    graph, area = run.graph, _points_across(shape) ** 2
    colours = np.array(palette.label_colours(len(graph.classes)))[graph.labels[shape.nodes]]
    trains = run.split[shape.nodes] == TRAIN
    for marker, chosen in (("s", trains), ("o", ~trains)):
        x, y = shape.positions[chosen].T
        axes.scatter(x, y, s=area, c=colours[chosen], marker=marker, linewidths=0, zorder=3)


def _draw_edges(axes: Any, shape: Shape, run: Run, view: HeadView) -> None:
    xy, radius = shape.positions, _points_across(shape) / 2
    edges = zip(*_ends(shape, run), view.weights, view.kept, strict=True)
    for source, target, weight, is_kept in edges:
        look: dict[str, Any] = {
            "color": palette.ATTENTION if is_kept else palette.GREY,
            "linewidth": 0.4 + 7 * weight * (1 if target == 0 else 0.3),
            "linestyle": "-" if is_kept else (0, (4, 3)),
            "alpha": 1 if target == 0 else 0.45,
        }
        if source != target:
            look |= _ARROW | {"shrinkA": radius, "shrinkB": radius + 1 + look["linewidth"]}
            axes.add_patch(FancyArrowPatch(xy[source], xy[target], **look))
        elif target == 0:
            axes.add_patch(Circle((0, 0.17), 0.11, fill=False, **look))


def _label_strongest(axes: Any, shape: Shape, run: Run, view: HeadView) -> None:
    sources, targets = _ends(shape, run)
    into_centre = np.flatnonzero(targets == 0)
    for edge in into_centre[np.argsort(-view.weights[into_centre], kind="stable")[:LABELS]]:
        source = sources[edge]
        xy = shape.positions[source]
        if view.kept[edge]:
            place = (0, 0.39) if source == 0 else 0.62 * xy
            axes.text(*place, fixed(view.weights[edge], 2), zorder=4, **_LABEL)
        if source != 0:
            name = shorten(run.graph.name(shape.nodes[source]), 18)
            rise = (_points_across(shape) / 2 + 5) * (1 if xy[1] > 0 else -1)
            axes.annotate(name, xy, (0, rise), textcoords="offset points", fontsize=7, **_LABEL)


def _legend(
    shapes: Sequence[Shape], run: Run, layer: int, head: Head
) -> tuple[list[Line2D], list[str]]:
    graph, colours = run.graph, palette.label_colours(len(run.graph.classes))
    nodes, rows = (np.concatenate([getattr(x, part) for x in shapes]) for part in ("nodes", "rows"))
    keys: list[tuple[str, dict[str, Any]]] = [
        (shorten(graph.class_name(label), 24), {"color": colours[label], "marker": "o", "ls": ""})
        for label in np.unique(graph.labels[nodes])
    ]
    if (run.split[nodes] == TRAIN).any():
        keys.append((f"training {graph.noun}", {"color": palette.GREY, "marker": "s", "ls": ""}))
    is_fixed = run.config is not None and not has_scores(run.config)
    keys.append(
        ("fixed weight" if is_fixed else "attention weight", {"color": palette.ATTENTION, "lw": 2})
    )
    if not head_view(run, layer, head, rows).kept.all():
        keys.append(("dropped", {"color": palette.GREY, "lw": 0.6, "ls": "--"}))
    return [Line2D([], [], **look) for _, look in keys], [label for label, _ in keys]
