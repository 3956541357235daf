"""What the user chose, and the Schema that holds every decision about their tables."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from gatviz.data.graph import Graph
from gatviz.errors import InputError, quoted
from gatviz.reading import headings
from gatviz.reading.tables import Column, EdgeList, Table, Vectors, listed


@dataclass(frozen=True)
class DataChoice:
    """`load`'s keywords. None leaves one to be guessed; "" or an empty list asks for none."""

    id: str | None = None
    name: str | None = None
    label: str | None = None
    split: str | None = None
    source: str | None = None
    target: str | None = None
    features: Sequence[str] | None = None
    text: Sequence[str] | None = None
    unlabelled: Sequence[str] | None = None
    header: Sequence[str] | None = None
    outside: str | None = None
    pool: int | None = None
    encoding: str | None = None

    @property
    def node_columns(self) -> list[str]:
        names = self.id, self.name, self.label, self.split, *(self.features or ())
        return [name for name in (*names, *(self.text or ())) if name]

    @property
    def keys(self) -> set[str]:
        """Of every column that it names."""
        names = [*self.node_columns, self.source, self.target]
        return {headings.key(name) for name in names if name} - {""}


def how_to_pass(control: str, keyword: str) -> str:
    return f"“{control}” on the Data page, {keyword}= in Python, or --{keyword} in the command"


class Feature(NamedTuple):
    column: Column
    vectors: Vectors


@dataclass
class Schema:
    """`infer` fills it in from the top, and stops at a `refusal`."""

    choice: DataChoice
    title: str = ""
    noun: str = "node"
    base: Graph | None = None  # a ready graph, of which the tables only give the names
    raw_files: list[str] = field(default_factory=list)  # whose header had to be found
    tables: list[Table] = field(default_factory=list)  # each under its header
    edges: list[EdgeList] = field(default_factory=list)
    outside: str | None = None  # "drop" or "keep" edges to unknown ids; None drops only a few
    ids: list[Column] = field(default_factory=list)  # one for each table of nodes
    label: Column | None = None
    name: Column | None = None
    split: Column | None = None
    masks: list[Column] = field(default_factory=list)  # the split, with a column for each part
    rest: list[Column] = field(default_factory=list)  # candidates for features and text
    unlabelled: list[str] = field(default_factory=list)  # the values that mean no class
    features: list[Feature] = field(default_factory=list)
    text: list[Column] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)  # notes of files that play no part
    refusal: str = ""

    def id_beside(self, column: Column) -> Column:
        return next(each for each in self.ids if each.table is column.table)

    def as_choice(self) -> DataChoice:
        """The choice that asks for all that was taken. What is still open stays None."""
        nodes = ColumnFinder(column.table for column in self.ids)
        found: dict[str, Any] = {"outside": self.outside}
        found["header"] = [x.file for x in self.tables if x.file in self.raw_files and x.header]
        if self.edges and self.noun != "paper":
            finder = ColumnFinder([self.edges[0].table])
            found["source"], found["target"] = map(finder.spelling, self.edges[0].ends)
        if self.ids:
            main = self.id_beside(self.label) if self.label else self.ids[0]
            found["id"] = nodes.spelling(main)
        for role, column in {"label": self.label, "name": self.name, "split": self.split}.items():
            found[role] = nodes.spelling(column) if column else None
        if not self.refusal:
            found["features"] = [nodes.spelling(each.column) for each in self.features]
            found["text"] = [nodes.spelling(column) for column in self.text]
            found["unlabelled"] = self.unlabelled
        return replace(self.choice, **found)


class ColumnFinder:
    """A column goes by its name, by "file: name" or "file: column 3", or loosely by its key."""

    def __init__(self, tables: Iterable[Table]) -> None:
        self.columns = [column for table in tables for column in table.columns]
        self._exact: dict[str, Column] = {}
        self._loose: dict[str, Column] = {}
        for column in self.columns:
            for name in _spellings(column):
                self._exact.setdefault(name, column)
            self._loose.setdefault(column.key, column)
            if column.number < len(column.table.aliases):
                self._loose.setdefault(column.table.aliases[column.number].casefold(), column)

    def get(self, name: str | None) -> Column | None:
        key = headings.key(name or "")
        return self._exact.get(name or "") or (self._loose.get(key) if key else None)

    def __getitem__(self, name: str) -> Column:
        if column := self.get(name):
            return column
        known = listed(self.columns, 30)
        raise InputError(f"There is no column {quoted(name)}. The columns are {known}.")

    def spelling(self, column: Column) -> str:
        """The shortest name that finds it."""
        return next((x for x in _spellings(column) if self.get(x) == column), column.name)


def _spellings(column: Column) -> list[str]:
    file = column.table.file
    return [column.name, f"{file}: {column.name}", f"{file}: column {column.number + 1}"]
