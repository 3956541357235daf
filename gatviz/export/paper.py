"""Neighbourhoods as a vector figure for a paper's column, through matplotlib."""

import io
from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, FancyArrowPatch

from gatviz.analysis.weights import Head, head_view
from gatviz.data.splits import TRAIN
from gatviz.draw import palette
from gatviz.draw.words import describe_run, fixed, node_title, shorten
from gatviz.export.shapes import Shape
from gatviz.runs.run import Run

INCHES = 3.4  # one column
LABELS = 12
_STYLE: Any = {
    "font.size": 8,
    "svg.fonttype": "none",  # real text, in both formats
    "pdf.fonttype": 42,
    "svg.hashsalt": "gatviz",  # the same bytes each time
    "text.parse_math": False,  # a "$" in a name is a dollar sign
    "text.usetex": False,
}


def vector_figure(shapes: Sequence[Shape], run: Run, layer: int, head: Head, kind: str) -> bytes:
    with mpl.rc_context(_STYLE):
        figure = Figure((INCHES, 0.92 * INCHES * len(shapes)), layout="constrained")
        for axes, shape in zip(
            figure.subplots(len(shapes), squeeze=False).flat, shapes, strict=True
        ):
            _draw(axes, shape, run, layer, head)
        figure.supxlabel(shorten(describe_run(run), 90), fontsize=7)
        keys = _legend(shapes, run, layer, head)
        figure.legend(
            *keys,
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            ncols=2,
            frameon=False,
            fontsize=7,
            columnspacing=1,
        )
        file, undated = io.BytesIO(), {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
        figure.savefig(
            file, format=kind, metadata=undated[kind], bbox_inches="tight", pad_inches=0.03
        )
    return file.getvalue()


def _draw(axes: Any, shape: Shape, run: Run, layer: int, head: Head) -> None:
    graph, edges, xy = run.graph, shape.edges, shape.positions
    title = f"{shorten(node_title(graph, shape.nodes[0]), 44)}\nlayer {layer}, head {head}"
    axes.set(xlim=(-1.4, 1.4), ylim=(-1.25, 1.2), aspect="equal")
    axes.set_title(title, fontsize=8)
    axes.set_axis_off()
    size = max(3, 110 * shape.radius)  # points across
    colours = np.array(palette.label_colours(len(graph.classes)))[graph.labels[shape.nodes]]
    for marker, chosen in zip(
        "so", (trains := run.split[shape.nodes] == TRAIN, ~trains), strict=True
    ):
        axes.scatter(
            *xy[chosen].T, s=size**2, c=colours[chosen], marker=marker, linewidths=0, zorder=3
        )

    _, weights, kept = head_view(run, layer, head, shape.rows)
    sources, targets = (shape.place_of(end[shape.rows]) for end in (edges.source, edges.target))
    into_centre = np.flatnonzero(targets == 0)
    labelled = into_centre[np.argsort(-weights[into_centre], kind="stable")[:LABELS]]
    halo = {"facecolor": "white", "edgecolor": "none", "pad": 0.6, "alpha": 0.85}
    for e, (source, target) in enumerate(zip(sources, targets, strict=True)):
        look: dict[str, Any] = {
            "color": palette.ATTENTION if kept[e] else palette.GREY,
            "linewidth": 0.4 + 7 * weights[e] * (1 if target == 0 else 0.3),
            "linestyle": "-" if kept[e] else (0, (4, 3)),
            "alpha": 1 if target == 0 else 0.45,
        }
        if source != target:
            gap = size / 2 + 1 + look["linewidth"]
            arrow: dict[str, Any] = {
                "arrowstyle": "-|>",
                "mutation_scale": 6,
                "joinstyle": "miter",
                "capstyle": "butt",
            }
            axes.add_patch(
                FancyArrowPatch(
                    xy[source], xy[target], shrinkA=size / 2, shrinkB=gap, **arrow, **look
                )
            )
        elif target == 0:
            axes.add_patch(Circle((0, 0.17), 0.11, fill=False, **look))
        if e in labelled:
            place = (0, 0.39) if source == 0 else 0.62 * xy[source]
            if kept[e]:
                axes.text(
                    *place, fixed(weights[e], 2), ha="center", va="center", bbox=halo, zorder=4
                )
            if source != 0:
                name = shorten(graph.name(shape.nodes[source]), 18)
                side = 1 if xy[source, 1] > 0 else -1
                axes.annotate(
                    name, xy[source], (0, side * (size / 2 + 5)),
                    textcoords="offset points", ha="center", va="center", fontsize=7, bbox=halo,
                )  # fmt: skip
    if len(shape.rows) < shape.total_edges:
        axes.text(
            -1.4, -1.25, f"{len(shape.rows):,} of {shape.total_edges:,} edges shown", fontsize=6
        )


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
    keys.append(("attention weight", {"color": palette.ATTENTION, "lw": 2}))
    if not head_view(run, layer, head, rows).kept.all():
        keys.append(("dropped", {"color": palette.GREY, "lw": 0.6, "ls": "--"}))
    return [Line2D([], [], **look) for _, look in keys], [label for label, _ in keys]
