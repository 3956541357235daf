"""The one description of a node's neighbourhood, for the screen, a saved file and a notebook.

web/network/neighbourhood.js makes the same from the page's pass, and a test holds the two equal.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from gatviz.analysis.neighbours import Subject, false_links
from gatviz.analysis.root import root_share
from gatviz.analysis.weights import weights_at
from gatviz.data.derived import derived
from gatviz.data.graph import Graph
from gatviz.draw.palette import label_colours
from gatviz.draw.words import class_name

TITLED = 12  # a hub's strongest sources; the rest are its fringe
SECOND_HOP = 4  # the strongest sources of each of those
FRINGE_DRAWN = 40
CITES, CITED, MUTUAL = "cites it", "cited by it", "cite each other"


class NodeTag(NamedTuple):
    id: str
    name: str
    label: str  # its class
    colour: str


class Arrow(NamedTuple):
    source: NodeTag
    weight: float
    status: Literal["kept", "dropped", "absent"]  # absent: cut, or only in a run beside this one
    origin: Literal["", "false", "added"]  # from the noise, or from a what-if
    relation: str  # CITES, CITED, MUTUAL or nothing
    further: list["Arrow"]  # into the source, with two hops


class Fringe(NamedTuple):
    count: int  # type: ignore[assignment]
    kept: int
    weight: float
    colours: list[str]  # of a few of them


class Neighbourhood(NamedTuple):
    target: NodeTag
    loop: Arrow | None
    arrows: list[Arrow]  # in an order that no layer, head, K or model changes
    fringe: Fringe
    uniform: float | None  # 1 / deg, where the weights are a softmax
    total: float  # of all weights
    root: float | None  # the root path's share of the output
    heads_off: Literal["", "some", "all"]  # of the heads on show, those that a what-if switched off


def neighbourhoods(subjects: Sequence[Subject], hops: int = 1) -> list[Neighbourhood]:
    """Describe one node under one or several runs, with the same sources in the same order."""
    graph, node = subjects[0].run.graph, subjects[0].node
    sources = np.unique(np.concatenate([_sources(subject) for subject in subjects]))
    sources = sources[sources != node]
    strongest = np.max([_weights(subject, sources)[0] for subject in subjects], axis=0)
    by_strength = sources[np.argsort(-strongest, kind="stable")]
    titled, rest = by_strength[:TITLED], np.sort(by_strength[TITLED:])
    titled = titled[still_order(graph, node, titled)]
    return [_described(subject, titled, rest, hops) for subject in subjects]


def still_order(graph: Graph, node: int, sources: np.ndarray) -> np.ndarray:
    """Order the sources: the node, its own class, then the others. No model changes this."""
    labels = graph.labels[sources]
    return np.lexsort((sources, labels, labels != graph.labels[node], sources != node))


def places(count: int) -> np.ndarray:
    """Return [count, 2] points clockwise on an oval, from -1 to 1, with y downward.

    Each has a row of its own on its side, so titles that run outward never meet. The top is left
    for the self-loop, and the bottom for the fringe.
    """
    right = (count + 1) // 2
    rows = [(2 * np.arange(side) + 1) / max(side, 1) - 1 for side in (right, count - right)]
    y = np.concatenate([rows[0], rows[1][::-1]])
    side = np.where(np.arange(count) < right, 1, -1)
    return np.stack([side * np.sqrt(1 - 0.6 * y**2), y], axis=1)


def tag_of(graph: Graph, node: int) -> NodeTag:
    label = graph.labels[node]
    colour = label_colours(len(graph.classes))[label]
    return NodeTag(graph.ids[node], graph.label(node), class_name(graph, label), colour)


@derived
def citations(graph: Graph) -> np.ndarray:
    """Return the sorted keys citing * N + cited, or none if the links are not such citations."""
    citing, cited = graph.links
    forward = np.unique(citing * graph.num_nodes + cited)
    is_directed = not np.array_equal(forward, np.unique(cited * graph.num_nodes + citing))
    return forward if graph.noun == "paper" and is_directed else forward[:0]


def _described(subject: Subject, titled: np.ndarray, rest: np.ndarray, hops: int) -> Neighbourhood:
    run, node, layer, _ = subject
    own = _sources(subject)
    weights, kept = _weights(subject, rest)
    drawn = rest[:: 1 + len(rest) // FRINGE_DRAWN]
    colours = [tag_of(run.graph, source).colour for source in drawn]
    has_softmax = run.trace.layers[layer - 1].has_scores and len(own) > 0
    return Neighbourhood(
        target=tag_of(run.graph, node),
        loop=_arrow(subject, node, hops=1) if node in own else None,
        arrows=[_arrow(subject, source, hops) for source in titled],
        fringe=Fringe(
            int(np.isin(rest, own).sum()), int(kept.sum()), float(weights.sum()), colours
        ),
        uniform=1 / len(own) if has_softmax else None,
        total=float(_weights(subject, own)[0].sum()),
        root=root_share(*subject),
        heads_off=subject.heads_off,
    )


def _arrow(subject: Subject, source: int, hops: int) -> Arrow:
    run, node = subject.run, subject.node
    tag, relation = tag_of(run.graph, source), _relation(run.graph, source, node)
    if source not in _sources(subject):
        return Arrow(tag, 0.0, "absent", "", relation, [])
    (weight,), (is_kept,) = _weights(subject, np.array([source]))
    edges = run.trace.edges
    row = np.searchsorted(edges.keys, node * edges.num_nodes + source)
    origin: Literal["", "false", "added"] = ""
    if edges.added[row]:
        origin = "false" if false_links(run)[row] else "added"
    further = _second_hop(subject._replace(node=source), node) if hops == 2 else []
    return Arrow(tag, float(weight), "kept" if is_kept else "dropped", origin, relation, further)


def _second_hop(subject: Subject, first_target: int) -> list[Arrow]:
    sources = np.setdiff1d(_sources(subject), [subject.node, first_target])
    strongest = np.argsort(-_weights(subject, sources)[0], kind="stable")[:SECOND_HOP]
    return [_arrow(subject, source, hops=1) for source in np.sort(sources[strongest])]


def _relation(graph: Graph, source: int, target: int) -> str:
    keys = [source * graph.num_nodes + target, target * graph.num_nodes + source]
    known = citations(graph)
    cites, is_cited = np.searchsorted(known, keys) != np.searchsorted(known, keys, "right")
    if source == target or not (cites or is_cited):
        return ""
    return MUTUAL if cites and is_cited else CITES if cites else CITED


def _sources(subject: Subject) -> np.ndarray:
    """Return the node's sources in this layer. In a recording, layers can differ in them."""
    trace = subject.run.trace
    rows = trace.edges.into(subject.node)
    return trace.edges.source[rows][trace.layers[subject.layer - 1].present[rows]]


def _weights(subject: Subject, sources: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each source's weight, and whether it is kept. A source with no edge weighs 0."""
    run, node, layer, head = subject
    weights, kept, _ = weights_at(run, layer, head, node * run.graph.num_nodes + sources)
    return weights, kept
