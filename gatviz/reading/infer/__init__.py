"""Every guess about the user's tables. A choice comes first, then headers, then content."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

import pandas as pd

from gatviz.data.doubts import Doubt
from gatviz.data.graph import Graph
from gatviz.data.limits import MAX_FILES
from gatviz.errors import InputError, quoted
from gatviz.reading.formats.contents import Contents, Decoded
from gatviz.reading.infer import (
    adjacency,
    arrays,
    exports,
    features,
    headers,
    ids,
    kinds,
    roles,
    rows,
    weights,
)
from gatviz.reading.schema import DataChoice, Schema, how_to_pass
from gatviz.reading.tables import NodesAndEdges, Table, ends_of, listed, some_of
from gatviz.reading.values import repeats


def infer(contents: Contents, choice: DataChoice, base: Graph | None = None) -> Schema:
    """Tables without edges are taken as names for `base`. It raises nothing: see `refusal`."""
    schema = Schema(choice, contents.title, outside=choice.outside, unused=list(contents.notes))
    schema.notes += [_encoding_note(x, choice) for x in contents.decoded if not x.is_unicode]
    try:
        _fill_in(schema, contents, base)
    except InputError as error:  # what is missing may be in a file that was misread or not used
        misread = [str(each) for each in contents.decoded if not each.is_unicode]
        schema.refusal = " ".join([str(error), *schema.unused, *misread])
    return schema


def _encoding_note(decoded: Decoded, choice: DataChoice) -> str:
    if choice.encoding:
        return str(decoded)
    return Doubt(
        f"The file {decoded} It is not Unicode, so that is a guess. Confirm the encoding or name "
        f"another, such as cp1251 for Cyrillic: {how_to_pass('Encoding', 'encoding')}."
    )


def _fill_in(schema: Schema, contents: Contents, base: Graph | None) -> None:
    nodes = _take_edges(schema, contents)
    if schema.edges and not schema.title:
        stem = PurePosixPath(schema.edges[0].table.file.partition(": ")[0]).stem
        schema.title = re.sub(r"(?i)[\W_]*(edges?|links?|edgelist)$|^DataFrame \d+$", "", stem)[:60]
    if not schema.edges and not base:
        raise InputError(_no_edges(nodes))
    schema.base = None if schema.edges else base
    schema.edges = [rows.edges_without_totals(each, nodes) for each in schema.edges]
    schema.edges = [ids.by_id(each, nodes, schema) for each in schema.edges]
    wanted = pd.Index(schema.base.ids) if schema.base else ends_of(schema.edges)
    ids.infer_ids(schema, nodes, wanted)
    schema.edges = [rows.numbered_as_nodes(each, schema.ids) for each in schema.edges]
    rows.settle_rows(schema, wanted)
    schema.edges = [weights.with_weights(each) for each in schema.edges]
    if schema.base:
        cure = f"Only names can be added to {quoted(schema.base.title)}: columns id and title."
        try:
            roles.infer_roles(schema)
        except roles.SeveralClassesError:  # to choose one would not help, without edges
            schema.name = None
        if schema.name is None:
            raise InputError(f"{_no_edges(nodes)} {cure}")
        return
    roles.infer_roles(schema)
    adjacency.refuse_lists_in_cells(schema, wanted)
    if schema.label is None:
        raise InputError(_no_classes(schema))
    schema.unlabelled = roles.unlabelled_values(schema.label, schema.choice)
    features.infer_features(schema)
    ids.refuse_chance_joins(schema, schema.label, wanted)


def _take_edges(schema: Schema, contents: Contents) -> list[Table]:
    """Returns the tables of nodes."""
    nodes, edges = arrays.network_in(contents.arrays, schema.choice, schema.unused)
    contents = replace(contents, nodes=contents.nodes + nodes, edges=contents.edges + edges)
    network = _sorted_out(schema, contents, contents.tables)
    if contents.hidden and not (network.edges and network.nodes):
        network = _sorted_out(schema, contents, contents.tables + contents.hidden)
    elif contents.hidden:
        names = some_of([table.file for table in contents.hidden], MAX_FILES)
        schema.unused.append(f"Not used, being hidden: {names}.")
    if not network.edges and (papers := exports.citation_network(network.nodes, schema.choice)):
        network = papers
        schema.noun, schema.outside = "paper", schema.choice.outside or "drop"
    if not network.edges:
        for table in [x for x in network.nodes if x in schema.tables and x not in contents.nodes]:
            adjacency.refuse_matrix_or_list(table)
    schema.edges = network.edges
    return sorted(network.nodes, key=lambda table: bool(table.vectors))  # the first sets the order


def _sorted_out(schema: Schema, contents: Contents, tables: list[Table]) -> NodesAndEdges:
    declared = [*contents.nodes, *(each.table for each in contents.edges)]
    schema.raw_files = [table.file for table in tables if table.is_raw]
    tables = headers.with_headers(tables, declared, schema.choice)
    schema.tables = [*declared, *tables]
    network = kinds.sorted_out(tables, contents, schema)
    lists = [table for table in contents.nodes if table.is_list]
    others = [table for table in contents.nodes if not table.is_list]
    return NodesAndEdges([*others, *network.nodes, *lists], network.edges)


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


def _no_classes(schema: Schema) -> str:
    cure = "Add a table with columns id and class."
    others = [x for each in schema.ids for x in each.table.columns if x != each]
    if others:
        likely = [x for x in others[:100] if repeats(x) and x.text.nunique() > 1]
        cure = f"Choose one of {listed(likely or others, 12)}: {how_to_pass('Class', 'label')}."
    return (
        "The graph has no classes, or none that gatviz can be sure of. It trains a network to "
        f"predict a class for each {schema.noun}, so it needs a column with one. {cure}"
    )
