"""The feature matrix of a node table. The class never gets into it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from gatviz.data.graph import Features
from gatviz.data.leaks import follows_the_class, leak_doubts
from gatviz.data.reading.by_products import is_from_a_drawing, is_identifier
from gatviz.data.reading.files import MAX_CELLS, MAX_FEATURES, check_count
from gatviz.data.reading.tables import Column, Table, Vectors, listed
from gatviz.data.reading.values import LARGEST, numbers_in, uses_decimal_commas
from gatviz.data.reading.vectors import holds_vectors, vectors_in
from gatviz.data.scaling import large_columns
from gatviz.errors import InputError, quoted

_TEXT, _COPY = "as text or empty", "as the class or a copy of it"


class Block(NamedTuple):
    """The features that one column gives."""

    column: Column
    matrix: sparse.csc_array  # [N, F]
    names: list[str]  # [F]
    gaps: int = 0  # values filled in
    is_large: bool = False
    is_numbered: bool = False  # a vector whose places have no names


class Taken(NamedTuple):
    matrix: Features  # [N, F]
    names: tuple[str, ...] | None
    columns: list[Column]


def features_from(
    columns: Sequence[Column],
    rows: Mapping[Table, np.ndarray],
    labels: np.ndarray,
    were_chosen: bool,
    notes: list[str],
) -> Taken:
    """`rows` gives each node's row in each table, or -1. Text that was chosen becomes one-hot."""
    commas = {table: uses_decimal_commas(table) for table in {each.table for each in columns}}
    for table, count in Counter(each.table for each in columns).items():
        _check_filled_size(table, count, len(labels))
    blocks, left_out = [], defaultdict(list)
    for column in columns:
        found: Block | str
        if not were_chosen and is_identifier(column):
            found = "as identifiers"
        elif not were_chosen and is_from_a_drawing(column):
            found = "as a drawing tool's layout and statistics"
        elif not holds_vectors(column, were_chosen):
            numbers = numbers_in(column, commas[column.table])
            found = _from_values(column, numbers, rows[column.table], labels, were_chosen)
        elif vectors := vectors_in(column, were_chosen, notes):
            found = _from_vectors(column, vectors, rows[column.table])
        else:
            found = "as lists of unequal length"
        if isinstance(found, Block):
            blocks.append(found)
        else:
            left_out[found].append(column)

    if blocks:
        names = tuple(name for block in blocks for name in block.names)
        check_count(blocks[0].column.table.file, len(names), MAX_FEATURES, "features")
        matrix = sparse.hstack([block.matrix for block in blocks], format="csc")
        shown = names if _are_named(blocks) else None
        taken = Taken(matrix, shown, [block.column for block in blocks])
        notes += _report(blocks) + leak_doubts(matrix, labels, names.__getitem__)
    else:
        taken = Taken(sparse.eye_array(len(labels)), None, [])
        notes.append("There are no features, so each node gets a one-hot feature of its own.")
    notes += [f"Left out, {reason}: {listed(each)}." for reason, each in left_out.items()]
    return taken


def _are_named(blocks: Sequence[Block]) -> bool:
    """Names such as "column 7" or a lone vector's "x[7]" say no more than a feature's number."""
    if len(blocks) == 1 and blocks[0].is_numbered:
        return False
    return any(block.column.table.header for block in blocks)


def _report(blocks: Sequence[Block]) -> list[str]:
    used = listed([block.column for block in blocks], 5)
    count = sum(len(block.names) for block in blocks)
    notes = [f"Features: {used}." if count == len(blocks) else f"Features: {count:,}, from {used}."]
    if large := [block.column for block in blocks if block.is_large]:
        notes.append(f"Standardised for training, being large: {listed(large, 5)}.")
    if gaps := sum(block.gaps for block in blocks):
        notes.append(f"Missing feature values, filled with their column's mean: {gaps:,}.")
    return notes


def _from_values(
    column: Column, numbers: np.ndarray | None, rows: np.ndarray, labels: np.ndarray, chosen: bool
) -> Block | str:
    """Or the reason to leave it out. `numbers` is None for text."""
    is_text = numbers is None
    if is_text and not chosen:
        return _TEXT
    if numbers is None:
        numbers = pd.factorize(column.text.str.casefold(), sort=True)[0].astype(float)
    values = np.append(numbers, np.nan)[rows]
    is_there = ~np.isnan(values)
    if not is_there.any():
        return _TEXT
    if follows_the_class(values[is_there], labels[is_there]):
        return _COPY
    gaps = int((~is_there).sum())
    if is_text:
        places = is_there.nonzero()[0], values[is_there].astype(int)
        shape = len(values), places[1].max() + 1
        first = np.unique(numbers, return_index=True)[1][: shape[1]]
        names = [f"{column.name}={value}" for value in column.text.iloc[first]]
        return Block(
            column, sparse.csc_array((np.ones(len(places[0]), "f4"), places), shape), names
        )
    filled = np.where(is_there, values, values[is_there].mean())
    matrix = sparse.csc_array(filled[:, None], dtype="f4")
    return Block(column, matrix, [column.name], gaps, bool(large_columns(filled)))


def _from_vectors(column: Column, vectors: Vectors, rows: np.ndarray) -> Block:
    given, width, gaps = vectors.matrix, vectors.matrix.shape[1], 0
    if isinstance(given, np.ndarray):
        _check_filled_size(column.table, width, len(rows))
        _check_size(column, given[~np.isnan(given)])
        matrix = given.astype("f4")[rows]
        matrix[rows < 0] = np.nan
        if gaps := int((is_gap := np.isnan(matrix)).sum()):
            means = np.nansum(matrix, axis=0, dtype=float) / np.maximum((~is_gap).sum(axis=0), 1)
            matrix = np.where(is_gap, means, matrix)
    else:
        _check_size(column, given.data)
        matrix = sparse.vstack([given, sparse.csr_array((1, width))], format="csr")[rows]
    names = list(vectors.names) or [f"{column.name}[{n}]" for n in range(width)]
    matrix = sparse.csc_array(matrix, dtype="f4")
    return Block(column, matrix, names, gaps, bool(large_columns(matrix).any()), not vectors.names)


def _check_filled_size(table: Table, columns: int, nodes: int) -> None:
    """A table of few rows is filled out to a row for every node."""
    check_count(table.file, nodes * columns, MAX_CELLS, "cells, with a row for every node")


def _check_size(column: Column, values: np.ndarray) -> None:
    if (is_unfit := ~(abs(values) <= LARGEST)).any():
        raise InputError(
            f"{quoted(column.table.file)} has {values[is_unfit][0]} under {quoted(column.name)}, "
            "which cannot be a feature. Replace it with a finite number."
        )
