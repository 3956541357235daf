"""One node's way through the whole network, the map, and the network's mistakes."""

import numpy as np
from scipy import sparse

from gatviz.analysis.measures import confusion
from gatviz.analysis.neighbours import Subject
from gatviz.data import cora_names
from gatviz.data.derived import derived
from gatviz.data.splits import SPLIT_NAMES, TEST, TRAIN, VAL
from gatviz.draw import graphs
from gatviz.draw.blocks import Block, Choice, Confusion, Flow, Panel, Sentence, Stack
from gatviz.draw.panels import MAX_MATRIX_CLASSES, ROLES, class_matrix
from gatviz.draw.parts import Part, digest
from gatviz.draw.words import class_name, run_accuracy
from gatviz.runs.run import Run
from gatviz.screens import node_view
from gatviz.screens.context import Context
from gatviz.screens.screen import Screen, Sheet

COLOURINGS = {"class": "Class", "prediction": "Prediction", "error": "Error"}
MAX_LISTED = 100  # nodes of one cell of the confusion matrix
NO_STACK = "This model is not a plain stack of layers, so the arrows show only their order."


def draw(context: Context) -> Sheet:
    shown, run = node_view.shown(context), context.trained
    if not shown.is_in_page:
        shown.parts["outputs"] = _outputs(shown.subject)
    body = Flow(shown.parts, shown.facts, _map(context), run.trace.entry is not None)
    # The picture shows two layers at once, so only a deeper network has a layer to choose.
    sheet = shown.sheet(
        context, body, [context.layer_choice()] if len(run.trace.layers) > 2 else []
    )
    sheet.in_browser = (*sheet.in_browser, "cell")
    if run.has_classes:
        sheet.sections = [context.section("mistakes", "What does it get wrong?", _mistakes)]
    return sheet


def _outputs(subject: Subject) -> Part:
    """Return one node's features, outputs and probabilities, for a run that the page cannot run."""
    run, node = subject.run, subject.node
    layers = [
        {"values": layer.hidden[node], "isJoined": layer.hidden[node].size == layer.z[node].size}
        for layer in run.trace.layers
    ]
    own = sparse.csr_array(run.graph.features[[node]])
    content = {
        "id": run.graph.ids[node],
        "input": {"columns": own.indices, "values": own.data.astype("f4")},
        "layers": layers,
        "probabilities": run.trace.probabilities[node],
    }
    name = digest(
        run.graph.fingerprint, node, content["probabilities"], *(x["values"] for x in layers)
    )
    return Part(name, lambda: content)


def _map(context: Context) -> Stack:
    blocks: list[Block] = []
    colour = "prediction" if context.is_live else "class"
    if context.graph.classes:
        about = "What the colours on the map show."
        blocks.append(Choice("Colour by", "colour", COLOURINGS, colour, about))
    blocks.append(graphs.map_of(context.trained, context.nodes, colour=colour))
    if cora_names.NOTE in context.graph.notes:
        blocks.append(Sentence(cora_names.NOTE, "faint"))
    if any(layer.readers is not None for layer in context.trained.trace.layers):
        blocks.append(Sentence(NO_STACK, "faint"))
    return Stack(blocks)


def _mistakes(context: Context) -> tuple[str, Block]:
    run, graph = context.trained, context.graph
    parts = TRAIN, VAL, TEST
    accuracy = ", ".join(f"{ROLES[SPLIT_NAMES[part]]} {run_accuracy(run, part)}" for part in parts)
    cells = confusion(run, TEST)
    errors = cells - np.diag(cells.diagonal())
    answer = f"Accuracy of the trained model, before your changes: {accuracy}."
    if errors.any():
        truth, guess = np.unravel_index(errors.argmax(), errors.shape)
        answer += (
            f" The commonest mistake in the test ({errors.max()} of {errors.sum():,}) takes "
            f"{class_name(graph, truth)} for {class_name(graph, guess)}."
        )
    shades = cells / np.maximum(cells.sum(axis=1, keepdims=True), 1)
    title = f"Test {graph.noun}s: true class (rows) against prediction (columns)"
    matrix = Panel(class_matrix(graph, title, cells, shades, str, has_links=True), grows=False)
    return answer, Confusion(matrix, graphs.graph_part(graph), _members(run))


@derived
def _members(run: Run) -> Part:
    """Return the test nodes in each cell of the confusion matrix. Classes count from 1 here."""
    test = np.flatnonzero(run.split == TEST)
    truths, guesses = run.graph.labels[test], run.trace.predicted[test]
    cells = []
    for truth, guess in np.argwhere(confusion(run, TEST)[:MAX_MATRIX_CLASSES, :MAX_MATRIX_CLASSES]):
        nodes = test[(truths == truth) & (guesses == guess)]
        ids = [run.graph.ids[node] for node in nodes[:MAX_LISTED]]
        cells.append({"cell": f"{truth + 1}-{guess + 1}", "count": len(nodes), "ids": ids})
    return Part(digest(cells), lambda: {"cells": cells})


SCREEN = Screen(
    view="home",
    title="Home",
    question="How does a graph attention network read a {noun}?",
    draw=draw,
    is_live=True,
)
