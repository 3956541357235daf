"""From lists of edges to links between the nodes' rows."""

import numpy as np
import pandas as pd

from gatviz.data.reading import words
from gatviz.data.reading.files import MAX_EDGES, check_count
from gatviz.data.reading.formats import adjacency
from gatviz.data.reading.ids import loose_rows
from gatviz.data.reading.tables import Column, EdgeList, listed
from gatviz.errors import InputError, quoted


def links_from(lists: list[EdgeList], ids: pd.Index, notes: list[str]) -> np.ndarray:
    """[2, L]"""
    check_count(
        lists[0].table.file, sum(len(each.table.cells) for each in lists), MAX_EDGES, "edges"
    )
    return np.hstack([_links_in(each, ids, notes) for each in lists])


def _links_in(edges: EdgeList, ids: pd.Index, notes: list[str]) -> np.ndarray:
    table, count = edges.table, len(ids)
    text = pd.concat([table.text(edges.source), table.text(edges.target)], ignore_index=True)
    if (text == "").any():
        row = int((text == "").argmax()) % len(table.cells)
        raise InputError(
            f"{table.place(row)} has only one end of an edge. Give it both, or if this is an "
            "adjacency list, give each edge a row."
        )
    ends = ids.get_indexer(pd.Index(text))
    if (is_unknown := ends < 0).any():
        ends[is_unknown] = loose_rows(ids, text[is_unknown])
        if matched := int((ends[is_unknown] >= 0).sum()):
            notes.append(
                f"Ends of edges matched to an id spelt otherwise (A to a, 7.0 to 7): {matched:,}."
            )
    unknown = text[ends < 0].unique()
    if several := [each for each in unknown[:3] if adjacency.is_list_of(each, ids)]:
        raise InputError(
            f"{quoted(table.file)} seems to be an adjacency list, with several ids in one cell: "
            f"{quoted(several[0])}. {adjacency.AS_EDGES}"
        )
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
    if others and table.keys[edges.target] not in words.TARGET:
        ends_taken = listed([Column(table, edges.source), Column(table, edges.target)])
        notes.append(f"Taken as source and target in {quoted(table.file)}: {ends_taken}.")
    if others:
        notes.append(f"Edge weights and other edge columns are ignored: {listed(others)}.")
    return np.hstack([distinct, distinct[::-1]]) if edges.is_mutual else distinct
