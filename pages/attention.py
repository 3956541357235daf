"""Who listens to whom."""

from functools import partial

import streamlit as st

from gatviz.analysis.neighbours import heard_by
from gatviz.figures import sentences, shapes
from gatviz.figures.export import neighbourhood_page
from gatviz.ui import views
from gatviz.ui.session import Session
from gatviz.ui.shell import show_page
from gatviz.ui.widgets import toggle


def attention(session: Session) -> None:
    if (run := session.run) is None:
        return views.awaiting_run(session)
    with views.controls():
        views.find_box(session, run.graph)
        layer, head = views.layer_and_head(session, run)
        hops = toggle("Hops", (1, 2), help="With 2, also whom the neighbours hear in this layer.")
        is_close = views.close_up_toggle()
    node = session.nodes[0]
    views.attention_views(
        session,
        run,
        layer,
        head,
        hops,
        is_close,
        sentences.describe_attention(run, layer, head),
        sentences.describe_heard(run, node, heard_by(run, node, layer, head)),
    )
    near = shapes.neighbourhood(run.graph, run.trace.edges, node, hops)
    st.download_button(
        "Save this neighbourhood as a web page",
        partial(neighbourhood_page, near, run, layer, head),
        "neighbourhood.html",
        "text/html",
        on_click="ignore",
    )
    return None


show_page(attention)
