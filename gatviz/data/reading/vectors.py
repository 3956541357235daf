"""Many features under one heading: as a vector in a cell, as a list of numbers, or a row each."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np
import pandas as pd
from scipy import sparse

from gatviz.data.reading import words
from gatviz.data.reading.files import MAX_CELLS, MAX_FEATURES, check_count
from gatviz.data.reading.tables import Column, Table, Vectors, vector_table
from gatviz.data.reading.values import UNKNOWN, numbers_in, uses_decimal_commas
from gatviz.errors import InputError, quoted

SAMPLE_ROWS = 20
_NUMBER = r"(?:[-+]?(?:(?:0|[1-9]\d*)(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|nan|null)"
_NUMBERS = rf"{_NUMBER}(?:(?:\s*[,;|]\s*|\s+){_NUMBER})"
_BRACKETED = re.compile(rf"[\[({{]\s*(?:{_NUMBERS}*+,?)?\s*[\])}}]", re.IGNORECASE)
_BARE = re.compile(rf"{_NUMBERS}++", re.IGNORECASE)
_ONE_NUMBER = re.compile(r"[-+]?(?:\d+|\d{1,3}(?:[., ]\d{3})+)(?:[.,]\d+)?(?:[eE][-+]?\d+)?")
_PUNCTUATION = str.maketrans(dict.fromkeys("[](){},;|", " "))


def holds_vectors(column: Column) -> bool:
    """Judged by a sample. 1,5 and 1 234 567 are single numbers."""
    if column.number in column.table.vectors:
        return True
    cells = column.table.cells[:: 1 + len(column.table.cells) // SAMPLE_ROWS, column.number]
    sample = [text for cell in cells if (text := cell.strip()).lower() not in UNKNOWN]
    lists = [x for x in sample if _BRACKETED.fullmatch(x) or _BARE.fullmatch(x)]
    return 2 * len(lists) > len(sample) and not all(map(_ONE_NUMBER.fullmatch, lists))


def vectors_in(column: Column, is_chosen: bool, notes: list[str]) -> Vectors | None:
    """None for lists of any length that nothing shows to be features."""
    if column.number in column.table.vectors:
        return column.table.vectors[column.number]
    cells = column.table.cells[:, column.number]
    rows, total = [], 0
    for row, cell in enumerate(cells):
        rows.append(_numbers(column, row, cell))
        check_count(column.table.file, total := total + len(rows[-1]), MAX_CELLS, "or more numbers")
    lengths = Counter(len(row) for row in rows if len(row))
    if not lengths:
        return None
    width, usual = lengths.most_common(1)[0]
    if len(lengths) == 1:
        check_count(column.table.file, len(rows) * width, MAX_CELLS, "numbers")
        return Vectors(np.stack([row if len(row) else np.full(width, np.nan) for row in rows]))
    if not (is_chosen or column.key.startswith(words.VECTOR)):
        return None
    are_sets = all(((x >= 0) & (x % 1 == 0)).all() for x in rows)
    if not are_sets or usual > 0.8 * lengths.total() or max(x.max(initial=0) for x in rows) < 2:
        row = next(n for n, each in enumerate(rows) if len(each) not in (0, width))
        raise column.fault(row, f"has {len(rows[row]):,} numbers, where most have {width:,}.")
    notes.append(f"Each list under {quoted(column.name)} numbers the features that are 1.")
    return from_feature_numbers(column.table.file, [[int(x) for x in row] for row in rows])


def _numbers(column: Column, row: int, cell: str) -> np.ndarray:
    if cell.strip().lower() in UNKNOWN:
        return np.empty(0)
    try:
        return np.array(cell.translate(_PUNCTUATION).replace("null", "nan").split(), float)
    except ValueError:
        raise column.fault(row, "is not a list of numbers, as the others are.") from None


def from_feature_numbers(file: str, rows: Sequence[Sequence[int]]) -> Vectors:
    """Each row lists the features that are 1, counted from 0."""
    rows = [sorted(set(row)) for row in rows]
    width = 1 + max(chain.from_iterable(rows), default=0)
    check_count(file, width, MAX_FEATURES, "features, to judge by their numbers")
    columns = np.fromiter(chain.from_iterable(rows), np.int64)
    starts = np.cumsum([0, *map(len, rows)])
    return Vectors(sparse.csr_array((np.ones(len(columns)), columns, starts), (len(rows), width)))


def is_long(table: Table) -> bool:
    """Whether it has a row for each node and feature, as its header and repeated ids show."""
    if len(table.keys) not in (2, 3) or table.keys[1] not in words.FEATURE:
        return False
    if table.find(words.CLASS | words.LABEL):
        return False
    pairs = pd.DataFrame(table.cells[:, :2]).drop_duplicates()
    return bool(pairs[0].nunique() < 0.9 * len(pairs))


def from_triples(table: Table) -> Table:
    """From rows of a node, a feature and, unless it is 1, a value, to a row a node."""
    table = table.noting(f"{quoted(table.file)} has a row for each node and feature.")
    rows, ids = pd.factorize(table.text(0))
    features = Column(table, 1)
    if (is_empty := features.text == "").any():
        raise features.fault(int(is_empty.argmax()), "names no feature.")
    names: list[str] = []
    if features.text.str.fullmatch(r"[0-9]{1,6}").all():
        columns = features.text.to_numpy(np.int64)
    else:
        columns, distinct = pd.factorize(features.text, sort=True)
        names = list(distinct)
    width = int(columns.max(initial=0)) + 1
    check_count(table.file, width, MAX_FEATURES, "features")

    entries = pd.DataFrame({"row": rows, "column": columns, "value": _values(table)})
    entries = entries.drop_duplicates()
    if (is_twice := entries.duplicated(["row", "column"])).any():
        row = int(entries.index[is_twice][0])
        raise features.fault(row, "has another value earlier, for that node.")
    places = entries["row"], entries["column"]
    matrix = sparse.csr_array((entries["value"], places), (len(ids), width))
    wide = vector_table(table.file, ids, {features.name: Vectors(matrix, names)})
    return wide.noting(*table.notes)


def _values(table: Table) -> np.ndarray:
    if len(table.columns) == 2:
        return np.ones(len(table.cells))
    values = numbers_in(Column(table, 2), uses_decimal_commas(table))
    if values is None or len(values) == 0:
        raise InputError(
            f"{quoted(table.file)} has a row for each node and feature (the long form), but no "
            "numbers as values. Give each node one row, and each feature a column."
        )
    if (is_missing := np.isnan(values)).any():
        raise Column(table, 2).fault(int(is_missing.argmax()), "is no value. Remove the row.")
    return values
