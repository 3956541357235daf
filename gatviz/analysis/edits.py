"""Run a trained network again after edits to its links, features, K or heads."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from gatviz.analysis.stale_cut import cut_layer_by_layer
from gatviz.config import SETTINGS
from gatviz.data.edges import Edges, edge_keys
from gatviz.data.graph import UNLABELLED, Graph
from gatviz.data.layout import known_positions
from gatviz.data.scaling import dense
from gatviz.data.splits import NONE
from gatviz.data.vocabulary import has_words, match_words
from gatviz.errors import InputError, InputWarning, quoted
from gatviz.runs.abilities import Ability
from gatviz.runs.run import Run, require_run
from gatviz.runs.trace import HeadNumbers, Trace, WeightEdits

Link = tuple[str, str]
MAX_EXCESS = 1e9  # times a feature's largest value; a score may square it, and float32 ends at 3e38
NUDGE = 0.03  # on a map from -1 to 1, so that a new node does not cover its one neighbour
TURN = 2.4  # radians between the nudges of one new node and the next


def what_if(
    run: Run,
    top_k: int | Literal["same"] | None = "same",
    drop_links: Iterable[Link] = (),
    add_links: Iterable[Link] = (),
    features: Mapping[str, str | ArrayLike] | None = None,
    drop_heads: Iterable[tuple[int, int]] = (),
    uniform: bool = False,
) -> Run:
    """Return a new Run that shows what the trained network does after some edits.

    Nothing is trained again.

    Args:
        run: The run to edit, which stays as it is. If it came from `what_if`, its edits stay in
            force. A recording, or a run with your own score, must be in the process that made it.
        top_k: K in every layer, or None to keep every edge. A GCN has no scores, and ignores it.
        drop_links: Pairs of ids (source, target), which follow the run's `direction`.
        add_links: Pairs of ids too. They may name a node that `features` adds.
        features: Maps an id to all of that node's features. Give a vector, or a text, which sets
            a 1 for each of the graph's words in it. An unknown id adds an unlabelled node.
        drop_heads: Pairs (layer, head), counted from 1. Such a head sends nothing.
        uniform: True replaces every node's attention weights by their mean, in every layer and
            head. Edges that top-K dropped get their share too, so top_k no longer applies.
    """
    require_run(run, "what_if")
    if not isinstance(features, Mapping | None):
        raise InputError("features maps ids to texts or vectors, as in {'35': 'neural networks'}.")
    rows = {str(node): row_from(run, str(node), x) for node, x in (features or {}).items()}
    if not isinstance(uniform, bool | np.bool_):
        raise InputError(f"uniform must be True or False, not {quoted(uniform)}.")
    if uniform and not (run.trace.has_scores or run.trace.is_uniform):
        raise InputError("This run has fixed weights, as a GCN does, and no attention to replace.")
    if top_k not in ("same", None) and (uniform or run.trace.is_uniform):
        warnings.warn("Uniform weights have no best edges, so top_k is ignored.", stacklevel=2)
    elif top_k not in ("same", None) and not run.trace.has_scores:
        warnings.warn("A GCN has no scores to rank, so top_k is ignored.", stacklevel=2)
    graph = with_features(run.graph, rows, titles={})
    return _run_again(
        run, graph, top_k, list(drop_links), list(add_links), list(drop_heads), bool(uniform)
    )


@dataclass(frozen=True)
class Edits:
    """The edits that a user has clicked together. Adding back a cut link undoes the cut."""

    top_k: int | Literal["same"] | None = "same"
    dropped: tuple[Link, ...] = ()
    added: tuple[Link, ...] = ()
    # An id, and every feature column that the node now has. An unknown id adds a node.
    words: tuple[tuple[str, tuple[int, ...]], ...] = ()
    titles: tuple[tuple[str, str], ...] = ()  # of the nodes that `words` adds
    dropped_heads: HeadNumbers = ()

    @property
    def is_only_k(self) -> bool:
        return not (self.dropped or self.added or self.words or self.dropped_heads)

    def change(self, run: Run) -> bool:
        """Return whether these edits make any difference to the run."""
        is_other_k = run.trace.has_scores and self.top_k not in ("same", run.trace.top_k)
        return is_other_k or not self.is_only_k

    def cut(self, link: Link) -> "Edits":
        if link in self.added:
            return replace(self, added=tuple(each for each in self.added if each != link))
        return replace(self, dropped=tuple(dict.fromkeys((*self.dropped, link))))

    def add(self, link: Link) -> "Edits":
        if link in self.dropped:
            return replace(self, dropped=tuple(each for each in self.dropped if each != link))
        return replace(self, added=tuple(dict.fromkeys((*self.added, link))))


def edited_run(run: Run, edits: Edits) -> Run:
    """Apply the edits. If the run cannot predict under another K, K only marks the kept edges."""
    if edits.is_only_k and not run.can(Ability.MOVE_K):
        return run if edits.top_k == "same" else cut_layer_by_layer(run, edits.top_k)
    rows = {node: row_with(run.graph, node, columns) for node, columns in edits.words}
    graph = with_features(run.graph, rows, dict(edits.titles))
    return _run_again(run, graph, edits.top_k, edits.dropped, edits.added, edits.dropped_heads)


def _run_again(
    run: Run,
    graph: Graph,
    top_k: int | Literal["same"] | None,
    drop_links: Sequence[Link],
    add_links: Sequence[Link],
    drop_heads: Sequence[tuple[int, int]],
    uniform: bool = False,
) -> Run:
    k = run.trace.top_k if top_k == "same" else SETTINGS["top_k"].check("top_k", top_k)
    if uniform or not run.trace.has_scores:
        k = None
    for ability, is_needed in (
        (Ability.RUN_AGAIN, True),
        (Ability.MOVE_K, k is not None),
        (Ability.EDIT_LINKS, drop_links or add_links),
        (Ability.EDIT_FEATURES, graph is not run.graph),
        (Ability.DROP_HEADS, drop_heads),
        (Ability.MAKE_UNIFORM, uniform),
    ):
        if is_needed:
            run.require(ability)

    named = {_checked_head(run.trace, head) for head in drop_heads}
    heads = tuple(sorted(named.union(run.trace.dropped_heads)))
    edits = WeightEdits(k, heads, uniform or run.trace.is_uniform)
    edges = run.trace.edges.with_nodes(graph.num_nodes, run.has_self_loops)
    edges = _edited(edges, graph, run.direction, drop_links, add_links)
    graph = with_added_nodes_placed(graph, run.trained_graph, edges)
    if run.replay:
        edited = run.replay.edited(run, graph, edges, edits)
    else:
        from gatviz.training.rerun import retrace  # late, so that the app can import this module

        edited = run.with_trace(retrace(run, graph, edges, edits), graph)
    if _overflows(edited.trace) and not _overflows(run.trace):
        raise InputError(
            "After these edits, the network's numbers grow too large for float32, so it has no "
            "result. Give features of about the size that it was trained on."
        )
    return edited


def _overflows(trace: Trace) -> bool:
    """Return whether some array of the pass, or its length, is not finite.

    A cosine or a norm that divides by an infinite length gives zeros, which look like a result.
    """
    arrays = [x for each in trace.layers for x in (each.z, each.root, each.weights, each.hidden)]
    with np.errstate(over="ignore"):
        return not all(np.isfinite(np.vdot(x, x)) for x in (*arrays, trace.logits) if x is not None)


def _checked_head(trace: Trace, head: tuple[int, int]) -> tuple[int, int]:
    if not isinstance(head, tuple | list) or tuple(head) not in trace.heads:
        counts = ", ".join(str(layer.heads) for layer in trace.layers)
        raise InputError(
            f"There is no head {quoted(head)}. Pass a list of pairs (layer, head), counted from 1. "
            f"Layer by layer, the number of heads is {counts}."
        )
    return int(head[0]), int(head[1])


def link_of(run: Run, source: int, target: int) -> Link:
    """Return the link that gives this edge. Both edges of a mutual link give the same pair."""
    ends = {"forward": (source, target), "reverse": (target, source)}
    first, second = ends.get(run.direction, sorted((source, target)))
    return run.graph.ids[first], run.graph.ids[second]


def has_link(run: Run, link: Link) -> bool:
    return bool(np.isin(_keys_of(run.graph, run.direction, link), run.trace.edges.keys).any())


def _edited(
    edges: Edges,
    graph: Graph,
    direction: str,
    drop_links: Sequence[Link],
    add_links: Sequence[Link],
) -> Edges:
    if not drop_links and not add_links:
        return edges
    keys = edges.keys
    stays = np.ones(len(edges), dtype=bool)
    for link in drop_links:
        cut = np.isin(keys, _keys_of(graph, direction, link))
        if not cut.any():
            raise InputError(
                f"There is no link from {quoted(link[0])} to {quoted(link[1])} to drop "
                f"(the run's direction is {direction!r})."
            )
        stays &= ~cut
    keys, is_added = keys[stays], edges.added[stays]
    if add_links:
        new = np.unique([_keys_of(graph, direction, link) for link in add_links])
        new = np.setdiff1d(new, keys, assume_unique=True)
        places = keys.searchsorted(new)
        keys, is_added = np.insert(keys, places, new), np.insert(is_added, places, True)
    target, source = np.divmod(keys, edges.num_nodes)
    return Edges(edges.num_nodes, source, target, is_added)


def _keys_of(graph: Graph, direction: str, link: Link) -> np.ndarray:
    if not isinstance(link, tuple | list | np.ndarray) or len(link) != 2:
        raise InputError(f"A link is a pair (source, target), not {quoted(link)}. Pass a list.")
    ends = np.array([[graph.index(node)] for node in link])
    return edge_keys(ends, graph.num_nodes, direction)


def accuracy_without_each_head(run: Run, layer: int) -> list[float]:
    """Drop each of a layer's heads in turn, and return the validation accuracies [H]."""
    run.require_classes()
    heads = [pair for pair in run.trace.heads if pair[0] == layer]
    return [what_if(run, drop_heads=[head]).accuracy["val"] for head in heads]


def row_from(run: Run, node: str, value: str | ArrayLike) -> np.ndarray:
    """Return the features [F] that a user's text or vector stands for."""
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
        return words / max(len(columns), 1) if _takes_normalised_words(run) else words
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


def _takes_normalised_words(run: Run) -> bool:
    """Return whether a user's model got each node's words scaled to sum to 1.

    Our own network scales its input itself, so it takes ones.
    """
    totals = run.trained_graph.features.sum(axis=1)
    return run.config is None and np.allclose(totals[totals > 0], 1)


def row_with(graph: Graph, node: str, columns: Sequence[int]) -> np.ndarray:
    """Return features [F] with only these columns set, to the node's old value or else to 1."""
    width = graph.features.shape[1]
    if outside := [column for column in columns if not 0 <= column < width]:
        raise InputError(f"There is no feature {outside[0]}; they run from 0 to {width - 1}.")
    had = dense(graph.features[[graph.index(node)]])[0] if node in graph.ids else np.zeros(width)
    return np.isin(np.arange(width), columns) * np.where(had != 0, had, 1).astype(np.float32)


def with_features(graph: Graph, rows: Mapping[str, np.ndarray], titles: Mapping[str, str]) -> Graph:
    """Return the graph with these rows of features in place of the old ones.

    An unknown id adds a node at the end, which has no label, no split and no place on the map yet.
    """
    if not rows:
        return graph
    ids = tuple(dict.fromkeys((*graph.ids, *rows)))
    new, row_of = ids[graph.num_nodes :], {node: row for row, node in enumerate(ids)}
    order = np.arange(len(ids))  # [N] where each node's row is, among the old rows and then these
    order[[row_of[node] for node in rows]] = graph.num_nodes + np.arange(len(rows))
    if isinstance(graph.features, np.ndarray):
        stacked = np.vstack([graph.features, *rows.values()])
    else:
        stacked = sparse.vstack([graph.features, sparse.csr_array([*rows.values()])], format="csr")
    names = (*(graph.names or [""] * graph.num_nodes), *(titles.get(node, "") for node in new))
    splits = graph.public_splits
    if splits is not None:
        splits = np.pad(splits, ((0, 0), (0, len(new))), constant_values=NONE)
    positions = known_positions(graph)
    return replace(
        graph,
        ids=ids,
        features=stacked[order],
        labels=np.append(graph.labels, np.full(len(new), UNLABELLED)),
        names=names if any(names) else None,
        public_splits=splits,
        positions=None if positions is None else np.pad(positions, ((0, len(new)), (0, 0))),
    )


def with_added_nodes_placed(graph: Graph, original: Graph, edges: Edges) -> Graph:
    """Put each new node on the map beside the mean of its earlier neighbours, or at the centre."""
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
