"""Builds a Graph from a Schema. It guesses nothing, and notes what it merges or drops."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from gatviz.data import cora_names
from gatviz.data.doubts import some_of, with_notes
from gatviz.data.edges import distinct
from gatviz.data.graph import UNLABELLED, Graph
from gatviz.data.limits import MAX_EDGES, MAX_FILES, MAX_NODES, check_count
from gatviz.data.masks import splits_in, with_splits
from gatviz.data.splits import NONE
from gatviz.data.weights import edges_by_weight
from gatviz.errors import InputError, quoted
from gatviz.reading import checks
from gatviz.reading.matrix import feature_matrix
from gatviz.reading.schema import Schema
from gatviz.reading.tables import Column, EdgeList, Table, ends_of, listed
from gatviz.reading.values import class_cells, classes_in, flags_in, fuzzy_rows, mask_in, parts_in

POOLED = "Other (pooled)"
Rows = dict[Table, np.ndarray]  # [N] each node's row in a table, or -1


def build(schema: Schema) -> Graph:
    """Return the Graph that the Schema describes, or raise an InputError that says why not."""
    if schema.refusal:
        raise InputError(schema.refusal)
    label, name, notes = schema.roles.label, schema.roles.name, list(schema.notes)
    if schema.base and name:
        return _with_names(schema.base, schema, name)
    assert label is not None
    edge_count = sum(len(each.table.cells) for each in schema.edges)
    check_count(schema.edges[0].table.file, edge_count, MAX_EDGES, "edges")
    ids = _ids(schema, label, notes)
    rows = {column.table: _rows_of(ids, column) for column in schema.ids}
    links = np.hstack([_links(schema, each, ids, notes) for each in schema.edges])
    names = _names(schema, name, ids, notes) if name else None
    classes, labels = _classes(schema, label, rows[label.table], notes)
    splits = _splits(schema, rows, notes)
    features, taken = feature_matrix(schema, rows, labels, notes)
    graph = Graph(
        title=schema.title or "Your graph",
        noun=schema.noun,
        ids=tuple(ids.to_numpy(object)),
        names=names,
        classes=tuple(classes),
        features=features.matrix,
        feature_names=tuple(features.names) or None,
        labels=labels,
        links=links,
        public_splits=splits,
    )
    notes += checks.check_classes(schema, label, graph)
    graph = with_notes(graph, [*_report(schema, label, taken, rows), *notes])
    return graph if splits is None else with_splits(graph, splits)


def _with_names(graph: Graph, schema: Schema, name: Column) -> Graph:
    """Return an existing graph with its nodes renamed from the column `name`."""
    ids = pd.Index(graph.ids)
    found = int((_rows_of(ids, schema.id_beside(name)) >= 0).sum())
    checks.check_names(schema, name, graph, found)
    checks.check_only_names(schema, graph, lambda column: _rows_of(ids, schema.id_beside(column)))
    notes = [note for note in graph.notes if not note.startswith("Name: ")]
    notes = [cora_names.WORDS_NOTE if x == cora_names.NOTE else x for x in notes]
    notes += schema.unused
    names = _names(schema, name, ids, notes)
    if idle := [x.table.file for x in schema.ids if x.table is not name.table]:
        notes.append(f"Not used, since only names can be added: {some_of(idle, MAX_FILES)}.")
    return with_notes(replace(graph, names=names, notes=tuple(notes), upload=""), schema.notes)


def _ids(schema: Schema, label: Column, notes: list[str]) -> pd.Index:
    """Return the ids of all nodes, in the order that the graph will have."""
    described = {each.table for each in (label, *schema.roles.rest)}  # a names file adds no nodes
    described |= {each.table for each in schema.ids if "id" in each.table.declared}
    labelled = pd.Index(schema.id_beside(label).text.unique())
    matched = [_matched_ids(column, labelled) for column in schema.ids if column.table in described]
    ids = pd.Index(pd.concat(matched).unique())
    for array in (column.table for column in schema.ids if column.table.is_positional):
        beyond = ids.difference(array.text(0), sort=False)
        if len(beyond):
            raise InputError(
                f"The rows of {quoted(array.file)} stand for the ids 0 to {len(array.cells) - 1}, "
                f"but there is a node {quoted(beyond[0])}. Number the nodes from 0, or save the "
                "array as a table with a column of ids."
            )
        if not all(column.table.is_positional for column in schema.ids):
            notes.append(f"Row n of {quoted(array.file)}, from 0, is the node whose id is n.")
    if schema.outside == "keep":
        others = pd.Series(ends_of(schema.edges).difference([*ids, ""]))
        others = others[fuzzy_rows(ids, others) < 0]
        notes.append(f"Nodes added, since an edge names them: {len(others):,}.")
        ids = ids.append(pd.Index(others))
    check_count(label.table.file, len(ids), MAX_NODES, "nodes")
    return ids


def _matched_ids(column: Column, ids: pd.Index) -> pd.Series:
    """Return the column's ids, spelt as in `ids` if none of them matches exactly."""
    text = column.text
    if ids.equals(pd.Index(text)) or (ids.get_indexer(pd.Index(text)) >= 0).any():
        return text
    rows = fuzzy_rows(ids, text)
    return text.mask(rows >= 0, ids.to_numpy(object)[rows])


def _rows_of(ids: pd.Index, column: Column) -> np.ndarray:
    """Return [N] each node's row in the table of the id column, or -1 if it has none.

    A whole row may be repeated, but two different rows with the same id are refused.
    """
    text, cells = _matched_ids(column, ids), column.table.cells
    column.refuse(text == "", "is no id. Give every node one.")
    if ids.equals(pd.Index(text)):
        return np.arange(len(ids))
    codes, own = pd.factorize(text)
    first, again = np.flatnonzero(~text.duplicated()), np.flatnonzero(text.duplicated())
    differs = (cells[again] != cells[first[codes[again]]]).any(axis=1)
    if differs.any():
        cause = "is the id of an earlier, different row. Give each node one row."
        if cells.shape[1] <= 3 and 2 * len(first) <= len(cells):
            cause += " A row for each feature (the long form) needs the header id,feature,value."
        raise column.error(int(again[differs][0]), cause)
    return np.append(first, -1)[pd.Index(own).get_indexer(ids)]


def _links(schema: Schema, edges: EdgeList, ids: pd.Index, notes: list[str]) -> np.ndarray:
    """Return [2, L] the table's distinct edges as node numbers, without those to unknown ids."""
    table, count = edges.table, len(ids)
    if edges.weights is not None:
        note = (
            f"The edge weights in {quoted(table.file)} are ignored: {quoted(edges.weights_name)}."
        )
        table = table.with_rows(edges_by_weight(edges.weights, note, table.place, notes))
    # Each id is looked up once, however many edges name it.
    codes, named = pd.factorize(table.cells[:, [edges.source, edges.target]].ravel("F"))
    text = pd.Series(named, dtype=str).str.strip()
    if (is_empty := (text == "").to_numpy()[codes]).any():
        raise InputError(
            f"{table.place(int(is_empty.argmax()) % len(table.cells))} has only one end of an "
            "edge. Give it both, or if this is an adjacency list, give each edge a row."
        )
    nodes = ids.get_indexer(pd.Index(text))
    if (is_unknown := nodes < 0).any():
        nodes[is_unknown] = fuzzy_rows(ids, text[is_unknown])
        if matched := int((is_unknown & (nodes >= 0))[codes].sum()):
            notes.append(f"Ends matched to an id spelt otherwise (A to a, 7.0 to 7): {matched:,}.")
    links = nodes[codes].reshape(2, -1)
    notes += checks.check_outside(schema, table, text, nodes, links, ids)
    links = links[:, (links >= 0).all(axis=0)]
    if edges.is_mutual:
        links = np.sort(links, axis=0)
    merged = np.stack(np.divmod(distinct(links[0] * count + links[1]), count))
    if repeats := links.shape[1] - merged.shape[1]:
        notes.append(f"Repeated edges merged: {repeats:,}.")
    if loops := int((merged[0] == merged[1]).sum()):
        notes.append(f"Loops ignored, since a setting decides them for all nodes: {loops:,}.")
    return np.hstack([merged, merged[::-1]]) if edges.is_mutual else merged


def _names(schema: Schema, name: Column, ids: pd.Index, notes: list[str]) -> tuple[str, ...]:
    """Return each node's name, or "" for a node that the table of names lacks."""
    own_ids = schema.id_beside(name)
    rows = _rows_of(ids, own_ids)
    if (rows < 0).all():
        raise own_ids.error(0, f"is no node, nor is any other. Ids look like {quoted(ids[0])}.")
    note = f"Name: {quoted(name.name)}, in {quoted(name.table.file)}."
    if (rows < 0).any():
        note += f" {(rows >= 0).sum():,} of {len(ids):,} nodes have a name."
    notes.append(note)
    return tuple(np.append(name.text.to_numpy(object), "")[rows])


def _classes(
    schema: Schema, label: Column, rows: np.ndarray, notes: list[str]
) -> tuple[list[str], np.ndarray]:
    """Return the class names and [N] labels, with small classes pooled if the user asked."""
    classes, labels = classes_in(label, schema.unlabelled)
    if class_cells(label)[labels != UNLABELLED].nunique() > len(classes):
        notes.append("Classes that differ only in letter case, spacing or a full stop are merged.")
    if not class_cells(label).equals(label.text):
        notes.append(f"Of several values under {quoted(label.name)}, the first is the class.")
    if schema.unlabelled:
        notes.append(f"Taken to mean no class: {some_of(schema.unlabelled)}.")
    labels = np.append(labels, UNLABELLED)[rows]
    if unlabelled := int((labels == UNLABELLED).sum()):
        notes.append(f"Unlabelled nodes, which pass messages but are not scored: {unlabelled:,}.")
    sizes = np.bincount(labels[labels != UNLABELLED], minlength=len(classes))
    is_small = sizes < (schema.choice.pool or 0)
    if is_small.any():
        notes.append(f"Classes of under {schema.choice.pool} nodes, pooled: {is_small.sum():,}.")
        classes = [*(classes[n] for n in np.flatnonzero(~is_small)), POOLED]
        renumbered = np.where(is_small, len(classes) - 1, np.cumsum(~is_small) - 1)
        labels = np.append(renumbered, UNLABELLED)[labels]
    return classes, labels


def _splits(schema: Schema, rows: Rows, notes: list[str]) -> np.ndarray | None:
    """Return [S, N] split codes from the split column or the masks, or None without either."""
    split = schema.roles.split
    columns = [split] if split else schema.roles.masks
    if not columns:
        return None
    notes.append(f"The split called 'public' is taken from {listed(columns)}.")
    if split:
        return np.append(parts_in(split), np.int8(NONE))[None, rows[split.table]]
    masks: dict[str, np.ndarray] = {}
    for column in columns:
        table, own_ids = column.table, schema.id_beside(column)
        if table.is_list:
            is_unknown = ~np.isin(np.arange(len(table.cells)), rows[table])
            own_ids.refuse(is_unknown, "is no node's id. List the ids that the edges use.")
        mask = mask_in(column, own_ids)
        if mask is None:
            cause = "is neither true nor false. Nor is the column a list of distinct ids."
            raise column.error(int(flags_in(column).isna().argmax()), cause)
        # Row -1, for a node that the table lacks, is in no mask.
        mask = np.pad(mask, ((0, 1), (0, 0)))[rows[table]]
        masks[column.name] = masks.get(column.name, False) | mask

    def place(name: str, node: int) -> str:
        table = next(x.table for x in columns if x.name == name and rows[x.table][node] >= 0)
        return table.place(rows[table][node])

    return splits_in(masks, notes, place)


def _report(schema: Schema, label: Column, features: list[Column], rows: Rows) -> list[str]:
    """Return the notes that say which columns and files were used, and for what."""

    def files(tables: Iterable[Table]) -> str:
        return some_of(list(dict.fromkeys(table.file for table in tables)), MAX_FILES)

    roles = schema.roles
    taken = {"Id": schema.id_beside(label), "Class": label, "Split": roles.split}
    said = {role: quoted(column.name) for role, column in taken.items() if column}
    if label.table.is_positional:
        said["Id"] = "the row number"
    used = {x.table for x in (label, roles.name, roles.split, *roles.masks, *features) if x}
    has_row = np.any([rows[table] >= 0 for table in used], axis=0)
    used |= {table for table in rows if (rows[table][~has_row] >= 0).any()}  # they add nodes
    lists = [each.table for each in schema.edges]
    report = [
        " ".join(f"{role}: {name}." for role, name in said.items()),
        f"Nodes from {files(x for x in rows if x in used)}. Edges from {files(lists)}.",
    ]
    read = {x.file for x in (*used, *lists)} | {x.file for x in rows if "optional" in x.declared}
    if idle := [table for table in rows if table.file not in read]:
        report.append(f"Not used, since no column of theirs was taken: {files(idle)}.")
    return [*report, *(note for table in (*rows, *lists) for note in table.notes), *schema.unused]
