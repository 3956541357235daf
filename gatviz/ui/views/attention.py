"""One node's attention, from its weights to the arithmetic of one edge."""

from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from gatviz.analysis.edits import cut_effects
from gatviz.analysis.influence import influence_on
from gatviz.analysis.neighbours import Subject, at_epoch
from gatviz.analysis.studies import other_seeds
from gatviz.analysis.weights import MEAN
from gatviz.errors import InputError
from gatviz.figures import scenes, shapes
from gatviz.figures.panels import arithmetic as sums
from gatviz.figures.panels.compare import seed_table
from gatviz.figures.panels.grids import head_grid, overall_grids
from gatviz.figures.panels.influence import describe_influence, influence_table
from gatviz.figures.panels.node import several_nodes, weight_table
from gatviz.figures.sentences import attention as sentences
from gatviz.figures.sentences.words import node_title
from gatviz.runs.run import Run
from gatviz.ui import controls, progress
from gatviz.ui.library import library
from gatviz.ui.session import Session
from gatviz.ui.views import frame
from gatviz.ui.views.downloads import save_menu
from gatviz.ui.widgets import toggle

EDGES_CUT = 6  # each costs a forward pass


def painted(subject: Subject) -> frame.Paint:
    return lambda shape: scenes.attention_scene(shape, subject.run, subject.layer, subject.head)


def described(subject: Subject) -> str:
    return sentences.describe_attention(subject.run, subject.layer, subject.head)


def weights(session: Session, run: Run) -> None:
    with controls.row():
        subject = controls.layer_and_head(session, run)
        hops = toggle("Hops", (1, 2), help="With 2, also whom the neighbours hear in this layer.")
        controls.close_up_toggle()
        save_menu(session, subject, hops)
    with_weights(session, subject, described(subject), sentences.describe_heard(subject), hops)


def with_weights(
    session: Session, subject: Subject, about_map: str, about_node: str, hops: int = 1
) -> None:
    alone = len(session.nodes) == 1
    parts = {"with_card": alone, "with_small": alone}
    with frame.pictures(
        session, subject.run, painted(subject), about_map, hops=hops, edges=None, **parts
    ):
        if alone:
            frame.table(session, weight_table(subject, about_node), "weights")
        else:
            panel = several_nodes(subject, session.nodes)
            frame.table(session, panel, "weights", "max(20rem, 100vh - 12rem)")


def arithmetic(session: Session, run: Run) -> None:
    with controls.row():
        subject = controls.layer_and_head(session, run, one_head=True)
    sources = {run.graph.ids[source]: int(source) for source in subject.heard.source}
    source = sources.get(str(session.focus.source), next(iter(sources.values()), None))
    panel, full = sums.sums_table(subject, source), sums.matrices(subject)
    left, right = st.columns((0.38, 0.62))
    with left:
        frame.card(session, run)
        near = shapes.neighbourhood(run.graph, run.trace.edges, subject.node, 1)
        about = "Click an edge or a row to work it out."
        frame.picture(session, painted(subject)(near), "max(18rem, 100vh - 15rem)", sentence=about)
    with right:
        frame.table(session, panel, "sums", "max(12rem, 100vh - 25rem)")
        if source is not None:
            frame.table(session, sums.formula(subject, source), "formula", "")
        if full:
            frame.table(session, full, "matrices", "")


def heads(session: Session, run: Run) -> None:
    with controls.row():
        subject = controls.layer_and_head(session, run)
    left, right = st.columns((0.38, 0.62))
    with left:
        near = shapes.neighbourhood(run.graph, run.trace.edges, subject.node, 1)
        frame.picture(session, painted(subject)(near), sentence=sentences.describe_heard(subject))
    with right:
        frame.card(session, run)
        frame.table(session, head_grid(subject), "heads", frame.TALL_TABLE_HEIGHT)


def influence(session: Session, run: Run) -> None:
    with controls.row():
        controls.close_up_toggle()
    node = session.nodes[0]
    found = influence_on(run, node)
    best = np.argsort(-found.edges, kind="stable")[:EDGES_CUT]
    rows = tuple(best[found.edges[best] > 0].tolist())
    effects = library().ask(session.stored, cut_effects, node, rows) if run.config else None
    paint = partial(scenes.influence_scene, run=run, influence=found.edges)
    with frame.pictures(session, run, paint, describe_influence(run), hops=2):
        frame.table(session, influence_table(run, node, found, rows, effects), "influence")


def seeds(session: Session, run: Run) -> None:
    requests = [session.variant(config) for config in other_seeds(run.recipe)]
    with controls.row():
        subject = controls.layer_only(session, run)
        controls.close_up_toggle()
    with frame.pictures(session, run, painted(subject), described(subject)):
        if runs := progress.runs_for(session, requests, "Would another seed agree? Train five"):
            frame.table(session, seed_table(subject, runs), "seeds")


def replay(session: Session, run: Run) -> None:
    if len(epochs := sorted(run.snapshots)) < 2:
        raise InputError(
            "This run has no snapshots to replay: it is too large, too short, or was not trained "
            "by gatviz."
        )
    with controls.row():
        subject = controls.layer_only(session, run)
        controls.close_up_toggle()
        about = "The head-averaged weights after this many epochs. Epoch 0 is before training."
        epoch = st.select_slider("Epoch", epochs, epochs[0], key="epoch", help=about)
    then = subject._replace(run=at_epoch(run, epoch), head=MEAN)
    about = sentences.describe_epoch(run, epoch)
    with frame.pictures(session, run, painted(then), about, with_card=False):
        heard = f"{node_title(run.graph, then.node)}. {sentences.describe_heard(then)}"
        frame.table(session, weight_table(then, heard), "weights")


def overall(session: Session, run: Run) -> None:
    with controls.row():
        subject = controls.layer_and_head(session, run)
    left, right = st.columns((0.5, 0.5))
    with left:
        frame.picture(session, painted(subject)(shapes.whole_graph(run.graph, run.trace.edges)))
    with right:
        panel = overall_grids(subject)._replace(sentence=described(subject))
        frame.table(session, panel, "overall", frame.TALL_TABLE_HEIGHT)
        if run.config and not run.config.noise:
            noisy = session.variant(replace(run.config, noise=1))
            about = "Train on the graph with one false link for each real one."
            st.button("Make attention matter", on_click=session.request, args=(noisy,), help=about)
