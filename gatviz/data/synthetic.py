"""A generated graph, for finding where attention starts to matter."""

import re
from typing import NamedTuple

import numpy as np

from gatviz.data.graph import Graph

CLASSES, FEATURES, MEAN_DEGREE = ("A", "B", "C", "D"), 16, 8
SIZES = (100, 200, 400, 1000, 2000, 5000)
MAX_FEATURE_NOISE = 3.0


class Recipe(NamedTuple):
    homophily: float = 0.5  # the expected share of links that stay within a class
    feature_noise: float = 0.5  # the spread round a class's centre, which is 1 long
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


def recipe_in(name: str) -> Recipe | None:
    if found := re.fullmatch(r"synthetic-(\d(?:\.\d\d?)?)-(\d(?:\.\d\d?)?)-(\d{3,4})", name):
        recipe = Recipe(float(found[1]), float(found[2]), int(found[3]))
        if recipe.homophily <= 1 and recipe.feature_noise <= MAX_FEATURE_NOISE:
            return recipe if recipe.nodes in SIZES else None
    return None


def generate(recipe: Recipe) -> Graph:
    """networkx's planted partition, with Gaussian features round one axis for each class."""
    import networkx as nx

    count, each = recipe.nodes, recipe.nodes // len(CLASSES)
    within = MEAN_DEGREE * recipe.homophily / (each - 1)
    across = MEAN_DEGREE * (1 - recipe.homophily) / (count - each)
    planted = nx.planted_partition_graph(len(CLASSES), each, within, across, seed=0)
    labels = np.arange(count) // each
    scatter = np.random.default_rng(0).normal(scale=recipe.feature_noise, size=(count, FEATURES))
    return Graph(
        title=recipe.title,
        ids=tuple(map(str, range(count))),
        classes=CLASSES,
        features=np.eye(FEATURES)[labels] + scatter,
        labels=labels,
        links=np.array(planted.edges).T,
    )
