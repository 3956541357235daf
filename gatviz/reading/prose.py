"""Turns prose into a bag of words like Cora's, with a 1 where a node's text has the word."""

from collections.abc import Iterable

import numpy as np
from scipy import sparse

from gatviz.data.vocabulary import Vocabulary, words_in
from gatviz.reading.tables import Vectors

MAX_WORDS = 3000
MANY_TEXTS = 100  # with this many texts, a word that only one of them has is left out


def bag_of_words(rows: Iterable[Iterable[str]]) -> Vectors:
    """Return which of the commonest words each row of texts has.

    English stop words, bare numbers and letters, and words that most rows have are left out.
    """
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer

    rows = list(rows)
    counter = CountVectorizer(
        analyzer=lambda row: [word for text in row for word in words_in(text)], binary=True
    )
    try:
        has_word = sparse.csr_array(counter.fit_transform(rows))
    except ValueError:  # there is no word at all
        return Vectors(sparse.csr_array((len(rows), 0)))
    words, counts = counter.get_feature_names_out(), has_word.sum(axis=0)
    is_informative = [_is_informative(word) and word not in ENGLISH_STOP_WORDS for word in words]
    least = 2 if len(rows) >= MANY_TEXTS else 1
    useful = np.flatnonzero((counts >= least) & (2 * counts <= len(rows)) & is_informative)
    names = words[np.sort(useful[np.argsort(-counts[useful], kind="stable")[:MAX_WORDS]])]
    while True:
        # A word that is left out counts as another form of it, as it does in `what_if`. That can
        # make the other form too common in its turn: if "study" is left out, "studied" gains.
        matrix = (has_word @ _feature_of_word(words, names.tolist())).sign()
        is_common = 2 * matrix.sum(axis=0) > len(rows)
        if not is_common.any():
            return Vectors(matrix, names.tolist())
        names = names[~is_common]


def _is_informative(word: str) -> bool:
    """Whether the word is neither a bare number nor a single ASCII letter."""
    return any(map(str.isalpha, word)) and (len(word) > 1 or not word.isascii())


def _feature_of_word(words: np.ndarray, names: list[str]) -> sparse.csr_array:
    """Return [words, names], with a 1 where a word counts as that feature."""
    columns = np.array([*map(Vocabulary(names).column_of, words)], float)
    rows = np.flatnonzero(~np.isnan(columns))
    places = rows, columns[rows].astype(int)
    return sparse.csr_array((np.ones(len(rows)), places), (len(words), len(names)))
