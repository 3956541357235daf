"""Lines that begin as comments do, yet have a row's cells: "# 1 hit,2,pop" may be either."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from gatviz.data.reading import words
from gatviz.data.reading.tables import EdgeList, Network, Table, ends_of
from gatviz.errors import quoted


def with_remarks_settled(network: Network) -> Network:
    """A remark is a row if the other tables bear that out, and else a comment."""
    if not any(x.remarks for x in (*network.nodes, *(each.table for each in network.edges))):
        return network
    ends = set(ends_of(network.edges))
    nodes = [_settled(table, _node_test(table, ends)) for table in network.nodes]
    ids = ends.union(*(table.text(_id_column(table)) for table in nodes))
    edges = [x._replace(table=_settled(x.table, _edge_test(x, ids))) for x in network.edges]
    return Network(nodes, edges)


def _id_column(table: Table) -> int:
    like_id = [n for n, name in enumerate(table.columns) if words.is_like_id(name)]
    return (table.find({"id"}) or table.find(words.ID) or like_id or [0])[0]


def _node_test(table: Table, ends: set[str]) -> Callable[[Sequence[str]], bool]:
    """An edge names it; or it begins with free text, and brings an id of its own."""
    column = _id_column(table)
    ids = {*table.text(column), table.columns[column], ""}
    is_free = column > 0 and bool(pd.to_numeric(table.text(0), errors="coerce").isna().any())
    return lambda row: row[column] not in ids and (is_free or row[column] in ends)


def _edge_test(edges: EdgeList, ids: set[str]) -> Callable[[Sequence[str]], bool]:
    return lambda row: row[edges.source] in ids and row[edges.target] in ids


def _settled(table: Table, is_row: Callable[[Sequence[str]], bool]) -> Table:
    rows = {line: row for line, row in table.remarks.items() if is_row(row)}
    skipped = [line for line in table.remarks if line not in rows and line > table.lines[0]]
    if skipped:
        table = table.noting(
            f"Skipped as comments in {quoted(table.file)}, from {table.unit} {skipped[0]}: "
            f"{len(skipped):,}. To keep such a row, put quotes round its first cell."
        )
    if not rows:
        return table
    cells = np.vstack([table.cells, np.array(list(rows.values()), dtype=object)])
    lines = np.append(table.lines, list(rows))
    return replace(table, cells=cells[lines.argsort()], lines=np.sort(lines), remarks={})
