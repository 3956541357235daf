"""Dropping from a State what its graph or its run lacks."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gatviz.analysis.weights import check_head, check_layer
from gatviz.data.graph import Graph
from gatviz.errors import InputError
from gatviz.runs.run import Run
from gatviz.state.state import Edit, State


def fit(state: State, graph: Graph, run: Run | None) -> tuple[State, list[str]]:
    """The State that can be drawn, and why the rest could not."""
    problems = []

    def fits(check: Callable[..., object], *arguments: Any) -> bool:
        try:
            check(*arguments)
        except InputError as error:
            problems.append(str(error))
            return False
        return True

    state = replace(state, nodes=tuple(node for node in state.nodes if fits(graph.index, node)))
    if state.source is not None and not fits(graph.index, state.source):
        state = replace(state, source=None)
    if run is None:
        return state, problems
    if state.layer is not None and not fits(check_layer, run, state.layer):
        state = replace(state, layer=None)
    layer = state.layer or len(run.trace.layers)
    if state.head is not None and not fits(check_head, run, layer, state.head):
        state = replace(state, head=None)
    edits = tuple(edit for edit in state.edits if fits(_check_edit, run, edit))
    return replace(state, edits=edits), problems


def _check_edit(run: Run, edit: Edit) -> None:
    if run.config is None:
        raise InputError("Links cannot be edited: the run was recorded from another model.")
    run.graph.index(edit.source)
    run.graph.index(edit.target)
