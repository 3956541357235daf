"""Tables that several screens show."""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import numpy as np

from gatviz.analysis.comparison import all_edges
from gatviz.analysis.neighbours import Subject
from gatviz.analysis.root import root_share
from gatviz.analysis.weights import WeightsAt, weights_at
from gatviz.data.graph import UNLABELLED, Graph
from gatviz.data.splits import SPLIT_NAMES
from gatviz.draw.blocks import Comparison, Panel
from gatviz.draw.html import DOZEN, MAX_ROWS, Templates, class_tag, node_tag
from gatviz.draw.neighbourhood import neighbourhoods, still_order
from gatviz.draw.words import run_accuracy
from gatviz.runs.run import Run

ROLES = {"train": "training", "val": "validation", "test": "test", "none": ""}
MAX_MATRIX_CLASSES = 16

_templates = Templates(__file__)


def node_card(run: Run, node: int, with_prediction: bool = True) -> Panel:
    graph = run.graph
    role = f"{ROLES[SPLIT_NAMES[run.split[node]]]} {graph.noun} {graph.ids[node]}".strip()
    tag = node_tag(graph, node)
    if not with_prediction and graph.classes:
        role = f"{tag['label']}, {role}"
    outcome = _outcome(run, node) if with_prediction else {"predicted": None}
    return Panel(_templates.render("card", node=tag, role=role, **outcome), grows=False)


def bar_scale(edges: int, largest: float) -> float:
    """Return where bars end: at twice a uniform weight or more, so small differences look small."""
    top = 1.0
    while top / 2 >= max(largest, 2 / max(edges, 1)):
        top /= 2
    return top


def comparison(subjects: Mapping[str, Subject], hops: int) -> Comparison:
    """Show one node under several runs, as pictures on one layout."""
    headings = [
        _templates.render("heading", title=title, **_outcome(subject.run, subject.node))
        for title, subject in _with_layers(subjects).items()
    ]
    return Comparison(neighbourhoods(list(subjects.values()), hops), headings)


def _with_layers(subjects: Mapping[str, Subject]) -> Mapping[str, Subject]:
    """Add its layer to each title, if the subjects show different layers."""
    if len({subject.layer for subject in subjects.values()}) == 1:
        return subjects
    return {f"{title}, layer {subject.layer}": subject for title, subject in subjects.items()}


def side_by_side(subjects: Mapping[str, Subject], shows_all: bool = False) -> Panel:
    """Show one node's weights under several runs, in a table with a column for each run."""
    first = next(iter(subjects.values()))
    graph, node = first.run.graph, first.node
    edges = reduce(all_edges, (each.run.trace.edges for each in subjects.values()))
    keys, sources, added = (x[edges.into(node)] for x in (edges.keys, edges.source, edges.added))
    found = [_in_layer(subject, keys) for subject in subjects.values()]
    strongest = np.max([each.weights for each in found], axis=0)
    shown = np.sort(np.argsort(-strongest, kind="stable")[: MAX_ROWS if shows_all else DOZEN])
    shown = shown[still_order(graph, node, sources[shown])]
    html = _templates.render(
        "columns",
        rows=[node_tag(graph, sources[n], node) | {"added": added[n]} for n in shown],
        rest=len(keys) - len(shown),
        columns=[
            {"title": title} | _column(subject, each, shown)
            for (title, subject), each in zip(_with_layers(subjects).items(), found, strict=True)
        ],
        top=bar_scale(min(int(each.present.sum()) for each in found), strongest.max(initial=0)),
    )
    caption = "The mean of each model's heads."
    if not all(map(_has_scores, subjects.values())):
        caption += " Fixed weights, such as a GCN's, follow from the degrees and need not sum to 1."
    return Panel(html, caption)


def _in_layer(subject: Subject, keys: np.ndarray) -> WeightsAt:
    """Return the weights of these edges. In a recording, a layer may lack some of them."""
    run, _, layer, head = subject
    own = run.trace.edges.keys[run.trace.layers[layer - 1].present]
    return weights_at(run, layer, head, keys)._replace(present=np.isin(keys, own))


def _column(subject: Subject, found: WeightsAt, shown: np.ndarray) -> dict[str, Any]:
    weights, kept, present = found
    return _outcome(subject.run, subject.node) | {
        "weights": weights[shown],
        "kept": kept[shown],
        "not_kept": "off" if subject.heads_off == "all" else "dropped",
        "present": present[shown],
        "rest": weights.sum() - weights[shown].sum(),
        "root": root_share(*subject),
        "uniform": 1 / max(present.sum(), 1) if _has_scores(subject) else None,
    }


def _has_scores(subject: Subject) -> bool:
    return subject.run.trace.layers[subject.layer - 1].has_scores


def class_matrix(
    graph: Graph,
    title: str,
    values: np.ndarray,
    shades: np.ndarray,
    text: Callable[[Any], str],
    has_links: bool = False,
) -> str:
    """Return a table of classes against classes. With links, a click chooses a cell above 0."""
    size = min(len(graph.classes), MAX_MATRIX_CLASSES)
    return _templates.render(
        "matrix",
        title=title,
        classes=[class_tag(graph, label) for label in range(size)],
        texts=[[text(value) for value in row[:size]] for row in values[:size]],
        shades=shades,
        is_link=has_links & (values > 0),
        left_out=len(graph.classes) - size,
    )


def _outcome(run: Run, node: int) -> dict[str, Any]:
    if not run.graph.classes:
        return {"predicted": None, "accuracy": "n/a"}
    label, predicted = run.graph.labels[node], run.trace.predicted[node]
    verdict = "right" if label == predicted else "wrong"
    return {
        "predicted": class_tag(run.graph, predicted),
        "probability": run.trace.probabilities[node, predicted],
        "verdict": "" if label == UNLABELLED else verdict,
        "accuracy": run_accuracy(run),
    }
