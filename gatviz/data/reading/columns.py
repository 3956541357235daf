"""Which columns hold the id, the name, the class, the split and the features."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from gatviz.data.reading import words
from gatviz.data.reading.tables import Table
from gatviz.data.reading.values import PARTS, Column
from gatviz.errors import InputError, quoted

MOSTLY_DISTINCT = 0.7  # a column with more distinct values a row names nodes, not classes
HOW_TO_CHOOSE = "Class on the Data page, label= in Python, or --label on the command line"


@dataclass(frozen=True)
class Choice:
    """Column names as the user gave them. None leaves it to `roles_in`."""

    id: str | None = None
    name: str | None = None
    label: str | None = None
    split: str | None = None
    features: Sequence[str] | None = None

    @property
    def names(self) -> list[str]:
        single = self.id, self.name, self.label, self.split
        return [name for name in (*single, *(self.features or ())) if name is not None]


class Roles(NamedTuple):
    ids: list[Column]  # one for each table
    name: Column | None
    label: Column | None
    split: Column | None
    masks: list[Column]  # the split, where it has a column for each part
    rest: list[Column]  # the features to be


def roles_in(tables: Sequence[Table], choice: Choice, wanted: Collection[str]) -> Roles:
    """`wanted` holds some of the ids that the tables should have, such as edges' ends."""
    every = [Column(table, n) for table in tables for n in range(table.cells.shape[1])]
    by_name: dict[str, Column] = {}
    for spelling in (str, words.key):  # an exact name comes before a loose one
        for column in every:
            by_name.setdefault(spelling(column.name), column)

    def named(name: str) -> Column:
        if column := by_name.get(name) or by_name.get(words.key(name)):
            return column
        raise InputError(f"There is no column {quoted(name)}. The columns are {listed(every)}.")

    chosen = {name: named(name) for name in choice.names}
    ids = [_id_column(table, choice.id, wanted) for table in tables]
    taken = {*ids, *chosen.values()}
    free = [column for column in every if column not in taken and not _is_row_number(column)]

    def take(given: str | None, guess: list[Column]) -> Column | None:
        column = chosen[given] if given is not None else next(iter(guess), None)
        free[:] = [other for other in free if other != column]
        return column

    split = take(choice.split, [x for x in _among(free, words.SPLIT) if _is_split(x)])
    masks = _among(free, set(words.MASKS))
    free[:] = [column for column in free if column not in masks]
    # A list of features may take in the class by oversight, as "all columns" does.
    features = [chosen[each] for each in dict.fromkeys(choice.features or ())]
    is_open = choice.label is None
    label = take(choice.label, (_class_column(free) or _class_column(features)) if is_open else [])
    unnamed = [x for x in free if x.table.header is None and x.table.cells.shape[1] == 2]
    name = take(
        choice.name,
        _among(free, words.NAME)
        + [x for x in _among(free, words.LABEL) + unnamed if not _repeats(x)],
    )
    return Roles(ids, name, label, split, masks, free if choice.features is None else features)


def listed(columns: Sequence[Column], most: int = 8) -> str:
    names = ", ".join(quoted(column.name) for column in columns[:most])
    if len(columns) > most:
        return f"{names} and {len(columns) - most:,} more"
    return names


def _id_column(table: Table, given: str | None, wanted: Collection[str]) -> Column:
    """By its name, or else the likely column that holds most of the wanted ids."""
    found = (
        table.find({words.key(given or "")} - {""}) or table.find({"id"}) or table.find(words.ID)
    )
    if found:
        return Column(table, found[0])
    first = Column(table, 0)
    likely = [Column(table, n) for n, name in enumerate(table.columns) if words.is_like_id(name)]
    likely = [*likely, Column(table, 1), first] if table.has_row_numbers else [first, *likely]
    return max(
        (x for x in likely if x == first or not _repeats(x) or x.text.is_unique),
        key=lambda x: x.text.drop_duplicates().isin(wanted).sum(),
    )


def _class_column(free: list[Column]) -> list[Column]:
    """By its name, by its place in a table without a header, or as the one column of categories."""
    is_position = bool(_among(free, {"x"}))
    for candidates in (
        _among(free, words.CLASS),
        filter(_repeats, _among(free, words.LABEL)),
        (
            x
            for x in _among(free, words.LIKE_CLASS - ({"y"} if is_position else set()))
            if _repeats(x) and not _is_measure(x)
        ),
        (
            x
            for x in free
            if x.table.header is None
            and x.name == x.table.columns[-1]
            and _repeats(x)
            and not _is_measure(x)
        ),
        (
            x
            for x in free
            if x.table.header
            and _is_text(x)
            and _repeats(x)
            and words.key(x.name) not in words.NAME
        ),
        (
            x
            for x in free
            if x.table.cells.shape[1] == 2
            and _repeats(x)
            and not _is_measure(x)
            and words.key(x.name) not in words.NAME
        ),
    ):
        if len(found := list(candidates)) > 1:
            raise InputError(
                f"The class could be any of the columns {listed(found)}. "
                f"Choose one: {HOW_TO_CHOOSE}."
            )
        if found:
            return found
    return []


def _among(columns: list[Column], names: set[str]) -> list[Column]:
    return [column for column in columns if words.key(column.name) in names]


def _repeats(column: Column) -> bool:
    filled = (text := column.text)[text != ""]
    return 0 < filled.nunique() <= max(MOSTLY_DISTINCT * len(filled), 2)


def _is_text(column: Column) -> bool:
    filled = (text := column.text)[text != ""]
    return bool(filled.str.contains(r"[^\d\s.,eE+\-−]").mean() > 0.5)


def _is_measure(column: Column) -> bool:
    return bool(column.text.str.fullmatch(r"-?\d*[.,]\d*[1-9]\d*").any())


def _is_split(column: Column) -> bool:
    is_named_so = words.key(column.name) == "split"
    return is_named_so or bool(pd.Series(column.text.unique()).map(words.key).isin(PARTS).all())


def _is_row_number(column: Column) -> bool:
    """It can give the class away, if rows are sorted by it."""
    return column.number == 0 and column.table.has_row_numbers
