"""What each K does."""

import math
from collections.abc import Mapping

import plotly.graph_objects as go

from gatviz.analysis.top_k import KEffect
from gatviz.figures.charts.style import PERCENT, SHARE, figure, lines

HEIGHT = 430
_SHARES = {
    "edges_kept": "edges kept",
    "within_class": "kept within a class",
    "nodes_affected": "nodes affected",
    "added_removed": "added links removed",
}


def every_k_charts(
    afterwards: Mapping[int | None, KEffect], trained_with: Mapping[int | None, float]
) -> list[go.Figure]:
    ks = [str(k or "all") for k in afterwards]
    axis = {"title": "K", "type": "category"}
    columns = dict(zip(KEffect._fields, zip(*afterwards.values(), strict=True), strict=True))
    accuracy = lines(ks, {"K applied afterwards": columns["val_accuracy"]}, "lines+markers")
    trained = go.Scatter(
        x=[str(k or "all") for k in trained_with],
        y=list(trained_with.values()),
        name="trained with this K",
        mode="markers",
        marker={"symbol": "diamond-open", "size": 15, "color": "#db2777", "line_width": 3},
    )
    shares = {
        label: columns[name] for name, label in _SHARES.items() if not math.isnan(columns[name][0])
    }
    return [
        figure([*accuracy, trained], "Validation accuracy", HEIGHT, xaxis=axis, yaxis=PERCENT),
        figure(lines(ks, shares, "lines+markers"), "What is kept", HEIGHT, xaxis=axis, yaxis=SHARE),
    ]
