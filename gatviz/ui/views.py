"""The controls and pictures that several pages share."""

from functools import partial

import streamlit as st

from gatviz.analysis.neighbours import heard_by
from gatviz.analysis.weights import MEAN, Head
from gatviz.data.graph import Graph
from gatviz.figures import panels, scenes, shapes
from gatviz.figures.sentences import describe_graph
from gatviz.runs.run import Run
from gatviz.ui import components, progress
from gatviz.ui.library import library
from gatviz.ui.session import Session
from gatviz.ui.widgets import choice, sentence, toggle

MAP_HEIGHT = "max(380px, 100vh - 200px)"
SMALL_HEIGHT = "max(170px, 45vh - 115px)"
TABLE_HEIGHT = "max(150px, 55vh - 205px)"
COLUMNS = (0.57, 0.43)


def controls() -> "st.delta_generator.DeltaGenerator":
    return st.container(horizontal=True, vertical_alignment="bottom")


def find_box(session: Session, graph: Graph) -> None:
    def search() -> None:
        session.find(st.session_state.find)
        st.session_state.find = ""

    st.text_input(
        f"Find a {graph.noun}",
        key="find",
        on_change=search,
        placeholder="id or name" if graph.names else f"id, such as {min(graph.ids, key=len)}",
        width=150,
        help="Type an id, a name or part of a name, and press Enter.",
    )


def layer_and_head(session: Session, run: Run, usual: Head = MEAN) -> tuple[int, Head]:
    layer, head = session.layer_and_head(run, usual)
    choice(
        "Layer",
        range(1, len(run.trace.layers) + 1),
        layer,
        partial(setattr, session.focus, "layer"),
        help="Layer 1 reads the features. Each later layer reads the one before.",
    )
    heads = run.trace.layers[layer - 1].heads
    choice(
        "Head",
        [MEAN, *range(1, heads + 1)] if heads > 1 else [1],
        head,
        partial(setattr, session.focus, "head"),
        help="Each head has its own weights. Their mean keeps an edge that any head keeps.",
    )
    return layer, head


def graph_map(
    session: Session, drawn: scenes.Scene, height: str = MAP_HEIGHT, **more: object
) -> None:
    options: dict = {"key": "map", "label": f"Map of {drawn.shape.graph.title}"} | more
    components.scene(drawn, height=height, selected=session.nodes, on_pick=session.pick, **options)


def node_card(session: Session, run: Run) -> None:
    components.panel(panels.node_card(run, session.nodes[0]), "card")


def attention_views(
    session: Session,
    run: Run,
    layer: int,
    head: Head,
    hops: int,
    is_close: bool,
    about_map: str,
    about_node: str,
) -> None:
    """The whole graph, the selected node's neighbourhood and its weights, on one screen."""
    node = session.nodes[0]
    whole = shapes.whole_graph(run.graph, run.trace.edges)
    near = shapes.neighbourhood(run.graph, run.trace.edges, node, hops)

    def draw(shape: shapes.Shape, height: str, legend: bool) -> None:
        drawn = scenes.attention_scene(shape, run, layer, head)
        named = {} if shape.is_map else {"key": "neighbourhood", "label": "The neighbourhood"}
        graph_map(session, drawn, height, legend=legend, **named)

    large, small = st.columns(COLUMNS)
    with large:
        draw(near if is_close else whole, MAP_HEIGHT, legend=True)
        sentence(about_map)
    with small:
        node_card(session, run)
        draw(whole if is_close else near, SMALL_HEIGHT, legend=False)
        table = panels.weight_table(run, node, heard_by(run, node, layer, head))
        components.panel(table, "weights", height=TABLE_HEIGHT, on_pick=session.pick)
        sentence(about_node)


def plain_map(session: Session, graph: Graph, colouring: str = scenes.COLOURINGS[0]) -> None:
    run = session.run
    shape = shapes.whole_graph(graph, run.trace.edges if run else library().edges(graph))
    graph_map(session, scenes.node_scene(shape, run, colouring))
    sentence(describe_graph(graph))


def awaiting_run(session: Session) -> None:
    """A page before its first run: the graph, and the curves as they come."""
    large, small = st.columns(COLUMNS)
    with large:
        if graph := session.graph:
            plain_map(session, graph)
    with small:
        no_run_yet(session)


def no_run_yet(session: Session) -> None:
    if session.job:
        sentence("The model is training. Meanwhile the graph is yours to explore.")
        progress.live_curves(session, 230)
    else:
        st.info("There is no run to show yet. Press Train in the sidebar.")


def close_up_toggle() -> bool:
    about = "Which of the two pictures gets the large frame."
    return bool(toggle("Enlarge", ("Graph", "Neighbours"), help=about) == "Neighbours")
