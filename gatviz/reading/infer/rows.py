"""Decides whether an odd line is a row, such as "# 1 hit,2,pop" or the totals of a sheet."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from gatviz.errors import quoted
from gatviz.reading import headings
from gatviz.reading.tables import Column, EdgeList, Table


def with_all_nodes(ids: Column, ends: pd.Index) -> Column:
    """Return the id column, with its table's totals dropped and its false comments put back.

    A line that begins like a comment is a node if an edge names its id. It is also a node if it
    has a new id and the table's first column is free text, which may well begin with "#".
    """
    table = without_totals(ids.table, ends)
    if table.comments:
        is_free = ids.number > 0 and pd.to_numeric(table.text(0), errors="coerce").isna().any()
        taken = {*ids.text, ids.name, ""}
        new = {line: row for line, row in table.comments.items() if row[ids.number] not in taken}
        table = _with_rows(
            table, {n: x for n, x in new.items() if is_free or x[ids.number] in ends}
        )
    return Column(table, ids.number)


def with_all_edges(edges: EdgeList, ids: Sequence[Column], ends: pd.Index) -> EdgeList:
    """Put back each line that begins like a comment, if both of its ends are known nodes."""
    if not (comments := edges.table.comments.items()):
        return edges
    known = set(ends).union(*(column.text for column in ids))
    rows = {n: x for n, x in comments if x[edges.source] in known and x[edges.target] in known}
    return edges._replace(table=_with_rows(edges.table, rows))


def numbered_as_nodes(edges: EdgeList, ids: Sequence[Column]) -> EdgeList:
    """Return a Matrix Market file's edges counted from 1, unless a node table counts from 0."""
    if not edges.table.is_positional or any(column.text.eq("0").any() for column in ids):
        return edges
    cells = (edges.table.cells.astype(int) + 1).astype(str).astype(object)
    return edges._replace(table=replace(edges.table, cells=cells))


def without_totals(table: Table, ids: Container[str] = ()) -> Table:
    """Drop a node table's last row of totals, unless its first word is one of the `ids`."""
    word = _word_of_totals(table)
    is_total = word and word not in ids and not all(map(str.strip, table.cells[-1]))
    return _without_last(table) if is_total and not table.vectors else table


def edges_without_totals(edges: EdgeList, nodes: Sequence[Table]) -> EdgeList:
    """Drop an edge table's last row of totals, unless both of its ends are nodes."""
    if not _word_of_totals(edges.table) or edges.weights is not None:
        return edges
    ends = [edges.table.cells[-1, end.number].strip() for end in edges.ends]
    is_edge = all(end and any(end in table.values for table in nodes) for end in ends)
    return edges if is_edge else edges._replace(table=_without_last(edges.table))


def _word_of_totals(table: Table) -> str:
    """Return the word with which the last row opens, if it is one such as Total."""
    word = next(filter(None, map(str.strip, table.cells[-1])), "") if len(table.cells) > 1 else ""
    return word if headings.key(word) in headings.TOTAL else ""


def _without_last(table: Table) -> Table:
    return table.with_notes(f"Skipped the totals in {table.place(-1)}.").with_rows(slice(-1))


def _with_rows(table: Table, rows: Mapping[int, list[str]]) -> Table:
    """Return the table with these comment lines as rows, and a note about the other comments."""
    if skipped := [line for line in table.comments if line not in rows and line > table.lines[0]]:
        table = table.with_notes(
            f"Skipped as comments in {quoted(table.file)}, from {table.unit} {skipped[0]}: "
            f"{len(skipped):,}. To keep such a row, put quotes round its first cell."
        )
    if not rows:
        return table
    cells = np.vstack([table.cells, np.array(list(rows.values()), dtype=object)])
    lines = np.append(table.lines, list(rows))
    return replace(table, cells=cells, lines=lines, comments={}).with_rows(lines.argsort())
