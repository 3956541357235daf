"""Actions that need Python to find their next State. Each raises InputError if there is none."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from gatviz.analysis.edits import link_of
from gatviz.analysis.finders import DISAGREEMENT, FINDERS, disagreements, find_nodes
from gatviz.draw.blocks import Button, Menu
from gatviz.draw.words import quote
from gatviz.errors import InputError
from gatviz.screens.context import Context
from gatviz.screens.two_runs.choosing import other_run
from gatviz.state.edits import MAX_EDITS, Edit
from gatviz.state.state import MAX_NODES, State


def finder_menu(context: Context) -> Menu:
    kinds, noun = [*FINDERS, DISAGREEMENT], context.graph.noun
    buttons = [Button(kind.format(noun=noun), action=["finder", kind]) for kind in kinds]
    return Menu(f"A {noun} that…", buttons)


def _find(context: Context, text: str) -> State:
    """Select the nodes that the text names.

    Commas separate them, unless the whole text is a match.
    """
    graph = context.graph
    parts = [part for part in text.split(",") if part.strip()]
    if graph.search(text) or not parts:
        parts = [text]
    ids = dict.fromkeys(graph.ids[graph.find(part)] for part in parts[:MAX_NODES])
    return replace(context.state, nodes=tuple(ids), source=None)


def _finder(context: Context, kind: str) -> State:
    if kind in FINDERS:
        return _next_of(context, find_nodes(kind, context.run, context.layer, context.head()))
    if (other := other_run(context)) is None:
        raise InputError("The other model is not trained yet. Train it under Compare.")
    return _next_of(context, disagreements(context.trained, other))


def _next_of(context: Context, nodes: Sequence[int]) -> State:
    """Select the next of these nodes after the current one, so that each click gives another."""
    now = context.nodes[0]
    place = nodes.index(now) + 1 if now in nodes else 0
    node = nodes[place % len(nodes)]
    return replace(context.state, nodes=(context.graph.ids[node],), source=None)


def _add_link(context: Context, text: str) -> State:
    run, node, source = context.run, context.nodes[0], context.graph.find(text)
    if source in run.trace.edges.source[run.trace.edges.into(node)]:
        raise InputError(f"This node already has an edge from {quote(run.graph, source)}.")
    if len(context.state.edits) >= MAX_EDITS:
        raise InputError(f"A what-if holds at most {MAX_EDITS} edits. Undo one first.")
    edits = (*context.state.edits, Edit("add", *link_of(run, source, node)))
    return replace(context.state, edits=edits, nodes=(run.graph.ids[node],))


ACTIONS: dict[str, Callable[[Context, str], State]] = {
    "find": _find,
    "finder": _finder,
    "add": _add_link,
}
