"""What a trained network would do on an edited graph, with another K, or without some heads."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from gatviz.analysis.node_edits import row_from, row_with, with_added_nodes_placed, with_features
from gatviz.analysis.stale_cut import cut_layer_by_layer
from gatviz.config import SETTINGS
from gatviz.data.edges import Edges, edge_keys
from gatviz.data.graph import Graph
from gatviz.errors import InputError, quoted
from gatviz.runs.abilities import Ability
from gatviz.runs.run import HeadNumbers, Run, Trace, require_run

Link = tuple[str, str]


def what_if(
    run: Run,
    top_k: int | Literal["same"] | None = "same",
    drop_links: Iterable[Link] = (),
    add_links: Iterable[Link] = (),
    features: Mapping[str, str | ArrayLike] | None = None,
    drop_heads: Iterable[tuple[int, int]] = (),
) -> Run:
    """What the trained network does after some edits, as a new Run. Nothing is trained again.

    Args:
        run: It is not changed. Its own edits, if it came from `what_if`, stay in force. A
            recording, or a run with your own score, must be in the process that made it.
        top_k: K in every layer, or None to keep every edge. A GCN has no scores, and ignores it.
        drop_links: Pairs of ids (source, target), which follow the run's `direction`.
        add_links: The same. They may name a node that `features` adds.
        features: By id, all of a node's features: a vector, or a text, which gives a 1 for each
            of the graph's words in it. An unknown id adds an unlabelled node.
        drop_heads: Pairs (layer, head), counted from 1. Such a head sends nothing.
    """
    require_run(run, "what_if")
    if not isinstance(features, Mapping | None):
        raise InputError("features maps ids to texts or vectors, as in {'35': 'neural networks'}.")
    rows = {str(node): row_from(run, str(node), x) for node, x in (features or {}).items()}
    if top_k not in ("same", None) and not run.trace.has_scores:
        warnings.warn("A GCN has no scores to rank, so top_k is ignored.", stacklevel=2)
    graph = with_features(run.graph, rows, titles={})
    return _run_again(run, graph, top_k, list(drop_links), list(add_links), list(drop_heads))


@dataclass(frozen=True)
class Edits:
    """A what-if built up a click at a time. Adding back a cut link undoes the cut, and so on."""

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
    """Where the run cannot predict under another K, K alone gives a stale trace."""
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
) -> Run:
    k = run.trace.top_k if top_k == "same" else SETTINGS["top_k"].check("top_k", top_k)
    if not run.trace.has_scores:
        k = None
    for ability, is_needed in (
        (Ability.RUN_AGAIN, True),
        (Ability.MOVE_K, k is not None),
        (Ability.EDIT_LINKS, drop_links or add_links),
        (Ability.EDIT_FEATURES, graph is not run.graph),
        (Ability.DROP_HEADS, drop_heads),
    ):
        if is_needed:
            run.require(ability)

    named = {_checked_head(run.trace, head) for head in drop_heads}
    heads = tuple(sorted(named.union(run.trace.dropped_heads)))
    edges = run.trace.edges.with_nodes(graph.num_nodes, run.has_self_loops)
    edges = _edited(edges, graph, run.direction, drop_links, add_links)
    graph = with_added_nodes_placed(graph, run.trained_graph, edges)
    if run.replay:
        edited = run.replay.edited(run, graph, edges, k, heads)
    else:
        from gatviz.training.tracing import retrace  # late, so that the app can import this module

        edited = run.with_trace(retrace(run, graph, edges, k, heads), graph)
    if _overflows(edited.trace) and not _overflows(run.trace):
        raise InputError(
            "After these edits, the network's numbers grow too large for float32, so it has no "
            "result. Give features of about the size that it was trained on."
        )
    return edited


def _overflows(trace: Trace) -> bool:
    """Whether some array of the pass is not finite, or has a length that is not.

    A cosine or a norm that divides by an infinite length gives zeros, which look like a result.
    """
    arrays = [x for each in trace.layers for x in (each.z, each.root, each.weights, each.hidden)]
    with np.errstate(over="ignore"):
        return not all(np.isfinite((x * x).sum()) for x in (*arrays, trace.logits) if x is not None)


def _checked_head(trace: Trace, head: tuple[int, int]) -> tuple[int, int]:
    if not isinstance(head, tuple | list) or tuple(head) not in trace.heads:
        counts = ", ".join(str(layer.heads) for layer in trace.layers)
        raise InputError(
            f"There is no head {quoted(head)}. Pass a list of pairs (layer, head), counted from 1. "
            f"Layer by layer, the number of heads is {counts}."
        )
    return int(head[0]), int(head[1])


def link_of(run: Run, source: int, target: int) -> Link:
    """The link that gives this edge under the run's direction, always spelt one way."""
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
    new = (_keys_of(graph, direction, link) for link in add_links)
    added = np.concatenate([keys[stays & edges.added], *new])
    return Edges.from_keys(edges.num_nodes, keys[stays & ~edges.added], added)


def _keys_of(graph: Graph, direction: str, link: Link) -> np.ndarray:
    if not isinstance(link, tuple | list | np.ndarray) or len(link) != 2:
        raise InputError(f"A link is a pair (source, target), not {quoted(link)}. Pass a list.")
    ends = np.array([[graph.index(node)] for node in link])
    return edge_keys(ends, graph.num_nodes, direction)
