"""Adjacency matrices and lists in text, which must not pass for tables of edges or of nodes."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

import numpy as np

from gatviz.data.reading.files import MAX_EDGES, check_count
from gatviz.data.reading.tables import Column, EdgeList, Table, table_of
from gatviz.errors import InputError, quoted

AS_EDGES = "Give it a row an edge, with columns named source and target."
_BETWEEN_IDS = re.compile(r"""[\s,;:|\[\]'"]+""")


def is_named_matrix(table: Table) -> bool:
    """Whether the same ids head its rows and its columns."""
    if table.header is None or len(table.header) != len(table.cells) + 1 or len(table.cells) < 2:
        return False
    return sorted(table.header[1:]) == sorted(table.text(0))


def edges_in_matrix(table: Table) -> EdgeList:
    cells = table.cells[:, 1:]
    is_edge = np.zeros(cells.shape, bool)
    for row, column in np.argwhere((cells != "") & (cells != "0")).tolist():
        try:
            is_edge[row, column] = abs(float(cells[row, column].replace(",", "."))) > 0
        except ValueError:
            cause = "is not a number, as an adjacency matrix needs."
            raise Column(table, column + 1).fault(row, cause) from None
    check_count(table.file, int(is_edge.sum()), MAX_EDGES, "edges")
    sources, targets = is_edge.nonzero()
    ends = table.text(0).to_numpy(object)[sources], np.array(table.columns[1:], object)[targets]
    note = (
        f"{quoted(table.file)} is an adjacency matrix: each number but 0 is an edge from its row "
        "to its column, whatever its size."
    )
    edges = table_of(table.file, ["source", "target"], np.column_stack(ends), "edge")
    return EdgeList(edges.noting(*table.notes, note))


def refuse_matrix_or_list(table: Table) -> None:
    """For a table that is about to be read as edges though it does not name their ends."""
    if _is_bare_matrix(table.cells) or _is_bare_matrix(table.cells[1:]):
        raise InputError(
            f"{quoted(table.file)} seems to be an adjacency matrix without ids. Put the nodes' "
            "ids in its first row and its first column."
        )
    if table.text(0).is_unique:
        heads = set(table.text(0))
        refuse_list(
            table.file, ([row[0].strip(": "), *_ids(row[1:], heads)] for row in table.cells)
        )


def refuse_list_in(file: str, lines: Iterable[str]) -> None:
    """For text that makes no regular table."""
    refuse_list(file, (_ids([line], set()) for line in lines))


def refuse_list(file: str, rows: Iterable[Sequence[str]]) -> None:
    """Rows of one length could be edges with weights, unless each link stands both ways."""
    filled = [row for row in rows if row]
    heads = {row[0] for row in filled}
    pairs = {(row[0], other) for row in filled for other in row[1:]}
    lengths = {len(row) for row in filled}
    if len(heads) < len(filled) or max(lengths, default=0) < 3:
        return
    if len(lengths) > 1:
        is_list = sum(other in heads for _, other in pairs) > 0.6 * len(pairs)
    else:
        is_list = all((other, head) in pairs and other != head for head, other in pairs)
    if is_list:
        raise InputError(f"{quoted(file)} seems to be an adjacency list. {AS_EDGES}")


def is_list_of(cell: str, ids: Iterable[str]) -> bool:
    parts = _ids([cell], set())
    return len(parts) > 1 and set(parts) <= set(ids)


def _ids(cells: Iterable[str], known: set[str]) -> list[str]:
    """A known id stays whole, though it may hold a space."""
    found: list[str] = []
    for cell in cells:
        found += [cell.strip()] if cell.strip() in known else _BETWEEN_IDS.split(cell)
    return [each for each in found if each]


def _is_bare_matrix(cells: np.ndarray) -> bool:
    if len(cells) == cells.shape[1] > 2:
        with suppress(ValueError):
            numbers = cells.astype(float)
            is_binary = np.isin(numbers, (0, 1)).all()
            return bool(is_binary or (numbers == numbers.T).all() or not numbers.diagonal().any())
    return False
