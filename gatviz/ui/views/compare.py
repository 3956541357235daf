"""Two runs on one graph. A is the run on show."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from gatviz.analysis.comparison import all_edges, matching_layer, only_right
from gatviz.analysis.neighbours import Subject
from gatviz.analysis.studies import ladder as ladder_configs
from gatviz.analysis.sweeps import stored_summary
from gatviz.analysis.weights import MEAN
from gatviz.config import counterpart, gat_and_cgat, model_name
from gatviz.figures import scenes, shapes
from gatviz.figures.panels.compare import difference_table, node_lists, settings_table
from gatviz.figures.panels.node import node_card
from gatviz.figures.sentences import runs as sentences
from gatviz.runs import store
from gatviz.runs.run import Run
from gatviz.training.tasks import stored_reference, train_reference
from gatviz.ui import components, controls, progress
from gatviz.ui.library import library
from gatviz.ui.session import Session
from gatviz.ui.views import frame
from gatviz.ui.views.attention import described, painted
from gatviz.ui.widgets import bound, chart, chart_row, sentence

SET_UPS = {"GAT against C-GAT, clean graph": 0, "GAT against C-GAT, with added links": 1}
REFERENCES = ("MLP", "GCN")


def paired(view: Callable[[Session, Subject, Subject], None], by_layer: bool = True) -> frame.View:
    """A view of two runs, under the controls that choose them."""

    def draw(session: Session, run: Run) -> None:
        rival = session.rival
        if rival is None or rival.data != session.stored.request.data:
            rival = session.variant(counterpart(run.recipe))
        configs = list(dict.fromkeys([run.recipe, rival.config, *store.configs_for(run.graph)]))
        configs.sort(key=sentences.name_config)
        menu = {"options": configs, "format_func": sentences.name_config}
        with controls.row():
            bound(
                st.selectbox, "A", "run A", run.recipe,
                lambda config: session.request(session.variant(config)),
                help="The run on show on every page. Any stored run on this graph will do.", **menu,
            )  # fmt: skip
            bound(
                st.selectbox, "B", "run B", rival.config,
                lambda config: setattr(session, "rival", session.variant(config)),
                help="The run to compare it with.", **menu,
            )  # fmt: skip
            first = controls.layer_only(session, run) if by_layer else session.focus.subject(run)
            if by_layer:
                controls.close_up_toggle()
            controls.menu("Set up", SET_UPS, lambda title: _set_up(session, run, SET_UPS[title]))
        if others := progress.runs_for(session, [rival], "Train run B"):
            layer = matching_layer(first.layer, run, others[0])
            view(session, first, Subject(others[0], first.node, layer, MEAN))

    return draw


def _set_up(session: Session, run: Run, noise: float) -> None:
    gat, cgat = map(session.variant, gat_and_cgat(replace(run.recipe, noise=noise)))
    session.rival = None
    session.request(cgat)
    if not library().find(gat):
        with session.reporting():
            session.order(gat)


@paired
def side_by_side(session: Session, first: Subject, second: Subject) -> None:
    graph, edges = first.run.graph, all_edges(first.run.trace.edges, second.run.trace.edges)
    whole, near = (
        shapes.whole_graph(graph, edges),
        shapes.neighbourhood(graph, edges, first.node, 1),
    )
    for column, side, subject in zip(st.columns(2), "AB", (first, second), strict=True):
        with column:
            components.panel(node_card(subject.run, subject.node), f"card{side}")
            about = f"{side}, {model_name(subject.run.recipe)}. {described(subject)}"
            drawn = painted(subject)(near if controls.is_close_up() else whole)
            height = "max(20rem, 100vh - 15rem)"
            frame.picture(session, drawn, height, key=f"map{side}", sentence=about)


@paired
def difference(session: Session, first: Subject, second: Subject) -> None:
    def paint(shape: shapes.Shape) -> scenes.Scene:
        return scenes.difference_scene(shape, (first.run, first.layer), (second.run, second.layer))

    edges = all_edges(first.run.trace.edges, second.run.trace.edges)
    about = "Each edge's head-averaged weight in A, less its weight in B."
    with frame.pictures(session, first.run, paint, about, edges=edges):
        frame.table(session, difference_table(first, second), "difference")


@partial(paired, by_layer=False)
def errors(session: Session, first: Subject, second: Subject) -> None:
    one, other = first.run, second.run
    groups = {"Only A is right": only_right(one, other), "Only B is right": only_right(other, one)}
    large, small = st.columns(frame.COLUMNS)
    with large:
        shape = shapes.whole_graph(one.graph, one.trace.edges)
        frame.picture(session, scenes.marked_scene(shape, one, groups, "the rest"))
    with small:
        for side, run in zip("AB", (one, other), strict=True):
            components.panel(node_card(run, first.node, f"{side}: "), f"card{side}")
        about = sentences.describe_wins(*map(len, groups.values()))
        frame.table(session, node_lists(one, groups, about), "wins")


@partial(paired, by_layer=False)
def training(session: Session, first: Subject, second: Subject) -> None:
    from gatviz.figures.charts.training import compared_curves

    pair = zip("AB", (first.run, second.run), strict=True)
    runs = {f"{side}: {model_name(run.recipe)}": run for side, run in pair}
    chart_row(compared_curves(runs, 320), "compared")
    with st.container(width=560):
        frame.table(session, settings_table(first.run, second.run), "settings", "")


def ladder(session: Session, run: Run) -> None:
    from gatviz.figures.charts.training import ladder_chart

    graph, workshop, configs = run.graph, library().workshop, ladder_configs(run.recipe)
    summaries = {name: stored_summary(graph, config) for name, config in configs.items()}
    rungs = {name: found["val_accuracy"] if found else None for name, found in summaries.items()}
    plain = configs["GAT"]
    known = {kind: stored_reference(graph, plain, kind) for kind in REFERENCES}
    keys = {kind: (kind, session.variant(plain)) for kind in REFERENCES if not known[kind]}

    def order_references() -> None:
        for kind, key in keys.items():
            task = partial(train_reference, graph, plain, kind)
            workshop.order(key, task, session.visitor, in_bulk=True)

    missing = [session.variant(configs[name]) for name in configs if not summaries[name]]
    with st.container():
        jobs = [job for key in keys.values() if (job := workshop.job_for(key))]
        if missing or len(jobs) < len(keys):
            progress.batch(session, missing, "Run the ablation ladder", order_references)
        elif jobs:
            st.caption("Training the reference models...")
            progress.rerun_when_done(jobs[0])
    references = {kind: found["val"] for kind, found in known.items() if found}
    chart(ladder_chart(rungs, references), "ladder")
    sentence(sentences.describe_ladder(rungs))
