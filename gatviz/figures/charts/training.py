"""How training went, and what came of it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from gatviz.analysis.measures import confusion
from gatviz.data.splits import TEST
from gatviz.figures.charts.style import HEAT, PERCENT, SHARE, STYLES, class_matrix, figure, lines
from gatviz.figures.palette import ATTENTION, GREY
from gatviz.runs.run import Run

_LOSSES = {"loss": "classes", "graph_loss": "graph margin", "class_loss": "class margin"}
_ACCURACIES = {"val_accuracy": "validation", "train_accuracy": "training"}

History = Mapping[str, Sequence[float] | np.ndarray]


def loss_curves(history: History, epochs: int, height: int) -> go.Figure:
    return _curves(history, _LOSSES, "Training loss by epoch", epochs, height, rangemode="tozero")


def accuracy_curves(history: History, epochs: int, height: int, best: int | None) -> go.Figure:
    chart = _curves(history, _ACCURACIES, "Accuracy by epoch", epochs, height, **SHARE)
    return chart if best is None else chart.add_vline(best, line={"color": GREY, "width": 1.5})


def _curves(
    history: History, names: dict[str, str], title: str, epochs: int, height: int, **yaxis: Any
) -> go.Figure:
    series = {label: history[name] for name, label in names.items() if name in history}
    x = np.arange(len(history.get("loss", ()))) + 1
    return figure(lines(x, series), title, height, xaxis={"range": [0, epochs]}, yaxis=yaxis)


def confusion_matrix(run: Run) -> go.Figure:
    cells = confusion(run, TEST)
    return class_matrix(
        cells / np.maximum(cells.sum(axis=1, keepdims=True), 1),
        run.graph.classes,
        "Test nodes: true class (rows) against prediction (columns)",
        text=cells,
        texttemplate="%{text}" if len(cells) <= 15 else "",
        hovertemplate="%{text} of %{y} taken for %{x}<extra></extra>",
        colorscale=HEAT,
        zmin=0,
        zmax=1,
        showscale=False,
    )


def compared_curves(runs: Mapping[str, Run], height: int) -> list[go.Figure]:
    def chart(measure: str, title: str, **yaxis: Any) -> go.Figure:
        curves = [
            go.Scatter(x0=1, y=run.history[measure], name=name, mode="lines", line=style)
            for (name, run), style in zip(runs.items(), STYLES, strict=False)
        ]
        return figure(curves, title, height, yaxis=yaxis)

    return [
        chart("val_accuracy", "Validation accuracy by epoch", **SHARE),
        chart("val_loss", "Validation loss by epoch", rangemode="tozero"),
    ]


def _clear_side(accuracy: float | None, references: Mapping[str, float]) -> str:
    """Where a rung's label goes, so that no reference line runs through it."""
    is_blocked = accuracy is not None and any(0 < x - accuracy < 0.015 for x in references.values())
    return "middle left" if is_blocked else "middle right"


def ladder_chart(rungs: Mapping[str, float | None], references: Mapping[str, float]) -> go.Figure:
    """Dots rather than bars, because the axis does not start at zero."""
    dots = go.Scatter(
        x=list(rungs.values()),
        y=list(rungs),
        mode="markers+text",
        marker={"size": 16, "color": ATTENTION},
        texttemplate="%{x:.1%}",
        textposition=[_clear_side(x, references) for x in rungs.values()],
        hovertemplate="%{y}: %{x:.1%}<extra></extra>",
        cliponaxis=False,
    )
    yaxis = {"range": [len(rungs) - 0.5, -1], "type": "category"}
    known = [x for x in (*rungs.values(), *references.values()) if x is not None]
    xaxis = PERCENT | ({"range": [min(known) - 0.025, max(known) + 0.025]} if known else {})
    chart = figure([dots], "Validation accuracy", 460, xaxis=xaxis, yaxis=yaxis)
    for number, (name, accuracy) in enumerate(references.items()):
        label = {"text": f"{name} {accuracy:.1%}", "textangle": 0, "font_size": 14}
        place = {"textposition": ("start", "end")[number % 2], "xanchor": "left"}
        chart.add_vline(accuracy, line=STYLES[1 + number], label=label | place)
    return chart
