"""Feature collapse: under repeated attention, and inside a trained network."""

from dataclasses import replace

import streamlit as st

from gatviz.analysis.collapse import collapse_by_layer, hidden_layers
from gatviz.config import gat_and_cgat
from gatviz.figures import charts, sentences
from gatviz.figures.diffusion import diffusion_frames
from gatviz.runs.run import Run
from gatviz.ui import components, progress, views
from gatviz.ui.library import Request
from gatviz.ui.session import Session
from gatviz.ui.shell import show_page
from gatviz.ui.widgets import chart, sentence


def depth(session: Session) -> None:
    if (run := session.run) is None or session.shown is None:
        return views.awaiting_run(session)
    diffusion(session, run, session.shown.request.data)
    return inside(session, run, session.shown.request.data)


def diffusion(session: Session, run: Run, data: str) -> None:
    st.subheader("What does repeated attention do?", anchor=False)
    requests = [Request(data, config) for config in gat_and_cgat(run.config)]
    with st.container():
        runs = progress.runs_for(session, requests, "Train the other model to compare")
    components.player(diffusion_frames(*runs or [run]), "diffusion")
    sentence(
        "Each step replaces a node's class probabilities by the average of those it hears in the "
        "last layer. Steps are not layers: they repeat one frozen matrix, with no weights between."
    )


def inside(session: Session, run: Run, data: str) -> None:
    st.subheader("What happens inside this network?", anchor=False)
    if measures := collapse_by_layer(run)[: hidden_layers(run)]:
        for number, (column, figure) in enumerate(
            zip(st.columns(3), charts.collapse_charts(measures), strict=True)
        ):
            with column:
                chart(figure, f"collapse {number}")
        sentence(sentences.describe_collapse(measures, run.config.heads * run.config.hidden))
    if len(measures) < 3:
        deep = Request(data, replace(run.config, layers=8, dropout=0.2))
        if st.button("Show an 8-layer run"):
            session.request(deep)
            st.rerun()


show_page(depth)
