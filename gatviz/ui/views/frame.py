"""What the views share: their tabs, and the large and small picture of the graph."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gatviz.data.edges import Edges
from gatviz.data.graph import Graph
from gatviz.errors import InputError
from gatviz.figures import scenes, shapes
from gatviz.figures.panels.html import Panel
from gatviz.figures.panels.node import node_card
from gatviz.figures.sentences.runs import describe_graph
from gatviz.runs import shelf
from gatviz.runs.run import Run
from gatviz.training.cost import cost_of, duration
from gatviz.ui import components, controls, progress, url
from gatviz.ui.library import library
from gatviz.ui.session import Session
from gatviz.ui.widgets import as_markdown, choice, sentence

# A page with a further row of controls sets --taken, in app.css.
MAP_HEIGHT = "max(24rem, 100vh - 10.2rem - var(--taken, 0rem))"
SMALL_HEIGHT = "max(10rem, 42vh - 7.2rem)"
TABLE_HEIGHT = "max(9rem, 58vh - 12.5rem - var(--taken, 0rem))"
TALL_TABLE_HEIGHT = "max(14rem, 100vh - 19.5rem)"
COLUMNS = (0.55, 0.45)

View = Callable[[Session, Run], None]
Paint = Callable[[shapes.Shape], scenes.Scene]


def tabbed(views: Mapping[str, View], session: Session) -> None:
    """A page of several views, by title."""
    if (run := session.run) is None:
        return awaiting_run(session)
    titles = {url.slug(title): title for title in views}
    chosen = session.focus.view if session.focus.view in titles else next(iter(titles))
    with controls.row("tabs"):
        store = partial(setattr, session.focus, "view")
        choice(
            "View",
            list(titles),
            chosen,
            store,
            format_func=titles.get,
            label_visibility="collapsed",
        )
        st.space("stretch")
        controls.find_box(session, run.graph)
        controls.finder(session, run)
    try:
        views[titles[chosen]](session, run)
    except InputError as error:
        st.info(as_markdown(str(error)))
    return None


def picture(session: Session, drawn: scenes.Scene, height: str = MAP_HEIGHT, **more: Any) -> None:
    if drawn.shape.is_map:
        named = {"key": "map", "label": f"Map of {drawn.shape.graph.title}"}
    else:
        named = {"key": "neighbourhood", "label": "The neighbourhood"}
    options: dict[str, Any] = named | more
    components.scene(drawn, height=height, selected=session.nodes, on_pick=session.pick, **options)


def table(
    session: Session, panel: Panel, key: str, height: str = TABLE_HEIGHT, **more: Any
) -> None:
    options: dict[str, Any] = {"on_pick": session.pick} | more
    components.panel(panel, key, height=height, about=" ".join(session.focus.nodes), **options)


def card(session: Session, run: Run) -> None:
    components.panel(node_card(run, session.nodes[0]), "card")


def pictures(
    session: Session,
    run: Run,
    paint: Paint,
    about: str,
    *,
    hops: int = 1,
    edges: Edges | None = None,
    with_card: bool = True,
    with_small: bool = True,
) -> DeltaGenerator:
    """The whole graph and the node's neighbourhood. Returns the column with room for a table."""
    edges = run.trace.edges if edges is None else edges
    both = [
        shapes.whole_graph(run.graph, edges),
        shapes.neighbourhood(run.graph, edges, session.nodes[0], hops),
    ]
    first, second = both[::-1] if controls.is_close_up() else both
    large, small = st.columns(COLUMNS)
    with large:
        picture(session, paint(first), sentence=about)
    with small:
        if with_card:
            card(session, run)
        if with_small:
            picture(session, paint(second), SMALL_HEIGHT, legend=False)
    return small


def plain_map(session: Session, graph: Graph, colouring: str = scenes.COLOURINGS[0]) -> None:
    run = session.run
    shape = shapes.whole_graph(graph, run.trace.edges if run else library().edges(graph))
    drawn = scenes.node_scene(shape, run, colouring)
    picture(session, drawn, "max(24rem, 100vh - 7.5rem)", sentence=describe_graph(graph))


def awaiting_run(session: Session) -> None:
    """A page before its first run: the graph, and the curves as they come."""
    large, small = st.columns(COLUMNS)
    with large:
        if graph := session.graph:
            plain_map(session, graph)
    with small:
        no_run_yet(session)


def no_run_yet(session: Session) -> None:
    data, config = session.asked
    if session.job:
        sentence("The model is training. Meanwhile the graph is yours to explore.")
        return progress.live_curves(session, 230)
    if shelf.is_at_hand(data):
        cost = f"Training it takes {duration(cost_of(library().unplaced(data), config).seconds)}."
    else:
        cost = f"{shelf.title_of(data)} must be downloaded first."
    st.info(f"This run is not stored yet. {cost}")
    st.button("Start training", type="primary", on_click=session.train)
    return None
