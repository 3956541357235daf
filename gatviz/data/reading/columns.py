"""Which columns hold the id, the name, the class, the split and the features."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from gatviz.data.reading import words
from gatviz.data.reading.by_products import is_from_a_drawing
from gatviz.data.reading.mask_columns import mask_columns
from gatviz.data.reading.tables import Column, columns_of, listed
from gatviz.data.reading.values import PARTS, repeats
from gatviz.data.reading.vectors import holds_vectors
from gatviz.errors import InputError, quoted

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

    def id_beside(self, column: Column) -> Column:
        return next(each for each in self.ids if each.table is column.table)


def roles_in(ids: list[Column], choice: Choice) -> Roles:
    """`ids` holds the id column of each table."""
    every = columns_of(column.table for column in ids)
    by_name: dict[str, Column] = {}
    for spelling in (str, words.key):  # an exact name comes before a loose one
        for column in every:
            by_name.setdefault(spelling(column.name), column)

    def named(name: str) -> Column:
        if column := by_name.get(name) or by_name.get(words.key(name)):
            return column
        raise InputError(f"There is no column {quoted(name)}. The columns are {listed(every)}.")

    chosen = {name: named(name) for name in choice.names}
    taken = {*ids, *chosen.values()}
    free = [column for column in every if column not in taken and not _is_ignored(column)]

    def take(given: str | None, guess: list[Column]) -> Column | None:
        column = chosen[given] if given is not None else next(iter(guess), None)
        free[:] = [other for other in free if other != column]
        return column

    split = take(choice.split, [x for x in _among(free, words.SPLIT) if _is_split(x)])
    masks = mask_columns(free, ids)
    free[:] = [column for column in free if column not in masks]
    # A list of features may take in the class by oversight, as "all columns" does.
    features = [chosen[each] for each in dict.fromkeys(choice.features or ())]
    is_open = choice.label is None
    label = take(choice.label, (_class_column(free) or _class_column(features)) if is_open else [])
    unnamed = [x for x in free if x.table.header is None and x.table.cells.shape[1] == 2]
    name = take(
        choice.name,
        _among(free, words.NAME)
        + [x for x in _among(free, words.LABEL) + unnamed if not (repeats(x) or holds_vectors(x))],
    )
    return Roles(ids, name, label, split, masks, free if choice.features is None else features)


def _class_column(free: list[Column]) -> list[Column]:
    for candidates in _class_candidates(free):
        if len(candidates) > 1:
            cure = f"Choose one: {HOW_TO_CHOOSE}."
            if len({column.name for column in candidates}) == 1:
                cure = "Put the nodes in one table, or rename one of these columns."
            raise InputError(f"The class could be any of the columns {listed(candidates)}. {cure}")
        if candidates:
            return candidates
    return []


def _class_candidates(free: list[Column]) -> Iterator[list[Column]]:
    """The surest sign first: the format's word, its name, its place, and what it holds."""
    yield [x for x in free if x.number == x.table.class_column]
    yield _among(free, words.CLASS)
    yield from _likely_classes(free, lambda x: repeats(x) and x.text.nunique() > 1)
    yield _among(free, {"modularityclass"})
    yield from _likely_classes(free, repeats)


def _likely_classes(free: list[Column], fits: Callable[[Column], bool]) -> Iterator[list[Column]]:
    def fitting(columns: Iterable[Column]) -> list[Column]:
        return [x for x in columns if fits(x) and not (holds_vectors(x) or is_from_a_drawing(x))]

    def whole(columns: Iterable[Column]) -> list[Column]:
        return [x for x in fitting(columns) if not _is_measure(x)]

    yield [x for x in _among(free, words.LABEL) if fits(x)]
    is_position = bool(_among(free, {"x"}))
    yield whole(_among(free, words.LIKE_CLASS - ({"y"} if is_position else set())))
    yield whole(x for x in free if x.table.header is None and x.name == x.table.columns[-1])
    unnamed = [x for x in free if x.key not in words.NAME]
    yield fitting(x for x in unnamed if x.table.header and _is_text(x))
    yield whole(x for x in unnamed if x.table.cells.shape[1] == 2)


def _among(columns: list[Column], names: set[str]) -> list[Column]:
    return [column for column in columns if column.key in names]


def _is_text(column: Column) -> bool:
    filled = (text := column.text)[text != ""]
    return bool(filled.str.contains(r"[^\d\s.,eE+\-−]").mean() > 0.5)


def _is_measure(column: Column) -> bool:
    return bool(column.text.str.fullmatch(r"-?\d*[.,]\d*[1-9]\d*").any())


def _is_split(column: Column) -> bool:
    is_named_so = column.key == "split"
    return is_named_so or bool(pd.Series(column.text.unique()).map(words.key).isin(PARTS).all())


def _is_ignored(column: Column) -> bool:
    """Row numbers, which give the class away if rows are sorted by it, and what Neo4j skips."""
    return (column.number == 0 and column.table.has_row_numbers) or column.name.endswith(":IGNORE")
