"""The Data page, where a visitor uploads a graph, generates one, or opens a stored one."""

from functools import partial

import streamlit as st

from gatviz.data.synthetic import MAX_FEATURE_NOISE, SIZES, SyntheticConfig
from gatviz.export import files
from gatviz.ui import server, stored
from gatviz.ui.session import Session
from gatviz.ui.upload import upload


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
        stored.list_uploads(session)
        stored.list_stopped_runs(session)
        if server.allows_uploads():
            samples(session)


def generated(session: Session) -> None:
    st.subheader("A synthetic graph", anchor=False)
    usual = SyntheticConfig()
    # Without persist_state, a visit to another page would reset the sliders.
    slider = partial(st.slider, persist_state="session")
    about = "The share of links that stay within a class. At 0.25 links say nothing."
    homophily = slider("Homophily", 0.0, 1.0, usual.homophily, 0.05, key="homophily", help=about)
    about = "At 0 a node's features give its class away. The higher, the more it needs help."
    noise = slider(
        "Feature noise", 0.0, MAX_FEATURE_NOISE, usual.feature_noise, 0.1, key="scatter", help=about
    )
    about = "In four classes of equal size."
    nodes = st.select_slider(
        "Nodes", SIZES, usual.nodes, key="size", help=about, persist_state="session"
    )
    wanted = SyntheticConfig(homophily, noise, nodes)
    st.button("Generate and train", on_click=session.train_on, args=(wanted.name,))


def samples(session: Session) -> None:
    st.subheader("Sample files", anchor=False)
    st.caption("The blackboard graph, which is synthetic. Upload the two together.")
    graph = session.runs.graph("blackboard")
    with st.container(horizontal=True):
        for name, make in (("nodes", files.nodes_csv), ("edges", files.edges_csv)):
            file = f"sample-{name}.csv"
            st.download_button(file, partial(make, graph), file, on_click="ignore")
