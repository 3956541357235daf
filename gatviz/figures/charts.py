"""Plotly charts of training and its result. None uses WebGL."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import numpy as np
import plotly.graph_objects as go

from gatviz.analysis.collapse import Collapse
from gatviz.analysis.measures import confusion
from gatviz.data.splits import TEST
from gatviz.figures.palette import ATTENTION, GREY
from gatviz.runs.run import Run

# Series differ in dash as well as colour.
STYLES = (
    {"color": ATTENTION, "width": 3},
    {"color": "#64748b", "width": 2.5, "dash": "dash"},
    {"color": "#0d9488", "width": 2.5, "dash": "dot"},
    {"color": "#db2777", "width": 2.5, "dash": "dashdot"},
)
HEAT = [[0, "rgba(139,92,246,0.04)"], [1, ATTENTION]]
_LOSSES = {"loss": "classes", "graph_loss": "graph margin", "class_loss": "class margin"}
_ACCURACIES = {"val_accuracy": "validation", "train_accuracy": "training"}

History = Mapping[str, Sequence[float] | np.ndarray]


def figure(traces: list[Any], title: str, height: int, **layout: Any) -> go.Figure:
    """The house style. Text that comes from a user must be escaped: plotly reads some HTML."""
    chart = go.Figure(traces, layout)
    axis = {"fixedrange": True, "automargin": True, "tickfont": {"size": 14}}
    return chart.update_layout(
        title={
            "text": title,
            "font": {"size": 16},
            "x": 0,
            "y": 1,
            "yanchor": "top",
            "pad": {"t": 4},
        },
        height=height,
        margin={"l": 0, "r": 8, "t": 52 if len(traces) > 1 else 30, "b": 0},
        font={"size": 14},
        legend={"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": {"size": 14}},
        xaxis=axis,
        yaxis=axis,
    )


def lines(x: Any, series: Mapping[str, Any], mode: str = "lines") -> list[go.Scatter]:
    return [
        go.Scatter(x=x, y=y, name=name, mode=mode, line=style)
        for (name, y), style in zip(series.items(), STYLES, strict=False)
    ]


def loss_curves(history: History, epochs: int, height: int) -> go.Figure:
    return _curves(history, _LOSSES, "Training loss by epoch", epochs, height, rangemode="tozero")


def accuracy_curves(history: History, epochs: int, height: int, best: int | None) -> go.Figure:
    scale = {"range": [0, 1.02], "tickformat": ".0%"}
    chart = _curves(history, _ACCURACIES, "Accuracy by epoch", epochs, height, **scale)
    return chart if best is None else chart.add_vline(best, line={"color": GREY, "width": 1.5})


def _curves(
    history: History, names: dict[str, str], title: str, epochs: int, height: int, **yaxis: Any
) -> go.Figure:
    series = {label: history[name] for name, label in names.items() if name in history}
    x = np.arange(len(history.get("loss", ()))) + 1
    return figure(lines(x, series), title, height, xaxis={"range": [0, epochs]}, yaxis=yaxis)


def class_matrix(values: np.ndarray, classes: Sequence[str], title: str, **heat: Any) -> go.Figure:
    names = [escape(name) for name in classes]
    cells = go.Heatmap(**{"z": values, "x": names, "y": names, "xgap": 2, "ygap": 2} | heat)
    axis = {"type": "category", "showgrid": False}
    height = min(230 + 26 * len(names), 800)
    return figure([cells], title, height, xaxis=axis, yaxis=axis | {"autorange": "reversed"})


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


def collapse_charts(measures: list[Collapse]) -> list[go.Figure]:
    energy, near, far, rank = zip(*measures, strict=True)
    layers = list(range(1, len(measures) + 1))
    xaxis = {"title": "layer", "dtick": 1 + len(layers) // 12, "range": [0.5, len(layers) + 0.5]}
    panels = {
        "Effective rank": {"rank": rank},
        "Cosine distance": {"neighbours": near, "far pairs": far},
        "Dirichlet energy": {"energy": energy},
    }
    yaxis = {"rangemode": "tozero"}
    return [
        figure(lines(layers, series, "lines+markers"), title, 260, xaxis=xaxis, yaxis=yaxis)
        for title, series in panels.items()
    ]
