"""What every format is read into: tables of text, which remember where each row stood."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gatviz.data.graph import Features
from gatviz.data.limits import MAX_CELLS, check_columns, check_count
from gatviz.errors import InputError, quoted
from gatviz.reading import headings


class Vectors(NamedTuple):
    """The numbers that one column holds."""

    matrix: Features  # [rows, F]; sparse where a number that is not given means 0
    names: Sequence[str] = ()  # [F], if they have any


@dataclass(frozen=True, eq=False)
class Table:
    file: str
    header: tuple[str, ...] | None
    cells: np.ndarray  # [rows, columns] of str
    lines: np.ndarray  # [rows] where each stands in its file
    unit: str = "line"
    notes: tuple[str, ...] = ()
    vectors: Mapping[int, Vectors] = field(default_factory=dict)  # by column; its cells are empty
    comments: Mapping[int, list[str]] = field(default_factory=dict)  # by line, cut into cells
    declared: Mapping[str, list[int]] = field(default_factory=dict)  # the format's own roles
    aliases: Sequence[str] = ()  # a second name for each column
    separator: str = ""  # between several classes in a cell
    is_raw: bool = False  # text, whose title and header are still among its rows
    is_positional: bool = False  # its ids are row numbers that the reader added
    is_list: bool = False  # of the nodes in one part of the split

    @cached_property
    def names(self) -> list[str]:
        given = self.header or [""] * self.cells.shape[1]
        return [name or f"column {number}" for number, name in enumerate(given, start=1)]

    @cached_property
    def keys(self) -> list[str]:
        return [headings.key(name) for name in self.names]

    @cached_property
    def values(self) -> set[str]:
        return {cell.strip() for cell in pd.unique(self.cells.ravel())}

    @property
    def columns(self) -> list["Column"]:
        return [Column(self, number) for number in range(self.cells.shape[1])]

    @property
    def has_row_numbers(self) -> bool:
        """Whether the first column is headed as pandas, R and people head theirs."""
        return self.header is not None and headings.key(self.header[0]) in headings.ROW_NUMBER

    def find(self, keys: Collection[str]) -> list[int]:
        return [n for n, key in enumerate(self.keys) if key in keys]

    def text(self, column: int) -> pd.Series:
        return pd.Series(self.cells[:, column], dtype=str).str.strip()

    def place(self, row: int) -> str:
        return f"{quoted(self.file)}, {self.unit} {self.lines[row]}"

    def noting(self, *notes: str) -> "Table":
        return replace(self, notes=(*self.notes, *notes))

    def with_rows(self, rows: slice | np.ndarray) -> "Table":
        return replace(self, cells=self.cells[rows], lines=self.lines[rows])


class Column(NamedTuple):
    table: Table
    number: int

    @property
    def name(self) -> str:
        return self.table.names[self.number]

    @property
    def key(self) -> str:
        return self.table.keys[self.number]

    @property
    def text(self) -> pd.Series:
        return self.table.text(self.number)

    @property
    def filled(self) -> pd.Series:
        text = self.text
        return text[text != ""]

    def fault(self, row: int, cause: str) -> InputError:
        value = self.table.cells[row, self.number].strip()
        return InputError(
            f"{self.table.place(row)}: {quoted(value)} under {quoted(self.name)} {cause}"
        )

    def refuse(self, is_wrong: np.ndarray | pd.Series, cause: str) -> None:
        """At the first of these rows, if there is one."""
        if is_wrong.any():
            raise self.fault(int(is_wrong.argmax()), cause)


class EdgeList(NamedTuple):
    table: Table
    source: int = 0
    target: int = 1
    is_mutual: bool = False
    has_open_ends: bool = False  # its format leaves the names of the ends to the writer
    weights: np.ndarray | None = None  # [rows] NaN where an edge has none
    weights_name: str = "weight"

    @property
    def ends(self) -> list[Column]:
        return [Column(self.table, self.source), Column(self.table, self.target)]


@dataclass(frozen=True, eq=False)
class Array:
    place: str  # the file, and the member of it
    name: str
    values: Any  # dense or sparse; None for Python objects, which only a pickle could give

    def fault(self, cause: str) -> InputError:
        return InputError(f"{quoted(self.place)}, of shape {list(self.values.shape)}, {cause}")


class NodesAndEdges(NamedTuple):
    """From a format that itself says which tables are of nodes and which of edges."""

    nodes: list[Table]
    edges: list[EdgeList]


def table_of(
    file: str, header: Sequence[str], rows: Sequence[Sequence[str]] | np.ndarray, unit: str
) -> Table:
    check_columns(file, len(header))
    cells = np.array(rows, dtype=object).reshape(-1, len(header))
    return Table(file, tuple(header), cells, np.arange(len(cells)) + 1, unit)


def record_table(file: str, records: Sequence[Mapping[str, str]], unit: str = "record") -> Table:
    header = list(dict.fromkeys(key for record in records for key in record))
    check_count(file, len(records) * len(header), MAX_CELLS, "cells")
    return table_of(file, header, [[x.get(key, "") for key in header] for x in records], unit)


def edge_table(file: str, ends: Sequence[Sequence[str]] | np.ndarray) -> Table:
    return table_of(file, ["source", "target"], ends, "edge")


def vector_table(file: str, ids: Iterable[str], columns: Mapping[str, Vectors]) -> Table:
    rows = [[each, *("" for _ in columns)] for each in ids]
    table = table_of(file, ["id", *columns], rows, "node")
    return replace(table, vectors=dict(enumerate(columns.values(), start=1)))


def ends_of(edges: Iterable[EdgeList]) -> pd.Index:
    """The distinct ids that edges name."""
    cells = [x.table.cells[:, end] for x in edges for end in (x.source, x.target)]
    distinct = pd.unique(np.concatenate([np.empty(0, object), *cells]))
    return pd.Index(distinct, dtype=str).str.strip().unique()


def listed(columns: Sequence[Column], most: int = 8) -> str:
    return some_of([column.name for column in columns], most)


def some_of(names: Sequence[str], most: int = 8) -> str:
    shown = ", ".join(map(quoted, names[:most]))
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown
