"""Finds the nodes that a typed text fits, by their names and their words."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np
from scipy import sparse

MAX_TERMS = 20  # a pasted page must not take long
_START, _END = r"(?<![^\W_])", r"(?![^\W_])"  # the start and the end of a word
_STROKED = str.maketrans("øłđı", "oldi")  # Unicode does not decompose these letters


def fold(text: str) -> str:
    """Remove case and accents, so that "garcia" finds García. The page's search does the same."""
    if not text.isascii():
        parted = unicodedata.normalize("NFKD", text)
        text = "".join(letter for letter in parted if unicodedata.category(letter) != "Mn")
    return " ".join(text.casefold().translate(_STROKED).split())


def matching_nodes(
    text: str,
    names: Sequence[str],
    feature_names: Sequence[str],
    features: sparse.csr_array | np.ndarray,
) -> list[int]:
    """Return the rows of the nodes that the text fits, best first.

    Whole words rank above parts of words. Within each of those, names rank above features.
    """
    wanted = fold(text)
    if not wanted:
        return []
    names, words = [*map(fold, names)], [*map(fold, feature_names)]
    if wanted.isdigit():  # part of a number is a typo, not a search
        return [node for node, name in enumerate(names) if name == wanted]

    holders = [node for node, name in enumerate(names) if wanted in name]
    holders.sort(key=lambda node: (f" {wanted}" not in f" {names[node]}", len(names[node])))
    phrase = re.compile(_START + re.escape(wanted) + _END)
    terms = re.findall(r"\w+", wanted)[:MAX_TERMS]
    stems = [term.removesuffix("s") if len(term) > 3 else term for term in terms]
    found = [
        *(node for node in holders if phrase.search(names[node])),
        *_with_every_term([_START + term + _END for term in terms], names, words, features),
        *holders,
        *_with_every_term([_START + stem for stem in stems], names, words, features),
    ]
    return list(dict.fromkeys(found))


def _with_every_term(
    patterns: list[str],
    names: list[str],
    feature_names: Sequence[str],
    features: sparse.csr_array | np.ndarray,
) -> list[int]:
    """Return the nodes that have every pattern in their name or their features, best first.

    They rank by the number of patterns in the name, then by the size of the matching features, and
    then by whether they have a name.
    """
    if not patterns:
        return []
    fits = np.ones(len(names), dtype=bool)
    in_name, size = np.zeros(len(names)), np.zeros(len(names))
    for term in map(re.compile, patterns):
        columns = [at for at, name in enumerate(feature_names) if term.search(name)]
        amount = abs(features[:, columns]).sum(axis=1)
        is_in_name = np.array([term.search(name) is not None for name in names])
        fits &= is_in_name | (amount > 0)
        in_name += is_in_name
        size += amount
    return sorted(
        np.flatnonzero(fits).tolist(),
        key=lambda node: (-in_name[node], -size[node], names[node] == ""),
    )
