"""A node's prediction and its weights."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gatviz.analysis.neighbours import Subject
from gatviz.data.graph import UNLABELLED
from gatviz.data.splits import SPLIT_NAMES
from gatviz.figures.panels.html import MAX_ROWS, Panel, class_tag, node_tag, render
from gatviz.figures.sentences.words import count, node_title
from gatviz.runs.run import Run

ROWS_EACH = 6  # where several nodes share the panel
_ROLES = {"train": "training", "val": "validation", "test": "test", "none": "unused"}


def node_card(run: Run, node: int, prefix: str = "") -> Panel:
    """A node's true class, and the probability that the run gives each class."""
    return Panel(render("node", **_card(run, node, prefix)))


def weight_table(subject: Subject, sentence: str = "") -> Panel:
    """The edges into a node in rank order, each weight as a bar on the fixed scale 0 to 1."""
    return Panel(render("weights", **_table(subject, MAX_ROWS)), sentence)


def several_nodes(subject: Subject, nodes: Sequence[int]) -> Panel:
    each = [subject._replace(node=node) for node in nodes]
    parts = [_card(one.run, one.node) | _table(one, ROWS_EACH) for one in each]
    heard = [set(one.heard.source[one.heard.kept].tolist()) for one in each]
    shared = sorted(set.intersection(*heard))
    graph = subject.run.graph
    names = ", ".join(map(graph.name, shared[:3])) + ", ..." * (len(shared) > 3)
    sentence = f"All {len(nodes)} hear {count(len(shared), graph.noun)}: {names}."
    return Panel(
        render("several", parts=parts),
        sentence if shared else f"No {graph.noun} is heard by all {len(nodes)}.",
    )


def edge_rows(subject: Subject, limit: int = MAX_ROWS) -> list[dict[str, Any]]:
    run, heard = subject.run, subject.heard
    return [
        node_tag(run.graph, source, subject.node)
        | {"added": run.trace.edges.added[row], "score": score, "weight": weight, "kept": is_kept}
        for row, source, score, weight, is_kept in zip(*(x[:limit] for x in heard), strict=True)
    ]


def _card(run: Run, node: int, prefix: str = "") -> dict[str, Any]:
    graph, probabilities = run.graph, run.trace.probabilities[node]
    label, predicted = graph.labels[node], run.trace.predicted[node]
    return {
        "title": prefix + node_title(graph, node),
        "truth": class_tag(graph, label),
        "role": _ROLES[SPLIT_NAMES[run.split[node]]],
        "verdict": "" if label == UNLABELLED else "right" if label == predicted else "wrong",
        "classes": [
            class_tag(graph, each) | {"probability": probabilities[each]}
            for each in np.argsort(-probabilities, kind="stable")
        ],
    }


def _table(subject: Subject, limit: int) -> dict[str, Any]:
    heard = subject.heard
    edges, kept = len(heard.rows), int(heard.kept.sum())
    return {
        "rows": edge_rows(subject, limit),
        "edges": edges,
        "has_scores": not np.isnan(heard.scores).any(),
        "among_kept": 1 / kept if 0 < kept < edges else None,
    }
