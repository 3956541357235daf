"""Generates graphs on which to find out when attention starts to matter."""

import re
from typing import NamedTuple

import numpy as np

from gatviz.data.entries import CATALOGUE
from gatviz.data.graph import UNLABELLED, Graph

CLASSES, FEATURES, MEAN_DEGREE = ("A", "B", "C", "D"), 16, 8
SIZES = (100, 200, 400, 1000, 2000, 5000)
MAX_FEATURE_NOISE = 3.0

LOOKUP_ATTRIBUTES = "ABCDEFGH"  # with only five, GAT often gets over half right
LOOKUP_ROWS, LOOKUP_COLUMNS = 10, 5  # the grid of dictionaries on the map


class SyntheticConfig(NamedTuple):
    homophily: float = 0.5  # the expected share of links that stay within a class
    feature_noise: float = 0.5  # the spread around a class's centre, which is a unit vector
    nodes: int = 400

    @property
    def name(self) -> str:
        return f"synthetic-{self.homophily:g}-{self.feature_noise:g}-{self.nodes}"

    @property
    def title(self) -> str:
        return (
            f"Synthetic ({self.nodes:,} nodes, homophily {self.homophily:g}, "
            f"feature noise {self.feature_noise:g})"
        )


def config_named(name: str) -> SyntheticConfig | None:
    """Return the config that a name such as "synthetic-0.8-1-400" stands for, or None."""
    if found := re.fullmatch(r"synthetic-(\d(?:\.\d\d?)?)-(\d(?:\.\d\d?)?)-(\d{3,4})", name):
        config = SyntheticConfig(float(found[1]), float(found[2]), int(found[3]))
        if config.homophily <= 1 and config.feature_noise <= MAX_FEATURE_NOISE:
            return config if config.nodes in SIZES else None
    return None


def config_titled(title: str) -> SyntheticConfig:
    """Return the config that has this title. Any other title raises ValueError."""
    nodes, homophily, noise = re.findall(r"\d+(?:\.\d+)?", title.replace(",", ""))
    return SyntheticConfig(float(homophily), float(noise), int(nodes))


def generate(config: SyntheticConfig) -> Graph:
    """Return a planted-partition graph, with Gaussian features around one axis for each class."""
    import networkx as nx

    count, each = config.nodes, config.nodes // len(CLASSES)
    within = MEAN_DEGREE * config.homophily / (each - 1)
    across = MEAN_DEGREE * (1 - config.homophily) / (count - each)
    planted = nx.planted_partition_graph(len(CLASSES), each, within, across, seed=0)
    labels = np.arange(count) // each
    scatter = np.random.default_rng(0).normal(scale=config.feature_noise, size=(count, FEATURES))
    return Graph(
        title=config.title,
        ids=tuple(map(str, range(count))),
        classes=CLASSES,
        features=np.eye(FEATURES)[labels] + scatter,
        labels=labels,
        links=np.array(planted.edges).T,
    )


def dictionary_lookup() -> Graph:
    """Return the task on which GAT fails and GATv2 does not (Brody et al., arXiv 2105.14491).

    In each dictionary every key links to every query. A key holds an attribute and a value, and a
    query holds only an attribute. Its class is the value of the key with the same attribute, so
    each query must rank the same keys in its own order. Keys have no class.
    """
    size, rng = len(LOOKUP_ATTRIBUTES), np.random.default_rng(0)
    one_hot = np.eye(size)
    ids: list[str] = []
    names, features, labels, links = [], [], [], []
    for number in range(1, LOOKUP_ROWS * LOOKUP_COLUMNS + 1):
        values = rng.permutation(size)
        keys = len(ids) + np.arange(size)
        links += [(key, query) for key in keys for query in keys + size]
        for attribute, value in zip(LOOKUP_ATTRIBUTES, values, strict=True):
            ids.append(f"k{number}{attribute}")
            names.append(f"Key {attribute} = {value + 1} (dictionary {number})")
        for attribute in LOOKUP_ATTRIBUTES:
            ids.append(f"q{number}{attribute}")
            names.append(f"Query {attribute} (dictionary {number})")
        features.append(np.block([[one_hot, one_hot[values]], [one_hot, np.zeros_like(one_hot)]]))
        labels += [UNLABELLED] * size + values.tolist()
    classes = tuple(f"Value {value + 1}" for value in range(size))
    return Graph(
        title=CATALOGUE["lookup"].title,
        ids=tuple(ids),
        names=tuple(names),
        classes=classes,
        features=np.vstack(features),
        feature_names=(*(f"Attribute {each}" for each in LOOKUP_ATTRIBUTES), *classes),
        labels=np.array(labels),
        links=np.array(links).T,
        positions=_lookup_positions(size),
    )


def _lookup_positions(size: int) -> np.ndarray:
    """Return [N, 2] from -1 to 1: a grid of dictionaries, each with keys facing queries."""
    row, column, side, place = np.indices((LOOKUP_ROWS, LOOKUP_COLUMNS, 2, size)).reshape(4, -1)
    grid = np.stack([column * (size + 2) + place, row * 5 + side * 2], axis=1)  # with gaps between
    return (2 * grid / grid.max(axis=0) - 1).astype(np.float32)
