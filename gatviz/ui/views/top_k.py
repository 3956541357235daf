"""Which neighbours are kept, what each K would do, and the margins that decide it."""

from dataclasses import replace

import streamlit as st

from gatviz.analysis import margins as margin_analysis
from gatviz.analysis import ranking as ranking_analysis
from gatviz.analysis import top_k
from gatviz.analysis.edits import Edits
from gatviz.analysis.sweeps import stored_summary
from gatviz.config import gat_and_cgat
from gatviz.errors import InputError
from gatviz.figures import shapes
from gatviz.figures.panels.constraints import margin_axis, ranking_diagram, satisfied_table
from gatviz.figures.sentences import attention as sentences
from gatviz.runs.run import Run
from gatviz.ui import controls, progress
from gatviz.ui.library import library
from gatviz.ui.session import Session
from gatviz.ui.views import frame
from gatviz.ui.views.attention import painted, with_weights
from gatviz.ui.widgets import chart_row, sentence

TRAINED_KS = (1, 2, 4, 8, None)


def kept(session: Session, trained: Run) -> None:
    own = trained.recipe.top_k
    k = own if session.focus.k == "same" else session.focus.k

    def store(chosen: int | None) -> None:
        session.focus.k = "same" if chosen == own else chosen

    with controls.row():
        subject = controls.layer_and_head(session, trained, usual=1)
        controls.k_slider("k", k, own, store)
        controls.close_up_toggle()
    subject = subject._replace(run=library().what_if(session.stored, Edits(k)))
    about_map = sentences.describe_top_k(trained, subject.run)
    with_weights(session, subject, about_map, sentences.describe_dropped(subject))


def every_k(session: Session, run: Run) -> None:
    from gatviz.figures.charts.top_k import every_k_charts

    configs = {k: replace(run.recipe, top_k=k) for k in (*TRAINED_KS, run.recipe.top_k)}
    with st.spinner("Trying every K..."):
        afterwards = library().ask(session.stored, top_k.every_k)
    found = {k: stored_summary(run.graph, configs[k]) for k in afterwards if k in configs}
    trained = {k: summary["val_accuracy"] for k, summary in found.items() if summary}
    trained[run.recipe.top_k] = run.accuracy["val"]
    chart_row(every_k_charts(afterwards, trained), "every k")
    sentence(sentences.describe_every_k(run, afterwards))
    if missing := [session.variant(configs[k]) for k in found if k not in trained]:
        progress.batch(session, missing, "Train with other values of K")


def margins(session: Session, run: Run) -> None:
    with controls.row():
        subject = controls.layer_and_head(session, run, one_head=True)
    ask, stored = library().ask, session.stored
    scores = ask(stored, margin_analysis.node_scores, *subject[1:])
    left, right = st.columns((0.38, 0.62))
    with left:
        frame.card(session, run)
        near = shapes.neighbourhood(run.graph, run.trace.edges, subject.node, 1)
        about = "Only training and validation labels count as known here."
        frame.picture(session, painted(subject)(near), "max(18rem, 100vh - 15rem)", sentence=about)
    with right:
        frame.table(session, margin_axis(subject, scores), "margins", "")
        shares = ask(stored, margin_analysis.satisfied, subject.layer)
        frame.table(session, satisfied_table(run, shares), "satisfied", "")


def ranking(session: Session, run: Run) -> None:
    static = replace(gat_and_cgat(run.recipe)[0], scoring="gat")
    dynamic = run.recipe if run.recipe.scoring == "gatv2" else gat_and_cgat(static)[1]
    requests = [session.variant(config) for config in (static, replace(dynamic, scoring="gatv2"))]
    with controls.row():
        _, node, layer, head = controls.layer_and_head(session, run, one_head=True)
    if not (runs := progress.runs_for(session, requests, "Train the other scoring to compare")):
        return
    assert isinstance(head, int)
    head = min(head, *(each.trace.layers[layer - 1].heads for each in runs))
    partner = ranking_analysis.partner(run.trace.edges, node)
    telling = [pair[0] for pair in ranking_analysis.differing_pairs(runs[1], layer, head)]
    if partner is None and not ranking_analysis.sampled_pairs(run.trace.edges):
        raise InputError("No two nodes of this graph share two sources, so no orders compare.")
    if partner is None:
        sentence(
            f"No other {run.graph.noun} shares two sources with the selected one. Here is a pair "
            "that does."
        )
    pair = (
        ranking_analysis.sampled_pairs(run.trace.edges)[0] if partner is None else (node, partner)
    )
    for column, each in zip(st.columns(2, gap="large"), runs, strict=True):
        with column:
            frame.table(session, ranking_diagram(each, pair, layer, head), each.recipe.scoring, "")
    st.button(
        "Show a pair whose orders differ",
        on_click=controls.select_next,
        args=(session, telling),
        disabled=not telling,
    )
