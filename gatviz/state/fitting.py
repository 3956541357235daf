"""Removing from a State the nodes, layers, heads and edits that its graph or run does not have."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gatviz.analysis.edits import has_link
from gatviz.analysis.weights import checked_head, checked_layer
from gatviz.data.graph import Graph
from gatviz.errors import InputError, quoted
from gatviz.runs.abilities import Ability
from gatviz.runs.run import Run
from gatviz.state.edits import NEW_ID, Edit, column_of, has_paper
from gatviz.state.state import State

_ABILITIES = {
    "cut": Ability.EDIT_LINKS,
    "add": Ability.EDIT_LINKS,
    "off": Ability.EDIT_FEATURES,
    "on": Ability.EDIT_FEATURES,
    "paper": Ability.EDIT_FEATURES,
    "head": Ability.DROP_HEADS,
}


def fit(state: State, graph: Graph, run: Run | None) -> tuple[State, list[str]]:
    """Return the State without what cannot be drawn, and a message for each thing removed."""
    problems = []

    def fits(check: Callable[..., object], *arguments: Any) -> bool:
        try:
            check(*arguments)
        except InputError as error:
            problems.append(str(error))
            return False
        return True

    def is_node(node: str) -> bool:
        return (node == NEW_ID and has_paper(state.edits)) or fits(graph.index, node)

    if run is not None:
        edits: list[Edit] = []
        for edit in state.edits:
            if fits(_check_edit, run, edit, has_paper(state.edits)) and fits(
                _check_link, run, edit, edits
            ):
                edits.append(edit)
        state = replace(state, edits=tuple(edits))
    state = replace(state, nodes=tuple(filter(is_node, state.nodes)))
    if state.source is not None and not is_node(state.source):
        state = replace(state, source=None)
    if run is None:
        return state, problems
    if not fits(checked_layer, run, state.layer):
        state = replace(state, layer=1)
    if state.head is not None and not fits(checked_head, run, state.layer, state.head):
        state = replace(state, head=None)
    return state, problems


def _check_edit(run: Run, edit: Edit, may_name_paper: bool) -> None:
    """Raise InputError if the run cannot make this edit, or lacks a node, word or head it names."""
    verb, first, second = edit
    run.require(_ABILITIES[verb])
    if verb == "head":
        checked_head(run, checked_layer(run, int(first)), int(second))
    elif verb == "paper" and NEW_ID in run.graph.ids:
        raise InputError(f"{run.graph.title} has a node {NEW_ID!r} already.")
    for node in {"cut": edit[1:], "add": edit[1:], "on": [first], "off": [first]}.get(verb, ()):
        if not (node == NEW_ID and may_name_paper):
            run.graph.index(node)
    for word in {"paper": second.split(), "on": [second], "off": [second]}.get(verb, ()):
        column_of(run.graph, word)


def _check_link(run: Run, edit: Edit, earlier: list[Edit]) -> None:
    """Raise InputError if the edit cuts a link that is missing, or adds one that already exists."""
    verb, first, second = edit
    if verb not in ("cut", "add"):
        return
    verbs = [x.verb for x in earlier if x.verb in ("cut", "add") and x[1:] == edit[1:]]
    if verbs:
        is_linked = verbs[-1] == "add"
    elif NEW_ID in edit[1:] and NEW_ID not in run.graph.ids:
        is_linked = first == second and run.has_self_loops
    else:
        is_linked = has_link(run, (first, second))
    if is_linked != (verb == "cut"):
        ends = f"from {quoted(first)} to {quoted(second)}"
        raise InputError(
            f"There is a link {ends} already." if is_linked else f"There is no link {ends} to cut."
        )
