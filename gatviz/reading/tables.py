"""The tables of text that every format is read into. They remember where each row stood."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gatviz.data.doubts import some_of
from gatviz.data.graph import Features
from gatviz.data.limits import MAX_CELLS, check_columns, check_count
from gatviz.errors import InputError, quoted
from gatviz.reading import headings


class Vectors(NamedTuple):
    """The numbers that one column holds, with one vector for each row."""

    matrix: Features  # [rows, F]; sparse where a number that is not given means 0
    names: Sequence[str] = ()  # [F], if they have any


@dataclass(frozen=True, eq=False)
class Table:
    """The cells of one file or sheet, as text, with what its format says about them."""

    file: str
    header: tuple[str, ...] | None
    cells: np.ndarray  # [rows, columns] of str
    lines: np.ndarray  # [rows] each row's line number in its file
    unit: str = "line"  # what a message calls a row
    notes: tuple[str, ...] = ()
    vectors: Mapping[int, Vectors] = field(default_factory=dict)  # these columns' cells are empty
    comments: Mapping[int, list[str]] = field(default_factory=dict)  # by line, split into cells
    declared: Mapping[str, list[int]] = field(default_factory=dict)  # columns by known role
    aliases: Sequence[str] = ()  # a second name for each column
    separator: str = ""  # the mark between several classes in one cell
    is_raw: bool = False  # any title and header are still among its rows
    is_positional: bool = False  # its ids are row numbers that the reader added
    is_list: bool = False  # it only lists the nodes in one part of the split

    @cached_property
    def names(self) -> list[str]:
        """Each column's heading, or a name such as "column 3" where it has none."""
        given = self.header or [""] * self.cells.shape[1]
        return [name or f"column {number}" for number, name in enumerate(given, start=1)]

    @cached_property
    def keys(self) -> list[str]:
        return [headings.key(name) for name in self.names]

    @cached_property
    def values(self) -> set[str]:
        """Every distinct cell of the table, without surrounding spaces."""
        return {cell.strip() for cell in pd.unique(self.cells.ravel())}

    @property
    def columns(self) -> list["Column"]:
        return [Column(self, number) for number in range(self.cells.shape[1])]

    @property
    def has_row_numbers(self) -> bool:
        """Whether the first column's heading is one for row numbers, such as "" or "No."."""
        return self.header is not None and headings.key(self.header[0]) in headings.ROW_NUMBER

    def find(self, keys: Collection[str]) -> list[int]:
        """Return the numbers of the columns whose key is one of these."""
        return [n for n, key in enumerate(self.keys) if key in keys]

    def text(self, column: int) -> pd.Series:
        """Return a column's cells without surrounding spaces."""
        return pd.Series(self.cells[:, column], dtype=str).str.strip()

    def place(self, row: int) -> str:
        """Return where a row stands in its file, such as "'nodes.csv', line 7"."""
        return f"{quoted(self.file)}, {self.unit} {self.lines[row]}"

    def error(self, problem: str) -> InputError:
        """Return an error whose message is the file's name, followed by the problem."""
        return InputError(f"{quoted(self.file)} {problem}")

    def with_notes(self, *notes: str) -> "Table":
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
        """The cells that are not empty."""
        text = self.text
        return text[text != ""]

    def error(self, row: int, cause: str) -> InputError:
        """Return an error that names a cell, its place and its column, followed by the cause."""
        value = self.table.cells[row, self.number].strip()
        return InputError(
            f"{self.table.place(row)}: {quoted(value)} under {quoted(self.name)} {cause}"
        )

    def refuse(self, is_wrong: np.ndarray | pd.Series, cause: str) -> None:
        """Raise an error for the first row at which `is_wrong` is true, if there is one."""
        if is_wrong.any():
            raise self.error(int(is_wrong.argmax()), cause)


class EdgeList(NamedTuple):
    """A table of edges, with the numbers of the columns that hold their ends."""

    table: Table
    source: int = 0
    target: int = 1
    is_mutual: bool = False  # each edge holds in both directions
    has_open_ends: bool = False  # its format does not say which columns are the ends
    weights: np.ndarray | None = None  # [rows] NaN where an edge has none
    weights_name: str = "weight"

    @property
    def ends(self) -> list[Column]:
        return [Column(self.table, self.source), Column(self.table, self.target)]


@dataclass(frozen=True, eq=False)
class Array:
    """One named array from an npz, npy, Matrix Market or OGB file."""

    place: str  # the file's name, and for an npz the array's
    name: str
    values: Any  # dense or sparse; None for Python objects, which only a pickle could give

    def error(self, cause: str) -> InputError:
        return InputError(f"{quoted(self.place)}, of shape {list(self.values.shape)}, {cause}")


class Network(NamedTuple):
    """Tables that are sorted into nodes and edges, by their format or by `infer`."""

    nodes: list[Table]  # the first table sets the order of the nodes
    edges: list[EdgeList]
    unused: Sequence[str] = ()  # notes about the tables that are neither
    noun: str = "node"


def table_of(
    file: str, header: Sequence[str], rows: Sequence[Sequence[str]] | np.ndarray, unit: str
) -> Table:
    check_columns(file, len(header))
    cells = np.array(rows, dtype=object).reshape(-1, len(header))
    return Table(file, tuple(header), cells, np.arange(len(cells)) + 1, unit)


def record_table(file: str, records: Sequence[Mapping[str, str]], unit: str = "record") -> Table:
    """Return a table with a row for each record, and a column for each key that any has."""
    header = list(dict.fromkeys(key for record in records for key in record))
    check_count(file, len(records) * len(header), MAX_CELLS, "cells")
    return table_of(file, header, [[x.get(key, "") for key in header] for x in records], unit)


def edge_table(file: str, ends: Sequence[Sequence[str]] | np.ndarray) -> Table:
    return table_of(file, ["source", "target"], ends, "edge")


def vector_table(file: str, ids: Collection[str], columns: Mapping[str, Vectors]) -> Table:
    """Return a table of ids, with further columns that each hold vectors."""
    rows = np.full((len(ids), 1 + len(columns)), "", object)
    rows[:, 0] = list(ids)
    table = table_of(file, ["id", *columns], rows, "node")
    return replace(table, vectors=dict(enumerate(columns.values(), start=1)))


def ends_of(edges: Iterable[EdgeList]) -> pd.Index:
    """Return the distinct ids that the edges name."""
    cells = [x.table.cells[:, end] for x in edges for end in (x.source, x.target)]
    distinct = pd.unique(np.concatenate([np.empty(0, object), *cells]))
    return pd.Index(distinct, dtype=str).str.strip().unique()


def listed(columns: Sequence[Column], most: int = 8) -> str:
    """Return the names of the first few columns, for a message."""
    return some_of([column.name for column in columns], most)
