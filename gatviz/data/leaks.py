"""Finds features that give the class away, which is known as label leakage."""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.special import gammaln

from gatviz.data.doubts import Doubt, some_of
from gatviz.data.graph import UNLABELLED, Features
from gatviz.data.scaling import dense

LEAK_SCORE = 0.85  # on a scale from 0 for chance to 1 for a copy of the class
MAX_SORTED = 100  # with more features than this, only the quicker of the two checks is made
MAX_NODES = 20_000  # a sample of this many shows a leak as well as all do


def leak_doubts(features: Features, labels: np.ndarray, name: Callable[[int], str]) -> list[Doubt]:
    """Return a list with one doubt if any of the features [N, F] gives the class away.

    `name` returns a feature's name, given its number.
    """
    names = [name(number) for number in _leaking_features(features, labels)]
    doubt = (
        f"The class can be read almost straight from {some_of(names, 5)}. If that was derived from "
        "the class, accuracy will mislead: leave it out."
    )
    return [Doubt(doubt)] if names else []


def follows_the_class(values: np.ndarray, labels: np.ndarray) -> bool:
    """Whether the values are constant within each class but not overall.

    That is true of a renumbering of the classes, and of one column of their one-hot form.
    """
    values, labels = values[labels != UNLABELLED], labels[labels != UNLABELLED]
    if len(values) == 0 or np.bincount(labels).max() < 2:  # then every column would be
        return False
    of_class = np.zeros(labels.max() + 1)
    of_class[labels] = values
    return bool((of_class[labels] == values).all() and np.ptp(values) > 0)


def _leaking_features(given: Features, labels: np.ndarray) -> np.ndarray:
    """Return the numbers of the features [N, F] from which the class can almost be read."""
    # The nodes are shuffled, because a file that is sorted by class would decide ties in a sort.
    known = np.random.default_rng(0).permutation(np.flatnonzero(labels != UNLABELLED))[:MAX_NODES]
    features = given[known].astype(float)
    _, labels, sizes = np.unique(labels[known], return_inverse=True, return_counts=True)
    # With few nodes, some feature would sort them into their classes by chance.
    log_groupings = gammaln(len(labels) + 1) - gammaln(sizes + 1).sum() - gammaln(len(sizes) + 1)
    if len(labels) < 3 * len(sizes) or log_groupings < np.log(100 * features.shape[1]):
        return np.empty(0, int)
    scores = _variance_explained(features, labels, sizes)
    if features.shape[1] <= MAX_SORTED:
        sorted_ = [_agreement_when_sorted(x, labels, sizes) for x in dense(features).T]
        scores = np.maximum(scores, sorted_)
    is_common = (features != 0).sum(axis=0) >= 3  # not a rare word that met a rare class
    return np.flatnonzero((scores >= LEAK_SCORE) & is_common)


def _variance_explained(features: Features, labels: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Return [F], the share of each feature's variance that lies between the classes.

    This finds a copy of the class that has a few errors.
    """
    count = len(labels)
    members = sparse.csr_array((np.ones(count), (labels, np.arange(count))))  # [C, N]
    offset = features.sum(axis=0) ** 2 / count
    between = (1 / sizes) @ (members @ features) ** 2 - offset
    total = (features**2).sum(axis=0) - offset
    return np.divide(between, total, out=np.zeros_like(total), where=total > 1e-9 * offset)


def _agreement_when_sorted(values: np.ndarray, labels: np.ndarray, sizes: np.ndarray) -> float:
    """Return how often nodes that are next in value share a class: 0 is chance, and 1 always.

    This finds sub-classes, and classes that are ranges of a number.
    """
    ordered = labels[values.argsort()]
    by_chance = (sizes * (sizes - 1)).sum() / len(labels)
    at_best = len(labels) - len(sizes)
    return float(((ordered[1:] == ordered[:-1]).sum() - by_chance) / (at_best - by_chance))
