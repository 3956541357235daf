"""Reads one part of the split from a bare list of ids, such as train_idx.txt."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from gatviz.data.masks import part_named
from gatviz.data.splits import SPLIT_NAMES
from gatviz.errors import InputError, quoted
from gatviz.reading import headings
from gatviz.reading.formats.files import File
from gatviz.reading.tables import Network, Table, table_of


def read_node_list(file: File) -> Network | None:
    """Return the list if the file is named like a mask and has one word a line, and else None."""
    part = part_named(PurePosixPath(file.name).stem)
    if part is None or any(mark in file.text for mark in ",;|"):
        return None
    lines = [line.strip().strip('"') for line in file.text.splitlines() if line.strip()]
    if not lines or any(len(line.split()) > 1 for line in lines):
        return None
    has_header = headings.key(lines[0]) in headings.ID | {"idx", "index"} or part_named(lines[0])
    return Network([node_list(file.name, part, lines[1:] if has_header else lines)], [])


def node_list(place: str, part: int, ids: Sequence[str]) -> Table:
    """Return the ids as a table with a mask column, which is true in every row."""
    if len(set(ids)) < len(ids) or not ids:
        raise InputError(
            f"{quoted(place)} should list the ids of the {SPLIT_NAMES[part]} nodes, each once. If "
            "it is true or false for each node, make it a column of the node table."
        )
    header = "id", f"{SPLIT_NAMES[part]}_mask"
    return replace(table_of(place, header, [(id_, "1") for id_ in ids], "entry"), is_list=True)
