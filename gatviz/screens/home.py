"""The task, one node's way through the network, the map, and how training went."""

import numpy as np

from gatviz.analysis.measures import confusion
from gatviz.analysis.weights import MEAN
from gatviz.data import cora_names
from gatviz.data.splits import TEST
from gatviz.draw import charts, graphs
from gatviz.draw.blocks import Block, Choice, Column, Flow, Panel, Row, Sentence
from gatviz.draw.html import change
from gatviz.draw.panels import ROLES, class_matrix
from gatviz.draw.words import count, feature_noun, percent
from gatviz.errors import InputError
from gatviz.runs.names import name_of
from gatviz.runs.run import Run
from gatviz.screens.code import attention_code
from gatviz.screens.context import Context
from gatviz.screens.screen import Screen, Sheet

COLOURINGS = {"class": "Class", "prediction": "Prediction", "error": "Error"}
MAX_LAYERS = 3  # of a deeper network: the first two, and the last
LOSSES = {"loss": "classes", "graph_loss": "graph margin", "class_loss": "class margin"}
ACCURACIES = {"val_accuracy": "validation", "train_accuracy": "training"}


def draw(context: Context) -> Sheet:
    run, subject = context.run, context.subject()._replace(head=MEAN)
    sections = []
    if run.epochs:
        sections.append(context.section("training", "How did it learn?", _training))
    if run.has_classes:
        sections.append(context.section("mistakes", "What does it get wrong?", _mistakes))
    return Sheet(
        _task(run),
        Row([_flow(context), _map(context)], (0.58, 0.42)),
        sections=sections,
        subject=subject,
        python="".join(attention_code(subject._replace(layer=n)) for n in _layers(run)),
    )


def _map(context: Context) -> Column:
    blocks: list[Block] = []
    if context.graph.classes:
        about = "What the colours on the map show."
        blocks.append(Choice("Colour by", "colour", COLOURINGS, "class", about))
    blocks.append(graphs.map_of(context.run, context.nodes))
    if cora_names.NOTE in context.graph.notes:
        blocks.append(Sentence(cora_names.NOTE, "faint"))
    return Column(blocks)


def _task(run: Run) -> str:
    graph = run.graph
    nodes = f"{graph.title}'s {count(graph.num_nodes, graph.noun)}"
    if not graph.classes:
        return f"In each layer, each of {nodes} weighs what its neighbours send."
    return (
        f"The task: put each of {nodes} into one of {count(len(graph.classes), 'class', 'es')}, "
        f"from its own {feature_noun(graph)} and those of the {graph.noun}s that it is linked to."
    )


def _layers(run: Run) -> list[int]:
    last = len(run.trace.layers)
    return [*range(1, min(last, MAX_LAYERS)), last]


def _flow(context: Context) -> Flow:
    run, graph = context.run, context.graph
    excerpt = graphs.excerpt_of(graph, run.trace.edges, context.nodes)
    parts = graphs.run_parts(excerpt, run)
    parts["means"] = graphs.mean_weights_part(excerpt, run, _layers(run))
    explore = change(page="attention", view="explore", layer=1, head="", at="")
    last = change(page="attention", view="arithmetic", layer=len(run.trace.layers), at="")
    facts = {
        "nodes": [graph.ids[node] for node in context.nodes],
        "layers": _layers(run),
        "links": {"features": explore, "layers": explore, "classes": last},
    }
    sentences = {
        "features": f"1  It reads its own {feature_noun(graph)}",
        "layers": "2  It listens to its neighbours, each with a weight. See why",
        "classes": f"3  {name_of(run).model} predicts {'its' if run.has_classes else 'no'} class",
        "unnamed": f"{count(graph.features.shape[1], 'feature')}, which have no names",
        "nothing": f"No edge leads into this {graph.noun}.",
        "equal": "{edges}; equal share {uniform}",
    }
    return Flow(parts, facts, sentences)


def _training(context: Context) -> tuple[str, Block]:
    run = context.trained
    epochs, x = np.arange(run.epochs) + 1, charts.titled("Epoch")
    if context.is_live:
        x |= {"range": [0, run.recipe.epochs]}

    def curves(names: dict[str, str]) -> list[dict]:
        found = {label: run.history[name] for name, label in names.items() if name in run.history}
        return charts.lines(epochs, found)

    best = "best epoch", str(run.best_epoch)
    body = Row(
        [
            charts.chart("Training loss", curves(LOSSES), x, charts.FROM_ZERO),
            charts.chart("Accuracy", curves(ACCURACIES), x, charts.SHARE, marker=best),
        ]
    )
    answer = (
        f"Of {count(run.epochs, 'epoch')}, epoch {run.best_epoch} did best on validation, "
        "and is kept."
    )
    return answer, body


def _mistakes(context: Context) -> tuple[str, Block]:
    if context.is_cut_recording:
        raise InputError("A recorded model cannot predict with another K.")
    run, graph = context.run, context.graph
    accuracy = ", ".join(f"{ROLES[part]} {percent(x)}" for part, x in run.accuracy.items())
    cells = confusion(run, TEST)
    errors = cells - np.diag(cells.diagonal())
    answer = f"Accuracy: {accuracy}."
    if errors.any():
        truth, guess = np.unravel_index(errors.argmax(), errors.shape)
        answer += (
            f" The commonest mistake in the test ({errors.max()} of {errors.sum():,}) takes "
            f"{graph.classes[truth]} for {graph.classes[guess]}."
        )
    shades = cells / np.maximum(cells.sum(axis=1, keepdims=True), 1)
    title = f"Test {graph.noun}s: true class (rows) against prediction (columns)"
    return answer, Panel(class_matrix(graph, title, cells, shades, str), grows=False)


SCREEN = Screen(
    view="home",
    title="Home",
    question="How does the network read a {noun}?",
    draw=draw,
    is_live=True,
    in_browser=("node", "source", "colour"),
)
