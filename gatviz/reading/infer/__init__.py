"""Every guess about the user's tables is made here.

`infer` runs the steps in order. Each step is a function that returns its result and changes none of
its arguments. A step obeys the user's choice first, then goes by the headers, then by the content.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

import pandas as pd

from gatviz.data.doubts import Doubt, some_of
from gatviz.data.graph import Graph
from gatviz.data.limits import MAX_FILES
from gatviz.errors import InputError, quoted
from gatviz.reading.formats.contents import Contents, Decoded
from gatviz.reading.infer import adjacency, rows
from gatviz.reading.infer.arrays import with_arrays_as_tables
from gatviz.reading.infer.features import FoundFeatures, find_features
from gatviz.reading.infer.headers import with_headers
from gatviz.reading.infer.ids import FoundIds, find_ids, refuse_chance_joins, with_ids_as_ends
from gatviz.reading.infer.kinds import find_network, sort_tables
from gatviz.reading.infer.roles import find_roles, unlabelled_values
from gatviz.reading.infer.weights import with_weights
from gatviz.reading.schema import DataChoice, Roles, Schema, how_to_pass
from gatviz.reading.tables import Column, EdgeList, Network, Table, ends_of, listed
from gatviz.reading.values import repeats


def infer(contents: Contents, choice: DataChoice, base: Graph | None = None) -> Schema:
    """Decide what each table and column is. Tables without edges may give names to `base`.

    This raises no InputError. If a step refuses the files, the Schema has its message as `refusal`,
    and the results of the later steps stay empty.
    """
    tables: list[Table] = []
    unlabelled: list[str] = []
    network, ids, roles, features = Network([], []), FoundIds(), Roles(), FoundFeatures()
    refusal = ""
    try:
        contents = _with_hidden_sheets(with_arrays_as_tables(contents, choice), choice)
        tables = with_headers(contents, choice)
        network = find_network(tables, contents, choice)
        nodes = network.nodes
        edges = [rows.edges_without_totals(each, nodes) for each in network.edges]
        edges = [with_ids_as_ends(each, nodes, choice) for each in edges]
        if edges:
            wanted = ends_of(edges)
        elif base:
            wanted = pd.Index(base.ids)
        else:
            raise InputError(_no_edges(nodes))

        ids = find_ids(nodes, wanted, choice)
        edges = [rows.numbered_as_nodes(each, ids.columns) for each in edges]
        ids = ids._replace(columns=[rows.with_all_nodes(each, wanted) for each in ids.columns])
        edges = [with_weights(rows.with_all_edges(each, ids.columns, wanted)) for each in edges]
        network = network._replace(edges=edges)

        roles = find_roles(ids.columns, choice)
        if edges:
            if roles.rival_labels:
                raise InputError(_several_classes(roles.rival_labels))
            if not choice.outside and network.noun != "paper":
                adjacency.refuse_lists_in_cells(edges[0].table, wanted, ids.columns)
            if roles.label is None:
                raise InputError(_no_classes(ids.columns, network.noun))
            unlabelled = unlabelled_values(roles.label, choice)
            features = find_features(ids.columns, roles, choice)
            refuse_chance_joins(ids.columns, roles, features.columns, wanted, choice)
        elif base and (roles.rival_labels or roles.name is None):
            hint = f"Only names can be added to {quoted(base.title)}: columns id and title."
            raise InputError(f"{_no_edges(nodes)} {hint}")
    except InputError as error:
        refusal = str(error)

    decoded = [each for each in contents.decoded if not each.is_unicode]
    unused = [*contents.notes, *network.unused, *ids.unused]
    return Schema(
        choice=choice,
        title=contents.title or _title(network.edges),
        noun=network.noun,
        base=None if network.edges else base,
        raw_files=[table.file for table in contents.tables if table.is_raw],
        tables=[*contents.declared, *tables],
        edges=network.edges,
        ids=ids.columns,
        roles=roles,
        unlabelled=unlabelled,
        features=features.numeric,
        text=features.text,
        notes=[*(_encoding_note(each, choice) for each in decoded), *ids.notes, *features.notes],
        unused=unused,
        # What is missing may be in a file that was not used, or was read in the wrong encoding.
        refusal=refusal and " ".join([refusal, *unused, *map(str, decoded)]),
    )


def _with_hidden_sheets(contents: Contents, choice: DataChoice) -> Contents:
    """Add a workbook's hidden sheets to the tables, but only if nodes or edges are missing."""
    if not contents.hidden:
        return contents
    with suppress(InputError):  # the main pass meets the same error, and reports it
        shown = sort_tables(with_headers(contents, choice), contents, choice)
        if not (shown.nodes and shown.edges):
            return replace(contents, tables=contents.tables + contents.hidden)
    names = some_of([table.file for table in contents.hidden], MAX_FILES)
    return replace(contents, notes=[*contents.notes, f"Not used, being hidden: {names}."])


def _title(edges: Sequence[EdgeList]) -> str:
    """Name the graph after its file of edges: karate_edges.csv gives "karate"."""
    stem = PurePosixPath(edges[0].table.file.partition(": ")[0]).stem if edges else ""
    return re.sub(r"(?i)[\W_]*(edges?|links?|edgelist)$|^DataFrame \d+$", "", stem)[:60]


def _encoding_note(decoded: Decoded, choice: DataChoice) -> str:
    if choice.encoding:
        return str(decoded)
    return Doubt(
        f"The file {decoded} It is not Unicode, so that is a guess. Confirm the encoding or name "
        f"another, such as cp1251 for Cyrillic: {how_to_pass('Encoding', 'encoding')}."
    )


def _no_edges(nodes: list[Table]) -> str:
    how = how_to_pass("Source", "source")
    message = (
        f"None of the files lists edges. Add an edge table, or choose its source and target: {how}."
    )
    if any(table.vectors and not table.is_positional for table in nodes):
        return f"{message} Lists of numbers are read as features, never as an adjacency list."
    if not nodes or any(table.is_positional for table in nodes):
        return f"{message} An array of them is named edges, edge_index or adj."
    return message


def _several_classes(columns: Sequence[Column]) -> str:
    hint = f"Choose one: {how_to_pass('Class', 'label')}."
    if len({column.name for column in columns}) == 1:
        hint = "Put the nodes in one table, or rename one of these columns."
    return f"The class could be any of the columns {listed(columns)}. {hint}"


def _no_classes(ids: Sequence[Column], noun: str) -> str:
    hint = "Add a table with columns id and class."
    others = [x for each in ids for x in each.table.columns if x != each]
    if others:
        likely = [x for x in others[:100] if repeats(x) and x.text.nunique() > 1]
        hint = f"Choose one of {listed(likely or others, 12)}: {how_to_pass('Class', 'label')}."
    return (
        "The graph has no classes, or none that gatviz can be sure of. It trains a network to "
        f"predict a class for each {noun}, so it needs a column with one. {hint}"
    )
