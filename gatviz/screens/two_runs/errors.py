"""Where two runs' predictions differ, and which run is right there."""

import math
from collections.abc import Mapping

import numpy as np

from gatviz.analysis.comparison import only_right
from gatviz.analysis.neighbours import Subject
from gatviz.data.graph import UNLABELLED
from gatviz.draw.blocks import Block, Panel, Row
from gatviz.draw.graphs import map_of
from gatviz.draw.html import Templates, node_tag
from gatviz.draw.words import count
from gatviz.runs.run import Run
from gatviz.screens.context import Context
from gatviz.screens.two_runs.held_out import HeldOut

NODES_LISTED = 12  # until the visitor asks for all

templates = Templates(__file__)


def predictions_apart(run: Run, other: Run) -> int | None:
    """Count the nodes whose predicted classes differ. Return None if a run predicts no classes."""
    if not (run.has_classes and other.has_classes):
        return None
    own_label = np.arange(len(other.graph.classes))  # for each of the other run's classes
    if run.graph.classes != other.graph.classes:  # it may number the same classes in its own way
        known = (run.graph.labels != UNLABELLED) & (other.graph.labels != UNLABELLED)
        own_label[other.graph.labels[known]] = run.graph.labels[known]
    return int((run.trace.predicted != own_label[other.trace.predicted]).sum())


def errors_section(
    context: Context, pair: Mapping[str, Subject], held_out: HeldOut
) -> tuple[str, Block]:
    """Show the held-out nodes that only one run gets right, on the map and in two lists."""
    (name, first), (other_name, second) = pair.items()
    wins = [only_right(x.run, y.run, held_out.part) for x, y in ((first, second), (second, first))]
    groups = {f"Only {each} is right": nodes for each, nodes in zip(pair, wins, strict=True)}
    own, other = map(len, wins)
    answer = (
        f"{held_out.opening}, {name} alone is right {count(own, 'time')}, and {other_name} "
        f"alone {count(other, 'time')}."
    )
    if own + other:
        # McNemar's rule of thumb: the difference of two fair counts has this standard deviation.
        is_chance = abs(own - other) <= 2 * math.sqrt(own + other)
        answer += f" That gap {'could well' if is_chance else 'is unlikely to'} be chance."
    # A page with no Python cannot ask for the rest later.
    most = None if context.state.shows_all or not context.has_python else NODES_LISTED
    lists = [_list(first.run, title, nodes, most) for title, nodes in groups.items()]
    return answer, Row([map_of(first.run, [first.node], marks=groups), *lists], (0.4, 0.3, 0.3))


def _list(run: Run, title: str, nodes: np.ndarray, most: int | None) -> Panel:
    listed = [node_tag(run.graph, node) for node in nodes[:most]]
    return Panel(templates.render("list", title=title, nodes=listed, total=len(nodes)))
