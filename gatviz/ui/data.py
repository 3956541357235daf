"""The Data page: an upload, a generated graph, and what this visitor has stored."""

from functools import partial

import streamlit as st

from gatviz.data.synthetic import MAX_FEATURE_NOISE, SIZES, Recipe
from gatviz.draw.words import name_config
from gatviz.export import files
from gatviz.jobs import datasets, store
from gatviz.jobs.work import DEFAULT, Request
from gatviz.screens.state import State
from gatviz.ui import server
from gatviz.ui.session import Session
from gatviz.ui.upload import upload
from gatviz.ui.widgets import as_markdown


def data_page(session: Session) -> None:
    with st.container(key="data-page"):
        own, other = st.columns((0.64, 0.36), gap="large")
    with own:
        st.subheader("Your own graph", anchor=False)
        if server.allows_uploads():
            upload(session)
        else:
            st.info("Uploads are turned off on this server.")
    with other:
        generated(session)
        uploads(session)
        stopped_runs(session)
        if server.allows_uploads():
            samples(session)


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
        if session.state.run.data.removesuffix("-graph") == name:
            session.move(session.state.showing(DEFAULT))
        if session.draft.data == name:
            session.draft.choose_data(session.state.run.data)
        with session.reporting():
            datasets.remove_upload(name)

    if names := datasets.uploads_of(session.tab.visitor):
        st.subheader("Your uploads", anchor=False)
    for name in names:
        with st.container(horizontal=True, vertical_alignment="center"):
            title, about = as_markdown(datasets.title_of(name)), "Delete it, and its runs."
            st.button(title, f"open {name}", on_click=session.open_data, args=(name,))
            st.button("Remove", f"remove {name}", about, remove, (name,), type="tertiary")


def stopped_runs(session: Session) -> None:
    def remove(request: Request) -> None:
        if session.state.run == request:
            session.move(session.state.showing(DEFAULT))
        with session.reporting():
            store.remove_stopped(session.runs.graph(request.data), request.stopped)

    if requests := datasets.stopped_runs(session.tab.visitor, session.board.is_shared):
        st.subheader("Stopped runs", anchor=False)
    for request in requests:
        with st.container(horizontal=True, vertical_alignment="center"):
            title = as_markdown(f"{datasets.title_of(request.data)}: {name_config(request.config)}")
            key, about = request.stopped, "Delete it. No training gives it again."
            st.button(title, f"open {key}", on_click=session.move, args=(State(run=request),))
            st.button("Remove", f"remove {key}", about, remove, (request,), type="tertiary")


def samples(session: Session) -> None:
    st.subheader("Sample files", anchor=False)
    st.caption("The blackboard graph, which is synthetic. Upload the two together.")
    graph = session.runs.graph("blackboard")
    with st.container(horizontal=True):
        for name, make in (("nodes", files.nodes_csv), ("edges", files.edges_csv)):
            file = f"sample-{name}.csv"
            st.download_button(file, partial(make, graph), file, on_click="ignore")
