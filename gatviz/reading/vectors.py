"""Reads a column that has many features in each cell: a vector, or a list of feature numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy import sparse

from gatviz.data.limits import MAX_CELLS, MAX_FEATURES, check_count
from gatviz.errors import quoted
from gatviz.reading import headings
from gatviz.reading.tables import Column, Vectors
from gatviz.reading.values import UNKNOWN

SAMPLE_ROWS = 20
SHORTEST_BARE = 4  # fewer numbers without brackets may be a date, a colour or a phone number
_NUMBER = r"(?:[-+]?(?:(?:0|[1-9]\d*)(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|nan|null|-?inf(?:inity)?)"
_NUMBERS = rf"{_NUMBER}(?:(?:\s*[,;|]\s*|\s+){_NUMBER})"
_BRACKETED = re.compile(rf"[\[({{]\s*(?:(?>{_NUMBERS}*),?)?\s*[\])}}]", re.IGNORECASE)
_BARE = re.compile(rf"(?>{_NUMBERS}+)", re.IGNORECASE)
_ONE_NUMBER = re.compile(r"[-+]?(?:\d+|\d{1,3}(?:[.,\s]\d{3})+)(?:[.,]\d+)?(?:[eE][-+]?\d+)?")
_PUNCTUATION = str.maketrans(dict.fromkeys("[](){},;|", " "))


def holds_vectors(column: Column, is_chosen: bool = False) -> bool:
    """Whether most cells of a sample are lists of numbers. 1,5 and 1 234 567 are single numbers."""
    if column.number in column.table.vectors:
        return True
    cells = column.table.cells[:: 1 + len(column.table.cells) // SAMPLE_ROWS, column.number]
    sample = [text for cell in cells if (text := cell.strip()).lower() not in UNKNOWN]
    lists = [x for x in sample if _BRACKETED.fullmatch(x) or _BARE.fullmatch(x)]
    if not (is_chosen or headings.is_like_vector(column.name)):
        lists = [x for x in lists if _is_plainly_a_vector(x)]
    return 2 * len(lists) > len(sample) and not all(map(_ONE_NUMBER.fullmatch, lists))


def _is_plainly_a_vector(text: str) -> bool:
    """Whether a list is long enough to be a vector. [1] may be a footnote, and (1) may mean -1."""
    length = len(text.translate(_PUNCTUATION).split())
    return length != 1 if _BRACKETED.fullmatch(text) else length >= SHORTEST_BARE


def vectors_in(column: Column, is_chosen: bool, notes: list[str]) -> Vectors | None:
    """Return the vectors in a column's cells, or None if they do not seem to be features.

    Lists of unequal length count only if the column is chosen or is named like a vector. They then
    say which features are 1.
    """
    if column.number in column.table.vectors:
        return column.table.vectors[column.number]
    cells = column.table.cells[:, column.number]
    rows, total = [], 0
    for row, cell in enumerate(cells):
        rows.append(_numbers(column, row, cell))
        total += len(rows[-1])
        check_count(column.table.file, total, MAX_CELLS, "or more numbers")
    lengths = Counter(len(row) for row in rows if len(row))
    if not lengths:
        return None
    width, usual = lengths.most_common(1)[0]
    if len(lengths) == 1:
        check_count(column.table.file, len(rows) * width, MAX_CELLS, "numbers")
        return Vectors(np.stack([row if len(row) else np.full(width, np.nan) for row in rows]))
    if not (is_chosen or headings.is_like_vector(column.name)):
        return None
    are_sets = all((np.isfinite(x) & (x >= 0) & (x == x.round())).all() for x in rows)
    if not are_sets or usual > 0.8 * lengths.total() or max(x.max(initial=0) for x in rows) < 2:
        row = next(n for n, each in enumerate(rows) if len(each) not in (0, width))
        raise column.error(row, f"has {len(rows[row]):,} numbers, where most have {width:,}.")
    notes.append(f"Each list under {quoted(column.name)} tells which features are 1.")
    return from_feature_numbers(column.table.file, [[int(x) for x in row] for row in rows])


def _numbers(column: Column, row: int, cell: str) -> np.ndarray:
    if cell.strip().lower() in UNKNOWN:
        return np.empty(0)
    try:
        return np.array(cell.translate(_PUNCTUATION).replace("null", "nan").split(), float)
    except ValueError:
        raise column.error(row, "is not a list of numbers, as the others are.") from None


def from_feature_numbers(file: str, rows: Sequence[Sequence[int]]) -> Vectors:
    """Return binary vectors from rows that list the features that are 1, counted from 0."""
    rows = [sorted(set(row)) for row in rows]
    width = 1 + max(chain.from_iterable(rows), default=0)
    check_count(file, width, MAX_FEATURES, "features, to judge by their numbers")
    columns = np.fromiter(chain.from_iterable(rows), np.int64)
    starts = np.cumsum([0, *map(len, rows)])
    return Vectors(sparse.csr_array((np.ones(len(columns)), columns, starts), (len(rows), width)))
