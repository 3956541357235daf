"""What every format is read into: tables of text, which remember where each row stood."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from gatviz.data.graph import Features
from gatviz.data.reading import words
from gatviz.errors import InputError, quoted


class Vectors(NamedTuple):
    """A column that holds many numbers a row."""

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
    remarks: Mapping[int, list[str]] = field(default_factory=dict)  # by line: comments, or rows?
    class_column: int | None = None  # where the format itself says so
    is_positional: bool = False  # its ids are row numbers that the reader added
    is_list: bool = False  # of the nodes in one part of the split

    @cached_property
    def columns(self) -> list[str]:
        given = self.header or [""] * self.cells.shape[1]
        return [name or f"column {number}" for number, name in enumerate(given, start=1)]

    @cached_property
    def keys(self) -> list[str]:
        return [words.key(name) for name in self.columns]

    @property
    def has_row_numbers(self) -> bool:
        """Whether the first column is headed as pandas, R and people head theirs."""
        return self.header is not None and words.key(self.header[0]) in words.ROW_NUMBER

    def find(self, names: Collection[str]) -> list[int]:
        return [n for n, key in enumerate(self.keys) if key in names]

    def text(self, column: int) -> pd.Series:
        return pd.Series(self.cells[:, column], dtype=str).str.strip()

    def place(self, row: int) -> str:
        return f"{quoted(self.file)}, {self.unit} {self.lines[row]}"

    def noting(self, *notes: str) -> "Table":
        return replace(self, notes=(*self.notes, *notes))

    def under_first_row(self) -> "Table":
        first, *others = (cell.strip() for cell in self.cells[0])
        header = first.lstrip("#%").strip(), *others
        return replace(self, header=header, cells=self.cells[1:], lines=self.lines[1:])


class Column(NamedTuple):
    table: Table
    number: int

    @property
    def name(self) -> str:
        return self.table.columns[self.number]

    @property
    def key(self) -> str:
        return self.table.keys[self.number]

    @property
    def text(self) -> pd.Series:
        return self.table.text(self.number)

    def fault(self, row: int, cause: str) -> InputError:
        value = self.table.cells[row, self.number].strip()
        return InputError(
            f"{self.table.place(row)}: {quoted(value)} under {quoted(self.name)} {cause}"
        )


class EdgeList(NamedTuple):
    table: Table
    source: int = 0
    target: int = 1
    is_mutual: bool = False


class Network(NamedTuple):
    """From a format that itself says which tables are of nodes and which of edges."""

    nodes: list[Table]
    edges: list[EdgeList]


def table_of(
    file: str, header: Sequence[str], rows: Sequence[Sequence[str]] | np.ndarray, unit: str
) -> Table:
    cells = np.array(rows, dtype=object).reshape(-1, len(header))
    return Table(file, tuple(header), cells, np.arange(len(cells)) + 1, unit)


def vector_table(file: str, ids: Iterable[str], columns: Mapping[str, Vectors]) -> Table:
    rows = [[each, *("" for _ in columns)] for each in ids]
    table = table_of(file, ["id", *columns], rows, "node")
    return replace(table, vectors=dict(enumerate(columns.values(), start=1)))


def columns_of(tables: Iterable[Table]) -> list[Column]:
    return [Column(table, n) for table in tables for n in range(table.cells.shape[1])]


def ends_of(edges: Iterable[EdgeList]) -> pd.Index:
    """The distinct ids that edges name."""
    cells = [x.table.cells[:, end] for x in edges for end in (x.source, x.target)]
    distinct = pd.unique(np.concatenate([np.empty(0, object), *cells]))
    return pd.Index(distinct, dtype=str).str.strip().unique()


def listed(columns: Sequence[Column], most: int = 8) -> str:
    return some_of([column.name for column in columns], most)


def some_of(names: Sequence[str], most: int = 8) -> str:
    shown = ", ".join(map(quoted, names[:most]))
    if len(names) > most:
        return f"{shown} and {len(names) - most:,} more"
    return shown
