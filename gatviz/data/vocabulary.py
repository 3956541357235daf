"""Which of a graph's words a text holds."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from gatviz.data.graph import Graph

SUFFIXES = (  # each with what replaces it, in the order in which they are tried
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ied", "y"),
    ("ed", "e"),
    ("ed", ""),
    ("ing", "e"),
    ("ing", ""),
)
SHORTEST_STEM = 4  # or "being" would find "bee", and "its" "it"


def match_words(text: str, feature_names: Sequence[str]) -> list[int]:
    """The columns, ascending. Each word finds itself, or else a name that shares a stem with it."""
    names = [_folded(name) for name in feature_names]
    column_of: dict[str, int] = {}
    for column, name in enumerate(names):
        column_of.setdefault(name, column)
    for column, name in enumerate(names):  # a name's stem never displaces a name
        for stem in _stems(name):
            column_of.setdefault(stem, column)
    found = set()
    for word in re.findall(r"[^\W\d_]+", _folded(text)):
        columns = [column_of[stem] for stem in _stems(word) if stem in column_of]
        found.update(columns[:1])
    return sorted(found)


def has_words(graph: Graph) -> bool:
    """Whether the features are named words: present or absent, or else sparse counts or weights."""
    names = [name for name in graph.feature_names or () if name]
    if 2 * sum(name.isalpha() for name in names) <= len(names):
        return False
    if isinstance(graph.features, np.ndarray):
        return bool(np.isin(graph.features, (0, 1)).all())
    return bool((graph.features.data > 0).all())


def _folded(text: str) -> str:
    """In lower case, without accents."""
    letters = unicodedata.normalize("NFKD", text).lower()
    return "".join(each for each in letters if not unicodedata.category(each).startswith("M"))


def _stems(word: str) -> list[str]:
    """The word, then what it may be a form of: "encoding" gives "encod" and "encode"."""
    stems = [word.removesuffix(suffix) + end for suffix, end in SUFFIXES if word.endswith(suffix)]
    return [word, *(stem for stem in stems if len(stem) >= SHORTEST_STEM)]
