"""The numbers that a lesson can quote and make claims about."""

from collections.abc import Callable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from gatviz.analysis.collapse import collapse_of_layer, hidden_layers
from gatviz.analysis.diffusion import states
from gatviz.analysis.measures import Share, cross_class_share, mean_entropy, ratio
from gatviz.analysis.neighbours import Subject
from gatviz.analysis.top_k import k_effect
from gatviz.analysis.weights import MEAN, head_view, last_layer_weights
from gatviz.data.splits import VAL

DIFFUSION_STEPS = 128
PERCENT, WEIGHT, COUNT = ".0%", ".3f", ",.0f"


class Number(NamedTuple):
    of: Callable[[Subject], float]
    format: str


def _weights(x: Subject) -> np.ndarray:
    return head_view(x.run, x.layer, x.head).weights


def _share(x: Subject) -> Share:
    return cross_class_share(x.run, _weights(x))


def _entropy(x: Subject) -> float:
    by_head = mean_entropy(x.run, x.layer)
    return by_head.mean() if x.head == MEAN else by_head[x.head - 1]


def _added_share(x: Subject) -> float:
    edges, weights = x.run.trace.edges, _weights(x)
    return ratio(weights[edges.added].sum(), weights[~edges.is_loop].sum())


def _diffused(x: Subject) -> float:
    state = next(islice(states(x.run, last_layer_weights(x.run)), DIFFUSION_STEPS, None))
    return x.run.accuracy_of(state.argmax(axis=1), VAL)


def _rank(x: Subject) -> float:
    return collapse_of_layer(x.run, max(hidden_layers(x.run), 1)).effective_rank


NUMBERS = {
    "edges": Number(lambda x: len(x.heard.rows), COUNT),
    "kept": Number(lambda x: x.heard.kept.sum(), COUNT),
    "uniform_weight": Number(lambda x: ratio(1, len(x.heard.rows)), WEIGHT),
    "top_weight": Number(lambda x: x.heard.weights.max(initial=0), WEIGHT),
    "weight_sum": Number(lambda x: x.heard.weights.sum(), WEIGHT),
    "accuracy": Number(lambda x: x.run.accuracy["val"], ".1%"),
    "train_accuracy": Number(lambda x: x.run.accuracy["train"], ".1%"),
    "diffused_accuracy": Number(_diffused, PERCENT),
    "entropy": Number(_entropy, ".2f"),
    "cross_share": Number(lambda x: _share(x).attention, PERCENT),
    "uniform_share": Number(lambda x: _share(x).uniform, PERCENT),
    "added_share": Number(_added_share, PERCENT),
    "silent_nodes": Number(lambda x: (x.run.trace.edges.in_degree == 0).sum(), COUNT),
    "edges_kept": Number(lambda x: k_effect(x.run).edges_kept, PERCENT),
    "nodes_affected": Number(lambda x: k_effect(x.run).nodes_affected, PERCENT),
    "within_class": Number(lambda x: k_effect(x.run).within_class, PERCENT),
    "first_rank": Number(lambda x: collapse_of_layer(x.run, 1).effective_rank, COUNT),
    "rank": Number(_rank, COUNT),
}


@lru_cache(maxsize=32)
def value_of(name: str, subject: Subject) -> float:
    return float(NUMBERS[name].of(subject))
