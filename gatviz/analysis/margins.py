"""How far a trained network meets C-GAT's two margins. These need torch, so a worker runs them."""

from typing import NamedTuple

import numpy as np

from gatviz.analysis.measures import ratio
from gatviz.data.pairs import class_relations, graph_loss_edges
from gatviz.data.splits import TRAIN, VAL
from gatviz.runs.run import Run

STRANGERS_SHOWN = 24


class NodeScores(NamedTuple):
    """One head's scores at one target. Only training and validation labels count as known."""

    nodes: dict[str, np.ndarray]  # by kind: same, other, unknown, stranger
    scores: dict[str, np.ndarray]
    class_violations: np.ndarray  # [same, other]
    graph_violations: np.ndarray  # [same and unknown without the loop, stranger]


class Satisfied(NamedTuple):
    pairs: int
    by_margin: float  # share of pairs and heads whose better side leads by the margin
    in_order: float  # ... or leads at all


def node_scores(run: Run, node: int, layer: int, head: int) -> NodeScores:
    from gatviz.training.probes import pair_scores

    edges, config = run.trace.edges, run.recipe
    rows = edges.into(node)
    same, other = (mask[rows] for mask in class_relations(edges, run.labels_in(TRAIN, VAL)))
    source, heard = edges.source[rows], run.trace.layers[layer - 1].scores[rows, head - 1]
    kinds = {"same": same, "other": other, "unknown": ~same & ~other}
    nodes = {kind: source[mask] for kind, mask in kinds.items()}
    scores = {kind: heard[mask] for kind, mask in kinds.items()}

    strangers = np.setdiff1d(np.arange(edges.num_nodes), [node, *source])
    nodes["stranger"] = drawn = np.random.default_rng(node).permutation(strangers)[:STRANGERS_SHOWN]
    scores["stranger"] = pair_scores(run, layer, drawn, np.full_like(drawn, node))[:, head - 1]
    neighbours = np.append(
        scores["same"][nodes["same"] != node], scores["unknown"][nodes["unknown"] != node]
    )
    return NodeScores(
        nodes,
        scores,
        np.subtract.outer(scores["same"], scores["other"]) < config.class_margin,
        np.subtract.outer(neighbours, scores["stranger"]) < config.graph_margin,
    )


def satisfied(run: Run, layer: int) -> dict[tuple[str, int], Satisfied]:
    """By margin ("class" or "graph") and by the part of the split that the targets are in."""
    from gatviz.training.probes import class_pairs, negatives_for, pair_scores

    edges, scores = run.trace.edges, run.trace.layers[layer - 1].scores
    found = {}
    for part in (TRAIN, VAL):
        known, counts = run.labels_in(TRAIN, part), run.split[edges.target] == part
        same, other = class_pairs(edges, known)
        lead = (scores[same] - scores[other])[counts[same]]
        found["class", part] = _shares(lead, run.recipe.class_margin)

        rows = graph_loss_edges(edges, known)
        targets = edges.target[rows := rows[counts[rows]]]
        lead = scores[rows] - pair_scores(run, layer, negatives_for(edges, targets), targets)
        found["graph", part] = _shares(lead, run.recipe.graph_margin)
    return found


def _shares(lead: np.ndarray, margin: float) -> Satisfied:
    shares = (ratio(met.sum(), lead.size) for met in (lead >= margin, lead > 0))
    return Satisfied(len(lead), *shares)
