"""Decides which tables describe nodes and which list edges."""

import re

import pandas as pd

from gatviz.errors import InputError, quoted
from gatviz.reading import headings
from gatviz.reading.formats.contents import Contents
from gatviz.reading.infer import adjacency, exports
from gatviz.reading.long_form import LongForm, to_wide_form
from gatviz.reading.schema import ColumnFinder, DataChoice, how_to_pass
from gatviz.reading.tables import EdgeList, Network, Table
from gatviz.reading.values import MOSTLY_DISTINCT, counts_from

MAX_UNNAMED_EDGE_COLUMNS = 4  # source, target, weight, time


def find_network(tables: list[Table], contents: Contents, choice: DataChoice) -> Network:
    """Sort the tables. If none of them lists edges, take the edges from a column of references."""
    network = sort_tables(tables, contents, choice)
    if not network.edges and (papers := exports.citation_network(network.nodes, choice)):
        network = papers._replace(unused=network.unused)
    if not network.edges:
        for table in [x for x in network.nodes if x in tables]:
            adjacency.refuse_matrix_or_list(table)
    return network._replace(nodes=sorted(network.nodes, key=lambda table: bool(table.vectors)))


def sort_tables(tables: list[Table], contents: Contents, choice: DataChoice) -> Network:
    """Sort the plain `tables` into nodes and edges, and add those that `contents` declares."""
    label, unused = choice.label or "", []
    labelled = ColumnFinder(x for x in tables if x.header or ": " in label).get(label)
    chosen = _chosen_edges(tables, contents.edges, choice)
    lists = {x.table: chosen.get(x.table) or _with_ends(x) for x in contents.edges} | chosen
    matrices = [table for table in tables if adjacency.is_named_matrix(table)]
    for table in [x for x in tables if not (x in lists or x in matrices or exports.is_export(x))]:
        if not chosen:
            if ends := _ends(table, tables, labelled and labelled.table):
                lists[table] = EdgeList(table, *ends)
        elif _has_other_edges(table):
            tables = [other for other in tables if other is not table]
            unused.append(f"Not used, as other edges than were chosen: {quoted(table.file)}.")
    if not lists:  # beside other edges, a square table holds features, such as distances
        lists = {table: adjacency.edges_in_matrix(table) for table in matrices}
    if not lists:  # with no other edges, a table such as "user,tag" must be the edges
        lists = {table: EdgeList(table) for table in tables if _may_be_edges(table)}
    nodes = [table for table in tables if table not in lists]
    nodes = [to_wide_form(table, form) if (form := _long_form(table)) else table for table in nodes]
    nodes = sorted([*contents.nodes, *nodes], key=lambda table: table.is_list)
    return Network(nodes, list(lists.values()), unused)


def _with_ends(edges: EdgeList) -> EdgeList:
    """Return the edges with their source and target columns, if their format left those open."""
    if not edges.has_open_ends:
        return edges
    sources, targets = edges.table.find(headings.SOURCE), edges.table.find(headings.TARGET)
    if not sources or not targets:
        raise _unclear_ends(edges.table)
    return edges._replace(source=sources[0], target=targets[0])


def _unclear_ends(table: Table) -> InputError:
    return table.error(
        f"seems to list edges, but its ends are unclear. Choose them: "
        f"{how_to_pass('Source', 'source')}, and the same for the target."
    )


def _chosen_edges(
    tables: list[Table], declared: list[EdgeList], choice: DataChoice
) -> dict[Table, EdgeList]:
    """Return every table that has the source and target columns that the user chose.

    If the user chose only one end, the likeliest other column is the second.
    """
    names = [name for name in (choice.source, choice.target) if name]
    if not names:
        return {}
    every, found = [*(each.table for each in declared), *tables], {}
    for table in every:
        finder = ColumnFinder([table])
        if not all(map(finder.get, names)):
            continue
        chosen = [finder[name].number for name in names]
        likely = [*table.find(headings.SOURCE | headings.TARGET), 0, 1]
        other = next(number for number in likely if number not in chosen[:1])
        ends = [other, *chosen] if not choice.source else [*chosen, other]
        if ends[0] == ends[1]:
            raise InputError(f"Source and target are both {quoted(names[0])}. Choose two columns.")
        edges = next((each for each in declared if each.table is table), EdgeList(table))
        found[table] = edges._replace(source=ends[0], target=ends[1])
    if not found:
        finder = ColumnFinder(every)
        files = " and ".join(quoted(finder[name].table.file) for name in names)
        raise InputError(f"Source and target must lie in one table, and not in {files}.")
    if len(found) > 1:  # any table without a header has a "column 1"
        return {x: found[x] for x in found if x.header or _looks_like_edges(x)} or found
    return found


def _has_other_edges(table: Table) -> bool:
    """Whether a table that lacks the chosen ends lists edges all the same."""
    if table.find(headings.ID) or _long_form(table):
        return False
    has_ends = table.find(headings.SOURCE) and table.find(headings.TARGET)
    return bool(has_ends) or (
        not table.text(_index_columns(table)).is_unique and _looks_like_edges(table)
    )


def _ends(table: Table, tables: list[Table], labelled: Table | None) -> tuple[int, int] | None:
    """Return the numbers of the source and target columns, or None for a table of nodes.

    The headings count most, and the file's name counts only where they leave it open.
    """
    name = table.file.lower().rpartition(": ")[2]
    ids, sources, targets = map(table.find, (headings.ID, headings.SOURCE, headings.TARGET))
    describes = table is labelled or table.find(headings.CLASS | headings.NAME)
    if sources and targets:
        if ids and describes:  # "source" and "target" may then be any node's attributes
            end = table.text(targets[0])[0]
            if not any(end in x.values and x.keys != table.keys for x in tables):
                return None
        return sources[0], targets[0]
    if name.endswith(".cites"):
        return 1, 0  # cited, then citing
    if ids[:2] in ([0, 1], [1, 2]) and table.keys[ids[0]] == table.keys[ids[1]]:
        return ids[0], ids[1]  # node_id, node_id
    if table.find(headings.EDGE_ID):
        return _unnamed_ends(table)
    describes = describes or table.find(headings.LABEL)
    if (
        ids
        or name.endswith(".content")
        or (describes and table.text(_index_columns(table)).is_unique)
    ):
        return None
    says_edges = bool(re.search("edge|link|cite[sd]|citation", name))
    says_nodes = bool(re.search("node|label|content|vertic|feature|name|title|class", name))
    if _long_form(table) and not says_edges:
        return None
    if all(map(headings.is_like_id, table.names[:2])) and _looks_like_edges(table):
        return _unnamed_ends(table)
    is_edges = says_edges if says_edges != says_nodes else _looks_like_edges(table)
    return _unnamed_ends(table) if is_edges else None


def _index_columns(table: Table) -> int:
    """Return 1 if pandas' index stands before two columns of ids, and else 0."""
    if not table.has_row_numbers or len(table.keys) < 3 or counts_from(table.text(0)) is None:
        return 0
    if all(map(headings.is_like_id, table.names[1:3])):
        return 1
    if len(table.keys) > 3 or table.find(headings.ANY):
        return 0
    first, second = table.text(1), table.text(2)
    are_distinct = len(set(zip(first, second, strict=True))) > MOSTLY_DISTINCT * len(first)
    return int(are_distinct and _is_mostly_among(second, first))


def _unnamed_ends(table: Table) -> tuple[int, int]:
    """Return the source and target columns of an edge table whose header does not name them."""
    adjacency.refuse_matrix_or_list(table)
    if _index_columns(table):
        return 1, 2
    is_numbered = table.has_row_numbers and table.text(0).is_unique
    has_own_ids = is_numbered or table.find(headings.EDGE_ID)
    like_id = [n for n, name in enumerate(table.names) if headings.is_like_id(name)]
    if len(like_id) == 2 and like_id[0] == 0 and not has_own_ids:
        first, second, other = table.text(0), table.text(1), table.text(like_id[1])
        is_second_an_end = _is_mostly_among(second, first) and second.nunique() > other.nunique()
        return 0, 1 if is_second_an_end else like_id[1]
    is_wide = len(table.keys) > MAX_UNNAMED_EDGE_COLUMNS
    if has_own_ids or is_wide or table.keys[1] in headings.WEIGHT:
        raise _unclear_ends(table)
    return 0, 1


def _looks_like_edges(table: Table) -> bool:
    """Whether the content suggests edges: ids that repeat, or that are in both columns.

    A few repeated ids are not enough if the table is wide, or if only its first column has ids.
    """
    start = _index_columns(table)
    first, second, width = table.text(start), table.text(start + 1), len(table.keys) - start
    is_second_an_end = _is_mostly_among(second, first)
    if first.is_unique:
        return width == 2 and is_second_an_end and second.nunique() > MOSTLY_DISTINCT * len(first)
    is_first_id, is_second_id = map(headings.is_like_id, table.names[start : start + 2])
    is_lone_id = is_first_id and not is_second_id and not is_second_an_end
    is_mostly_distinct = first.nunique() > MOSTLY_DISTINCT * len(first)
    return not (is_mostly_distinct and (is_lone_id or width > MAX_UNNAMED_EDGE_COLUMNS))


def _is_mostly_among(cells: pd.Series, others: pd.Series) -> bool:
    """Whether over half of the cells are among the others."""
    # With millions of values, `isin` takes a minute on pandas' own strings, but not on objects.
    return bool(cells.astype(object).isin(others.to_numpy(object)).mean() > 0.5)


def _may_be_edges(table: Table) -> bool:
    """Whether a two-column table that looks like features in the long form could be edges."""
    is_of_features = table.find(headings.ID) or headings.is_like_vector(table.names[-1])
    return len(table.keys) == 2 and _long_form(table) is not None and not is_of_features


def _long_form(table: Table) -> LongForm | None:
    """Return the columns of a table that has a row for each node and feature, or else None."""
    nodes, features = table.find(headings.ID), table.find(headings.FEATURE)
    values, width = table.find(headings.WEIGHT), len(table.keys)
    if nodes and features and (values or width - table.has_row_numbers == 2):
        form = LongForm(nodes[0], features[0], values[0] if values else None)
    elif features == [1] and width <= 3 and nodes in ([], [0]):
        form = LongForm(0, 1, 2 if width == 3 else None)
    else:
        return None
    pairs = set(map(tuple, table.cells[:, [form.node, form.feature]]))
    is_long = len({node for node, _ in pairs}) < 0.9 * len(pairs)
    return form if is_long and not table.find(headings.CLASS | headings.LABEL) else None
