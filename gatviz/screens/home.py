"""The task, one node's way through the network, the map, and its mistakes."""

from dataclasses import replace

import numpy as np

from gatviz.analysis.measures import confusion
from gatviz.data import cora_names
from gatviz.data.splits import SPLIT_NAMES, TEST, TRAIN, VAL
from gatviz.draw import graphs
from gatviz.draw.blocks import Block, Choice, Flow, Panel, Sentence, Stack
from gatviz.draw.panels import ROLES, class_matrix
from gatviz.draw.words import class_name, count, feature_noun, run_accuracy
from gatviz.runs.run import Run
from gatviz.screens import node_view
from gatviz.screens.context import Context
from gatviz.screens.screen import Screen, Sheet

COLOURINGS = {"class": "Class", "prediction": "Prediction", "error": "Error"}


def draw(context: Context) -> Sheet:
    shown, run = node_view.shown(context), context.trained
    body = Flow(shown.parts, shown.facts, _map(context))
    sheet = shown.sheet(context, body, [context.layer_choice()])
    sheet.answer, sections = _task(run), []
    if run.has_classes:
        sections.append(context.section("mistakes", "What does it get wrong?", _mistakes))
    return replace(sheet, sections=sections)


def _map(context: Context) -> Stack:
    blocks: list[Block] = []
    colour = "prediction" if context.is_live else "class"
    if context.graph.classes:
        about = "What the colours on the map show."
        blocks.append(Choice("Colour by", "colour", COLOURINGS, colour, about))
    blocks.append(graphs.map_of(context.trained, context.nodes, colour=colour))
    if cora_names.NOTE in context.graph.notes:
        blocks.append(Sentence(cora_names.NOTE, "faint"))
    return Stack(blocks)


def _task(run: Run) -> str:
    graph = run.graph
    nodes = f"{graph.title}'s {count(graph.num_nodes, graph.noun)}"
    if not graph.classes:
        return f"In each layer, each of {nodes} aggregates its neighbours' messages."
    return (
        f"The task: put each of {nodes} into one of {count(len(graph.classes), 'class', 'es')}, "
        f"from its own {feature_noun(graph)} and those of the {graph.noun}s that it is linked to."
    )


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
    return answer, Panel(class_matrix(graph, title, cells, shades, str), grows=False)


SCREEN = Screen(
    view="home",
    title="Home",
    question="How does a graph attention network read a {noun}?",
    draw=draw,
    is_live=True,
)
