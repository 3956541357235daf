"""Collapse against diffusion steps, layers and depth."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from gatviz.analysis.collapse import Collapse, class_similarity
from gatviz.analysis.studies import DEPTHS, MODELS, DepthPoint
from gatviz.data.splits import TRAIN, VAL
from gatviz.figures.charts.style import SHARE, STYLES, class_matrix, figure, lines
from gatviz.figures.diffusion import Lane, course_of, step_names
from gatviz.figures.palette import ATTENTION, GREY, NEGATIVE
from gatviz.runs.run import Run

SYMBOLS = ("circle", "square", "diamond")


def diffusion_chart(lanes: Sequence[Lane]) -> go.Figure:
    series = {lane.title: course_of(lane).accuracy for lane in reversed(lanes)}
    curves = lines(step_names(lanes[0]), series, "lines+markers")
    title = "Validation accuracy by diffusion step"
    return figure(curves, title, 280, xaxis={"type": "category"}, yaxis=SHARE)


def similarity_matrix(run: Run, layer: int) -> go.Figure:
    classes, hidden = run.graph.classes, run.trace.layers[layer - 1].hidden
    chart = class_matrix(
        class_similarity(hidden, run.labels_in(TRAIN, VAL), len(classes)),
        classes,
        "Mean cosine between classes",
        texttemplate="%{z:.1f}" if len(classes) <= 8 else "",
        hovertemplate="%{y} and %{x}: %{z:.2f}<extra></extra>",
        colorscale=[[0, NEGATIVE], [0.5, "rgba(150,150,170,0.1)"], [1, ATTENTION]],
        zmin=-1,
        zmax=1,
        showscale=False,
    )
    short = [name if len(name) < 11 else name[:9] + "…" for name in chart.data[0].x]
    ticks = {"tickvals": chart.data[0].x, "ticktext": short, "tickfont_size": 13}
    return chart.update_layout(height=360, xaxis=ticks, yaxis=ticks)


def collapse_charts(measures: Sequence[Collapse], chosen: int) -> list[go.Figure]:
    by_layer = Collapse(*zip(*measures, strict=True))  # type: ignore[arg-type]
    layers = np.arange(len(measures)) + 1
    xaxis = {"range": [0.5, len(layers) + 0.5], "tick0": 1, "dtick": 1 + len(layers) // 10}
    charts = {
        "Effective rank by layer": {"rank": by_layer.effective_rank},
        "Cosine distance": {
            "neighbours": by_layer.neighbour_distance,
            "far": by_layer.far_distance,
        },
        "Dirichlet energy": {"energy": by_layer.dirichlet_energy},
    }
    return [
        figure(
            lines(layers, series, "lines+markers"),
            title,
            190,
            xaxis=xaxis,
            yaxis_rangemode="tozero",
        ).add_vline(chosen, line={"color": GREY, "width": 1.5})
        for title, series in charts.items()
    ]


def depth_charts(points: Sequence[DepthPoint]) -> list[go.Figure]:
    """Means over seeds, with one standard deviation. Each point carries its model's name."""

    def curves(measure: str, least: int = 1) -> list[go.Scatter]:
        traces = []
        for model, style, symbol in zip(MODELS[::-1], STYLES, SYMBOLS, strict=False):
            own = [x for x in points if x.model == model and x.config.layers >= least]
            spreads = [x.spread(measure) for x in own]
            traces.append(
                go.Scatter(
                    x=[x.config.layers for x in own],
                    y=[x.mean(measure) for x in own],
                    error_y={"array": spreads, "thickness": 1.5, "color": style["color"]},
                    customdata=[model] * len(own),
                    name=model,
                    mode="lines+markers",
                    line=style,
                    marker={"size": 11, "symbol": symbol},
                    unselected={"marker": {"opacity": 1}},
                )
            )
        return traces

    xaxis = {"title": "Layers", "type": "log", "tickvals": DEPTHS, "range": [-0.1, 1.6]}
    rank = {"rangemode": "tozero"}
    charts = [
        figure(curves("test_accuracy"), "Test accuracy", 470, xaxis=xaxis, yaxis=SHARE),
        figure(curves("train_accuracy"), "Training accuracy", 470, xaxis=xaxis, yaxis=SHARE),
        figure(curves("effective_rank", 2), "Effective rank", 470, xaxis=xaxis, yaxis=rank),
    ]
    below = {"yref": "paper", "y": -0.16, "yanchor": "top"}
    return [chart.update_layout(legend=below, margin_t=30, showlegend=True) for chart in charts]
