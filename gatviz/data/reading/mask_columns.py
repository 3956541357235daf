"""The columns of a node table that hold a part of the split each."""

import re
from collections.abc import Sequence

import numpy as np

from gatviz.data.masks import borne_out, part_named
from gatviz.data.reading.tables import Column
from gatviz.data.reading.values import flags_in

_SURE = re.compile("mask|idx|^is(train|val|test)$")  # refused if they hold anything else
_OF_LISTS = ("idx", "index", "indices", "ids", "nodes")


def mask_columns(columns: Sequence[Column], ids: Sequence[Column]) -> list[Column]:
    """Unless a name is sure, the content must bear it out. `ids` has each table's ids."""
    named = [column for column in columns if part_named(column.name) is not None]
    taken = {column for column in named if _SURE.search(column.key)}
    for table in {column.table for column in named}:
        beside = {column.name: column for column in named if column.table is table}
        masks = {name: _mask_or_none(column, ids) for name, column in beside.items()}
        fitting = {name: mask for name, mask in masks.items() if mask is not None}
        taken.update(beside[name] for name in borne_out(fitting))
    return [column for column in named if column in taken]


def mask_in(column: Column, ids: Sequence[Column]) -> np.ndarray:
    """[rows, S], since an array may hold a mask for each of several splits."""
    mask = _mask_or_none(column, ids)
    if mask is None:
        cause = "is neither true nor false."
        if _is_named_as_list(column):
            cause += " Nor is the column a list of distinct ids, with its other cells empty."
        raise column.fault(int(flags_in(column).isna().argmax()), cause)
    return mask


def _is_named_as_list(column: Column) -> bool:
    return any(word in column.key for word in _OF_LISTS)


def _mask_or_none(column: Column, ids: Sequence[Column]) -> np.ndarray | None:
    if vectors := column.table.vectors.get(column.number):
        is_mask = isinstance(vectors.matrix, np.ndarray) and np.isin(vectors.matrix, (0, 1)).all()
        return np.asarray(vectors.matrix, bool) if is_mask else None
    # A list of ids, which leaves the rest of its column empty. pandas then writes 7 as 7.0.
    own_ids = next(each.text for each in ids if each.table is column.table)
    listed = column.text[column.text != ""]
    listed = listed.where(listed.isin(own_ids), listed.str.removesuffix(".0"))
    is_list = listed.is_unique and len(listed) < len(own_ids) and listed.isin(own_ids).all()
    if is_list and _is_named_as_list(column):
        return own_ids.isin(listed).to_numpy()[:, None]
    flags = flags_in(column)
    return flags.to_numpy(bool)[:, None] if flags.notna().all() else None
