"""Decides which nodes are for training, validation and test."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from gatviz.config import Config
from gatviz.data.entries import presets_on
from gatviz.errors import InputError

if TYPE_CHECKING:  # Graph.to_pyg uses this module, so it must not import graph.py when it runs
    from gatviz.data.graph import Graph

NONE, TRAIN, VAL, TEST = range(4)
SPLIT_NAMES = ("none", "train", "val", "test")

_HELD_OUT = {"60/20/20": (0.2, 0.2), "50/50": (0.05, 0.5)}  # shares for validation and test
_PER_CLASS, _VAL_NODES, _TEST_NODES = 20, 500, 1000
_VAL_SHARE = 0.2  # this share of the training nodes validates, if a split has no other nodes


def split_nodes(graph: Graph, config: Config) -> np.ndarray:
    """Return [N] codes: NONE, TRAIN, VAL or TEST. An unlabelled node is always NONE."""
    config = presets_on(graph).resolved(config)
    labelled = graph.is_labelled
    shuffled = np.random.default_rng([config.data_seed, 0]).permutation(labelled.nonzero()[0])
    if config.split == "public":
        codes = _own_split(graph, config) * labelled
        if not (codes == VAL).any():
            codes[_validation_nodes(shuffled, codes, graph.labels)] = VAL
    else:
        if config.split == "per-class":
            parts = _per_class(shuffled, graph.labels)
        else:
            parts = _by_share(shuffled, *_HELD_OUT[config.split])
        codes = np.full(graph.num_nodes, NONE)
        for code, nodes in zip((TRAIN, VAL, TEST), parts, strict=True):
            codes[nodes] = code
    if not (codes == TRAIN).any():
        raise InputError(
            f"The split {config.split!r} leaves no labelled node to train on. "
            "Label some nodes, or choose another split."
        )
    return codes.astype(np.int8)


def split_notes(graph: Graph, config: Config, codes: np.ndarray) -> list[str]:
    """Return notes that say where validation nodes had to be found, or that there are none."""
    notes = []
    if config.split == "public":
        taken = _own_split(graph, config)[codes == VAL]
        if len(taken) and VAL not in taken:
            whence = "training nodes" if TRAIN in taken else "labelled nodes outside every mask"
            notes.append(
                f"The split has no validation nodes, so {len(taken):,} were taken from the "
                f"{whence}."
            )
    if not (codes == VAL).any():
        notes.append("No node can be spared for validation, so the last epoch is kept.")
    return notes


def _own_split(graph: Graph, config: Config) -> np.ndarray:
    assert graph.public_splits is not None
    return np.asarray(graph.public_splits[config.data_seed % len(graph.public_splits)])


def _validation_nodes(shuffled: np.ndarray, codes: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Choose validation nodes for a split that has none.

    They come from outside every mask, or else from the training nodes, where each class keeps at
    least one.
    """
    outside = shuffled[codes[shuffled] == NONE]
    if len(outside):
        return outside[:_VAL_NODES]
    training = shuffled[codes[shuffled] == TRAIN]
    _, one_of_each_class = np.unique(labels[training], return_index=True)
    wanted = min(max(1, round(_VAL_SHARE * len(training))), _VAL_NODES)
    return np.delete(training, one_of_each_class)[:wanted]


def _by_share(nodes: np.ndarray, val_share: float, test_share: float) -> list[np.ndarray]:
    """Divide the shuffled nodes into training, validation and test, by these shares."""
    if len(nodes) < 3:
        return [nodes, nodes[:0], nodes[:0]]
    val = max(1, round(val_share * len(nodes)))
    test = min(max(1, round(test_share * len(nodes))), len(nodes) - val - 1)
    return np.split(nodes, [len(nodes) - val - test, len(nodes) - test])


def _per_class(nodes: np.ndarray, labels: np.ndarray) -> list[np.ndarray]:
    """Divide the shuffled nodes as Planetoid does, with up to 20 of each class for training."""
    trains = np.zeros(len(nodes), dtype=bool)
    for label in np.unique(labels[nodes]):
        members = (labels[nodes] == label).nonzero()[0]
        trains[members[: min(_PER_CLASS, max(1, len(members) // 2))]] = True
    rest = nodes[~trains]
    val = min(_VAL_NODES, (len(rest) + 2) // 3)
    return [nodes[trains], rest[:val], rest[val : val + _TEST_NODES]]
