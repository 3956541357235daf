"""Cutting links, adding them and changing K, with the weights frozen."""

from dataclasses import replace
from typing import Any

import streamlit as st

from gatviz.analysis.comparison import all_edges
from gatviz.analysis.edits import Edits, link_of
from gatviz.errors import InputError, quoted
from gatviz.figures.panels.compare import describe_edits, edit_table
from gatviz.runs.run import Run
from gatviz.ui import controls
from gatviz.ui.library import library
from gatviz.ui.session import Session
from gatviz.ui.views import frame
from gatviz.ui.views.attention import painted
from gatviz.ui.widgets import text_action


def what_if(session: Session, run: Run) -> None:
    own_k = run.recipe.top_k
    history = session.edits.get(session.stored, [Edits(own_k)])
    session.edits = {session.stored: history}
    edited, node = library().what_if(session.stored, history[-1]), session.nodes[0]

    def is_linked(source: int) -> bool:
        return source in edited.trace.edges.source[edited.trace.edges.into(node)]

    def add(text: str) -> None:
        with session.reporting():
            if is_linked(source := run.graph.find(text)):
                raise InputError(f"It already hears {quoted(run.graph.name(source))}.")
            history.append(history[-1].add(link_of(run, source, node)))

    def undo() -> None:
        del history[max(len(history) - 1, 1) :]

    def pick(pick: dict[str, Any]) -> None:
        if "node" in pick:
            return session.pick(pick)
        with session.reporting():
            source = run.graph.index(pick.get("cut", pick.get("restore")))
            if is_linked(source) == ("cut" in pick):  # a double click is one click
                change = history[-1].cut if "cut" in pick else history[-1].add
                history.append(change(link_of(run, source, node)))
        return None

    with controls.row():
        before = controls.layer_and_head(session, run)
        controls.close_up_toggle()
    with controls.row("edits"):
        about = "Link the selected node to another, by id or name."
        text_action("Add a link from", "add", add, placeholder="id or name", width=260, help=about)
        k = edited.trace.top_k
        controls.k_slider(
            "edited k", k, own_k, lambda k: history.append(replace(history[-1], top_k=k))
        )
        st.button("Undo", on_click=undo, disabled=len(history) == 1)
        st.button("Reset", on_click=session.edits.clear, disabled=len(history) == 1)
    after = before._replace(run=edited)
    edges = all_edges(run.trace.edges, edited.trace.edges)
    with frame.pictures(session, edited, painted(after), describe_edits(run, edited), edges=edges):
        frame.table(session, edit_table(before, after), "edits", on_pick=pick)
