"""Which columns hold the split, the class and the name, and which values mean no class."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

import pandas as pd

from gatviz.data.masks import borne_out, part_named
from gatviz.reading import headings
from gatviz.reading.infer.features import is_from_a_drawing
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
_SURE_MASK = re.compile("mask|idx|^is(train|val|test)$")  # refused if they hold anything else
_SHEET_ERROR = r"#(div/0!|value!|ref!|num!|null!|name\?)"


def find_roles(ids: Sequence[Column], choice: DataChoice) -> Roles:
    """Find the split, the class and the name, each among the columns that are still free."""
    finder = ColumnFinder(column.table for column in ids)
    taken = {*ids, *(finder[name] for name in choice.node_columns)}
    free = [column for column in finder.columns if column not in taken and not _is_ignored(column)]
    features = [finder[name] for name in dict.fromkeys(choice.features or ())]
    prose = [finder[name] for name in choice.text or ()]

    def pick(chosen: str | None, guesses: list[Column]) -> Column | None:
        return finder[chosen] if chosen else next(iter(guesses if chosen is None else ()), None)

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
    if choice.unlabelled is not None:
        return list(choice.unlabelled)
    cells = pd.Series(class_cells(label).unique(), dtype=str)
    keys = class_keys(cells)
    is_blank = keys.isin(UNKNOWN) | keys.str.fullmatch(_SHEET_ERROR)
    if keys[~is_blank].str.fullmatch(r"-1|\d+").all() and set(keys[~is_blank]) != {"-1", "1"}:
        is_blank |= keys == "-1"
    return [cell for cell in cells[is_blank] if cell]


def _is_ignored(column: Column) -> bool:
    """Whether the column counts only if it is chosen.

    Such are row numbers, which give the class away if rows are sorted by it, what Neo4j skips, most
    columns of an export, and an array of unknown purpose.
    """
    if column.number in column.table.declared.get("optional", ()):
        return True
    return (column.number == 0 and column.table.has_row_numbers) or column.name.endswith(":IGNORE")


def _is_split(column: Column) -> bool:
    if column.key == "split" or column.key not in headings.SPLIT:
        return column.key == "split"
    return all(headings.key(value) in PARTS for value in column.text.unique())


def _masks(ids: Sequence[Column], free: list[Column]) -> list[Column]:
    """Unless a name is sure, the content must bear it out."""
    named = [column for column in free if part_named(column.name) is not None]
    taken = {column for column in named if _SURE_MASK.search(column.key)}
    for own_ids in ids:
        beside = {column.name: column for column in named if column.table is own_ids.table}
        masks = {name: mask_in(column, own_ids) for name, column in beside.items()}
        fitting = {name: mask for name, mask in masks.items() if mask is not None}
        taken.update(beside[name] for name in borne_out(fitting))
    return [column for column in named if column in taken]


def _names(free: list[Column]) -> list[Column]:
    unnamed = [x for x in free if x.table.header is None and len(x.table.keys) == 2]
    others = _among(free, headings.LABEL) + unnamed
    return _among(free, headings.NAME) + [x for x in others if not (repeats(x) or holds_vectors(x))]


def _labels(free: list[Column]) -> list[Column]:
    """Return the columns that show the surest sign of being the class."""
    return next(filter(None, _class_candidates(free)), [])


def _class_candidates(free: list[Column]) -> Iterator[list[Column]]:
    """The surest sign first: the format's word, its name, its place, and what it holds."""
    yield _declared(free, "label")
    yield _among(free, headings.CLASS)
    yield from _likely_classes(free, lambda x: repeats(x) and x.text.nunique() > 1)
    yield _among(free, {"modularityclass"})
    yield from _likely_classes(free, repeats)


def _likely_classes(free: list[Column], fits: Callable[[Column], bool]) -> Iterator[list[Column]]:
    def fitting(columns: Iterable[Column]) -> list[Column]:
        return [x for x in columns if fits(x) and not (holds_vectors(x) or is_from_a_drawing(x))]

    def whole(columns: Iterable[Column]) -> list[Column]:
        return [x for x in fitting(columns) if not _is_measure(x)]

    yield [column for column in _among(free, headings.LABEL) if fits(column)]
    is_position = bool(_among(free, {"x"}))
    yield whole(_among(free, headings.LIKE_CLASS - ({"y"} if is_position else set())))
    bare = [column for column in free if column.table.header is None]
    last = whole(x for x in bare if x.number == len(x.table.keys) - 1 and _stands_out(x))
    rivals = [x for x in bare if any(x.table is y.table and x != y for y in last)][:MAX_RIVALS]
    yield [*fitting(x for x in rivals if _is_text(x)), *last]
    unnamed = [column for column in free if column.key not in headings.NAME]
    yield fitting(x for x in unnamed if x.table.header and _is_text(x))
    yield whole(x for x in unnamed if len(x.table.keys) == 2)


def _stands_out(last: Column) -> bool:
    """Without a header, the last of many features looks like the one before it."""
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
    return bool(column.text.str.fullmatch(r"-?\d*[.,]\d*[1-9]\d*").any())
