"""Which nodes a typed text fits, by their names and their words."""

import re
from collections.abc import Sequence

import numpy as np
from scipy import sparse

MAX_TERMS = 20  # a pasted page must not take long


def matching_nodes(
    text: str,
    names: Sequence[str],
    feature_names: Sequence[str],
    features: sparse.csr_array | np.ndarray,
) -> list[int]:
    """Best first: names that hold the text, then nodes with each term in their name or words."""
    wanted = " ".join(text.casefold().split())
    if not wanted:
        return []
    names = [" ".join(name.casefold().split()) for name in names]
    if wanted.isdigit():  # part of a number is a typo, not a search
        return [node for node, name in enumerate(names) if name == wanted]

    holders = [node for node, name in enumerate(names) if wanted in name]
    holders.sort(key=lambda node: (f" {wanted}" not in f" {names[node]}", len(names[node])))
    terms = re.findall(r"\w+", wanted)[:MAX_TERMS]
    return list(dict.fromkeys(holders + _with_every_term(terms, names, feature_names, features)))


def _with_every_term(
    terms: list[str],
    names: list[str],
    feature_names: Sequence[str],
    features: sparse.csr_array | np.ndarray,
) -> list[int]:
    """By the number of terms in the name, then the size of the features, then having a name."""
    if not terms:
        return []
    fits = np.ones(len(names), dtype=bool)
    in_name, size = np.zeros(len(names)), np.zeros(len(names))
    for term in terms:
        singular = term.removesuffix("s") if len(term) > 3 else term
        start_of_word = re.compile(rf"(?<![^\W_]){singular}", re.IGNORECASE)
        columns = [at for at, name in enumerate(feature_names) if start_of_word.search(name)]
        amount = abs(features[:, columns]).sum(axis=1)
        is_in_name = np.array([start_of_word.search(name) is not None for name in names])
        fits &= is_in_name | (amount > 0)
        in_name += is_in_name
        size += amount
    return sorted(
        np.flatnonzero(fits).tolist(),
        key=lambda node: (-in_name[node], -size[node], names[node] == ""),
    )
