"""The whole graph, and how training went."""

import streamlit as st

from gatviz.figures.scenes import COLOURINGS
from gatviz.figures.sentences.runs import describe_confusion, describe_training
from gatviz.figures.sentences.words import percent
from gatviz.runs.run import Run
from gatviz.ui import controls, progress
from gatviz.ui.session import Session
from gatviz.ui.shell import show_page
from gatviz.ui.views import frame
from gatviz.ui.widgets import chart, sentence, toggle

CURVE_HEIGHT = 215


def home(session: Session) -> None:
    graph, run = session.graph, session.run
    large, small = st.columns(frame.COLUMNS)
    with large:
        if graph:
            with controls.row():
                controls.find_box(session, graph)
                colouring = toggle(
                    "Colour by",
                    COLOURINGS,
                    disabled=run is None,
                    help="What the nodes' colours show.",
                )
            frame.plain_map(session, graph, colouring)
    with small:
        if run is None:
            return frame.no_run_yet(session)
        accuracy(run)
        frame.card(session, run)
        if session.job:
            progress.live_curves(session, CURVE_HEIGHT)
        elif run.history:
            curves(run)
    return confusion(run)


def accuracy(run: Run) -> None:
    names = {"train": "Training", "val": "Validation", "test": "Test"}
    for column, (part, value) in zip(st.columns(3), run.accuracy.items(), strict=True):
        column.metric(f"{names[part]} accuracy", percent(value))


def curves(run: Run) -> None:
    from gatviz.figures.charts import training as charts  # plotly stays off the first paint

    epochs = len(run.history["loss"])
    chart(charts.loss_curves(run.history, epochs, CURVE_HEIGHT), "loss")
    chart(charts.accuracy_curves(run.history, epochs, CURVE_HEIGHT, run.best_epoch), "accuracy")
    sentence(describe_training(run))


def confusion(run: Run) -> None:
    from gatviz.figures.charts import training as charts

    st.space()
    chart(charts.confusion_matrix(run), "confusion")
    sentence(describe_confusion(run))


show_page(home)
