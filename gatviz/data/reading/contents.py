"""What a set of files holds: which tables describe nodes, and which list edges."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import NamedTuple

import networkx as nx
import pandas as pd

from gatviz.data.reading import networks, words
from gatviz.data.reading.columns import MOSTLY_DISTINCT
from gatviz.data.reading.files import MAX_BYTES, File, unpacked
from gatviz.data.reading.tables import Table, read_sheets, read_text
from gatviz.errors import InputError, quoted

MAX_UNNAMED_EDGE_COLUMNS = 4  # source, target, weight, time


class EdgeList(NamedTuple):
    table: Table
    source: int
    target: int
    is_mutual: bool = False


@dataclass
class Contents:
    title: str = ""
    nodes: list[Table] = field(default_factory=list)
    edges: list[EdgeList] = field(default_factory=list)

    def add_network(self, network: nx.Graph, name: str) -> None:
        nodes, edges = networks.tables_of(network, name)
        self.nodes.append(nodes)
        self.edges.append(EdgeList(edges, 0, 1, not network.is_directed()))


def read_contents(
    files: Iterable[File], chosen: Collection[str] = (), limit: int = MAX_BYTES
) -> Contents:
    """`chosen` holds the column names that the user gave, which also mark a header."""
    known = words.ANY | {words.key(name) for name in chosen}
    contents, tables = Contents(), []
    for file in sorted(unpacked(files, limit)):  # so that the order of the files is no matter
        if file.suffix == ".gatviz":
            raise InputError(
                f"{quoted(file.name)} is a saved run. Open it with gatviz open, or load_run."
            )
        if file.suffix in networks.SUFFIXES:
            contents.add_network(networks.read_network(file), file.name)
        else:
            tables += (
                read_sheets(file, known) if file.suffix == ".xlsx" else [read_text(file, known)]
            )
    for table in tables:
        if ends := _ends(table):
            contents.edges.append(EdgeList(table, *ends))
        else:
            contents.nodes.append(table)
    contents.nodes = [
        _without_totals(_with_plain_header(x, contents.edges), contents.edges)
        for x in contents.nodes
    ]
    if contents.edges:
        stem = PurePosixPath(contents.edges[0].table.file.partition(": ")[0]).stem
        contents.title = re.sub(r"(?i)[\W_]*(edges?|links?|edgelist)$", "", stem)[:60]
    return contents


def _ends(table: Table) -> tuple[int, int] | None:
    """The source and target columns, or None for a table of nodes."""
    name = table.file.lower().rpartition(": ")[2]
    sources, targets = table.find(words.SOURCE), table.find(words.TARGET)
    says_edges = re.search("edge|link|cite[sd]|citation", name) or table.find(words.EDGE_ID)
    says_nodes = re.search("node|label|content|vertic|feature|name|title|class", name)
    is_of_nodes = table.find(words.ID) and table.find(words.CLASS | words.NAME) and not says_edges
    if sources and targets and not is_of_nodes:
        return sources[0], targets[0]
    if name.endswith(".cites"):
        return 1, 0  # cited, then citing
    if name.endswith(".content") or (table.find(words.ID) and not says_edges):
        return None
    if bool(says_edges) != bool(says_nodes):
        is_edges = bool(says_edges)
    else:
        is_edges = _looks_like_edges(table)
    if not is_edges:
        return None
    if (
        table.cells.shape[1] > MAX_UNNAMED_EDGE_COLUMNS
        or table.find(words.ID | words.EDGE_ID)
        or (table.has_row_numbers and table.text(0).is_unique)
    ):
        raise InputError(
            f"{quoted(table.file)} seems to list edges, but its ends are unclear. Give it a row an "
            "edge, with columns named source and target."
        )
    return 0, 1


def _looks_like_edges(table: Table) -> bool:
    """A few repeated ids do not make edges of a table that is wide, or whose ids stand alone."""
    first, second, width = table.text(0), table.text(1), table.cells.shape[1]
    is_second_an_end = second.isin(first).mean() > 0.5
    if first.is_unique:
        return width == 2 and second.is_unique and is_second_an_end
    is_first_id, is_second_id = map(words.is_like_id, table.columns[:2])
    is_lone_id = is_first_id and not is_second_id and not is_second_an_end
    is_mostly_distinct = first.nunique() > MOSTLY_DISTINCT * len(first)
    return not (is_mostly_distinct and (is_lone_id or width > MAX_UNNAMED_EDGE_COLUMNS))


def _with_plain_header(table: Table, edges: list[EdgeList]) -> Table:
    """A header of unknown words over text: no edge names it, and no other row has its class."""
    if table.header or table.file.lower().endswith(".content") or len(table.cells) < 3:
        return table
    first, last = table.text(0)[0], table.text(-1)
    is_text = pd.to_numeric(pd.Series(table.cells[0]), errors="coerce").isna().all()
    is_header = edges and is_text and not _is_linked(first, edges) and (last == last[0]).sum() == 1
    return table.under_first_row() if is_header else table


def _without_totals(table: Table, edges: list[EdgeList]) -> Table:
    """A last row that is called a total, leaves a cell empty and has no edge, is no node."""
    if len(table.cells) < 2 or all(last := [str(cell).strip() for cell in table.cells[-1]]):
        return table
    if words.key(last[0]) not in words.TOTAL or _is_linked(last[0], edges):
        return table
    notes = (*table.notes, f"Skipped the totals in {table.place(-1)}.")
    return replace(table, cells=table.cells[:-1], lines=table.lines[:-1], notes=notes)


def _is_linked(node: str, edges: list[EdgeList]) -> bool:
    return any((x.table.text(end) == node).any() for x in edges for end in (x.source, x.target))
