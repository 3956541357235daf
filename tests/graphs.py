"""Small synthetic graphs, and helpers that many tests share."""

import numpy as np
import torch

import gatviz
from gatviz.data.graph import Graph

CPU = torch.device("cpu")


def make_graph(links, labels, features=None, **more):
    labels = np.array(labels)
    if features is None:
        features = np.random.default_rng(0).normal(size=(len(labels), 5))
    return Graph(
        **{"title": "Synthetic", "ids": tuple(map(str, range(len(labels))))} | more,
        classes=tuple(
            "abcdefghijklmnopqrstuvwxyz"[n % 26] * (1 + n // 26) for n in range(labels.max() + 1)
        ),
        features=np.asarray(features),
        labels=labels,
        links=np.array(links, dtype=int).reshape(-1, 2).T,
    )


def messy_graph(seed, nodes=24):
    """Repeated links, loops, isolated nodes, zero and equal features, and unlabelled nodes."""
    rng = np.random.default_rng(seed)
    links = rng.integers(nodes - 3, size=(rng.integers(nodes, 4 * nodes), 2))
    links = np.concatenate([links, links[:5], [[1, 1], [1, 1]]])
    features = rng.normal(size=(nodes, 12)) * (rng.random((nodes, 12)) < (0.15, 0.9)[seed % 2])
    features[:2], features[3:6] = 0, features[2]
    labels = np.concatenate([[0, 1, 2], rng.integers(-1, 3, nodes - 3)])
    return make_graph(links, labels, features)


def quick_run(graph, preset="cgat", **overrides):
    settings = {"epochs": 3, "hidden": 4, "heads": 2} | overrides
    return gatviz.train(graph, gatviz.preset(preset, **settings), device="cpu")


def assert_same_run(one, other):
    assert one.parameters.keys() == other.parameters.keys()
    for name in one.parameters:
        np.testing.assert_array_equal(one.parameters[name], other.parameters[name])
    np.testing.assert_array_equal(one.trace.logits, other.trace.logits)
    assert gatviz.attention(one).equals(gatviz.attention(other))
