"""Recognises adjacency matrices and lists in text, so that they do not pass for other tables."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd

from gatviz.data.limits import MAX_EDGES, check_count
from gatviz.errors import quoted
from gatviz.reading.tables import Column, EdgeList, Table, edge_table
from gatviz.reading.values import weights_in

AS_EDGES = "Give it a row an edge, with columns named source and target."
_ID = re.compile(r"""[^\s,;:|\[\]'"]+""")


def is_named_matrix(table: Table) -> bool:
    """Whether the table has the same ids in its header and in its first column."""
    if table.header is None or len(table.header) != len(table.cells) + 1 or len(table.cells) < 2:
        return False
    return sorted(table.header[1:]) == sorted(table.text(0))


def edges_in_matrix(table: Table) -> EdgeList:
    """Return an edge from row to column for each number in the matrix that is not 0."""
    cells = table.cells[:, 1:]
    weights = weights_in(cells.ravel(), zeros=("", "na", "-")).reshape(cells.shape)
    if np.isnan(weights).any():
        row, column = np.argwhere(np.isnan(weights))[0]
        raise Column(table, column + 1).error(row, "is not a number, as an adjacency matrix needs.")
    check_count(table.file, int(np.count_nonzero(weights)), MAX_EDGES, "edges")
    sources, targets = weights.nonzero()
    ends = table.text(0).to_numpy(object)[sources], np.array(table.names[1:], object)[targets]
    note = (
        f"{quoted(table.file)} is an adjacency matrix: each number but 0 is an edge from its row "
        "to its column."
    )
    edges = edge_table(table.file, np.column_stack(ends)).with_notes(*table.notes, note)
    edges = replace(edges, lines=table.lines[sources], unit=table.unit)
    return EdgeList(edges, weights=weights[sources, targets])


def refuse_matrix_or_list(table: Table) -> None:
    """Refuse a table that looks like an adjacency list, or like a matrix with faulty ids."""
    if problem := _matrix_problem(table):
        raise table.error(f"seems to be an adjacency matrix{problem}")
    if table.text(0).is_unique and _is_list(table):
        raise table.error(f"seems to be an adjacency list. {AS_EDGES}")


def refuse_lists_in_cells(edges: Table, ends: pd.Index, ids: Sequence[Column]) -> None:
    """Refuse an edge table with a cell that lists several of the nodes' ids."""
    ends = ends[ends.str.contains("[ \t\n,;:|]")]
    if not ids or ends.empty:
        return
    known = pd.Index(pd.concat([column.text for column in ids]))
    for cell in ends.difference(known, sort=False)[:3]:
        parts = pd.Index(_ID.findall(cell))
        if len(parts) > 1 and parts.isin(known).all():
            raise edges.error(
                f"seems to be an adjacency list, with several ids in one cell: {quoted(cell)}. "
                f"{AS_EDGES}"
            )


def _matrix_problem(table: Table) -> str:
    """Return what keeps a table from being read as a matrix, or "" if it looks like none."""
    if _is_bare_matrix(table.cells) or _is_bare_matrix(table.cells[1:]):
        return " without ids. Put the nodes' ids in its first row and its first column."
    top = [cell.strip() for cell in (table.header or table.cells[0])[1:]]
    side = list(table.text(0).iloc[0 if table.header else 1 :])
    if len(top) == len(side) > 3:
        unlike = [pair for pair in zip(side, top, strict=True) if pair[0] != pair[1]]
        misspelt = sum(row.casefold() != column.casefold() for row, column in unlike)
        if unlike and misspelt < len(top) / 2:
            row, column = map(quoted, unlike[0])
            return f", but the row {row} has the column {column}. Spell them alike."
    unpaired = set(top) ^ set(side)  # such as a row of totals
    if unpaired and len(set(top) & set(side)) > max(3, len(unpaired)):
        return f", but {quoted(min(unpaired))} does not head both a row and a column. Remove it."
    return ""


def _is_bare_matrix(cells: np.ndarray) -> bool:
    """Whether the cells are a square of numbers that is binary, symmetric or has no diagonal."""
    if len(cells) == cells.shape[1] > 2:
        with suppress(ValueError):
            numbers = cells.astype(float)
            is_binary = np.isin(numbers, (0, 1)).all()
            return bool(is_binary or (numbers == numbers.T).all() or not numbers.diagonal().any())
    return False


def _is_list(table: Table) -> bool:
    """Whether each row holds a node and its neighbours.

    Rows of one length could also be edges with weights, so then each link must stand both ways.
    """
    heads = set(table.text(0).str.rstrip(":"))
    rows = {row[0].strip(": "): _ids(row[1:], heads) for row in table.cells}
    pairs = {(head, other) for head, others in rows.items() for other in others}
    lengths = set(map(len, rows.values()))
    if max(lengths, default=0) < 2:
        return False
    if len(lengths) > 1:
        return sum(other in heads for _, other in pairs) > 0.6 * len(pairs)
    return all((other, head) in pairs and other != head for head, other in pairs)


def _ids(cells: Iterable[str], known: set[str]) -> list[str]:
    """Return the ids in the cells. An id may hold a space, so a cell splits only into known ids."""
    found: list[str] = []
    for cell in filter(None, map(str.strip, cells)):
        parts = _ID.findall(cell)
        found += [cell] if cell in known or known.isdisjoint(parts) else parts
    return found
