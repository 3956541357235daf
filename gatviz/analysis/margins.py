"""How far a trained network meets C-GAT's two margins. This needs torch, so a worker runs it."""

from typing import NamedTuple

import numpy as np

from gatviz.analysis.measures import ratio
from gatviz.data.pairs import class_relations, graph_loss_edges
from gatviz.data.splits import TRAIN, VAL
from gatviz.runs.run import Run

NEGATIVES_SHOWN = 24


class NodeScores(NamedTuple):
    """One head's scores at one target. Only training and validation labels count as known."""

    nodes: dict[str, np.ndarray]  # by kind: same, other, unknown, negative (a non-neighbour)
    scores: dict[str, np.ndarray]


class Satisfied(NamedTuple):
    pairs: int
    by_margin: float  # share of pairs and heads whose better side leads by the margin
    in_order: float  # the share whose better side leads at all


def node_scores(run: Run, node: int, layer: int, head: int) -> NodeScores:
    """Return a head's scores for a node's sources and for some non-neighbours, by their kind."""
    from gatviz.training.probes import pair_scores

    edges = run.trace.edges
    rows = edges.into(node)
    same, other = (mask[rows] for mask in class_relations(edges, run.labels_in(TRAIN, VAL)))
    source, incoming = edges.source[rows], run.trace.layers[layer - 1].scores[rows, head - 1]
    kinds = {"same": same, "other": other, "unknown": ~same & ~other}
    nodes = {kind: source[mask] for kind, mask in kinds.items()}
    scores = {kind: incoming[mask] for kind, mask in kinds.items()}

    unlinked = np.setdiff1d(np.arange(edges.num_nodes), np.append(source, node))
    negatives = np.random.default_rng(node).permutation(unlinked)[:NEGATIVES_SHOWN]
    nodes["negative"] = negatives
    targets = np.full_like(negatives, node)
    scores["negative"] = pair_scores(run, layer, negatives, targets)[:, head - 1]
    return NodeScores(nodes, scores)


def satisfied(run: Run, layer: int) -> dict[tuple[str, int], Satisfied]:
    """Measure how many pairs meet each margin.

    The keys are the margin ("class" or "graph") and the part of the split that the targets are in.
    """
    from gatviz.training.probes import class_pairs, negatives_for, pair_scores

    edges, scores = run.trace.edges, run.trace.layers[layer - 1].scores
    found = {}
    for part in (TRAIN, VAL):
        known, counts = run.labels_in(TRAIN, part), run.split[edges.target] == part
        same, other = class_pairs(edges, known)
        lead = (scores[same] - scores[other])[counts[same]]
        found["class", part] = _shares(lead, run.network_config.class_margin)

        rows = graph_loss_edges(edges, known)
        rows = rows[counts[rows]]
        targets = edges.target[rows]
        lead = scores[rows] - pair_scores(run, layer, negatives_for(edges, targets), targets)
        found["graph", part] = _shares(lead, run.network_config.graph_margin)
    return found


def _shares(lead: np.ndarray, margin: float) -> Satisfied:
    shares = (ratio(met.sum(), lead.size) for met in (lead >= margin, lead > 0))
    return Satisfied(len(lead), *shares)
