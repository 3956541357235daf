"""What can be taken away. Each file is made only when its button is pressed."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from gatviz.analysis.neighbours import Subject
from gatviz.figures import files
from gatviz.ui.session import Session


def save_menu(session: Session, subject: Subject, hops: int) -> None:
    menu = st.popover("Save", key="save", on_change="rerun", help="Figures, tables and the run.")
    if not menu.open:
        return
    run, _, layer, head = subject
    nodes = list(session.focus.nodes)
    figure = partial(files.figure_bytes, run, nodes, layer, head, hops)
    offers: dict[str, tuple[str, Callable[[], bytes]]] = {
        "neighbourhood.html": ("This neighbourhood as a web page", partial(figure, "html")),
        "neighbourhood.svg": ("This neighbourhood as SVG", partial(figure, "svg")),
        "neighbourhood.pdf": ("This neighbourhood as PDF", partial(figure, "pdf")),
        "attention.csv": ("All attention weights as CSV", partial(files.attention_csv, run)),
        "predictions.csv": ("Predictions as CSV", partial(files.predictions_csv, run)),
        "graph.graphml": (
            "The graph with weights, for Gephi",
            partial(files.graphml, run, layer, head),
        ),
        "run.gatviz": ("The run", partial(files.run_bytes, run)),
    }
    if run.config:
        lines = files.python_lines(run, session.stored.request.data)
        offers["reproduce.py"] = "The Python lines that reproduce it", lambda: lines.encode()
    with menu:
        for name, (label, make) in offers.items():
            st.download_button(label, make, name, on_click="ignore", type="tertiary")
        st.caption("Each picture and chart also has its own save buttons, in its corner.")
