"""Assembles the feature matrix from a Schema's columns, and keeps the class out of it."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy import sparse

from gatviz.data.graph import Features
from gatviz.data.leaks import follows_the_class, leak_doubts
from gatviz.data.limits import MAX_CELLS, MAX_FEATURES, check_count
from gatviz.data.scaling import large_columns
from gatviz.reading import headings
from gatviz.reading.prose import bag_of_words
from gatviz.reading.schema import Feature, Schema
from gatviz.reading.tables import Column, Table, Vectors, listed


def feature_matrix(
    schema: Schema, rows: Mapping[Table, np.ndarray], labels: np.ndarray, notes: list[str]
) -> tuple[Vectors, list[Column]]:
    """Return the features [N, F], and the columns that they come from.

    `rows` gives [N] for each table: each node's row in that table, or -1.
    """
    copies = [x.column for x in schema.features if _is_copy(x, rows[x.column.table], labels)]
    features = [each for each in schema.features if each.column not in copies]
    _check_filled_size(features, len(labels))
    filled = [_by_node(each.vectors, rows[each.column.table]) for each in features]
    blocks = [block for block, _ in filled]
    origins = [each.column for each in features for _ in range(each.vectors.matrix.shape[1])]
    names = [name for each in features for name in _names(each)]
    suspects = len(names)  # only this many features are checked for leaking the class

    texts = {x: np.append(x.text.to_numpy(object), "")[rows[x.table]] for x in schema.text}
    copies += [x for x in texts if x == schema.roles.label or _is_copy_in_words(texts[x], labels)]
    prose = [column for column in texts if column not in copies]
    if prose:
        words = bag_of_words(zip(*(texts[column] for column in prose), strict=True))
        notes.append(f"Words as features: {len(words.names):,}, from {listed(prose)}.")
        blocks.append(sparse.csc_array(words.matrix, dtype="f4"))
        names += words.names
        if any(x != schema.roles.name and x.key not in headings.ABSTRACT for x in prose):
            suspects = len(names)
    if copies:
        notes.append(f"Left out, as the class or a copy of it: {listed(copies)}.")
    if not names:
        notes.append("There are no features, so each node gets a one-hot feature of its own.")
        return Vectors(sparse.eye_array(len(labels))), []

    columns = [each.column for each in features]
    check_count((columns + prose)[0].table.file, len(names), MAX_FEATURES, "features")
    is_sparse = any(map(sparse.issparse, blocks))
    matrix = sparse.hstack([*map(sparse.csc_array, blocks)]) if is_sparse else np.hstack(blocks)
    if columns:
        count = "" if len(origins) == len(columns) else f"{len(origins):,}, from "
        notes.append(f"Features: {count}{listed(columns, 5)}.")
    is_large = large_columns(matrix[:, : len(origins)])
    if large := list(dict.fromkeys(origins[n] for n in np.flatnonzero(is_large))):
        notes.append(f"Standardised for training, being large: {listed(large, 5)}.")
    if gaps := sum(gaps for _, gaps in filled):
        notes.append(f"Missing feature values, filled with their column's mean: {gaps:,}.")
    if suspects:
        notes += leak_doubts(matrix[:, :suspects], labels, names.__getitem__)
    return Vectors(matrix, names if prose or _are_named(features) else ()), columns + prose


def _is_copy(feature: Feature, rows: np.ndarray, labels: np.ndarray) -> bool:
    """Whether a feature is just the class in another form.

    Only a column of single values can be. Nothing is ever taken out of a vector.
    """
    column, (matrix, names) = feature
    if not names or column.number in column.table.vectors:
        return False
    values = matrix[:, 0] if isinstance(matrix, np.ndarray) else matrix.argmax(axis=1)
    values = np.append(values, np.nan)[rows]
    return follows_the_class(values[~np.isnan(values)], labels[~np.isnan(values)])


def _is_copy_in_words(texts: np.ndarray, labels: np.ndarray) -> bool:
    return follows_the_class(pd.factorize(texts)[0], labels)


def _check_filled_size(features: list[Feature], nodes: int) -> None:
    """Refuse dense features that would pass the limit once every node has a row of them."""
    dense = [each for each in features if isinstance(each.vectors.matrix, np.ndarray)]
    if dense:
        cells = nodes * sum(each.vectors.matrix.shape[1] for each in dense)
        check_count(
            dense[0].column.table.file, cells, MAX_CELLS, "cells, with a row for every node"
        )


def _by_node(vectors: Vectors, rows: np.ndarray) -> tuple[Features, int]:
    """Return [N, F] in the order of the nodes, and how many gaps got their column's mean."""
    given = vectors.matrix
    if not isinstance(given, np.ndarray):
        padded = sparse.vstack([given, sparse.csr_array((1, given.shape[1]))], format="csr")
        return sparse.csc_array(padded[rows], dtype="f4"), 0
    matrix = given[rows]
    matrix[rows < 0] = np.nan
    is_gap = np.isnan(matrix)
    if is_gap.any():
        means = np.nansum(matrix, axis=0, dtype=float) / np.maximum((~is_gap).sum(axis=0), 1)
        matrix = np.where(is_gap, means, matrix)
    # Adding 0 turns -0.0 into 0.0, so that equal features have one fingerprint.
    return matrix.astype("f4") + 0, int(is_gap.sum())


def _names(feature: Feature) -> list[str]:
    column, (matrix, names) = feature
    return list(names) or [f"{column.name}[{n}]" for n in range(matrix.shape[1])]


def _are_named(features: list[Feature]) -> bool:
    """Whether the features have names worth showing, unlike "column 7" or a lone "x[7]"."""
    if len(features) == 1 and not features[0].vectors.names:
        return False
    return any(each.column.table.header for each in features)
