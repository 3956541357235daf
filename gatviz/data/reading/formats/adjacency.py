"""Adjacency matrices and lists in text, which must not pass for tables of edges or of nodes."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

import numpy as np
import pandas as pd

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
    flat, distinct = pd.factorize(table.cells[:, 1:].ravel())
    codes = flat.reshape(len(table.cells), -1)
    text = pd.Series(distinct, dtype=str).str.strip().str.replace(",", ".")
    weights = pd.to_numeric(text.replace(["", "NA", "-"], "0"), errors="coerce").to_numpy()
    if np.isnan(weights).any():
        row, column = np.argwhere(np.isnan(weights)[codes])[0]
        raise Column(table, column + 1).fault(row, "is not a number, as an adjacency matrix needs.")
    is_edge = (weights != 0)[codes]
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
    _refuse_mismatched_matrix(table)
    if table.text(0).is_unique:
        heads = set(table.text(0).str.rstrip(":"))
        _refuse_list(
            table.file, ([row[0].strip(": "), *_ids(row[1:], heads)] for row in table.cells)
        )
    _refuse_oblong_matrix(table)


def _top_and_side(table: Table) -> tuple[list[str], list[str]]:
    if table.header:
        return list(table.header[1:]), list(table.text(0))
    return [cell.strip() for cell in table.cells[0, 1:]], list(table.text(0)[1:])


def _refuse_oblong_matrix(table: Table) -> None:
    """Such as one with a row of totals."""
    top, side = map(set, _top_and_side(table))
    if top != side and len(top & side) > max(3, len(top ^ side)):
        raise InputError(
            f"{quoted(table.file)} seems to be an adjacency matrix, but {quoted(min(top ^ side))} "
            "does not head both a row and a column. Add what is missing, or remove it."
        )


def _refuse_mismatched_matrix(table: Table) -> None:
    top, side = _top_and_side(table)
    if len(top) == len(side) > 3:
        unlike = [pair for pair in zip(side, top, strict=True) if pair[0] != pair[1]]
        misspelt = sum(row.casefold() != column.casefold() for row, column in unlike)
        if unlike and misspelt < len(top) / 2:
            raise InputError(
                f"{quoted(table.file)} seems to be an adjacency matrix, but the row "
                f"{quoted(unlike[0][0])} has the column {quoted(unlike[0][1])}. Spell them alike."
            )


def refuse_list_in(file: str, lines: Iterable[str]) -> None:
    """For text that makes no regular table."""
    _refuse_list(file, map(_parts, lines))


def _refuse_list(file: str, rows: Iterable[Sequence[str]]) -> None:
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
    parts = _parts(cell)
    return len(parts) > 1 and set(parts) <= set(ids)


def _parts(text: str) -> list[str]:
    return [each for each in _BETWEEN_IDS.split(text) if each]


def _ids(cells: Iterable[str], known: set[str]) -> list[str]:
    """A cell is cut up only if that gives known ids, since an id may hold a space."""
    found = []
    for cell in filter(None, map(str.strip, cells)):
        if cell in known or known.isdisjoint(_parts(cell)):
            found.append(cell)
        else:
            found += _parts(cell)
    return found


def _is_bare_matrix(cells: np.ndarray) -> bool:
    if len(cells) == cells.shape[1] > 2:
        with suppress(ValueError):
            numbers = cells.astype(float)
            is_binary = np.isin(numbers, (0, 1)).all()
            return bool(is_binary or (numbers == numbers.T).all() or not numbers.diagonal().any())
    return False
