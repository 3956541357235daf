"""A graph in which some nodes have other features, or are new."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from gatviz.data.edges import Edges
from gatviz.data.graph import UNLABELLED, Graph
from gatviz.data.layout import known_positions
from gatviz.data.scaling import dense
from gatviz.data.splits import NONE
from gatviz.data.vocabulary import has_words, match_words
from gatviz.errors import InputError, InputWarning, quoted
from gatviz.runs.run import Run

MAX_EXCESS = 1e9  # times a feature's largest value; a score may square it, and float32 ends at 3e38
NUDGE = 0.03  # on a map from -1 to 1, so that a new node does not cover its one neighbour
TURN = 2.4  # radians between the nudges of one new node and the next


def row_from(run: Run, node: str, value: str | ArrayLike) -> np.ndarray:
    """[F] the features that a user's text or vector stands for."""
    graph, width = run.trained_graph, run.graph.features.shape[1]
    if isinstance(value, str):
        if not has_words(graph):
            raise InputError(
                f"The features of {graph.title} are not named words, so a text cannot give them. "
                f"Pass a vector of {width} numbers for {quoted(node)}."
            )
        columns = match_words(value, graph.feature_names or ())
        if value.strip() and not columns:
            doubt = f"{graph.title} knows no word of {quoted(value)}, so all its features are 0."
            warnings.warn(doubt, InputWarning, stacklevel=3)
        words = np.isin(np.arange(width), columns).astype(np.float32)
        return words / max(len(columns), 1) if _is_given_shares(run) else words
    try:
        row = np.asarray(value, dtype=np.float64)
    except (TypeError, ValueError, RuntimeError, OverflowError):
        row = None
    if row is None or row.shape != (width,) or not np.isfinite(row).all():
        raise InputError(
            f"The features of {quoted(node)} must be a text or {width} finite numbers, "
            f"not {quoted(value)}."
        )
    _check_size(graph, node, row)
    return row.astype(np.float32)


def _check_size(graph: Graph, node: str, row: np.ndarray) -> None:
    """Refuse values so far beyond the graph's own that the network's sums would overflow."""
    for column in np.flatnonzero(abs(row) > MAX_EXCESS).tolist():
        largest = float(abs(graph.features[:, [column]]).max())
        if abs(row[column]) > min(MAX_EXCESS * largest, float(np.finfo(np.float32).max)):
            raise InputError(
                f"{row[column]:g} is too large for {quoted(graph.feature_name(column))} of "
                f"{quoted(node)}, since the network's sums could overflow. In {graph.title}, that "
                f"feature is at most {largest:g} in size."
            )


def _is_given_shares(run: Run) -> bool:
    """Whether a user's model got each node's words scaled to sum to 1. Our network scales them."""
    totals = run.trained_graph.features.sum(axis=1)
    return run.config is None and np.allclose(totals[totals > 0], 1)


def row_with(graph: Graph, node: str, columns: Sequence[int]) -> np.ndarray:
    """[F] with just these columns. One that the node had keeps its value, and a new one is 1."""
    width = graph.features.shape[1]
    if outside := [column for column in columns if not 0 <= column < width]:
        raise InputError(f"There is no feature {outside[0]}; they run from 0 to {width - 1}.")
    had = dense(graph.features[[graph.index(node)]])[0] if node in graph.ids else np.zeros(width)
    return np.isin(np.arange(width), columns) * np.where(had != 0, had, 1).astype(np.float32)


def with_features(graph: Graph, rows: Mapping[str, np.ndarray], titles: Mapping[str, str]) -> Graph:
    """An unknown id adds a node at the end: unlabelled, in no split, and not yet on the map."""
    if not rows:
        return graph
    ids = tuple(dict.fromkeys((*graph.ids, *rows)))
    new, row_of = ids[graph.num_nodes :], {node: row for row, node in enumerate(ids)}
    order = np.arange(len(ids))  # [N] where each node's row is, among the old rows and then these
    order[[row_of[node] for node in rows]] = graph.num_nodes + np.arange(len(rows))
    parts = sparse.csr_array(graph.features), sparse.csr_array(np.stack(list(rows.values())))
    names = (*(graph.names or [""] * graph.num_nodes), *(titles.get(node, "") for node in new))
    splits = graph.public_splits
    if splits is not None:
        splits = np.pad(splits, ((0, 0), (0, len(new))), constant_values=NONE)
    positions = known_positions(graph)
    return replace(
        graph,
        ids=ids,
        features=sparse.vstack(parts, format="csr")[order],
        labels=np.append(graph.labels, np.full(len(new), UNLABELLED)),
        names=names if any(names) else None,
        public_splits=splits,
        positions=None if positions is None else np.pad(positions, ((0, len(new)), (0, 0))),
    )


def with_added_nodes_placed(graph: Graph, original: Graph, edges: Edges) -> Graph:
    """Each lies beside the mean of the earlier nodes that it is linked to, or else the centre."""
    if graph.positions is None or graph.num_nodes == original.num_nodes:
        return graph
    positions = graph.positions.copy()
    for number, node in enumerate(range(original.num_nodes, graph.num_nodes)):
        linked = np.union1d(edges.source[edges.target == node], edges.target[edges.source == node])
        linked = linked[linked < node]
        centre = positions[linked].mean(axis=0) if len(linked) else np.zeros(2)
        nudge = NUDGE * np.array([np.cos(TURN * number), np.sin(TURN * number)])
        positions[node] = np.clip(centre + nudge, -1, 1)
    return replace(graph, positions=positions)
