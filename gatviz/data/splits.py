"""Which nodes train, validate and test."""

import numpy as np

from gatviz.config import Config
from gatviz.data.graph import UNLABELLED, Graph
from gatviz.errors import InputError

NONE, TRAIN, VAL, TEST = range(4)
SPLIT_NAMES = ("none", "train", "val", "test")

_HELD_OUT = {"60/20/20": (0.2, 0.2), "50/50": (0.05, 0.5)}  # shares for validation and test
_PER_CLASS, _VAL_NODES, _TEST_NODES = 20, 500, 1000


def split_nodes(graph: Graph, config: Config) -> np.ndarray:
    """[N] codes NONE, TRAIN, VAL or TEST. Unlabelled nodes are always NONE."""
    labelled = graph.labels != UNLABELLED
    if config.split == "public" and graph.public_splits is not None:
        codes = graph.public_splits[config.data_seed % len(graph.public_splits)] * labelled
    else:
        shuffled = np.random.default_rng([config.data_seed, 0]).permutation(labelled.nonzero()[0])
        if config.split in _HELD_OUT:
            parts = _by_share(shuffled, *_HELD_OUT[config.split])
        else:
            parts = _per_class(shuffled, graph.labels)
        codes = np.full(graph.num_nodes, NONE)
        for code, nodes in zip((TRAIN, VAL, TEST), parts, strict=True):
            codes[nodes] = code
    if not (codes == TRAIN).any():
        raise InputError(
            f"The split {config.split!r} leaves no labelled node to train on. "
            "Label some nodes, or choose another split."
        )
    return codes.astype(np.int8)


def _by_share(nodes: np.ndarray, val_share: float, test_share: float) -> list[np.ndarray]:
    if len(nodes) < 3:
        return [nodes, nodes[:0], nodes[:0]]
    val = max(1, round(val_share * len(nodes)))
    test = min(max(1, round(test_share * len(nodes))), len(nodes) - val - 1)
    return np.split(nodes, [len(nodes) - val - test, len(nodes) - test])


def _per_class(nodes: np.ndarray, labels: np.ndarray) -> list[np.ndarray]:
    trains = np.zeros(len(nodes), dtype=bool)
    for label in np.unique(labels[nodes]):
        members = (labels[nodes] == label).nonzero()[0]
        trains[members[: min(_PER_CLASS, max(1, len(members) // 2))]] = True
    rest = nodes[~trains]
    val = min(_VAL_NODES, (len(rest) + 2) // 3)
    return [nodes[trains], rest[:val], rest[val : val + _TEST_NODES]]
