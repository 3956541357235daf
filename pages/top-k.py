"""Which neighbours a node keeps, and what another K would do."""

import streamlit as st

from gatviz.analysis.neighbours import heard_by
from gatviz.figures import sentences
from gatviz.ui import views
from gatviz.ui.library import library
from gatviz.ui.session import Session
from gatviz.ui.shell import show_page
from gatviz.ui.widgets import bound

ALL = "all"
STOPS = (*range(1, 11), 12, 16, 24, 32)


def top_k(session: Session) -> None:
    if (trained := session.run) is None or session.shown is None:
        return views.awaiting_run(session)
    own = trained.config.top_k
    k = own if session.focus.k == "same" else session.focus.k
    with views.controls():
        views.find_box(session, trained.graph)
        layer, head = views.layer_and_head(session, trained, usual=1)
        k_slider(session, k, own)
        is_close = views.close_up_toggle()
    run = trained if k == own else library().what_if(session.shown, k)
    node = session.nodes[0]
    return views.attention_views(
        session,
        run,
        layer,
        head,
        1,
        is_close,
        sentences.describe_top_k(trained, run),
        sentences.describe_dropped(run, node, heard_by(run, node, layer, head)),
    )


def k_slider(session: Session, k: int | None, own: int | None) -> None:
    def store(stop: int | str) -> None:
        chosen = stop if isinstance(stop, int) else None
        session.focus.k = "same" if chosen == own else chosen

    bound(
        st.select_slider, "K after training", "k", k or ALL, store,
        options=[*sorted({*STOPS, k or 1, own or 1}), ALL],
        help="Keep each node's K best edges in every layer, with the trained weights unchanged. "
        "The K in the sidebar is the one to train with.",
    )  # fmt: skip


show_page(top_k)
