"""How far a network meets C-GAT's two margins. This needs torch, so a worker runs it.

draw/web/network/margins.js does the same for one node in the page, and tests hold the two equal.
"""

from typing import NamedTuple

import numpy as np

from gatviz.analysis.measures import ratio
from gatviz.config import Config
from gatviz.data.derived import derived
from gatviz.data.pairs import class_relations, graph_loss_edges
from gatviz.data.splits import TRAIN, VAL
from gatviz.presets import preset
from gatviz.runs.run import Run

NEGATIVES = 3  # that are drawn for one node
LEVELS = 127  # on either side of zero, so that an untrained parameter fits in a byte


class NodeScores(NamedTuple):
    """One layer's scores for a target's D edges, in the edge list's order, and for P negatives."""

    scores: np.ndarray  # [D, H]
    kept: np.ndarray  # [D, H]
    negatives: np.ndarray  # [P] nodes
    negative_scores: np.ndarray  # [P, H]


class Pairs(NamedTuple):
    """The pairs that one loss compares at one node, in one head."""

    total: int
    met: int
    term: float  # of the loss, for the chosen pair or else the worst; 0 if there is no pair


class Satisfied(NamedTuple):
    pairs: int
    by_margin: float  # share of pairs and heads whose better side leads by the margin
    in_order: float  # the share whose better side leads at all


def margins_of(config: Config) -> dict[str, float]:
    """Return the margin that each loss holds a run to, by the names "class" and "graph".

    A run that was trained without a loss is held to C-GAT's margin, so that the two compare.
    """
    cgat = preset("cgat")
    return {
        "class": (config if config.class_weight else cgat).class_margin,
        "graph": (config if config.graph_weight else cgat).graph_margin,
    }


def initial_parameters(run: Run) -> dict[str, tuple[np.ndarray, float]]:
    """Return the parameters that the run's training began with, rounded to a byte each.

    Each array comes as whole numbers from -LEVELS to LEVELS, with the size of one step.
    """
    from gatviz.training.probes import seeded_parameters

    rounded = {}
    for name, values in seeded_parameters(run).items():
        step = float(abs(values).max(initial=0)) / LEVELS or 1.0
        rounded[name] = np.round(values / step).astype("i1"), step
    return rounded


@derived
def untrained(run: Run) -> Run:
    """Return the run as it was before training, with the same K and edits.

    It has the rounded parameters that the page gets, so that a lesson quotes the page's numbers.
    """
    from gatviz.training.probes import with_parameters

    rounded = initial_parameters(run).items()
    return with_parameters(run, {name: (x * step).astype("f4") for name, (x, step) in rounded})


def node_scores(run: Run, node: int, layer: int, draw: int, is_untrained: bool) -> NodeScores:
    """Return a layer's scores for a node's edges, and for the negative samples of one draw."""
    from gatviz.training.probes import pair_scores

    run = untrained(run) if is_untrained else run
    edges, trace = run.trace.edges, run.trace.layers[layer - 1]
    rows = edges.into(node)
    unlinked = np.setdiff1d(np.arange(edges.num_nodes), [*edges.source[rows], node]).tolist()
    count = min(NEGATIVES, len(unlinked))
    drawn = [unlinked.pop(int(_uniform(node, draw, n) * len(unlinked))) for n in range(count)]
    negatives = np.array(drawn, int)
    scores = pair_scores(run, layer, negatives, np.full_like(negatives, node))
    return NodeScores(trace.scores[rows], trace.kept[rows], negatives, scores)


def _uniform(*keys: int) -> float:
    """Return the same number from 0 up to 1 as `uniform` in draw/web/network/random.js."""
    state = 0
    for key in keys:
        state = (state + int(key) + 0x9E3779B9) % 2**32
        for shift, factor in ((16, 0x85EBCA6B), (13, 0xC2B2AE35), (16, 1)):
            state = (state ^ state >> shift) * factor % 2**32
    return state / 2**32


def pairs_at(
    run: Run, node: int, head: int, found: NodeScores, loss: str, chosen: tuple[str | None, ...]
) -> Pairs:
    """Count a loss's pairs at a node. `chosen` may name the two ends of one pair by their ids."""
    edges, margin = run.trace.edges, margins_of(run.network_config)[loss]
    rows = edges.into(node)
    same, other = (mask[rows] for mask in class_relations(edges, run.labels_in(TRAIN, VAL)))
    source = edges.source[rows]
    if loss == "class":
        sides = [(source[mask], found.scores[mask]) for mask in (same, other)]
    else:
        mask = ~other & (source != node)
        sides = [(source[mask], found.scores[mask]), (found.negatives, found.negative_scores)]
    better, worse = (scores[:, head - 1].astype(float) for _, scores in sides)
    if not (len(better) and len(worse)):
        return Pairs(0, 0, 0.0)

    # The pairs are counted by sorting, since a hub can have a billion.
    met = np.searchsorted(np.sort(worse) + margin, better, "right").sum()
    one, rival = ([run.graph.ids[each] for each in nodes] for nodes, _ in sides)
    high = better[one.index(chosen[0])] if chosen[0] in one else better.min()
    low = worse[rival.index(chosen[1])] if chosen[1] in rival else worse.max()
    return Pairs(len(better) * len(worse), int(met), max(0.0, low + margin - high))


def satisfied(run: Run, layer: int, is_untrained: bool = False) -> dict[tuple[str, int], Satisfied]:
    """Measure how many pairs meet each margin.

    The keys are the margin ("class" or "graph") and the part of the split that the targets are in.
    """
    from gatviz.training.probes import class_pairs, negatives_for, pair_scores

    run = untrained(run) if is_untrained else run
    edges, scores = run.trace.edges, run.trace.layers[layer - 1].scores
    found, margins = {}, margins_of(run.network_config)
    for part in (TRAIN, VAL):
        known, counts = run.labels_in(TRAIN, part), run.split[edges.target] == part
        same, other = class_pairs(edges, known)
        lead = (scores[same] - scores[other])[counts[same]]
        found["class", part] = _shares(lead, margins["class"])

        rows = graph_loss_edges(edges, known)
        rows = rows[counts[rows]]
        targets = edges.target[rows]
        lead = scores[rows] - pair_scores(run, layer, negatives_for(edges, targets), targets)
        found["graph", part] = _shares(lead, margins["graph"])
    return found


def _shares(lead: np.ndarray, margin: float) -> Satisfied:
    shares = (ratio(met.sum(), lead.size) for met in (lead >= margin, lead > 0))
    return Satisfied(len(lead), *shares)
