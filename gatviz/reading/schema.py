"""The user's choices, and the Schema, which holds every decision about their tables."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from gatviz.data.graph import Graph
from gatviz.errors import InputError, quoted
from gatviz.reading import headings
from gatviz.reading.tables import Column, EdgeList, Table, Vectors, listed


@dataclass(frozen=True)
class DataChoice:
    """The keywords of `load`. None leaves one to be guessed, and "" or [] asks for none."""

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
        """The names of all columns of the node tables that the user chose."""
        names = self.id, self.name, self.label, self.split, *(self.features or ())
        return [name for name in (*names, *(self.text or ())) if name]

    @property
    def keys(self) -> set[str]:
        """The `headings.key` of every column that the user chose."""
        names = [*self.node_columns, self.source, self.target]
        return {headings.key(name) for name in names if name} - {""}


def how_to_pass(control: str, keyword: str) -> str:
    """Return the words that tell a user how to make a choice in the app, Python or a shell."""
    return f"“{control}” on the Data page, {keyword}= in Python, or --{keyword} in the command"


class Feature(NamedTuple):
    column: Column
    vectors: Vectors


class Roles(NamedTuple):
    """The part that each column of the node tables plays."""

    label: Column | None = None
    name: Column | None = None
    split: Column | None = None
    masks: Sequence[Column] = ()  # the split, if it comes as one column for each part
    rest: Sequence[Column] = ()  # the columns that may become features or text
    rival_labels: Sequence[Column] = ()  # `label` is None because these fit equally well


@dataclass(frozen=True)
class Schema:
    """Every decision about the user's tables, from which `build` makes the Graph.

    If `refusal` is set, the Schema holds only what was decided before it. The Data page shows that
    much, so that the user can make the missing choice.
    """

    choice: DataChoice
    title: str = ""
    noun: str = "node"
    base: Graph | None = None  # an existing graph, to which the tables only add names
    raw_files: Sequence[str] = ()  # the text files, whose first row may or may not be a header
    tables: Sequence[Table] = ()  # all tables, of nodes and of edges
    edges: Sequence[EdgeList] = ()
    ids: Sequence[Column] = ()  # the id column of each node table
    roles: Roles = field(default_factory=Roles)
    unlabelled: Sequence[str] = ()  # the values that mean no class
    features: Sequence[Feature] = ()
    text: Sequence[Column] = ()
    notes: Sequence[str] = ()
    unused: Sequence[str] = ()  # notes that say which files were not used
    refusal: str = ""

    @property
    def outside(self) -> str | None:
        """Whether to "drop" or "keep" the edges to unknown ids. None drops only a few."""
        return self.choice.outside or ("drop" if self.noun == "paper" else None)

    def id_beside(self, column: Column) -> Column:
        """Return the id column of the table that `column` is in."""
        return next(each for each in self.ids if each.table is column.table)

    def as_choice(self) -> DataChoice:
        """Return the choice that would give this Schema. What is still undecided stays None."""
        nodes, roles = ColumnFinder(column.table for column in self.ids), self.roles
        found: dict[str, Any] = {"outside": self.outside}
        found["header"] = [x.file for x in self.tables if x.file in self.raw_files and x.header]
        if self.edges and self.noun != "paper":
            finder = ColumnFinder([self.edges[0].table])
            found["source"], found["target"] = map(finder.spelling, self.edges[0].ends)
        if self.ids:
            main = self.id_beside(roles.label) if roles.label else self.ids[0]
            found["id"] = nodes.spelling(main)
        for role in ("label", "name", "split"):
            found[role] = (column := getattr(roles, role)) and nodes.spelling(column)
        if not self.refusal:
            found["features"] = [nodes.spelling(each.column) for each in self.features]
            found["text"] = [nodes.spelling(column) for column in self.text]
            found["unlabelled"] = self.unlabelled
        return replace(self.choice, **found)


class ColumnFinder:
    """Finds a column by its name, by "file: name" or "file: column 3", or else by its key."""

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
        """Return the shortest name that finds this column."""
        return next((x for x in _spellings(column) if self.get(x) == column), column.name)


def _spellings(column: Column) -> list[str]:
    file = column.table.file
    return [column.name, f"{file}: {column.name}", f"{file}: column {column.number + 1}"]
