"""Reads Pajek's networks (.net), partitions (.clu), vectors (.vec) and projects (.paj)."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gatviz.data.limits import MAX_EDGES, MAX_NODES, check_count
from gatviz.errors import InputError, quoted
from gatviz.reading.formats.files import File
from gatviz.reading.tables import EdgeList, Network, Table, edge_table, table_of
from gatviz.reading.values import weights_in

_WORD = re.compile(r'"([^"]*)"|(\S+)')
_TITLES = ("network", "partition", "vector")


class PajekSection(NamedTuple):
    kind: str
    rest: list[str]  # the other words of its heading
    rows: list[list[str]]


def read_pajek(file: File) -> Network:
    network, title = Network([], []), PajekSection("", [], [])
    sections = list(_sections(file))
    if sum(each.kind == "network" for each in sections) > 1:
        raise _several_networks(file)
    vertices = None
    has_edges = any(each.kind not in (*_TITLES, "vertices") for each in sections)
    for section in sections:
        if section.kind in _TITLES:
            title = section
        elif section.kind != "vertices":
            network.edges.append(_edges(file, section, vertices))
        elif has_edges and title.kind in ("", "network"):
            if vertices:
                raise _several_networks(file)
            network.nodes.append(_vertices(file, section))
            vertices = section
        else:
            network.nodes.append(_values(file, section, " ".join(title.rest) or file.name))
    return network


def _several_networks(file: File) -> InputError:
    return file.error("holds several Pajek networks. Save one of them.")


def _sections(file: File) -> Iterator[PajekSection]:
    text = re.sub(r"(?m)^[ \t]*%.*", "", file.text)
    for part in re.split(r"(?m)^[ \t]*\*", text)[1:]:
        lines = [line for line in part.split("\n") if line.strip()]
        check_count(file.name, len(lines) - 1, MAX_EDGES, "lines in a section")
        heading, *rows = [[a or b for a, b in _WORD.findall(x)] for x in lines] or [[""]]
        yield PajekSection(heading[0].lower(), heading[1:], rows)


def _ids(file: File, section: PajekSection) -> list[str]:
    if not section.rest or not re.fullmatch(r"[1-9][0-9]{0,17}", section.rest[0]):
        raise InputError(f"*Vertices in {quoted(file.name)} needs their number, as Pajek writes.")
    check_count(file.name, int(section.rest[0]), MAX_NODES, "nodes")
    return [str(n + 1) for n in range(int(section.rest[0]))]


def _vertices(file: File, section: PajekSection) -> Table:
    """Return the ids and names. The position and shape that follow a name are ignored."""
    names = {row[0]: row[1] for row in section.rows if len(row) > 1}
    rows = [[each, names.get(each, "")] for each in _ids(file, section)]
    if names:
        return table_of(file.name, ["id", "name"], rows, "vertex")
    return table_of(file.name, ["id"], [row[:1] for row in rows], "vertex")


def _values(file: File, section: PajekSection, name: str) -> Table:
    """Return a partition or a vector as a table, with one value for each vertex."""
    ids = _ids(file, section)
    if len(section.rows) != len(ids) or any(len(row) != 1 for row in section.rows):
        raise file.error(
            f"is neither a Pajek network with edges nor a list of one value "
            f"for each of its {len(ids):,} vertices. Save it again."
        )
    rows = [[each, *row] for each, row in zip(ids, section.rows, strict=True)]
    return table_of(file.name, ["id", name], rows, "vertex")


def _edges(file: File, section: PajekSection, vertices: PajekSection | None) -> EdgeList:
    rows = section.rows
    # In "*Vertices 9 4", a matrix has a row for each of the first 4 and a column for each other.
    sizes = [int(x) for x in vertices.rest[:2] if re.fullmatch("[0-9]{1,9}", x)] if vertices else []
    skipped = sizes[1] if len(sizes) == 2 else 0
    shape = (skipped, sizes[0] - skipped) if skipped else (len(rows), len(rows))
    if section.kind in ("arcs", "edges"):
        ends = [[*row, ""][:2] + (row[2:3] or ["1"]) for row in rows]
    elif section.kind in ("arcslist", "edgeslist"):
        ends = [[row[0], target, "1"] for row in rows for target in row[1:]]
    elif section.kind == "matrix" and all((len(rows), len(row)) == shape for row in rows):
        ends = [
            [str(source), str(target), weight]
            for source, row in enumerate(rows, start=1)
            for target, weight in enumerate(row, start=skipped + 1)
            if weight.strip("0.")
        ]
    else:
        raise file.error(
            f"has a Pajek section {quoted('*' + section.kind)} that gatviz cannot read. "
            "Save the network with *Arcs or *Edges."
        )
    table, weights = edge_table(file.name, [x[:2] for x in ends]), weights_in([x[2] for x in ends])
    return EdgeList(table, is_mutual=section.kind.startswith("edges"), weights=weights)
