"""From tables to a Graph, with a note of everything that was decided or dropped on the way."""

from dataclasses import replace

import numpy as np
import pandas as pd

from gatviz.data.graph import UNLABELLED, Graph
from gatviz.data.reading.columns import HOW_TO_CHOOSE, Choice, Roles, listed, roles_in
from gatviz.data.reading.contents import Contents, EdgeList
from gatviz.data.reading.features import features_from
from gatviz.data.reading.files import MAX_EDGES, MAX_NODES, check_count
from gatviz.data.reading.tables import Table
from gatviz.data.reading.values import Column, classes_in, parts_in, parts_in_masks
from gatviz.data.splits import NONE
from gatviz.errors import InputError, quoted

ENDS_SAMPLED = 10_000
_NEEDED = (
    "gatviz trains a network to predict a class for each node, so it needs a node table or "
    "attribute with one"
)


def assemble(contents: Contents, choice: Choice) -> Graph:
    if not contents.edges:
        raise InputError(
            "None of the files lists edges. Add an edge table, or name its ends source and target."
        )
    table, source, target, _ = contents.edges[0]
    ends = table.cells[:: 1 + len(table.cells) // ENDS_SAMPLED, [source, target]]
    roles = roles_in(contents.nodes, choice, {end.strip() for end in ends.flat})
    if roles.label is None:
        every = [Column(x, n) for x in contents.nodes for n in range(x.cells.shape[1])]
        cure = f"Add a column named class, or choose one of {listed(every)}: {HOW_TO_CHOOSE}."
        raise InputError(
            f"The graph has no classes. {_NEEDED}. "
            f"{cure if every else 'Add a table with columns id and class.'}"
        )

    notes = [
        note
        for x in (*contents.nodes, *(each.table for each in contents.edges))
        for note in x.notes
    ]
    described = {each.table for each in (roles.label, *roles.rest)}  # a names file adds no nodes
    ids = pd.Index(pd.concat([x.text for x in roles.ids if x.table in described]).unique())
    check_count(roles.label.table.file, len(ids), MAX_NODES, "nodes")
    rows = {column.table: _rows_of(ids, column) for column in roles.ids}
    chosen = {"Id": roles.ids[0], "Name": roles.name, "Class": roles.label, "Split": roles.split}
    notes.append(" ".join(f"{role}: {quoted(x.name)}." for role, x in chosen.items() if x))

    classes, labels = classes_in(roles.label, notes)
    labels = np.append(labels, UNLABELLED)[rows[roles.label.table]]
    if unlabelled := int((labels == UNLABELLED).sum()):
        notes.append(f"Unlabelled nodes, which pass messages but are not scored: {unlabelled:,}.")
    splits = _splits(roles, rows, notes)
    return Graph(
        title=contents.title or "Your graph",
        ids=tuple(ids),
        names=_names(ids, roles, notes),
        classes=classes,
        features=features_from(roles.rest, rows, labels, choice.features is not None, notes),
        labels=labels,
        links=_links(contents.edges, ids, notes),
        public_splits=splits,
        notes=tuple(notes),
    )


def with_names(graph: Graph, contents: Contents, choice: Choice) -> Graph:
    roles = roles_in(contents.nodes, choice, graph.ids)
    if contents.edges or roles.name is None:
        raise InputError(
            "A new graph needs its node table and its edge table together, and no other graph. "
            f"Only a names file can be added to {quoted(graph.title)}: columns id and title."
        )
    notes: list[str] = []
    names = _names(pd.Index(graph.ids), roles, notes)
    return replace(graph, names=names, notes=tuple(notes), upload="")


def _splits(roles: Roles, rows: dict[Table, np.ndarray], notes: list[str]) -> np.ndarray | None:
    """[1, N] from the split column, or else the masks."""
    if not (columns := [roles.split] if roles.split else roles.masks):
        return None
    if any(column.table is not columns[0].table for column in columns):
        raise InputError(f"The masks {listed(columns)} lie in several files. Put them in one.")
    parts = parts_in(roles.split) if roles.split else parts_in_masks(columns)
    notes.append(f"The split called 'public' is taken from {listed(columns)}.")
    return np.append(parts, np.int8(NONE))[None, rows[columns[0].table]]


def _names(ids: pd.Index, roles: Roles, notes: list[str]) -> tuple[str, ...] | None:
    if roles.name is None:
        return None
    (id_column,) = (each for each in roles.ids if each.table is roles.name.table)
    rows = _rows_of(ids, id_column)
    if (rows < 0).all():
        raise id_column.fault(
            0, f"is no node, nor is any other there. Ids look like {quoted(ids[0])}."
        )
    if (rows < 0).any():
        notes.append(f"{(rows >= 0).sum():,} of {len(ids):,} nodes have a name.")
    return tuple(np.append(roles.name.text.to_numpy(object), "")[rows])


def _rows_of(ids: pd.Index, column: Column) -> np.ndarray:
    """[N] each node's row in the column's table, or -1. A row may repeat, but not an id alone."""
    text, cells = column.text, column.table.cells
    if (text == "").any():
        raise column.fault(int((text == "").argmax()), "is no id. Give every node one.")
    first = np.flatnonzero(~text.duplicated())
    index = pd.Index(text.iloc[first])
    for row in np.flatnonzero(text.duplicated()).tolist():
        if (cells[row] != cells[first[index.get_loc(text[row])]]).any():
            raise column.fault(
                row, "is the id of an earlier, different row. Give each node one row."
            )
    return np.append(first, -1)[index.get_indexer(ids)]


def _links(lists: list[EdgeList], ids: pd.Index, notes: list[str]) -> np.ndarray:
    check_count(
        lists[0].table.file, sum(len(each.table.cells) for each in lists), MAX_EDGES, "edges"
    )
    return np.hstack([_links_in(each, ids, notes) for each in lists])


def _links_in(edges: EdgeList, ids: pd.Index, notes: list[str]) -> np.ndarray:
    table, count = edges.table, len(ids)
    text = pd.concat([table.text(edges.source), table.text(edges.target)], ignore_index=True)
    if (text == "").any():
        row = int((text == "").argmax()) % len(table.cells)
        raise InputError(f"{table.place(row)} has only one end of an edge. Give it both.")
    ends = ids.get_indexer(pd.Index(text))
    if (is_unknown := ends < 0).any():
        folded = pd.Series(np.arange(count), ids.str.casefold())
        folded = folded[~folded.index.duplicated(keep=False)]
        ends[is_unknown] = text[is_unknown].str.casefold().map(folded).fillna(-1)
        if matched := int((ends[is_unknown] >= 0).sum()):
            notes.append(f"Ends of edges matched to an id in another letter case: {matched:,}.")
    unknown = text[ends < 0].unique()
    links = ends.reshape(2, -1)
    is_whole = (links >= 0).all(axis=0)
    if is_whole.sum() < len(table.cells) / 2:
        raise InputError(
            f"Most edges in {quoted(table.file)} name ids that no node has, such as "
            f"{quoted(unknown[0])}. The nodes' ids look like {quoted(ids[0])}. Spell them alike, "
            "choose another id column, or list every node, with an empty class if need be."
        )
    if len(unknown):
        notes.append(
            f"Edges dropped: {(~is_whole).sum():,}. They name {len(unknown):,} unknown ids, such "
            f"as {quoted(unknown[0])}."
        )
    links = np.sort(links[:, is_whole], axis=0) if edges.is_mutual else links[:, is_whole]
    distinct = np.stack(np.divmod(np.unique(links[0] * count + links[1]), count))
    if repeats := links.shape[1] - distinct.shape[1]:
        notes.append(f"Repeated edges merged: {repeats:,}.")
    if loops := int((distinct[0] == distinct[1]).sum()):
        notes.append(f"Loops ignored, since a setting decides them for all nodes: {loops:,}.")
    others = [Column(table, n) for n in range(table.cells.shape[1]) if n not in edges[1:3]]
    if others:
        notes.append(f"Edge weights and other edge columns are ignored: {listed(others)}.")
    return np.hstack([distinct, distinct[::-1]]) if edges.is_mutual else distinct
