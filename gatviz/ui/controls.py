"""The rows of controls above a view."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gatviz.analysis.finders import DISAGREEMENT, FINDERS, disagreements, find_nodes
from gatviz.analysis.neighbours import Subject
from gatviz.analysis.top_k import USUAL_KS
from gatviz.analysis.weights import MEAN, Head
from gatviz.config import counterpart
from gatviz.data.graph import Graph
from gatviz.errors import InputError
from gatviz.runs.run import Run
from gatviz.ui.library import library
from gatviz.ui.session import Session
from gatviz.ui.widgets import bound, choice, text_action


def row(name: str = "main") -> DeltaGenerator:
    return st.container(key=f"controls-{name}", horizontal=True, vertical_alignment="center")


def find_box(session: Session, graph: Graph) -> None:
    about = "Type an id, a name or part of a name, and press Enter. Commas part several."
    text_action("Find", "find", session.find, placeholder="id or name", width=150, help=about)


def menu(label: str, options: Iterable[str], act: Callable[[str], None]) -> None:
    st.menu_button(label, list(options), key=label, on_click=lambda: act(st.session_state[label]))


def finder(session: Session, run: Run) -> None:
    def find(kind: str) -> None:
        with session.reporting():
            if kind != DISAGREEMENT:
                return select_next(session, find_nodes(kind, run, *session.focus.subject(run)[2:]))
            other = session.rival or session.variant(counterpart(run.recipe))
            stored = library().find(session.variant(other.config))
            if stored is None:
                raise InputError("The other model is not trained yet. Train it under Compare.")
            select_next(session, disagreements(run, library().open(stored)))
        return None

    menu("A node that...", [*FINDERS, DISAGREEMENT], find)


def select_next(session: Session, nodes: Sequence[int]) -> None:
    """The first of a list, or the one after the selected node: asking again gives another."""
    now, graph = session.nodes[0], session.graph
    assert graph is not None
    place = nodes.index(now) + 1 if now in nodes else 0
    session.pick({"node": graph.ids[nodes[place % len(nodes)]]})


def layer_only(session: Session, run: Run) -> Subject:
    """The subject is the mean of the heads."""
    subject = session.focus.subject(run)._replace(head=MEAN)
    choice(
        "Layer",
        range(1, len(run.trace.layers) + 1),
        subject.layer,
        partial(setattr, session.focus, "layer"),
        help="Layer 1 reads the features. Each later layer reads the one before.",
    )
    return subject


def layer_and_head(
    session: Session, run: Run, usual: Head = MEAN, one_head: bool = False
) -> Subject:
    layer = layer_only(session, run).layer
    subject, heads = session.focus.subject(run, usual), run.trace.layers[layer - 1].heads
    if one_head:
        subject = subject._replace(head=subject.one_head)
    choice(
        "Head",
        [*[MEAN] * (heads > 1 and not one_head), *range(1, heads + 1)],
        subject.head,
        partial(setattr, session.focus, "head"),
        help="Each head has its own weights. Their mean keeps an edge that any head keeps.",
    )
    return subject


def k_slider(key: str, k: int | None, own: int | None, store: Callable[[int | None], None]) -> None:
    bound(
        st.select_slider, "K after training", key, k or "all",
        lambda stop: store(None if stop == "all" else stop),
        options=[*sorted({*USUAL_KS, k or 1, own or 1}), "all"],
        help="Keep each node's K best edges in every layer, with the trained weights unchanged. "
        "The K in the sidebar is the one to train with.",
    )  # fmt: skip


def close_up_toggle() -> None:
    about = "Give the large frame to the selected node's neighbourhood."
    st.toggle("Close up", key="close up", persist_state="session", help=about)


def is_close_up() -> bool:
    return bool(st.session_state.get("close up"))
