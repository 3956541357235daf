"""The whole graph, and how training went."""

import streamlit as st

from gatviz.figures import sentences
from gatviz.figures.scenes import COLOURINGS
from gatviz.runs.run import Run
from gatviz.ui import progress, views
from gatviz.ui.session import Session
from gatviz.ui.shell import show_page
from gatviz.ui.widgets import chart, sentence, toggle

CURVE_HEIGHT = 215


def home(session: Session) -> None:
    graph, run = session.graph, session.run
    large, small = st.columns(views.COLUMNS)
    with large:
        if graph:
            with views.controls():
                views.find_box(session, graph)
                colouring = toggle("Colour by", COLOURINGS, disabled=run is None)
            views.plain_map(session, graph, colouring)
    with small:
        if run is None:
            return views.no_run_yet(session)
        accuracy(run)
        views.node_card(session, run)
        if session.job:
            progress.live_curves(session, CURVE_HEIGHT)
        else:
            curves(run)
    return confusion(run)


def accuracy(run: Run) -> None:
    names = {"train": "Training", "val": "Validation", "test": "Test"}
    for column, (part, value) in zip(st.columns(3), run.accuracy.items(), strict=True):
        column.metric(f"{names[part]} accuracy", sentences.percent(value))


def curves(run: Run) -> None:
    from gatviz.figures import charts  # plotly stays off the first paint

    epochs = len(run.history["loss"])
    chart(charts.loss_curves(run.history, epochs, CURVE_HEIGHT), "loss")
    chart(charts.accuracy_curves(run.history, epochs, CURVE_HEIGHT, run.best_epoch), "accuracy")
    sentence(sentences.describe_training(run))


def confusion(run: Run) -> None:
    from gatviz.figures import charts

    st.space()
    chart(charts.confusion_matrix(run), "confusion")
    sentence(sentences.describe_confusion(run))


show_page(home)
