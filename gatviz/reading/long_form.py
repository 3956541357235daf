"""Reads features in the long form, which has a row for each node, feature and value."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from gatviz.data.limits import MAX_FEATURES, check_count
from gatviz.reading.tables import Column, Table, Vectors, listed, vector_table
from gatviz.reading.values import numbers_in, uses_decimal_commas


class LongForm(NamedTuple):
    """The numbers of the columns that hold the node, the feature and the value."""

    node: int
    feature: int
    value: int | None  # None if every value is 1


def to_wide_form(table: Table, form: LongForm) -> Table:
    """Return a table with one row for each node, which holds its features as a sparse vector."""
    features = Column(table, form.feature)
    for column in (Column(table, form.node), features):
        column.refuse(column.text == "", "names nothing. Fill it in.")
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
        raise features.error(row, "has another value earlier, for that node.")
    places = entries["row"], entries["column"]
    matrix = sparse.csr_array((entries["value"], places), (len(ids), width))
    wide = vector_table(table.file, ids, {features.name: Vectors(matrix, names)})
    if others := [column for column in table.columns if column.number not in form]:
        wide = wide.with_notes(f"Left out, as neither node, feature nor value: {listed(others)}.")
    return wide.with_notes(*table.notes)


def _values(column: Column) -> np.ndarray:
    values = numbers_in(column, uses_decimal_commas(column.table))
    if values is None:
        raise column.table.error(
            "has a row for each node and feature (the long form), but no numbers as values. "
            "Give each node one row, and each feature a column."
        )
    column.refuse(np.isnan(values), "is no value. Remove the row.")
    return values
