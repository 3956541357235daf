"""The Data page's side column: the generated graph, earlier uploads, and sample files."""

from functools import partial

import streamlit as st

from gatviz.data.synthetic import MAX_FEATURE_NOISE, SIZES, Recipe
from gatviz.figures import files
from gatviz.jobs import datasets
from gatviz.ui.library import library
from gatviz.ui.session import DEFAULT, Session
from gatviz.ui.widgets import as_markdown


def generated(session: Session) -> None:
    st.subheader("A synthetic graph", anchor=False)
    usual = Recipe()
    about = "The share of links that stay within a class. At 0.25 links say nothing."
    homophily = st.slider(
        "Homophily",
        0.0,
        1.0,
        usual.homophily,
        0.05,
        key="homophily",
        help=about,
        persist_state="session",
    )
    about = "At 0 a node's features give its class away. The higher, the more it needs help."
    noise = st.slider(
        "Feature noise",
        0.0,
        MAX_FEATURE_NOISE,
        usual.feature_noise,
        0.1,
        key="scatter",
        help=about,
        persist_state="session",
    )
    about = "In four classes of equal size."
    nodes = st.select_slider(
        "Nodes", SIZES, usual.nodes, key="size", help=about, persist_state="session"
    )
    recipe = Recipe(homophily, noise, nodes)
    st.button("Generate and train", on_click=session.open_data, args=(recipe.name,))


def uploads(session: Session) -> None:
    def remove(name: str) -> None:
        if name in (session.data, session.asked.data):
            session.stop()
            session.shown = None
            session.request(DEFAULT)
        with session.reporting():
            datasets.remove_upload(name)

    if names := datasets.uploads_of(session.visitor):
        st.subheader("Your uploads", anchor=False)
    for name in names:
        with st.container(horizontal=True, vertical_alignment="center"):
            title, about = as_markdown(datasets.title_of(name)), "Delete it, and its runs."
            st.button(title, f"open {name}", on_click=session.open_data, args=(name,))
            st.button("Remove", f"remove {name}", about, remove, (name,), type="tertiary")


def samples() -> None:
    st.subheader("Sample files", anchor=False)
    st.caption("The blackboard graph, which is synthetic. Upload the two together.")
    graph = library().unplaced("blackboard")
    with st.container(horizontal=True):
        for name, make in (("nodes", files.nodes_csv), ("edges", files.edges_csv)):
            file = f"sample-{name}.csv"
            st.download_button(file, partial(make, graph), file, on_click="ignore")
