"""Lines that may or may not be rows: "# 1 hit,2,pop", and the totals at the foot of a sheet."""

from collections.abc import Container, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from gatviz.data.reading import headings
from gatviz.data.reading.schema import Schema
from gatviz.data.reading.tables import Column, EdgeList, Table
from gatviz.errors import quoted


def settle_rows(schema: Schema, ends: pd.Index) -> None:
    """Such a line is a row if the other tables bear that out."""
    schema.ids = [Column(_settled_nodes(column, ends), column.number) for column in schema.ids]
    schema.edges = [_without_total_edge(edges, schema.ids) for edges in schema.edges]
    if any(edges.table.comments for edges in schema.edges):
        ids = set(ends).union(*(column.text for column in schema.ids))
        for number, edges in enumerate(schema.edges):
            comments = edges.table.comments.items()
            rows = {n: x for n, x in comments if x[edges.source] in ids and x[edges.target] in ids}
            schema.edges[number] = edges._replace(table=_with_rows(edges.table, rows))


def numbered_as_nodes(edges: EdgeList, ids: list[Column]) -> EdgeList:
    """A matrix's rows have no ids, so they count from 1 unless the node tables count from 0."""
    if not edges.table.is_positional or any(column.text.eq("0").any() for column in ids):
        return edges
    cells = (edges.table.cells.astype(int) + 1).astype(str).astype(object)
    return edges._replace(table=replace(edges.table, cells=cells))


def without_totals(table: Table, ids: Container[str] = ()) -> Table:
    """Drop a last row that opens with a word such as Total, unless that is one of the `ids`."""
    last = [cell.strip() for cell in table.cells[-1]] if len(table.cells) > 1 else []
    word = next(filter(None, last), "")
    if headings.key(word) not in headings.TOTAL or word in ids or all(last) or table.vectors:
        return table
    return table.noting(f"Skipped the totals in {table.place(-1)}.").with_rows(slice(-1))


def _without_total_edge(edges: EdgeList, ids: list[Column]) -> EdgeList:
    """A sum may stand under an end, since a spreadsheet adds up ids like any other numbers."""
    table, last = edges.table, [cell.strip() for cell in edges.table.cells[-1:].ravel()]
    word = next(filter(None, last), "")
    if headings.key(word) not in headings.TOTAL or edges.weights is not None:
        return edges
    if all(any(x.text.eq(last[end.number]).any() for x in ids) for end in edges.ends):
        return edges
    table = table.noting(f"Skipped the totals in {table.place(-1)}.").with_rows(slice(-1))
    return edges._replace(table=table)


def _settled_nodes(ids: Column, ends: pd.Index) -> Table:
    table = without_totals(ids.table, ends)
    if not table.comments:
        return table
    # An edge names it; or it begins with free text, and brings an id of its own.
    is_free = ids.number > 0 and pd.to_numeric(table.text(0), errors="coerce").isna().any()
    taken = {*ids.text, ids.name, ""}
    new = {line: row for line, row in table.comments.items() if row[ids.number] not in taken}
    return _with_rows(table, {n: x for n, x in new.items() if is_free or x[ids.number] in ends})


def _with_rows(table: Table, rows: Mapping[int, list[str]]) -> Table:
    if skipped := [line for line in table.comments if line not in rows and line > table.lines[0]]:
        table = table.noting(
            f"Skipped as comments in {quoted(table.file)}, from {table.unit} {skipped[0]}: "
            f"{len(skipped):,}. To keep such a row, put quotes round its first cell."
        )
    if not rows:
        return table
    cells = np.vstack([table.cells, np.array(list(rows.values()), dtype=object)])
    lines = np.append(table.lines, list(rows))
    return replace(table, cells=cells, lines=lines, comments={}).with_rows(lines.argsort())
