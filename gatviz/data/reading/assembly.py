"""From tables to a Graph, with a note of everything that was decided or dropped on the way."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from gatviz.data import cora_names
from gatviz.data.doubts import with_notes
from gatviz.data.graph import UNLABELLED, Graph
from gatviz.data.masks import splits_in, with_splits
from gatviz.data.reading.columns import HOW_TO_CHOOSE, Choice, Roles, roles_in
from gatviz.data.reading.contents import Contents
from gatviz.data.reading.features import features_from
from gatviz.data.reading.files import MAX_FILES, MAX_NODES, check_count
from gatviz.data.reading.ids import id_column, respelt, strays
from gatviz.data.reading.links import links_from
from gatviz.data.reading.mask_columns import mask_in
from gatviz.data.reading.tables import Column, Table, columns_of, ends_of, listed, some_of
from gatviz.data.reading.values import classes_in, parts_in
from gatviz.data.splits import NONE
from gatviz.errors import InputError, quoted


def assemble(contents: Contents, choice: Choice) -> Graph:
    unused = list(contents.notes)
    if not contents.edges:
        raise InputError(" ".join([_no_edges(contents), *unused]))
    notes: list[str] = []
    roles = _roles(contents, choice, ends_of(contents.edges), notes, unused)
    if roles.label is None:
        raise InputError(" ".join([_no_classes(roles), *unused]))

    described = {each.table for each in (roles.label, *roles.rest)}  # a names file adds no nodes
    own_ids = roles.id_beside(roles.label)
    labelled = pd.Index(own_ids.text.unique())
    spelt = [respelt(column, labelled) for column in roles.ids if column.table in described]
    ids = pd.Index(pd.concat(spelt).unique())
    check_count(roles.label.table.file, len(ids), MAX_NODES, "nodes")
    rows = {column.table: _rows_of(ids, column) for column in roles.ids}
    _check_row_numbers(ids, rows, notes)

    names = _names(ids, roles, notes)
    classes, labels = classes_in(roles.label, notes)
    labels = np.append(labels, UNLABELLED)[rows[roles.label.table]]
    if unlabelled := int((labels == UNLABELLED).sum()):
        notes.append(f"Unlabelled nodes, which pass messages but are not scored: {unlabelled:,}.")
    splits = _splits(roles, rows, notes)
    features = features_from(roles.rest, rows, labels, choice.features is not None, notes)
    links = links_from(contents.edges, ids, notes)

    taken = (roles.label, roles.name, roles.split, *roles.masks, *features.columns)
    used = {column.table for column in taken if column}
    has_row = np.any([rows[table] >= 0 for table in used], axis=0)
    used |= {table for table in described if (rows[table][~has_row] >= 0).any()}  # they add nodes
    report = [*_report(contents, roles, own_ids, used), *unused, *notes]
    graph = Graph(
        title=contents.title or "Your graph",
        ids=tuple(ids),
        names=names,
        classes=classes,
        features=features.matrix,
        feature_names=features.names,
        labels=labels,
        links=links,
    )
    graph = with_notes(graph, report)
    return graph if splits is None else with_splits(graph, splits)


def with_names(graph: Graph, contents: Contents, choice: Choice) -> Graph:
    notes = list(contents.notes)
    roles = _roles(contents, choice, pd.Index(graph.ids), [], notes)
    if contents.edges or roles.name is None:
        raise InputError(
            "A new graph needs its node table and its edge table together, and no other graph. "
            f"Only a names file can be added to {quoted(graph.title)}: columns id and title."
        )
    names = _names(pd.Index(graph.ids), roles, notes)
    if idle := [x.table.file for x in roles.ids if x.table is not roles.name.table]:
        notes.append(f"Not used, since only names can be added: {some_of(idle, MAX_FILES)}.")
    return replace(graph, names=names, notes=(*_beside_new_names(graph), *notes), upload="")


def _beside_new_names(graph: Graph) -> list[str]:
    """The graph's notes that hold whatever its nodes are called."""
    kept = [note for note in graph.notes if not note.startswith("Name: ")]
    return [cora_names.WORDS_NOTE if note == cora_names.NOTE else note for note in kept]


def _roles(
    contents: Contents, choice: Choice, wanted: pd.Index, notes: list[str], unused: list[str]
) -> Roles:
    """Of the tables that are about the `wanted` ids."""
    ids = [id_column(table, choice.id, wanted, notes) for table in contents.nodes]
    others = strays(ids, wanted)
    for column in ids:
        if column.table in others:
            unused.append(
                f"Not used: {quoted(column.table.file)}, since its ids, such as "
                f"{quoted(column.text[0])}, are neither in an edge nor in another table."
            )
    try:
        return roles_in([column for column in ids if column.table not in others], choice)
    except InputError as error:  # the missing column may be in one of those
        raise InputError(" ".join([str(error), *unused])) from None


def _no_edges(contents: Contents) -> str:
    message = (
        "None of the files lists edges. Add an edge table, or name its ends source and target."
    )
    if any(table.vectors and not table.is_positional for table in contents.nodes):
        return f"{message} Lists of numbers are read as features, never as an adjacency list."
    if contents.notes or any(table.is_positional for table in contents.nodes):
        return f"{message} An array of them is named edges, edge_index or adj."
    return message


def _no_classes(roles: Roles) -> str:
    cure = "Add a table with columns id and class."
    if others := [x for x in columns_of(x.table for x in roles.ids) if x not in roles.ids]:
        cure = f"Add a column named class, or choose one of {listed(others)}: {HOW_TO_CHOOSE}."
    return (
        "The graph has no classes. gatviz trains a network to predict a class for each node, so "
        f"it needs a node table or attribute with one. {cure}"
    )


def _report(contents: Contents, roles: Roles, own_ids: Column, used: set[Table]) -> list[str]:
    """What was taken for what, and from which files."""
    chosen = {"Id": own_ids, "Class": roles.label, "Split": roles.split}
    said = {role: quoted(column.name) for role, column in chosen.items() if column}
    if own_ids.table.is_positional:
        said["Id"] = "the row number"
    tables, lists = [x.table for x in roles.ids], [x.table for x in contents.edges]

    def files(some: Iterable[Table]) -> str:
        return some_of(list(dict.fromkeys(table.file for table in some)), MAX_FILES)

    report = [
        " ".join(f"{role}: {name}." for role, name in said.items()),
        f"Nodes from {files(x for x in tables if x in used)}. Edges from {files(lists)}.",
    ]
    read = {table.file for table in (*used, *lists)}
    if idle := [table for table in tables if table.file not in read]:
        report.append(f"Not used, since no column of theirs was taken: {files(idle)}.")
    return report + [note for table in (*tables, *lists) for note in table.notes]


def _check_row_numbers(ids: pd.Index, rows: dict[Table, np.ndarray], notes: list[str]) -> None:
    """An array beside a table would slip by a row if the table counted from 1."""
    tables = [table for table in rows if not table.is_positional]
    for array in (table for table in rows if table.is_positional and tables):
        if (rows[array] < 0).any():
            raise InputError(
                f"The rows of {quoted(array.file)} stand for the ids 0 to {len(array.cells) - 1}, "
                f"but there is a node {quoted(ids[int(rows[array].argmin())])}. Number the nodes "
                "from 0, or save the array as a table with a column of ids."
            )
        notes.append(f"Row n of {quoted(array.file)}, from 0, is the node whose id is n.")


def _splits(roles: Roles, rows: dict[Table, np.ndarray], notes: list[str]) -> np.ndarray | None:
    """[S, N] from the split column, or else the masks."""
    if not (columns := [roles.split] if roles.split else roles.masks):
        return None
    notes.append(f"The split called 'public' is taken from {listed(columns)}.")
    if roles.split:
        return np.append(parts_in(roles.split), np.int8(NONE))[None, rows[roles.split.table]]
    masks: dict[str, np.ndarray] = {}
    for column in columns:
        is_unknown = ~np.isin(np.arange(len(column.table.cells)), rows[column.table])
        if column.table.is_list and is_unknown.any():
            cause = "is no node's id. List the nodes by the ids that the edges use."
            raise roles.id_beside(column).fault(int(is_unknown.argmax()), cause)
        # Row -1, for a node that the table lacks, is in no mask.
        mask = np.pad(mask_in(column, roles.ids), ((0, 1), (0, 0)))[rows[column.table]]
        masks[column.name] = masks.get(column.name, False) | mask

    def place(name: str, node: int) -> str:
        table = next(x.table for x in columns if x.name == name and rows[x.table][node] >= 0)
        return table.place(rows[table][node])

    return splits_in(masks, notes, place)


def _names(ids: pd.Index, roles: Roles, notes: list[str]) -> tuple[str, ...] | None:
    if roles.name is None:
        return None
    own_ids = roles.id_beside(roles.name)
    rows = _rows_of(ids, own_ids)
    if (rows < 0).all():
        raise own_ids.fault(
            0, f"is no node, nor is any other there. Ids look like {quoted(ids[0])}."
        )
    note = f"Name: {quoted(roles.name.name)}, in {quoted(roles.name.table.file)}."
    if (rows < 0).any():
        note += f" {(rows >= 0).sum():,} of {len(ids):,} nodes have a name."
    notes.append(note)
    return tuple(np.append(roles.name.text.to_numpy(object), "")[rows])


def _rows_of(ids: pd.Index, column: Column) -> np.ndarray:
    """[N] each node's row in the column's table, or -1. A row may repeat, but not an id alone."""
    text, cells = respelt(column, ids), column.table.cells
    if (text == "").any():
        raise column.fault(int((text == "").argmax()), "is no id. Give every node one.")
    first = np.flatnonzero(~text.duplicated())
    index = pd.Index(text.iloc[first])
    for row in np.flatnonzero(text.duplicated()).tolist():
        if (cells[row] != cells[first[index.get_loc(text[row])]]).any():
            cause = "is the id of an earlier, different row. Give each node one row."
            if cells.shape[1] <= 3 and 2 * len(first) <= len(cells):
                cause += (
                    " A row for each feature (the long form) needs the header id,feature,value."
                )
            raise column.fault(row, cause)
    return np.append(first, -1)[index.get_indexer(ids)]
