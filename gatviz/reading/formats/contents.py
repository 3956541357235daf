"""Reads a set of files, each with the reader for its format, and collects what they hold."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from gatviz.data.doubts import some_of
from gatviz.data.limits import MAX_BYTES, MAX_FILES
from gatviz.errors import quoted
from gatviz.reading.formats.delimited import read_text
from gatviz.reading.formats.files import File, unpacked
from gatviz.reading.formats.frames import read_parquet
from gatviz.reading.formats.gexf import read_gexf
from gatviz.reading.formats.gml import read_gml
from gatviz.reading.formats.graphml import read_graphml
from gatviz.reading.formats.json_files import read_json
from gatviz.reading.formats.matrix_market import read_matrix_market
from gatviz.reading.formats.node_lists import read_node_list
from gatviz.reading.formats.numpy_files import read_arrays
from gatviz.reading.formats.ogb import is_ogb, read_ogb
from gatviz.reading.formats.pajek import read_pajek
from gatviz.reading.formats.signatures import BINARY, format_of
from gatviz.reading.formats.web_of_science import read_web_of_science
from gatviz.reading.formats.workbooks import Workbook, read_workbook
from gatviz.reading.tables import Array, EdgeList, Network, Table

_READERS = {
    "table": lambda file: read_node_list(file) or read_text(file),
    "xlsx": read_workbook,
    "parquet": read_parquet,
    "npz": read_arrays,
    "npy": read_arrays,
    "mtx": read_matrix_market,
    "graphml": read_graphml,
    "gexf": read_gexf,
    "gml": read_gml,
    "pajek": read_pajek,
    "json": read_json,
    "wos": read_web_of_science,
    "document": lambda file: Workbook([], [], [file.name]),
}
SAMPLES = 4


class Decoded(NamedTuple):
    """The encoding in which a file was read, with a few words by which the user can judge it."""

    file: str
    encoding: str
    samples: list[str]

    @property
    def is_unicode(self) -> bool:
        return self.encoding.lower().startswith("utf")

    def __str__(self) -> str:
        return (
            f"{quoted(self.file)} was read as {self.encoding}, which gives {some_of(self.samples)}."
        )


@dataclass
class Contents:
    """The tables and arrays that the files hold, before any guess is made about them."""

    title: str = ""
    tables: list[Table] = field(default_factory=list)  # each may hold nodes or edges
    hidden: list[Table] = field(default_factory=list)  # a workbook's hidden sheets
    nodes: list[Table] = field(default_factory=list)
    edges: list[EdgeList] = field(default_factory=list)
    arrays: list[Array] = field(default_factory=list)
    decoded: list[Decoded] = field(default_factory=list)  # the text files that are not ASCII
    notes: list[str] = field(default_factory=list)  # they say which files were not used

    @property
    def declared(self) -> list[Table]:
        """The tables whose format says whether they hold nodes or edges."""
        return [*self.nodes, *(each.table for each in self.edges)]

    def add(self, network: Network) -> None:
        self.nodes += network.nodes
        self.edges += network.edges

    def note(self, remark: str, names: list[str]) -> None:
        """Add a note that lists these files, if there are any."""
        if names:
            self.notes.append(f"{remark}: {some_of(names, MAX_FILES)}.")


def read_contents(
    files: Iterable[File], encoding: str | None = None, limit: int = MAX_BYTES
) -> Contents:
    """Unpack and read the files. Together they may take `limit` bytes once they are unpacked."""
    found = sorted(File(x.name, x.content, encoding) for x in unpacked(files, limit))
    contents, names = Contents(), {file.name for file in found}
    stale = [x.name for x in found if x.name.replace("-checkpoint.", ".") in names - {x.name}]
    contents.note("Not used, being Jupyter's older copies", stale)
    found = [file for file in found if file.name not in stale]
    if is_ogb(found):
        contents.arrays, others = read_ogb(found)
        contents.note("Not used, of OGB's files", [file.name for file in others])
        found = []

    no_data = []
    for file in found:
        format_ = format_of(file)
        try:
            read = _READERS[format_](file)
        except RecursionError:
            raise file.error("is nested too deeply to be a graph.") from None
        if isinstance(read, Table):
            contents.tables.append(read)
        elif isinstance(read, Network):
            contents.add(read)
        elif isinstance(read, Workbook):
            contents.tables += read.shown
            contents.hidden += read.hidden
            no_data += read.empty
        else:
            contents.arrays += read
        is_declared = format_ in ("graphml", "gexf") and not encoding
        if not (format_ in BINARY or is_declared or file.content.isascii()):
            contents.decoded.append(
                Decoded(file.name, str(file.encoding), _non_ascii_samples(file))
            )
    contents.note("Not used, holding no table", no_data)
    return contents


def _non_ascii_samples(file: File) -> list[str]:
    """Return a few pieces of the text that are not ASCII, by which to judge its encoding."""
    pieces = re.finditer(r"(?:\b[A-Za-z]{1,20})?[^\0-\x7f][^,;\t\n\"<>|]{0,20}", file.text)
    return list(dict.fromkeys(piece[0] for piece in islice(pieces, 50)))[:SAMPLES]
