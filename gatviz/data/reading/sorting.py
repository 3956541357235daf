"""Which plain tables describe nodes, and which list edges."""

import re
from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from gatviz.data.reading import words
from gatviz.data.reading.formats import adjacency
from gatviz.data.reading.formats.long_form import is_long, widened
from gatviz.data.reading.remarks import with_remarks_settled
from gatviz.data.reading.tables import EdgeList, Network, Table
from gatviz.data.reading.values import MOSTLY_DISTINCT
from gatviz.errors import InputError, quoted

MAX_UNNAMED_EDGE_COLUMNS = 4  # source, target, weight, time


def sorted_out(tables: Sequence[Table], other_edges: Sequence[EdgeList]) -> Network:
    """`other_edges` come from formats that leave no doubt."""
    nodes, edges, matrices = [], list(other_edges), []
    for table in tables:
        if adjacency.is_named_matrix(table):
            matrices.append(table)
        elif ends := _ends(table):
            edges.append(EdgeList(table, *ends))
        else:
            nodes.append(table)
    if edges:  # then a square table is one of features, such as distances
        nodes = [table for table in tables if table in (*nodes, *matrices)]
    else:
        edges = [adjacency.edges_in_matrix(table) for table in matrices]
    if not edges:  # then "user,tag" is no table of features after all
        edges = [EdgeList(table) for table in nodes if _may_be_edges(table)]
        nodes = [table for table in nodes if not _may_be_edges(table)]
    if not edges:
        for table in nodes:
            adjacency.refuse_matrix_or_list(table)
    _check_id_groups(nodes)
    nodes, edges = with_remarks_settled(Network(nodes, edges))
    nodes = [widened(table) if is_long(table) else table for table in nodes]
    return Network([_without_totals(_with_plain_header(x, edges), edges) for x in nodes], edges)


def _ends(table: Table) -> tuple[int, int] | None:
    """The source and target columns, or None for a table of nodes."""
    name = table.file.lower().rpartition(": ")[2]
    sources, targets = table.find(words.SOURCE), table.find(words.TARGET)
    says_edges = re.search("edge|link|cite[sd]|citation", name) or table.find(words.EDGE_ID)
    says_nodes = re.search("node|label|content|vertic|feature|name|title|class", name)
    is_of_nodes = table.find(words.ID) and table.find(words.CLASS | words.NAME) and not says_edges
    if sources and targets and not is_of_nodes:
        return sources[0], targets[0]
    if name.endswith(".cites"):
        return 1, 0  # cited, then citing
    if table.find(words.ID) == [0, 1] and table.keys[0] == table.keys[1]:
        return 0, 1  # node_id, node_id
    if name.endswith(".content") or ((table.find(words.ID) or is_long(table)) and not says_edges):
        return None
    if bool(says_edges) != bool(says_nodes):
        is_edges = bool(says_edges)
    else:
        is_edges = _looks_like_edges(table)
    return _unnamed_ends(table) if is_edges else None


def _unnamed_ends(table: Table) -> tuple[int, int]:
    adjacency.refuse_matrix_or_list(table)
    has_own_ids = table.find(words.ID | words.EDGE_ID) or (
        table.has_row_numbers and table.text(0).is_unique
    )
    like_id = [n for n, name in enumerate(table.columns) if words.is_like_id(name)]
    if len(like_id) == 2 and like_id[0] == 0 and not has_own_ids:
        first, second, other = table.text(0), table.text(1), table.text(like_id[1])
        is_second_an_end = second.isin(first).mean() > 0.5 and second.nunique() > other.nunique()
        return 0, 1 if is_second_an_end else like_id[1]
    if has_own_ids or len(table.keys) > MAX_UNNAMED_EDGE_COLUMNS or table.keys[1] in words.WEIGHT:
        raise InputError(
            f"{quoted(table.file)} seems to list edges, but its ends are unclear. "
            f"{adjacency.AS_EDGES}"
        )
    return 0, 1


def _may_be_edges(table: Table) -> bool:
    is_of_features = table.find(words.ID) or words.is_like_vector(table.columns[-1])
    return len(table.keys) == 2 and is_long(table) and not is_of_features


def _check_id_groups(tables: Sequence[Table]) -> None:
    """In Neo4j, 7 under :ID(Person) and 7 under :ID(Film) are two nodes."""
    group_of: dict[str, str] = {}
    for table in tables:
        for n in table.find({"id"}):
            if group := re.search(r":ID\((.+)\)", table.columns[n]):
                for id_ in table.text(n):
                    if group_of.setdefault(id_, group[1]) != group[1]:
                        raise InputError(
                            f"Neo4j's id groups {quoted(group_of[id_])} and {quoted(group[1])} "
                            f"both use the id {quoted(id_)}. Give every node an id of its own."
                        )


def _looks_like_edges(table: Table) -> bool:
    """A few repeated ids do not make edges of a table that is wide, or whose ids stand alone."""
    first, second, width = table.text(0), table.text(1), table.cells.shape[1]
    is_second_an_end = second.isin(first).mean() > 0.5
    if first.is_unique:
        return width == 2 and second.is_unique and is_second_an_end
    is_first_id, is_second_id = map(words.is_like_id, table.columns[:2])
    is_lone_id = is_first_id and not is_second_id and not is_second_an_end
    is_mostly_distinct = first.nunique() > MOSTLY_DISTINCT * len(first)
    return not (is_mostly_distinct and (is_lone_id or width > MAX_UNNAMED_EDGE_COLUMNS))


def _with_plain_header(table: Table, edges: list[EdgeList]) -> Table:
    """A header of unknown words over text: no edge names it, and no other row has its class."""
    if table.header or table.file.lower().endswith(".content") or len(table.cells) < 3:
        return table
    first, last = table.text(0)[0], table.text(-1)
    is_text = pd.to_numeric(pd.Series(table.cells[0]), errors="coerce").isna().all()
    is_header = edges and is_text and not _is_linked(first, edges) and (last == last[0]).sum() == 1
    return table.under_first_row() if is_header else table


def _without_totals(table: Table, edges: list[EdgeList]) -> Table:
    """A last row that is called a total, leaves a cell empty and has no edge, is no node."""
    if len(table.cells) < 2 or all(last := [str(cell).strip() for cell in table.cells[-1]]):
        return table
    if words.key(last[0]) not in words.TOTAL or _is_linked(last[0], edges):
        return table
    notes = (*table.notes, f"Skipped the totals in {table.place(-1)}.")
    return replace(table, cells=table.cells[:-1], lines=table.lines[:-1], notes=notes)


def _is_linked(node: str, edges: list[EdgeList]) -> bool:
    return any((x.table.text(end) == node).any() for x in edges for end in (x.source, x.target))
