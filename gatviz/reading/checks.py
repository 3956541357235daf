"""The checks that `build` makes. Each refuses data, or returns notes and doubts about it."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from gatviz.data.doubts import Doubt
from gatviz.data.graph import MAX_CLASSES, Graph
from gatviz.errors import InputError, quoted
from gatviz.reading.schema import Schema, how_to_pass
from gatviz.reading.tables import Column, Table, listed
from gatviz.reading.values import class_cells, class_keys, counts_from, normalize_ids

FEW_OUTSIDE = 0.01  # the share of edges that may name unknown ids without a question
TINY_CLASS = 5  # a class with fewer nodes is too small to learn from and to score
POOL = how_to_pass("Pool classes under", "pool")


def check_outside(
    schema: Schema,
    table: Table,
    named: pd.Series,
    nodes: np.ndarray,
    links: np.ndarray,
    ids: pd.Index,
) -> list[str]:
    """Return notes about the edges to unknown ids, or refuse them if they look like a mistake.

    `named` holds the ids that the edges name, and `nodes` their rows in `ids`, or -1. `links`
    [2, E] holds the same rows for each edge.
    """
    unknown = named[nodes < 0].unique()
    if len(unknown) == 0:
        return []
    total, dropped = len(table.cells), int((links < 0).any(axis=0).sum())
    if dropped == total and schema.noun == "paper":
        raise InputError(
            f"None of the {total:,} references in {quoted(table.file)} means one of its "
            f"{len(ids):,} papers. Export a larger set of papers on one subject."
        )
    off_by_one = _off_by_one(table, named, ids)
    hint = f"Say whether to drop or keep them: {how_to_pass('Edges to unknown ids', 'outside')}."
    if off_by_one and schema.outside is None:
        raise InputError(f"{off_by_one} Or do a few edges just name unknown ids? {hint}")
    if dropped == total or (dropped > FEW_OUTSIDE * total and schema.outside is None):
        raise InputError(
            f"{dropped:,} of {total:,} edges in {quoted(table.file)} name ids that no node has, "
            f"such as {quoted(unknown[0])}. The nodes' ids look like {quoted(ids[0])}. If they "
            f"should match, spell them alike or choose another id column. If not: {hint}"
        )
    note = f"Edges dropped: {dropped:,}. They name {len(unknown):,} unknown ids, such as"
    if schema.noun == "paper":
        note = f"References dropped, as outside the export: {dropped:,} of {total:,}, such as"
    return [f"{note} {quoted(unknown[0])}.", *([Doubt(off_by_one)] if off_by_one else [])]


def _off_by_one(table: Table, ends: pd.Series, ids: pd.Index) -> str:
    """Return a message if edges count from 1 and nodes from 0, or the reverse, and else ""."""
    first, named = counts_from(ids), set(normalize_ids(pd.Index(ends.unique())))
    if first is None:
        return ""
    unnamed, beyond = (0, len(ids)) if first == 0 else (len(ids), 0)
    if str(unnamed) in named or str(beyond) not in named:
        return ""
    return (
        f"The edges in {quoted(table.file)} seem to count from {1 - first}, and the nodes from "
        f"{first}, so every class would slip to another node. Number both alike."
    )


def check_classes(schema: Schema, label: Column, graph: Graph) -> list[str]:
    """Refuse a graph with no classes or too many, and return notes about odd ones."""
    count, sizes = len(graph.classes), np.bincount(graph.labels[graph.is_labelled])
    if count == 0:
        raise InputError(f"No node has a class under {quoted(label.name)}. Fill some in.")
    if count > MAX_CLASSES:
        raise InputError(
            f"{quoted(label.name)} holds {count:,} classes, and the limit is {MAX_CLASSES:,}. "
            f"Choose another class column, or pool the small ones: {POOL}."
        )
    _check_minus_one(schema, label, graph)
    notes: list[str] = []
    if count == 1 or (count > 10 and 3 * count > 2 * sizes.sum()):
        fact = "There is only one class" if count == 1 else "Most classes have a single node"
        question = "Is the class column the right one?"
        notes.append(Doubt(f"{fact}, so there is little to learn. {question}"))
    if count > 10 and (tiny := int((sizes < TINY_CLASS).sum())):
        notes.append(f"Classes of under {TINY_CLASS} nodes: {tiny:,}. To pool them: {POOL}.")
    if schema.choice.unlabelled is None and "na" in map(str.casefold, graph.classes):
        notes.append(Doubt("'NA' counts as a class. Leave a cell empty for an unknown class."))
    return notes


def _check_minus_one(schema: Schema, label: Column, graph: Graph) -> None:
    """Refuse to guess whether -1 is a third class beside 0 and 1, or means no class.

    There is no doubt if the graph's own split leaves out every node that is labelled -1.
    """
    is_guessed = "-1" in set(class_keys(pd.Series(schema.unlabelled, dtype=str)))
    if not is_guessed or schema.choice.unlabelled is not None or set(graph.classes) - {"0", "1"}:
        return
    splits = graph.public_splits
    if splits is None or splits[:, ~graph.is_labelled].any():
        raise InputError(
            f"Under {quoted(label.name)}, -1 may be a class beside 0 and 1, or mean no class. List "
            f"the values that mean no class, or none: {how_to_pass('No class', 'unlabelled')}. "
            "That is unlabelled=[-1], or unlabelled=[]."
        )


def check_names(schema: Schema, name: Column, graph: Graph, found: int) -> None:
    """Refuse a names file that seems to belong to another graph.

    `found` is the number of the graph's nodes that have a row in the file. Two unrelated graphs
    often share a few ids.
    """
    ids = schema.id_beside(name).text.unique()
    is_of_another = 2 * found < len(ids)
    if schema.roles.label:  # a file with classes may be another graph's node table
        is_by_chance = counts_from(ids) is not None and found < graph.num_nodes
        is_of_another = found < len(ids) or is_by_chance
    if is_of_another:
        raise name.table.error(
            f"does not seem to name the nodes of {quoted(graph.title)}: "
            f"{found:,} of its {len(ids):,} ids are among them. If it is a new graph's node table, "
            "add its edge table. If it is a names file, keep only these nodes' ids and titles."
        )


def check_only_names(schema: Schema, graph: Graph, rows_of: Callable[[Column], np.ndarray]) -> None:
    """Refuse a node table that would change more of an existing graph than its names.

    `rows_of` gives [N], each node's row in a column's table, or -1.
    """
    lost = [
        x for x in schema.roles.rest if schema.roles.label or x.name in (graph.feature_names or ())
    ]
    lost += filter(None, [schema.roles.split, *schema.roles.masks])
    if schema.roles.label:
        rows = rows_of(schema.roles.label)
        given = class_keys(class_cells(schema.roles.label)).to_numpy(object)[rows]
        own = class_keys(pd.Series([*graph.classes, ""])).to_numpy(object)[graph.labels]
        if (given != own)[rows >= 0].any():
            lost.insert(0, schema.roles.label)
    if lost:
        raise InputError(
            f"{quoted(lost[0].table.file)} is a node table, but without edges it could only rename "
            f"the nodes of {quoted(graph.title)}, and {listed(lost)} would be lost. Add its edge "
            "table to make a new graph. To add only names, keep just the columns id and title."
        )
