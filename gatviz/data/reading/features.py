"""The feature matrix of a node table. The class never gets into it."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from gatviz.data.graph import UNLABELLED, Features
from gatviz.data.reading.columns import listed
from gatviz.data.reading.tables import Table
from gatviz.data.reading.values import Column, numbers_in, uses_decimal_commas
from gatviz.data.scaling import large_columns


def features_from(
    columns: Sequence[Column],
    rows: Mapping[Table, np.ndarray],
    labels: np.ndarray,
    were_chosen: bool,
    notes: list[str],
) -> Features:
    """`rows` gives each node's row in each table, or -1. Text that was chosen becomes one-hot."""
    commas = {table: uses_decimal_commas(table) for table in {each.table for each in columns}}
    blocks, used, texts, copies, large, gaps = [], [], [], [], [], 0
    for column in columns:
        numbers = numbers_in(column, commas[column.table])
        if is_text := numbers is None:
            numbers = pd.factorize(column.text.str.casefold(), sort=True)[0].astype(float)
        values = np.append(numbers, np.nan)[rows[column.table]]
        is_there = ~np.isnan(values)
        if (is_text and not were_chosen) or not is_there.any():
            texts.append(column)
        elif _follows_the_class(values[is_there], labels[is_there]):
            copies.append(column)
        else:
            used.append(column)
            gaps += int((~is_there).sum())
            if is_text:
                places = is_there.nonzero()[0], values[is_there].astype(int)
                shape = len(values), places[1].max() + 1
                blocks.append(sparse.csc_array((np.ones(is_there.sum(), "f4"), places), shape))
            else:
                filled = np.where(is_there, values, values[is_there].mean())
                blocks.append(sparse.csc_array(filled[:, None], dtype="f4"))
                if large_columns(filled):
                    large.append(column)
    if used:
        notes.append(f"Features: {listed(used, 5)}.")
    else:
        notes.append("There are no features, so each node gets a one-hot feature of its own.")
    if large:
        notes.append(f"Standardised for training, being large: {listed(large, 5)}.")
    if texts:
        notes.append(f"Left out, as text or empty: {listed(texts)}.")
    if copies:
        notes.append(f"Left out, as the class or a copy of it: {listed(copies)}.")
    if gaps:
        notes.append(f"Missing feature values, filled with their column's mean: {gaps:,}.")
    return sparse.hstack(blocks, format="csc") if blocks else sparse.eye_array(len(labels))


def _follows_the_class(values: np.ndarray, labels: np.ndarray) -> bool:
    """Constant within each class but not overall, as a recoding or a one-hot part of it is."""
    values, labels = values[labels != UNLABELLED], labels[labels != UNLABELLED]
    if len(values) == 0 or np.bincount(labels).max() < 2:  # then every column would be
        return False
    of_class = np.zeros(labels.max() + 1)
    of_class[labels] = values
    return bool((of_class[labels] == values).all() and np.ptp(values) > 0)
