"""What all charts share. Text that comes from a user must be escaped: plotly reads some HTML."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import numpy as np
import plotly.graph_objects as go

from gatviz.figures.palette import ATTENTION

# Series differ in dash as well as colour.
STYLES = (
    {"color": ATTENTION, "width": 3},
    {"color": "#64748b", "width": 2.5, "dash": "dash"},
    {"color": "#0d9488", "width": 2.5, "dash": "dot"},
    {"color": "#db2777", "width": 2.5, "dash": "dashdot"},
)
HEAT = [[0, "rgba(139,92,246,0.04)"], [1, ATTENTION]]
PERCENT = {"tickformat": ".1~%"}
SHARE = PERCENT | {"range": [-0.02, 1.03]}


def figure(traces: list[Any], title: str, height: int, **layout: Any) -> go.Figure:
    axis = {"fixedrange": True, "automargin": True, "tickfont": {"size": 14}}
    has_legend = len(traces) > 1 and layout.get("showlegend", True)
    under_title = {"yref": "container", "y": 1 - 24 / height, "yanchor": "top"}  # so it can wrap
    return go.Figure(traces, layout).update_layout(
        title={"text": title, "font_size": 16, "x": 0, "y": 1, "yanchor": "top", "pad_t": 4},
        height=height,
        margin={"l": 0, "r": 8, "t": 52 if has_legend else 30, "b": 0},
        font={"size": 14},
        legend={"orientation": "h", "x": 0, "font": {"size": 14}} | under_title,
        xaxis=axis,
        yaxis=axis,
    )


def lines(x: Any, series: Mapping[str, Any], mode: str = "lines") -> list[go.Scatter]:
    return [
        go.Scatter(x=x, y=y, name=name, mode=mode, line=style)
        for (name, y), style in zip(series.items(), STYLES, strict=False)
    ]


def class_matrix(values: np.ndarray, classes: Sequence[str], title: str, **heat: Any) -> go.Figure:
    names = [escape(name, quote=False) for name in classes]
    cells = go.Heatmap(**{"z": values, "x": names, "y": names, "xgap": 2, "ygap": 2} | heat)
    axis = {"type": "category", "showgrid": False}
    height = min(230 + 26 * len(names), 800)
    return figure([cells], title, height, xaxis=axis, yaxis=axis | {"autorange": "reversed"})
