"""The nodes that one prediction depends on, beside those that attention points to, as a graph."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.sparse.csgraph import dijkstra

from gatviz.analysis.influence import ROUNDING, influence_on, strongest
from gatviz.analysis.sensitivity import sensitivity_of
from gatviz.data.graph import Graph
from gatviz.draw.blocks import Dependence
from gatviz.draw.html import Templates, node_tag
from gatviz.draw.words import count, feature_noun, percent, quote
from gatviz.runs.abilities import Ability
from gatviz.runs.run import Run
from gatviz.screens.context import Context

ROWS = 6  # on each side of the target
LEAST_SHARE = 0.005  # anything less would be printed as 0%

Tree = dict[int, int]  # each node's neighbour on its way to the target

templates = Templates(__file__)


def influence_by_node(run: Run, node: int) -> np.ndarray:
    """Return [N], the share of the node's influence that ends at each node's input features.

    One unit flows back from the node. What ends at a node is what came to it and did not go on.
    """
    edges, flow = run.trace.edges, influence_on(run, node).edges
    shares = np.bincount(edges.source, flow, edges.num_nodes) - edges.sum_by_target(flow)
    shares[node] += 1
    return np.where(shares > ROUNDING, shares, 0)


def sensitivity_by_node(context: Context, node: int) -> np.ndarray:
    """Return every node's sensitivity [N]. Raise InputError if the run cannot give it."""
    context.trained.require(Ability.TAKE_GRADIENT)
    sources, _, shares = context.ask(sensitivity_of, node)
    return np.bincount(sources, shares, context.run.graph.num_nodes)


def answer(
    graph: Graph, node: int, influence: np.ndarray, sensitivity: np.ndarray | None, has_scores: bool
) -> str:
    """Say which node leads by each measure. Both are [N], and a saved recording has only one."""
    points = "attention points" if has_scores else "the edges' weights point"

    def leader(shares: np.ndarray) -> str:
        best = int(shares.argmax())
        own = f"the {graph.noun}'s own {feature_noun(graph)}"
        return f"{own if best == node else quote(graph, best)} ({percent(shares[best], 0)})"

    if sensitivity is None:
        return f"{points.capitalize()} most to {leader(influence)}."
    if not sensitivity.any():
        return f"This prediction depends on no {graph.noun}'s {feature_noun(graph)}."
    there = influence[sensitivity.argmax()]
    ending = f"but {points} most to {leader(influence)}"
    if there > influence.max() - ROUNDING:
        ending = f"and {points} there too ({percent(there, 0)})"
    return f"This prediction depends most on {leader(sensitivity)}, {ending}."


def picture(
    run: Run, node: int, influence: np.ndarray, sensitivity: np.ndarray | None
) -> Dependence:
    """Draw the strongest nodes around the target, each with a mark for each measure."""
    graph = run.graph
    measures = {"influence": influence}
    if sensitivity is not None:
        measures = {"sensitivity": sensitivity} | measures
    strength = np.max(list(measures.values()), axis=0)
    sides = _sides(run, node, strength)
    places = _places(node, sides)
    toward = {node: node} | sides[0] | sides[1]
    nodes: list[dict[str, Any]] = [
        node_tag(graph, n, node)
        | {"place": places[n], "next": places[toward[n]]}
        | {"shares": {name: shares[n] for name, shares in measures.items()}}
        for n in places
    ]
    is_left_out = (strength > 0) & ~np.isin(np.arange(graph.num_nodes), list(places))
    html = templates.render(
        "dependence",
        nodes=nodes,
        top=strength.max(),
        classes={each["label"]: each for each in nodes}.values(),
        noun=graph.noun,
        features=feature_noun(graph),
        others=count(is_left_out.sum(), f"more {graph.noun}") if is_left_out.any() else "",
        rest={name: shares[is_left_out].sum() for name, shares in measures.items()},
    )
    return Dependence(html, grows=False)


def _sides(run: Run, node: int, strength: np.ndarray) -> tuple[Tree, Tree]:
    """Choose the nodes for the right and the left: the strongest that fit, each with its path."""
    edges = run.trace.edges
    # Of the paths that carry influence, take the shortest, and of those the one that carries most.
    flow = influence_on(run, node).edges
    lengths = np.where(flow > 0, 1 + 0.01 / (1 + flow), len(run.trace.layers) + 1)
    distance, toward = dijkstra(edges.matrix(lengths), indices=node, return_predecessors=True)
    can_draw = (strength >= LEAST_SHARE) & np.isfinite(distance)
    sides: tuple[Tree, Tree] = ({}, {})
    for source in strongest(strength * can_draw).tolist():
        path: Tree = {}
        while source != node:
            path[source] = int(toward[source])
            source = path[source]
        # A branch stays on one side, so that no link crosses the middle.
        side = next((each for each in sides if each.keys() & path.keys()), min(sides, key=len))
        if len(side | path) <= ROWS:
            side |= path
    return sides


def _places(node: int, sides: tuple[Tree, Tree]) -> dict[int, tuple[float, float]]:
    """Return each node's (x, y), from -1 to 1. Each has a row of its own, so no two titles meet."""
    rows = [list(_in_rows(side, node)) for side in sides]
    furthest = max((hops for side in rows for _, hops in side), default=1)
    places = {node: (0.0, 0.0)}
    for sign, side in zip((1, -1), rows, strict=True):
        for row, (source, hops) in enumerate(side):
            y = (2 * row + 1) / len(side) - 1
            places[source] = sign * (0.3 + 0.7 * hops / furthest) * math.sqrt(1 - 0.3 * y**2), y
    return places


def _in_rows(tree: Tree, parent: int, hops: int = 1) -> Iterator[tuple[int, int]]:
    """Yield each node beyond `parent` with its hops, and each directly above its own sources."""
    for source in sorted(each for each in tree if tree[each] == parent):
        yield source, hops
        yield from _in_rows(tree, source, hops + 1)
