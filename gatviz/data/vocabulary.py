"""What a word is, and which of a graph's words a text holds.

`load` makes a graph's features with these functions, and `what_if` reads a written text with them,
so a node's own text gives exactly its features. The page repeats them for the page.
"""

import html
import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain, pairwise

import numpy as np

from gatviz.data.graph import Graph

# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no spaces between words.
UNSPACED = (
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u3400-\u9fff"
    "\uf900-\ufaff\U00020000-\U0003ffff]"
)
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
FALSE_STEMS = {"even", "found", "well", "will"}  # or every "will" would find "willing"
_TAGS = r"i|b|u|p|br|em|strong|su[bp]|inf|scp|span|italic|bold|(?:mml|jats):\w+"
_MARKUP = re.compile(rf"</?(?:{_TAGS})(?: [\w:-]+=[^<>]{{0,200}})? ?/?>", re.IGNORECASE)
# A publisher's line at the end of an abstract would tell the journal, and so perhaps the class.
_BOILERPLATE = re.compile(
    r"(?:Copyright )?(?:©|\([Cc]\) (?:19|20)\d\d).{0,250}$|\[No abstract available\]"
)
_INVISIBLE = re.compile("[\u00ad\u200c\u200d]")  # a soft hyphen or a joiner, within a word


class Vocabulary:
    """A graph's feature names, in which to look words up."""

    def __init__(self, names: Sequence[str]) -> None:
        self._columns: dict[str, int] = {}
        self._stems: dict[str, int] = {}
        self._phrases: dict[str, int] = {}  # names of several words, such as "covid-19"
        for column, name in enumerate(names):
            # An address lists words with spaces between them, so it cannot hold a name with one.
            words = words_in(name) if len(name.split()) == 1 else []
            if len(words) == 1:
                self._columns.setdefault(words[0], column)
                self._stems.setdefault(_stems(words[0])[0], column)
            elif words:
                self._phrases.setdefault(_spaced(words), column)
        for word, column in self._columns.items():  # a name's stem never displaces a name
            for stem in _stems(word):
                self._stems.setdefault(stem, column)

    def column_of(self, word: str) -> int | None:
        """Return the word's column, or else that of a name with the same stem, or else None."""
        if word in self._columns:
            return self._columns[word]
        return next((self._stems[stem] for stem in _stems(word) if stem in self._stems), None)

    def columns_in(self, text: str) -> list[int]:
        """Return the columns of the names that a text holds, in ascending order."""
        words = words_in(text)
        spaced = _spaced(words)
        found = [column for phrase, column in self._phrases.items() if phrase in spaced]
        return sorted({*found, *(x for x in map(self.column_of, words) if x is not None)})


def match_words(text: str, feature_names: Sequence[str]) -> list[int]:
    """Return the columns of the features that a text holds, in ascending order."""
    return _vocabulary(tuple(feature_names)).columns_in(text)


def words_in(text: str) -> list[str]:
    """Return a text's words in lower case: its runs of letters, digits and combining marks.

    In a script without spaces, each pair of neighbouring characters counts as a word.
    """
    text = _INVISIBLE.sub("", _BOILERPLATE.sub("", plain_text(text)))
    text = unicodedata.normalize("NFKC", text).lower()
    word, unspaced, character = _patterns()
    if text.isascii():
        return word.findall(text)
    words = []
    for number, part in enumerate(unspaced.split(text)):
        if number % 2 == 0:
            words += word.findall(part)
        else:
            words += [*map("".join, pairwise(character.findall(part)))] or [part]
    return words


def plain_text(text: str) -> str:
    """Return the text on one line, without the markup that publishers leave in it."""
    text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
    return " ".join(unicodedata.normalize("NFC", _MARKUP.sub("", text)).split())


def has_words(graph: Graph) -> bool:
    """Whether the features are named words: present or absent, or else sparse counts or weights."""
    names = [name for name in graph.feature_names or () if name]
    words = [x for x in names if x.isalpha() or (_patterns()[0].fullmatch(x) and not x.isdigit())]
    is_numbered = len(words) > 1 and len({word.rstrip("0123456789") for word in words}) == 1
    if 2 * len(words) <= len(names) or is_numbered:  # x1, x2 and x3 are no words
        return False
    if isinstance(graph.features, np.ndarray):
        return bool(np.isin(graph.features, (0, 1)).all())
    return bool((graph.features.data > 0).all())


@lru_cache(maxsize=4)  # a what-if may give a text for every node
def _vocabulary(names: tuple[str, ...]) -> Vocabulary:
    return Vocabulary(names)


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    """Return the patterns of a word, of a run in a script without spaces, and of its characters."""
    # Python's patterns have no class for combining marks, which all lie in these ranges.
    letters = map(chr, chain(range(0x300, 0x1F000), range(0xE0100, 0xE01F0)))
    marks = "".join(each for each in letters if unicodedata.category(each).startswith("M"))
    mark = rf"(?:(?![\0-\u02ff])[{marks}])"  # most text never reaches the long list
    character = rf"(?={UNSPACED})\w{mark}*"
    word = rf"[^\W_]\w*(?:{mark}\w*)*(?<!_)"
    return re.compile(word), re.compile(f"((?:{character})+)"), re.compile(character)


def _spaced(words: Sequence[str]) -> str:
    return f" {' '.join(words)} "


def _stems(word: str) -> list[str]:
    """Return the word without accents, then its possible stems, such as "encode" for "encoding"."""
    word = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
    stems = [word.removesuffix(suffix) + end for suffix, end in SUFFIXES if word.endswith(suffix)]
    return [word, *(x for x in stems if len(x) >= SHORTEST_STEM and x not in FALSE_STEMS)]
