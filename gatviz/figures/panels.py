"""Small tables and cards as HTML. The templates escape every value."""

from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from gatviz.analysis.neighbours import Heard
from gatviz.data.graph import UNLABELLED, Graph
from gatviz.data.splits import SPLIT_NAMES
from gatviz.figures.palette import label_colours
from gatviz.figures.sentences import node_title
from gatviz.runs.run import Run

MAX_ROWS = 200
_ROLES = {"train": "training", "val": "validation", "test": "test", "none": "unused"}

_templates = Environment(
    loader=PackageLoader("gatviz.figures"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, **values: Any) -> str:
    return _templates.get_template(f"{template}.html").render(values)


def class_tag(graph: Graph, label: int) -> dict[str, str]:
    return {"label": graph.class_name(label), "colour": label_colours(len(graph.classes))[label]}


def node_tag(graph: Graph, node: int) -> dict[str, str]:
    return {"id": graph.ids[node], "name": graph.name(node)} | class_tag(graph, graph.labels[node])


def node_card(run: Run, node: int) -> str:
    """A node's true class, and the probability that the run gives each class."""
    graph, probabilities = run.graph, run.trace.probabilities[node]
    label, predicted = graph.labels[node], run.trace.predicted[node]
    return render(
        "node",
        title=node_title(graph, node),
        truth=class_tag(graph, label),
        role=_ROLES[SPLIT_NAMES[run.split[node]]],
        verdict="" if label == UNLABELLED else "right" if label == predicted else "wrong",
        classes=[
            class_tag(graph, each) | {"probability": probabilities[each]}
            for each in np.argsort(-probabilities, kind="stable")
        ],
    )


def weight_table(run: Run, node: int, heard: Heard) -> str:
    """The edges into a node in rank order, each weight as a bar on the fixed scale 0 to 1."""
    edges, kept = len(heard.rows), int(heard.kept.sum())
    rows = [
        node_tag(run.graph, source)
        | {"is_self": source == node, "added": run.trace.edges.added[row]}
        | {"score": score, "weight": weight, "kept": is_kept}
        for row, source, score, weight, is_kept in zip(*(x[:MAX_ROWS] for x in heard), strict=True)
    ]
    return render(
        "weights",
        rows=rows,
        edges=edges,
        has_scores=not np.isnan(heard.scores).any(),
        among_kept=1 / kept if 0 < kept < edges else None,
    )
