"""Features in the long form: a row for each node, feature and value."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from gatviz.data.reading import words
from gatviz.data.reading.files import MAX_FEATURES, check_count
from gatviz.data.reading.tables import Column, Table, Vectors, columns_of, listed, vector_table
from gatviz.data.reading.values import numbers_in, uses_decimal_commas
from gatviz.errors import InputError, quoted


class LongForm(NamedTuple):
    node: int
    feature: int
    value: int | None  # None if every value is 1


def is_long(table: Table) -> bool:
    """Whether it has a row for each node and feature, as its header and repeated ids show."""
    if (form := _long_form(table)) is None or table.find(words.CLASS | words.LABEL):
        return False
    pairs = pd.DataFrame(table.cells[:, [form.node, form.feature]]).drop_duplicates()
    return bool(pairs[0].nunique() < 0.9 * len(pairs))


def _long_form(table: Table) -> LongForm | None:
    """By the columns' names, or else by their usual order."""
    nodes, features, values = map(table.find, (words.ID, words.FEATURE, words.WEIGHT))
    if nodes and features and (values or len(table.keys) == 2):
        return LongForm(nodes[0], features[0], values[0] if values else None)
    if features == [1] and len(table.keys) <= 3 and nodes in ([], [0]):
        return LongForm(0, 1, 2 if len(table.keys) == 3 else None)
    return None


def widened(table: Table) -> Table:
    """From the long form to a row a node."""
    form = _long_form(table)
    assert form is not None
    features = Column(table, form.feature)
    for column in (Column(table, form.node), features):
        if (is_empty := column.text == "").any():
            raise column.fault(int(is_empty.argmax()), "names nothing. Fill it in.")
    rows, ids = pd.factorize(table.text(form.node))
    names: list[str] = []
    if features.text.str.fullmatch(r"[0-9]{1,6}(\.0+)?").all():
        columns = features.text.to_numpy(float).astype(np.int64)
    else:
        columns, distinct = pd.factorize(features.text, sort=True)
        names = list(distinct)
    width = int(columns.max()) + 1
    check_count(table.file, width, MAX_FEATURES, "features")

    values = 1.0 if form.value is None else _values(Column(table, form.value))
    entries = pd.DataFrame({"row": rows, "column": columns, "value": values}).drop_duplicates()
    if (is_twice := entries.duplicated(["row", "column"])).any():
        row = int(entries.index[is_twice][0])
        raise features.fault(row, "has another value earlier, for that node.")
    places = entries["row"], entries["column"]
    matrix = sparse.csr_array((entries["value"], places), (len(ids), width))
    wide = vector_table(table.file, ids, {features.name: Vectors(matrix, names)})
    if others := [column for column in columns_of([table]) if column.number not in form]:
        wide = wide.noting(f"Left out, as neither node, feature nor value: {listed(others)}.")
    return wide.noting(*table.notes)


def _values(column: Column) -> np.ndarray:
    values = numbers_in(column, uses_decimal_commas(column.table))
    if values is None:
        raise InputError(
            f"{quoted(column.table.file)} has a row for each node and feature (the long form), but "
            "no numbers as values. Give each node one row, and each feature a column."
        )
    if (is_missing := np.isnan(values)).any():
        raise column.fault(int(is_missing.argmax()), "is no value. Remove the row.")
    return values
