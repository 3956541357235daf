"""Decides what each named array is, and turns it into a table whose ids are the row numbers."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from gatviz.data.doubts import some_of
from gatviz.data.limits import MAX_CELLS, MAX_EDGES, MAX_NODES, check_count
from gatviz.data.masks import (
    MASK_NAMES,
    PART_WORDS,
    as_mask,
    confirmed_masks,
    is_ambiguous,
    is_mask,
    part_named,
)
from gatviz.errors import InputError, quoted
from gatviz.reading import headings
from gatviz.reading.formats.contents import Contents
from gatviz.reading.schema import DataChoice
from gatviz.reading.tables import Array, EdgeList, Table, Vectors, table_of, vector_table

_ROLES = {  # as PyG, DGL, OGB, heterophilous-graphs and gnn-benchmark name them
    "edges": {"edges", "edge", "edgeindex", "edgelist", "links"},
    "sources": {"src", "source", "sources"},
    "targets": {"dst", "dest", "destination"},
    "edge weights": {"edgeweight", "edgeweights"},
    "adjacency": {"a", "adj", "adjmatrix", "adjacency", "adjacencymatrix", "adjfull", "graph"},
    "features": {
        "x", "features", "feature", "feat", "feats", "nodefeatures", "nodefeat", "attr", "attrs",
        "attrmatrix", "attributes", "embeddings",
    },
    "class": {
        "y", "labels", "label", "nodelabels", "nodelabel", "class", "classes", "target", "targets",
    },
    "name": {"names", "nodenames", "titles", "ids", "nodeids"},
    "class names": {"classnames", "labelnames"},
    "feature names": {"featurenames", "attrnames"},
    "split": {"split"},
    **{name: {name} for name in MASK_NAMES},
}  # fmt: skip
_PARTS = ("train", "val", "test")


def with_arrays_as_tables(contents: Contents, choice: DataChoice) -> Contents:
    """Return the contents with their arrays added as tables of nodes and of edges.

    An array with an unknown name and a row for each node becomes a column that the user may choose.
    """
    roles, others, notes = _by_role(contents.arrays, choice)
    chosen = [each for each in others if headings.key(each.name) in choice.keys]
    by_node = [roles[x] for x in ("class", "features", "name", "split", "adjacency") if x in roles]
    count = _node_count([*by_node, *chosen])
    ids = np.arange(count or 0).astype(str).astype(object)

    offered = [each for each in others if each in chosen or _has_rows(each, count)]
    tables = [replace(_plain_table(x, x.name, ids), declared={"optional": [1]}) for x in offered]
    if "class" in roles:
        tables.append(_class_table(roles.pop("class"), roles.pop("class names", None), ids))
    if "features" in roles:
        tables.append(_feature_table(roles.pop("features"), roles.pop("feature names", None), ids))
    tables += [_plain_table(roles.pop(x), x, ids) for x in ("name", "split") if x in roles]
    tables += _take_masks(roles, ids) if count else []
    edges = _take_edges(roles, count)
    if unused := [each.place for each in (*roles.values(), *others) if each not in chosen]:
        notes.append(f"Not used, as arrays of unknown purpose: {some_of(unused, 50)}.")
    lines = np.arange(len(ids))
    nodes = [replace(x, lines=lines, unit="row", is_positional=True) for x in tables]
    edges, notes = contents.edges + edges, contents.notes + notes
    return replace(contents, nodes=contents.nodes + nodes, edges=edges, notes=notes)


def _has_rows(array: Array, count: int | None) -> bool:
    """Whether the array has a row for each node, of a type that a column can hold."""
    shape, kinds = array.values.shape, "biufSU" if array.values.ndim == 1 else "biuf"
    return (
        len(shape) <= 2
        and shape[:1] == (count,)
        and all(shape)
        and array.values.dtype.kind in kinds
    )


def _by_role(
    arrays: Sequence[Array], choice: DataChoice
) -> tuple[dict[str, Array], list[Array], list[str]]:
    """Return the arrays of known purpose by role, the other arrays, and notes about pickles."""
    roles: dict[str, Array] = {}
    others, notes = [], []
    for array in arrays:
        role = _role(array, choice)
        if array.values is None:
            cause = f"{quoted(array.place)} holds Python objects, and gatviz never opens a pickle."
            if role in ("edges", "adjacency", "features", "class"):
                raise InputError(f"{cause} Save it as an array of numbers or of plain text.")
            notes.append(f"Not used: {cause}")
        elif role is None:
            others.append(array)
        elif roles.setdefault(role, array) is not array:
            raise InputError(
                f"Both {quoted(roles[role].place)} and {quoted(array.place)} could give the "
                f"{role}. Keep one."
            )
    return roles, others, notes


def _role(array: Array, choice: DataChoice) -> str | None:
    """Return the role that the user chose for an array, or that its name gives, or None.

    An array that is a whole file may also go by the end of its name, as cora_features.npy does.
    """
    keys = [headings.key(array.name)]
    for role, name in (("sources", choice.source), ("targets", choice.target)):
        if name and headings.key(name) == keys[0]:
            return role
    if ": " not in array.place and not keys[0].startswith(("edge", *_PARTS)):
        keys.append(headings.key(array.name.replace("-", "_").rpartition("_")[2]))
    return next((role for key in keys for role, names in _ROLES.items() if key in names), None)


def _node_count(arrays: Sequence[Array]) -> int | None:
    """Return the number of rows, which the arrays must share, or None if there is no array."""
    for array in arrays:
        if array.values.ndim not in (1, 2) or 0 in array.values.shape:
            raise array.error("should have one row for each node.")
        check_count(array.place, array.values.shape[0], MAX_NODES, "nodes")
        if array.values.shape[0] != arrays[0].values.shape[0]:
            raise array.error(
                f"and {quoted(arrays[0].place)}, of shape {list(arrays[0].values.shape)}, differ "
                "in their rows. Give both one row for each node."
            )
    return int(arrays[0].values.shape[0]) if arrays else None


def _dense(array: Array) -> np.ndarray:
    if sparse.issparse(array.values):
        check_count(array.place, int(np.prod(array.values.shape)), MAX_CELLS, "cells")
        return np.asarray(array.values.toarray())
    return np.asarray(array.values)


def _numbers(array: Array) -> Any:
    if array.values.dtype.kind not in "biuf":
        raise array.error("should hold numbers.")
    return array.values


def _texts(array: Array) -> np.ndarray:
    """Return the array's values as a flat array of strings."""
    values = _dense(array).ravel()
    if values.dtype.kind == "S":
        return np.char.decode(values, errors="replace").astype(object)
    if values.dtype.kind not in "biufU":
        raise array.error("should hold numbers or text.")
    return values.astype(str).astype(object)


def _row_numbers(array: Array, count: int) -> np.ndarray:
    """Return the array as node numbers, and refuse any that is not from 0 to `count` - 1."""
    _numbers(array)
    values = _dense(array)
    if (is_outside := (values != np.floor(values)) | (values < 0) | (values >= count)).any():
        raise array.error(
            f"holds {values[is_outside][0]}, where whole numbers from 0 to {count - 1} belong."
        )
    return values.astype(np.int64)


def _plain_table(array: Array, name: str, ids: np.ndarray) -> Table:
    if np.prod(array.values.shape) > len(ids):
        return _feature_table(array, None, ids)
    return table_of(array.place, ["id", name], np.column_stack([ids, _texts(array)]), "row")


def _feature_table(array: Array, names: Array | None, ids: np.ndarray) -> Table:
    matrix = _numbers(array).reshape(len(ids), -1)
    if names and np.prod(names.values.shape) != matrix.shape[1]:
        raise names.error(f"should name the {matrix.shape[1]:,} features.")
    vectors = Vectors(matrix, _texts(names).tolist() if names else ())
    return vector_table(array.place, ids, {array.name: vectors})


def _class_table(array: Array, names: Array | None, ids: np.ndarray) -> Table:
    """Return a table of classes, from class numbers, class names or one-hot rows."""
    values = _dense(array).reshape(len(ids), -1)
    if values.shape[1] > 1:
        if not np.isin(values, (0, 1)).all() or (values.astype(bool).sum(axis=1) > 1).any():
            raise array.error("gives a node several labels. gatviz predicts one class a node.")
        values = np.where(values.any(axis=1), values.argmax(axis=1), np.nan)
    array = replace(array, values=values.ravel())
    if names and values.dtype.kind in "biuf":
        spelt = np.append("", _texts(names))  # -1 and NaN are no class
        shifted = np.nan_to_num(array.values.astype(float), nan=-1) + 1
        if not np.isin(shifted, np.arange(len(spelt))).all():
            raise names.error(f"should name every class in {quoted(array.place)}, from 0 on.")
        array = replace(array, values=spelt[shifted.astype(int)].astype(str))
    table = _plain_table(array, "class", ids)
    return replace(table, header=("id", array.name), declared={"label": [1]})


def _take_masks(roles: dict[str, Array], ids: np.ndarray) -> list[Table]:
    """Remove the masks from `roles`, and return a list with their one table, or an empty list."""
    masks, role_of = {}, {}
    for role in [role for role in MASK_NAMES if role in roles]:
        array = roles[role]
        name = array.name if part_named(array.name) else role
        if role in PART_WORDS:  # as OGB's train.csv
            name += "_mask"
        if not is_ambiguous(name) or is_mask(_dense(array), len(ids)):
            masks[name], role_of[name] = as_mask(array.place, _dense(array), len(ids)), role
    columns = {name: Vectors(mask) for name, mask in confirmed_masks(masks).items()}
    taken = [roles.pop(role_of[name]) for name in columns]
    return [vector_table(", ".join(_files(taken)), ids, columns)] if taken else []


def _files(arrays: Collection[Array]) -> list[str]:
    return list(dict.fromkeys(each.place.partition(": ")[0] for each in arrays))


def _take_edges(roles: dict[str, Array], count: int | None) -> list[EdgeList]:
    """Remove the edges from `roles`, and return a list with their one table, or an empty list."""
    header, weights = ["source", "target"], None
    if "edges" in roles:
        array = roles.pop("edges")
        ends = _pairs(array)
    elif "adjacency" in roles:
        array = roles.pop("adjacency")
        if _numbers(array).shape != (count, count):
            raise array.error("is no adjacency matrix, which is square.")
        check_count(array.place, int((array.values != 0).sum()), MAX_EDGES, "edges")
        ends = np.column_stack(array.values.nonzero())
        is_sparse = sparse.issparse(array.values)
        weights = np.asarray((array.values.tocsr() if is_sparse else array.values)[*ends.T], float)
    elif roles.keys() >= {"sources", "targets"}:
        array, targets = roles.pop("sources"), roles.pop("targets")
        if array.values.ndim != 1 or array.values.shape != targets.values.shape:
            raise array.error(f"should be a list as long as {quoted(targets.place)}.")
        ends = np.column_stack([_numbers(array), _numbers(targets)])
        header = [array.name, targets.name]
    else:
        return []
    check_count(array.place, len(ends), MAX_EDGES, "edges")
    if weights is None and "edge weights" in roles:
        given = roles.pop("edge weights")
        if np.prod(_numbers(given).shape) != len(ends):
            raise given.error(f"should hold a number for each of the {len(ends):,} edges.")
        weights = _dense(given).astype(float)
    if count:
        ends = _row_numbers(replace(array, values=ends), count)
    distinct, places = np.unique(ends, return_inverse=True)  # turn each id into text only once
    cells = _texts(replace(array, values=distinct))[places]
    table = table_of(array.place, header, cells, "edge")
    return [EdgeList(table, weights=None if weights is None else weights.ravel())]


def _pairs(array: Array) -> np.ndarray:
    """Return the edges as [E, 2], whichever way round the array holds them."""
    values = _dense(array)
    if values.ndim != 2 or 2 not in values.shape:
        raise array.error("should have the shape [2, E] or [E, 2].")
    if values.shape[1] != 2 or (len(values) == 2 and headings.key(array.name) == "edgeindex"):
        return values.T
    return values
