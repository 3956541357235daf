"""Cutting links and adding them, with the weights frozen."""

from typing import Any

import numpy as np

from gatviz.analysis.comparison import all_edges
from gatviz.analysis.edits import link_of
from gatviz.analysis.neighbours import Subject
from gatviz.analysis.weights import weights_at
from gatviz.draw.blocks import Block, Button, Column, Controls, Panel, Search, Sentence
from gatviz.draw.graphs import graph_part
from gatviz.draw.html import MAX_ROWS, Templates, node_tag
from gatviz.draw.words import count, percent
from gatviz.errors import InputError
from gatviz.screens.context import Context
from gatviz.screens.screen import OWN_NETWORK
from gatviz.state.state import MAX_EDITS, Edit

templates = Templates(__file__)


def what_if_panel(context: Context) -> Block:
    if not OWN_NETWORK.is_met(context.trained):
        raise InputError(OWN_NETWORK.reason)
    after, edits = context.subject(), context.state.edits
    before = after._replace(run=context.trained)
    undo = Button("Undo", [context.change(edits=edits[:-1])] if edits else [])
    reset = Button("Reset", ["edit=&k="] if after.run is not before.run else [])
    add = Search("Add a link from", graph_part(context.graph), action="add")
    table = Panel(templates.render("edits", rows=_rows(context, before, after)))
    return Column([Sentence(_describe(before, after)), Controls([add, undo, reset]), table])


def _rows(context: Context, before: Subject, after: Subject) -> list[dict[str, Any]]:
    graph, node, edits = context.graph, after.node, context.state.edits
    edges = all_edges(before.run.trace.edges, after.run.trace.edges)
    keys, sources = edges.keys[edges.into(node)], edges.source[edges.into(node)]
    old, new = (weights_at(x.run, x.layer, x.head, keys) for x in (before, after))
    rows = []
    # In the trained order, so that no row moves under the hand.
    for n in np.lexsort((-old.weights, old.present))[:MAX_ROWS]:
        edit = Edit("cut" if new.present[n] else "add", *link_of(after.run, sources[n], node))
        click = context.change(
            edits=(*edits, edit), nodes=context.state.nodes or (graph.ids[node],)
        )
        rows.append(
            node_tag(graph, sources[n], node)
            | {"sides": [[each[n] for each in side] for side in (old, new)]}
            | {"verb": "cut" if new.present[n] else "restore"}
            | {"click": click if len(edits) < MAX_EDITS else None}
        )
    return rows


def _describe(before: Subject, after: Subject) -> str:
    trained, edited, graph = before.run, after.run, after.run.graph
    if edited is trained:
        return "Cut a link, add one, or change K. What the network learnt stays frozen."
    label = trained.trace.predicted[after.node]
    old, new = (run.trace.probabilities[after.node, label] for run in (trained, edited))
    shifts = abs(edited.trace.probabilities - trained.trace.probabilities)
    moved = (shifts > 1e-6).any(axis=1).sum()
    flipped = (edited.trace.predicted != trained.trace.predicted).sum()
    return (
        f"The probability of {graph.classes[label]} goes from {percent(old)} to {percent(new)}. "
        f"The edits reach {count(moved, graph.noun)} and change {count(flipped, 'prediction')}; "
        f"validation accuracy goes from {percent(trained.accuracy['val'])} to "
        f"{percent(edited.accuracy['val'])}."
    )
