"""Finds the columns of the split, the class and the name, and the values that mean no class."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

import pandas as pd

from gatviz.data.masks import confirmed_masks, part_named
from gatviz.reading import headings
from gatviz.reading.infer.features import is_tool_metadata
from gatviz.reading.schema import ColumnFinder, DataChoice, Roles
from gatviz.reading.tables import Column
from gatviz.reading.values import (
    PARTS,
    UNKNOWN,
    class_cells,
    class_keys,
    mask_in,
    repeats,
    without_units,
)
from gatviz.reading.vectors import holds_vectors

MAX_RIVALS = 20  # a table with more unnamed columns holds features in them
_SURE_MASK = re.compile("mask|idx|^is(train|val|test)$")  # always a mask, or else refused
_SHEET_ERROR = r"#(div/0!|value!|ref!|num!|null!|name\?)"


def find_roles(ids: Sequence[Column], choice: DataChoice) -> Roles:
    """Find the split, the class and the name, each among the columns that are still free."""
    finder = ColumnFinder(column.table for column in ids)
    taken = {*ids, *(finder[name] for name in choice.node_columns)}
    free = [column for column in finder.columns if column not in taken and not _is_ignored(column)]
    features = [finder[name] for name in dict.fromkeys(choice.features or ())]
    prose = [finder[name] for name in choice.text or ()]

    def pick(chosen: str | None, guesses: list[Column]) -> Column | None:
        if chosen is None:
            return next(iter(guesses), None)
        return finder[chosen] if chosen else None

    split = pick(choice.split, [x for x in free if _is_split(x)])
    masks = _masks(ids, free)
    free = [x for x in free if x != split and x not in masks]
    # A list of features may include the class by oversight, as "all columns" does.
    labels = (_labels(free) or _labels(features + prose)) if choice.label is None else []
    label = pick(choice.label, labels if len(labels) == 1 else [])
    free = [x for x in free if x != label]
    declared = _declared(finder.columns, "name")
    name = pick(choice.name, _names(free) or _among(prose, headings.NAME) or declared)
    others = [x for x in free if x != name and "text" not in x.table.declared]
    return Roles(
        label=label,
        name=name,
        split=split,
        masks=masks if choice.split is None else [],
        rest=(others if choice.features is None else features) + prose,
        rival_labels=labels if len(labels) > 1 else [],
    )


def unlabelled_values(label: Column, choice: DataChoice) -> list[str]:
    """Return the values in the class column that mean no class, such as "unknown" or -1."""
    if choice.unlabelled is not None:
        return list(choice.unlabelled)
    cells = pd.Series(class_cells(label).unique(), dtype=str)
    keys = class_keys(cells)
    is_blank = keys.isin(UNKNOWN) | keys.str.fullmatch(_SHEET_ERROR)
    if keys[~is_blank].str.fullmatch(r"-1|\d+").all() and set(keys[~is_blank]) != {"-1", "1"}:
        is_blank |= keys == "-1"
    return [cell for cell in cells[is_blank] if cell]


def _is_ignored(column: Column) -> bool:
    """Whether the column counts only if the user chooses it.

    That holds for the columns that Neo4j skips, most columns of an export, and an array of unknown
    purpose. It also holds for row numbers, which give the class away if the rows are sorted by it.
    """
    if column.number in column.table.declared.get("optional", ()):
        return True
    return (column.number == 0 and column.table.has_row_numbers) or column.name.endswith(":IGNORE")


def _is_split(column: Column) -> bool:
    if column.key == "split" or column.key not in headings.SPLIT:
        return column.key == "split"
    return all(headings.key(value) in PARTS for value in column.text.unique())


def _masks(ids: Sequence[Column], free: list[Column]) -> list[Column]:
    """Return the columns that are masks. Unless its name leaves no doubt, its content must fit."""
    named = [column for column in free if part_named(column.name) is not None]
    taken = {column for column in named if _SURE_MASK.search(column.key)}
    for own_ids in ids:
        beside = {column.name: column for column in named if column.table is own_ids.table}
        masks = {name: mask_in(column, own_ids) for name, column in beside.items()}
        fitting = {name: mask for name, mask in masks.items() if mask is not None}
        taken.update(beside[name] for name in confirmed_masks(fitting))
    return [column for column in named if column in taken]


def _names(free: list[Column]) -> list[Column]:
    """Return the columns that could hold the nodes' names, the likeliest first."""
    unnamed = [x for x in free if x.table.header is None and len(x.table.keys) == 2]
    others = _among(free, headings.LABEL) + unnamed
    return _among(free, headings.NAME) + [x for x in others if not (repeats(x) or holds_vectors(x))]


def _labels(free: list[Column]) -> list[Column]:
    """Return the columns that show the surest sign of being the class.

    In order, the signs are the format's own word, the column's name, its place and its content. A
    column that holds only one value is the last resort.
    """
    candidates = chain(
        [_declared(free, "label"), _among(free, headings.CLASS)],
        _likely_classes(free, lambda x: repeats(x) and x.text.nunique() > 1),
        [_among(free, {"modularityclass"})],
        _likely_classes(free, repeats),
    )
    return next(filter(None, candidates), [])


def _likely_classes(free: list[Column], fits: Callable[[Column], bool]) -> Iterator[list[Column]]:
    """Yield groups of columns that `fits` accepts and that could be the class, the surest first."""

    def fitting(columns: Iterable[Column]) -> list[Column]:
        return [x for x in columns if fits(x) and not (holds_vectors(x) or is_tool_metadata(x))]

    def whole(columns: Iterable[Column]) -> list[Column]:
        return [x for x in fitting(columns) if not _is_measure(x)]

    yield [column for column in _among(free, headings.LABEL) if fits(column)]
    is_position = bool(_among(free, {"x"}))
    yield whole(_among(free, headings.LIKE_CLASS - ({"y"} if is_position else set())))
    bare = [column for column in free if column.table.header is None]
    last = whole(x for x in bare if x.number == len(x.table.keys) - 1 and _differs_from_features(x))
    rivals = [x for x in bare if any(x.table is y.table and x != y for y in last)][:MAX_RIVALS]
    yield [*fitting(x for x in rivals if _is_text(x)), *last]
    unnamed = [column for column in free if column.key not in headings.NAME]
    yield fitting(x for x in unnamed if x.table.header and _is_text(x))
    yield whole(x for x in unnamed if len(x.table.keys) == 2)


def _differs_from_features(last: Column) -> bool:
    """Whether the last column of a table without a header is unlike the features before it."""
    table = last.table
    if len(table.keys) < 4 or table.file.lower().endswith(".content"):
        return True
    return not set(last.filled) <= set(pd.unique(table.cells[:, 1:-1].ravel()))


def _declared(columns: list[Column], role: str) -> list[Column]:
    return [column for column in columns if column.number in column.table.declared.get(role, ())]


def _among(columns: list[Column], keys: set[str]) -> list[Column]:
    return [column for column in columns if column.key in keys]


def _is_text(column: Column) -> bool:
    return bool(without_units(column.filled).str.contains(r"[^\d\s.,eE+\-−]").mean() > 0.5)


def _is_measure(column: Column) -> bool:
    """Whether the column has a fraction in it, which no class number does."""
    return bool(column.text.str.fullmatch(r"-?\d*[.,]\d*[1-9]\d*").any())
