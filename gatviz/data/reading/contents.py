"""What a set of files holds: tables of nodes, lists of edges, and files that are of no use."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from gatviz.data.reading import words
from gatviz.data.reading.files import MAX_BYTES, MAX_FILES, File, unpacked
from gatviz.data.reading.formats.arrays import Array, network_in
from gatviz.data.reading.formats.delimited import read_text
from gatviz.data.reading.formats.gexf import read_gexf
from gatviz.data.reading.formats.gml import read_gml
from gatviz.data.reading.formats.graphml import read_graphml
from gatviz.data.reading.formats.json_files import read_json
from gatviz.data.reading.formats.node_lists import read_node_list
from gatviz.data.reading.formats.numpy_files import read_arrays
from gatviz.data.reading.formats.ogb import is_ogb, read_ogb
from gatviz.data.reading.formats.pajek import read_pajek
from gatviz.data.reading.formats.signatures import format_of
from gatviz.data.reading.formats.workbooks import Sheet, read_sheets
from gatviz.data.reading.sorting import sorted_out
from gatviz.data.reading.tables import EdgeList, Network, Table, some_of
from gatviz.errors import InputError, quoted

_READERS = {
    "graphml": read_graphml,
    "gexf": read_gexf,
    "gml": read_gml,
    "pajek": read_pajek,
    "json": read_json,
}


@dataclass
class Contents:
    title: str = ""
    nodes: list[Table] = field(default_factory=list)
    edges: list[EdgeList] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # of what was not used

    def add(self, network: Network) -> None:
        self.nodes += network.nodes
        self.edges += network.edges

    def note_unused(self, names: list[str], reason: str) -> None:
        if names:
            self.notes.append(f"Not used, {reason}: {some_of(names, MAX_FILES)}.")


def read_contents(
    files: Iterable[File], chosen: Collection[str] = (), limit: int = MAX_BYTES
) -> Contents:
    """`chosen` holds the column names that the user gave, which also mark a header."""
    keys = {words.key(name) for name in chosen}
    known = words.ANY | keys
    found = sorted(unpacked(files, limit))  # so that the order of the files is no matter
    contents = Contents()
    arrays: list[Array] = []
    if is_ogb(found):
        arrays, others = read_ogb(found)
        contents.note_unused([file.name for file in others], "of OGB's files")
        found = []

    tables: list[Table] = []
    lists: list[Table] = []
    sheets: list[Sheet] = []
    no_data = []
    for file in found:
        format_ = format_of(file)
        if format_ == "document":
            no_data.append(file.name)
        elif format_ == "table" and (part := read_node_list(file)):
            lists.append(part)
        elif format_ == "table":
            tables.append(read_text(file, known))
        elif format_ == "xlsx":
            sheets += (book := read_sheets(file))
            tables += [x.table(known) for x in book if x.is_table and not x.is_hidden]
        elif format_ in ("npz", "npy"):
            arrays += read_arrays(file)
        elif isinstance(read := _read(file, format_), Network):
            contents.add(read)
        else:
            tables.append(read)
    contents.add(network_in(arrays, keys, contents.notes))
    contents.note_unused(no_data + [x.name for x in sheets if not x.is_table], "holding no table")

    network = sorted_out(tables, contents.edges)
    hidden = [sheet for sheet in sheets if sheet.is_hidden and sheet.is_table]
    if network.edges and (network.nodes or contents.nodes):
        contents.note_unused([sheet.name for sheet in hidden], "being hidden")
    elif hidden:  # the graph is not whole without them
        network = sorted_out(tables + [sheet.table(known) for sheet in hidden], contents.edges)
    contents.nodes += [*network.nodes, *lists]
    contents.nodes.sort(key=lambda table: bool(table.vectors))  # the first sets the nodes' order
    contents.edges = network.edges
    if contents.edges:
        stem = PurePosixPath(contents.edges[0].table.file.partition(": ")[0]).stem
        contents.title = re.sub(r"(?i)[\W_]*(edges?|links?|edgelist)$", "", stem)[:60]
    return contents


def _read(file: File, format_: str) -> Network | Table:
    try:
        return _READERS[format_](file)
    except RecursionError:
        raise InputError(f"{quoted(file.name)} is nested too deeply to be a graph.") from None
