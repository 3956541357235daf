"""Finds the column of ids in each node table, and which tables belong to the graph."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from gatviz.data.doubts import Doubt
from gatviz.data.limits import MAX_NODES, check_count
from gatviz.errors import InputError, quoted
from gatviz.reading import headings
from gatviz.reading.schema import ColumnFinder, DataChoice, Roles, how_to_pass
from gatviz.reading.tables import Column, EdgeList, Table, ends_of, listed
from gatviz.reading.values import counts_from, normalize_ids, repeats

NEARLY_ALL = 0.95


class FoundIds(NamedTuple):
    columns: Sequence[Column] = ()  # one for each node table that belongs to the graph
    notes: Sequence[str] = ()
    unused: Sequence[str] = ()  # notes about the tables that do not belong


def find_ids(tables: Sequence[Table], wanted: pd.Index, choice: DataChoice) -> FoundIds:
    """Find each node table's id column. `wanted` holds the ids that the edges name.

    A table is left out if its ids are neither in an edge nor in another table that is kept.
    """
    for table in [x for x in tables if len(x.cells) > MAX_NODES + 1]:  # one row may hold totals
        ids_at = table.find(headings.ID) or [int(table.has_row_numbers)]
        check_count(table.file, len(set(table.cells[:, ids_at[0]])), MAX_NODES, "nodes")
    wanted = normalize_ids(wanted)
    found = dict(_id_column(table, wanted, choice) for table in tables)
    _check_id_groups(found)
    linked = [
        x for x in found if len(found) == 1 or x.table.is_positional or _count_found(x, wanted)
    ]
    strays = []
    if linked and len(linked) < len(found):
        known = normalize_ids(pd.concat([column.text for column in linked]))
        strays = [
            x for x in found if not (x in linked or x.table.is_list or _count_found(x, known))
        ]
    unused = [
        f"Not used: {quoted(stray.table.file)}, since its ids, such as {quoted(stray.text[0])}, "
        "are neither in an edge nor in another table."
        for stray in strays
    ]
    return FoundIds([x for x in found if x not in strays], [*filter(None, found.values())], unused)


def with_ids_as_ends(edges: EdgeList, nodes: Sequence[Table], choice: DataChoice) -> EdgeList:
    """Return the edges with each end as an id, if the file gave its place in the list of nodes.

    Older versions of d3 and networkx write JSON that way, counting from 0.
    """
    table, ends = edges.table, [edges.source, edges.target]
    if not set(ends) <= set(table.declared.get("numbers", ())):
        return edges
    own = next(each for each in nodes if each.file == table.file)
    ids = _id_column(own, pd.Index([]), choice)[0].text.to_numpy(object)
    named = set(ends_of([edges]))
    unknown = named.difference(ids)
    if not unknown or not named <= set(map(str, range(len(ids)))):
        return edges
    if unknown - {"0"} and 2 * len(unknown) < len(named):
        raise InputError(
            f"The links in {quoted(table.file)} could name nodes by id or by their place in the "
            f"list: no node has the id {quoted(min(unknown))}. Name every end by a node's id."
        )
    cells = table.cells.copy()
    cells[:, ends] = ids[cells[:, ends].astype(int)]
    note = f"The links in {quoted(table.file)} name nodes by their place in its list."
    return edges._replace(table=replace(table, cells=cells).with_notes(note))


def _id_column(table: Table, wanted: pd.Index, choice: DataChoice) -> tuple[Column, str]:
    """Return the table's id column, and a note if another column was a close rival.

    Unless the user chose a column, the likeliest is taken, or one that fits `wanted` far better.
    """
    if "id" in table.declared or table.is_positional:
        return Column(table, table.declared.get("id", [0])[0]), ""
    if choice.id and (chosen := ColumnFinder([table]).get(choice.id)):
        return chosen, ""
    likely = _likely(table, wanted)
    found = _count_found(likely, wanted)
    is_poor = 2 * found < len(wanted)

    def may_be_id(column: Column) -> bool:
        if column.key in headings.ROW_NUMBER and not is_poor:  # row numbers match ids by chance
            return False
        is_name = is_poor and column.key in headings.NAME | headings.LABEL
        return is_name or headings.is_identifier(column.name)

    others = [x for x in table.columns if x != likely and may_be_id(x) and x.text.is_unique]
    rivals = {column: _count_found(column, wanted) for column in others}
    if not rivals or len(wanted) == 0:
        return likely, ""
    best = max(rivals, key=rivals.__getitem__)
    if found < rivals[best] == len(wanted) or (is_poor and len(wanted) <= 2 * rivals[best]):
        fit = f"the edges fit {quoted(best.name)}, not {quoted(likely.name)}"
        return best, f"In {quoted(table.file)} {fit}."
    if ties := [x for x in rivals if rivals[x] == len(wanted) and not x.text.equals(likely.text)]:
        fit = f"The edges fit {listed(ties)} as well as {quoted(likely.name)}."
        return likely, Doubt(f"{fit} If they mean another column, choose it as the id.")
    return likely, ""


def _likely(table: Table, wanted: pd.Index) -> Column:
    """Return the column that is named as the id, or else the early one that fits the edges best."""
    if found := table.find({"id"}) or table.find(headings.ID):
        return Column(table, found[0])
    first = Column(table, 0)
    likely = [column for column in table.columns if headings.is_like_id(column.name)]
    likely = [*likely, Column(table, 1), first] if table.has_row_numbers else [first, *likely]
    distinct = (x for x in likely if x == first or not repeats(x) or x.text.is_unique)
    return max(distinct, key=lambda column: _count_found(column, wanted))


def _count_found(column: Column, wanted: pd.Index) -> int:
    """Return how many of the `wanted` ids, which must be normalized, are in the column."""
    return int((normalize_ids(column.text).unique().get_indexer(wanted) >= 0).sum())


def _check_id_groups(ids: Iterable[Column]) -> None:
    """Refuse an id that two of Neo4j's groups share, as in :ID(Person) and :ID(Film)."""
    group_of: dict[str, str] = {}
    for column in ids:
        if group := re.search(r":ID\((.+)\)", column.name):
            for id_ in column.text:
                if group_of.setdefault(id_, group[1]) != group[1]:
                    raise InputError(
                        f"Neo4j's id groups {quoted(group_of[id_])} and {quoted(group[1])} both "
                        f"use the id {quoted(id_)}. Give every node an id of its own."
                    )


def refuse_chance_joins(
    ids: Sequence[Column], roles: Roles, taken: list[Column], ends: pd.Index, choice: DataChoice
) -> None:
    """Refuse a second node table that may share its numeric ids with the nodes only by chance.

    Any table of years or departments has some of the numbers that the nodes have. Such a table
    matters if it adds nodes, or if it gives the names or one of the columns `taken` as features.
    """
    if roles.label is None:
        return
    finder = ColumnFinder(column.table for column in ids)
    trusted = {finder[name].table for name in choice.node_columns}
    trusted |= {x.table for x in ids if ColumnFinder([x.table]).get(choice.id)}
    trusted |= {column.table for column in (roles.label, *roles.masks)}
    main = next(column for column in ids if column.table is roles.label.table)
    for column in [x for x in ids if not (x.table in trusted or x.table.is_positional)]:
        table, own = column.table, normalize_ids(column.text).unique()
        if not own.str.isdecimal().all():
            continue
        nodes = normalize_ids(main.text).append(normalize_ids(ends)).unique()
        shared = _count_found(column, nodes)
        adds_nodes = shared < len(own) and any(x.table is table for x in roles.rest)
        matters = adds_nodes or any(x and x.table is table for x in (roles.name, *taken))
        if table.header and column.key not in {*headings.ID, *headings.ROW_NUMBER, main.key}:
            fits = shared >= NEARLY_ALL * len(own) and 2 * shared >= len(nodes)
        else:
            fits = counts_from(own) is None or 2 * shared >= max(len(own), len(nodes))
        if matters and not fits:
            raise table.error(
                f"may share numbers with the nodes by chance: {shared:,} of "
                f"the {len(own):,} under {quoted(column.name)} are among the {len(nodes):,} nodes. "
                "Leave the file out, or if it is about the nodes, choose that column as the id: "
                f"{how_to_pass('Id', 'id')}."
            )
