"""From prose to a bag of words, like Cora's: 1 where a node's text has the word."""

import html
import re
import unicodedata
from collections.abc import Iterable

import numpy as np
from scipy import sparse

from gatviz.data.reading.tables import Vectors

MAX_WORDS = 3000
MANY_TEXTS = 100  # from here on, a word that only one of them has is left out
_TAGS = r"i|b|u|p|br|em|strong|su[bp]|inf|scp|span|italic|bold|(?:mml|jats):\w+"
_MARKUP = re.compile(rf"</?(?:{_TAGS})(?: [\w:-]+=[^<>]{{0,200}})? ?/?>", re.IGNORECASE)
# A publisher's line at the end of an abstract would tell the journal, and so perhaps the class.
_BOILERPLATE = re.compile(
    r"(?:Copyright )?(?:©|\([Cc]\) (?:19|20)\d\d).{0,250}$|\[No abstract available\]"
)


def plain_text(text: str) -> str:
    """On one line, and without the markup that publishers leave in titles and abstracts."""
    text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
    return " ".join(unicodedata.normalize("NFC", _MARKUP.sub("", text)).split())


def bag_of_words(rows: Iterable[Iterable[str]]) -> Vectors:
    """The commonest words, without English stop words and those that most texts have."""
    from sklearn.feature_extraction.text import CountVectorizer

    texts = [" ".join(_BOILERPLATE.sub("", plain_text(cell)) for cell in row) for row in rows]
    counter = CountVectorizer(token_pattern=r"\b[^\W\d_]\w+", stop_words="english", binary=True)
    try:
        matrix = sparse.csr_array(counter.fit_transform(texts))
    except ValueError:  # there is no word at all
        return Vectors(sparse.csr_array((len(texts), 0)))
    counts = matrix.sum(axis=0)
    least = 2 if len(texts) >= MANY_TEXTS else 1
    useful = np.flatnonzero((counts >= least) & (2 * counts <= len(texts)))
    kept = np.sort(useful[np.argsort(-counts[useful], kind="stable")[:MAX_WORDS]])
    return Vectors(matrix[:, kept], counter.get_feature_names_out()[kept].tolist())
