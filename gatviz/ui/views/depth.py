"""Feature collapse: under repeated attention, inside a network, and against depth."""

from dataclasses import replace

import streamlit as st

from gatviz.analysis import collapse, studies
from gatviz.analysis.diffusion import blind_self_weight, random_top_k
from gatviz.analysis.edits import Edits
from gatviz.analysis.sweeps import stored_summary
from gatviz.analysis.weights import uniform_weights
from gatviz.config import gat_and_cgat, model_name
from gatviz.figures import scenes, shapes
from gatviz.figures.diffusion import Lane, diffusion_frames
from gatviz.figures.sentences import collapse as sentences
from gatviz.runs.run import Run
from gatviz.ui import components, controls, progress
from gatviz.ui.library import Request, library
from gatviz.ui.session import Session
from gatviz.ui.views import frame
from gatviz.ui.widgets import chart, chart_row, choice, sentence, toggle

LEFT_LANES = ("GAT", "GAT cut to K", "Uniform", "Random top-K", "Blind self-weight")
NOT_LAYERS = (
    "Each step replaces a node's class probabilities by the average of those it hears in the last "
    "layer. Steps are not layers: they repeat one frozen matrix, with no weights between."
)


def diffusion(session: Session, run: Run) -> None:
    from gatviz.figures.charts.depth import diffusion_chart

    lanes = [Lane(model_name(run.config) if run.config else "Your model", run)]
    if run.config:
        requests = [session.variant(config) for config in gat_and_cgat(run.config)]
        with controls.row("lanes"):
            about = "Controls, applied to GAT's predictions. Slow mixing alone can pass for a cure."
            left = toggle("Beside C-GAT", LEFT_LANES, help=about)
            runs = progress.runs_for(session, requests, "Train the other model to compare")
        if runs:
            k = runs[1].recipe.top_k or 4
            lanes = [
                _left_lane(left, runs[0], requests[0], k),
                Lane(model_name(runs[1].recipe), runs[1]),
            ]
    with st.spinner("Diffusing..."):
        frames = diffusion_frames(*lanes)
    components.player(frames, "diffusion")
    sentence(NOT_LAYERS)
    chart(diffusion_chart(lanes), "diffusion curves")


def _left_lane(kind: str, gat: Run, request: Request, k: int) -> Lane:
    if kind == "GAT":
        return Lane(model_name(gat.recipe), gat)
    if kind == "GAT cut to K" and (stored := library().find(request)):
        return Lane(f"GAT cut to K={k}", library().what_if(stored, Edits(k)))
    if kind == "Random top-K":
        return Lane(f"Random top-{k}", gat, random_top_k, (k,))
    if kind == "Blind self-weight":
        return Lane(kind, gat, blind_self_weight)
    return Lane("Uniform", gat, uniform_weights)


def inside(session: Session, run: Run) -> None:
    from gatviz.figures.charts.depth import collapse_charts, similarity_matrix

    depth, hidden = len(run.trace.layers), collapse.hidden_layers(run)
    layer = session.focus.layer or max(hidden, 1)
    with controls.row():
        choice(
            "Layer", range(1, depth + 1), layer, lambda n: setattr(session.focus, "layer", n),
            help="The layer whose output is shown.",
        )  # fmt: skip
        if run.config and hidden < 3:
            deep = session.variant(studies.deep(run.config, 8))
            st.button("Show an 8-layer run", on_click=session.request, args=(deep,))
    within, heard = collapse.receptive_field(run, session.nodes[0], layer)
    groups = {"heard": heard.nonzero()[0], "cut off by top-K": (within & ~heard).nonzero()[0]}
    height = f"clamp(19rem, 100vh - {25 if hidden > 1 else 18}rem, 30vw)"
    columns = st.columns(3)
    with columns[0]:
        drawn = scenes.node_scene(shapes.embedded(run, layer), run)
        about = "The layer's output on its two main axes. Rows that grow alike shrink to a point."
        frame.picture(
            session,
            drawn,
            height,
            key="embedding",
            label="The embedding",
            legend=False,
            sentence=about,
        )
    with columns[1]:
        drawn = scenes.marked_scene(
            shapes.whole_graph(run.graph, run.trace.edges), run, groups, "out of reach"
        )
        about = sentences.describe_field(run, layer, within, heard)
        frame.picture(session, drawn, height, sentence=about)
    with columns[2]:
        chart(similarity_matrix(run, layer), "similarity")
    if measures := collapse.collapse_by_layer(run):
        if hidden > 1:
            chart_row(collapse_charts(measures, layer), "collapse")
        sentence(sentences.describe_collapse(measures, run.trace.layers[0].hidden.shape[1]))


def cost(session: Session, run: Run) -> None:
    from gatviz.figures.charts.depth import depth_charts

    with controls.row():
        noise = toggle("Noise", (0, 0.5, 1), help="Random links added for each real one.")
        seeds = toggle("Seeds", (studies.USUAL_SEEDS, 5), help="How often each point is trained.")
        sweep = studies.depth_sweep(run.recipe, noise, seeds)
        found = [(name, config, stored_summary(run.graph, config)) for name, config in sweep]
        if missing := [session.variant(config) for _, config, summary in found if not summary]:
            verb = "Start" if len(missing) == len(sweep) else "Resume"
            progress.batch(session, missing, f"{verb} the sweep ({len(missing)} runs)")
    points = studies.depth_points([(name, config, x) for name, config, x in found if x])

    def open_run(key: str) -> None:
        for clicked in st.session_state[key].selection.points:
            for point in points:
                if [point.model, point.config.layers] == [clicked.get("customdata"), clicked["x"]]:
                    session.focus = replace(session.focus, layer=None)
                    session.request(session.variant(point.config))

    chart_row(depth_charts(points), "depth", on_select=open_run)
    sentence(sentences.describe_depth(points))
