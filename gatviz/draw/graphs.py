"""A graph and a run as parts for the browser: whole where that is quick, else an excerpt."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from gatviz.analysis.neighbours import false_links
from gatviz.analysis.root import root_shares
from gatviz.config import Config
from gatviz.data.derived import derived
from gatviz.data.edges import Edges, build_edges
from gatviz.data.graph import Graph
from gatviz.data.vocabulary import has_words
from gatviz.draw import palette
from gatviz.draw.blocks import Map
from gatviz.draw.html import MAX_ROWS
from gatviz.draw.neighbourhood import citations
from gatviz.draw.networks import MAX_EDGES, MAX_NODES
from gatviz.draw.parts import Part, digest, part_of
from gatviz.draw.words import class_names
from gatviz.runs.run import Run

MAX_WORDS = 30  # of one node
MAX_CLASSES_SHOWN = 7


@dataclass(frozen=True, eq=False)
class Excerpt:
    """The nodes and edges that the browser gets. It numbers them in this order."""

    graph: Graph
    edges: Edges
    nodes: np.ndarray  # [n] rows of the graph, ascending
    rows: np.ndarray  # [e] rows of the edge list, ascending
    is_complete: np.ndarray  # [n] whether all of a node's edges are there
    name: str  # empty for the whole


def sample_nodes(graph: Graph, limit: int) -> np.ndarray:
    """Return every node, or a fixed random sample of a large graph."""
    if graph.num_nodes <= limit:
        return np.arange(graph.num_nodes)
    return np.sort(np.random.default_rng(0).choice(graph.num_nodes, limit, replace=False))


def excerpt_of(graph: Graph, edges: Edges, around: Sequence[int]) -> Excerpt:
    """Return the whole graph if it is small enough to send.

    Otherwise return a sample of the nodes, the edges into the nodes `around`, and the edges into
    those of their neighbours that are not hubs.
    """
    nodes = sample_nodes(graph, MAX_NODES)
    if len(nodes) == graph.num_nodes and len(edges) <= MAX_EDGES:
        return Excerpt(graph, edges, nodes, np.arange(len(edges)), np.ones(len(nodes), bool), "")
    near = [edges.source[edges.into(node)][:MAX_ROWS] for node in around]
    near = [each[edges.in_degree[each] <= MAX_ROWS] for each in near]
    return excerpt_into(graph, edges, np.unique(np.concatenate([around, *near])).astype(int), nodes)


def excerpt_into(
    graph: Graph, edges: Edges, targets: np.ndarray, others: np.ndarray | None = None
) -> Excerpt:
    """Return the edges into some targets. The excerpt has their nodes, and the `others` too."""
    rows = edges.into_all(targets)
    nodes = np.union1d(
        np.union1d(targets, edges.source[rows]), targets if others is None else others
    )
    name = "" if len(targets) == graph.num_nodes else digest(targets, nodes)
    return Excerpt(graph, edges, nodes, rows, np.isin(nodes, targets), name)


def graph_part(graph: Graph, nodes: np.ndarray | None = None) -> Part:
    shown = sample_nodes(graph, MAX_NODES) if nodes is None else nodes

    def make() -> dict[str, Any]:
        return {
            "key": graph.fingerprint,
            "title": graph.title,
            "noun": graph.noun,
            "total": graph.num_nodes,
            "ids": [graph.ids[node] for node in shown],
            "names": graph.names and [graph.names[node] for node in shown],
            "labels": graph.labels[shown],
            "classes": class_names(graph),
            "palette": palette.label_colours(len(graph.classes)),
            "xy": None if graph.positions is None else graph.positions[shown],
            **_words(graph, tuple(shown.tolist())),
            **_citations(graph, shown),
        }

    return Part(digest(_graph_name(graph), shown), make)


def run_parts(excerpt: Excerpt, run: Run | None) -> dict[str, Any]:
    """Return the parts with the nodes, the edges and, with a run, its split and predictions."""
    nodes = excerpt.nodes
    is_own = run is not None and excerpt.edges is run.trace.edges
    return {
        "graph": graph_part(excerpt.graph, nodes),
        "edges": edges_part(excerpt, false_links(run) if run and is_own else None),
        "outcome": run and run_part(excerpt, run, "outcome", lambda: _outcome(run, nodes)),
    }


def edges_part(excerpt: Excerpt, is_false: np.ndarray | None = None) -> Part:
    """Return the part with the edges. `added` is 1 for a false link, and 2 for an edit's link."""
    edges, rows = excerpt.edges, excerpt.rows
    is_edit = np.zeros(len(edges), bool) if is_false is None else edges.added & ~is_false

    def make() -> dict[str, Any]:
        return {
            "source": np.searchsorted(excerpt.nodes, edges.source[rows]),
            "target": np.searchsorted(excerpt.nodes, edges.target[rows]),
            "added": edges.added[rows].astype("u1") + is_edit[rows],
            "isComplete": excerpt.is_complete,
        }

    return Part(digest(_edges_name(edges), excerpt.name, np.flatnonzero(is_edit)), make)


def run_part(excerpt: Excerpt, run: Run, kind: str, make: Any, is_lazy: bool = False) -> Part:
    return Part(digest(_run_name(run), excerpt.name, kind), make, is_lazy)


def layer_part(excerpt: Excerpt, run: Run, layer: int, is_lazy: bool) -> Part:
    """Return one layer's trace, [e, H] each, for a run that the page does not run itself."""
    trace, rows = run.trace.layers[layer - 1], excerpt.rows

    def make() -> dict[str, Any]:
        content: dict[str, Any] = {"heads": trace.heads}
        content |= {"weights": trace.weights[rows], "kept": trace.kept[rows]}
        if trace.has_scores:
            content["scores"] = trace.scores[rows]
        if not trace.present.all():
            content["present"] = trace.present[rows]
        if (shares := root_shares(run, layer)) is not None:
            content["rootShares"] = shares[excerpt.nodes]
        return content

    return run_part(excerpt, run, f"layer {layer}", make, is_lazy)


def map_of(
    run: Run,
    nodes: Sequence[int],
    *,
    colour: str = "class",
    marks: Mapping[str, np.ndarray] | None = None,
    ink: tuple[Edges, np.ndarray, tuple[str, ...]] | None = None,
) -> Map:
    """Return the map of a run's graph, with these nodes chosen.

    `marks` names up to two groups of nodes that stand out from the rest. `ink` has some edges, a
    value for each, and what a positive and a negative value mean.
    """
    excerpt = excerpt_of(run.graph, ink[0] if ink else run.trace.edges, nodes)
    block = Map(run_parts(excerpt, run), [run.graph.ids[node] for node in nodes], colour)
    if marks:
        group = np.zeros(len(excerpt.nodes), np.uint8)
        for number, members in enumerate(marks.values(), start=1):
            group[np.isin(excerpt.nodes, members)] = number
        block.marks = part_of(group=group, names=list(marks))
    if ink:
        block.ink = part_of(values=ink[1][excerpt.rows].astype("f4"), names=ink[2])
    return block


def bare_map(graph: Graph, nodes: Sequence[int]) -> Map:
    """Return the map of a graph that has no run yet."""
    excerpt = excerpt_of(graph, _own_edges(graph), nodes)
    return Map(run_parts(excerpt, None), [graph.ids[node] for node in nodes])


@derived
def _own_edges(graph: Graph) -> Edges:
    return build_edges(graph, Config(direction="forward", self_loops=False))


@derived
def _graph_name(graph: Graph) -> str:
    texts = graph.title, graph.noun, graph.names, graph.feature_names
    return digest(graph.fingerprint, texts, graph.positions)


@derived
def _edges_name(edges: Edges) -> str:
    return digest(edges.num_nodes, edges.keys, edges.added)


@derived
def _run_name(run: Run) -> str:
    trace = run.trace
    ends = trace.layers[0].weights, trace.layers[-1].weights
    settings = _graph_name(run.graph), run.header
    return digest(_edges_name(trace.edges), settings, run.split, trace.logits, *ends)


@derived
def _words(graph: Graph, nodes: tuple[int, ...]) -> dict[str, Any]:
    each = [graph.words(node)[:MAX_WORDS] for node in nodes]
    vocabulary = {word: n for n, word in enumerate(sorted({w for words in each for w in words}))}
    return {
        "vocabulary": list(vocabulary),
        "words": np.array([vocabulary[word] for words in each for word in words], int),
        "wordOffsets": np.cumsum([0, *map(len, each)]),
        "isSparse": not isinstance(graph.features, np.ndarray),
        "hasWords": has_words(graph),  # rather than measurements
    }


def _citations(graph: Graph, nodes: np.ndarray) -> dict[str, np.ndarray]:
    """Return the citations among these nodes, which are numbered by their places in `nodes`."""
    ends = np.stack(np.divmod(citations(graph), graph.num_nodes))
    citing, cited = np.searchsorted(nodes, ends[:, np.isin(ends, nodes).all(axis=0)])
    return {"citing": citing, "cited": cited}


def _outcome(run: Run, nodes: np.ndarray) -> dict[str, Any]:
    """Return each node's part of the split, and its few likeliest classes as [n, width]."""
    probabilities = run.trace.probabilities[nodes]
    likeliest = np.argsort(-probabilities, axis=1, kind="stable")[:, :MAX_CLASSES_SHOWN]
    return {
        "split": run.split[nodes].astype("u1"),
        "width": likeliest.shape[1],
        "likeliest": likeliest,
        "probabilities": np.take_along_axis(probabilities, likeliest, axis=1),
    }
