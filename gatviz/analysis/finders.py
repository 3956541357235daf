"""Find nodes and edges that are worth a look.

A finder gives each node a score, and only nodes with a positive score qualify.
"""

from collections.abc import Callable

import numpy as np

from gatviz.analysis.measures import relative_entropy
from gatviz.analysis.weights import MEAN, Head, head_view, sums_by_target
from gatviz.data.pairs import class_relations
from gatviz.data.splits import TEST, TRAIN, VAL
from gatviz.errors import InputError
from gatviz.runs.run import Run

SHORTLIST = 20
READABLE_DEGREES = range(3, 13)  # enough edges to compare, and few enough to draw them all
CLEAR_OF_UNIFORM = 0.01  # as a share of the uniform weight


def _misclassified(run: Run, layer: int, head: Head) -> np.ndarray:
    run.require_classes()
    wrong = (run.trace.predicted != run.graph.labels) & (run.split == VAL)
    return wrong * run.trace.probabilities.max(axis=1)


def _in_test(run: Run, layer: int, head: Head) -> np.ndarray:
    """Score each test node by how easy it is to read. No label and no prediction counts."""
    is_readable = np.isin(run.trace.edges.in_degree, READABLE_DEGREES)
    return (run.split == TEST) * (1 + 2 * is_readable + _has_name(run))


def _has_name(run: Run) -> np.ndarray:
    return np.array([name != "" for name in run.graph.names or run.graph.ids])


def _sharpest(run: Run, layer: int, head: Head) -> np.ndarray:
    _require_scores(run, layer)
    return np.nan_to_num(1 - _of_head(relative_entropy(run, layer), head)).round(6)


def _on_boundary(run: Run, layer: int, head: Head) -> np.ndarray:
    run.require_classes()
    edges = run.trace.edges
    same, other = map(edges.sum_by_target, class_relations(edges, run.labels_in(TRAIN, VAL)))
    return np.minimum(same, other) / np.sqrt(1 + np.maximum(same, other))


def _lost_to_top_k(run: Run, layer: int, head: Head) -> np.ndarray:
    """Score each node by the share of its full softmax that went to edges which top-K dropped."""
    _require_scores(run, layer)
    edges, trace = run.trace.edges, run.trace.layers[layer - 1]
    exp = np.exp(trace.scores.astype(float).clip(-700, 700))
    exp[~trace.present] = 0
    lost, whole = sums_by_target(exp * ~trace.kept, edges), sums_by_target(exp, edges)
    return _of_head(lost / np.where(whole > 0, whole, 1), head)


def _trusts_added_link(run: Run, layer: int, head: Head) -> np.ndarray:
    edges, best = run.trace.edges, np.zeros(run.graph.num_nodes)
    np.maximum.at(best, edges.target, head_view(run, layer, head).weights * edges.added)
    return best


def _require_scores(run: Run, layer: int) -> None:
    if not run.trace.layers[layer - 1].has_scores:
        raise InputError(
            f"Layer {layer} has weights but no scores, so it has no attention to rank."
        )


def _of_head(values: np.ndarray, head: Head) -> np.ndarray:
    return values.mean(axis=1) if head == MEAN else values[:, head - 1]


DISAGREEMENT = "the two models disagree on"

# Each finder comes with the message to show when no node qualifies. A menu fills in the noun.
FINDERS: dict[str, tuple[Callable[[Run, int, Head], np.ndarray], str]] = {
    "is misclassified": (_misclassified, "No validation node is misclassified."),
    "is a test {noun}": (_in_test, "This run has no test nodes."),
    "has the sharpest attention": (_sharpest, "Attention is uniform at every node."),
    "sits on a class boundary": (_on_boundary, "No node has neighbours of two known classes."),
    "lost most to top-K": (_lost_to_top_k, "No edge is dropped. Set a K first."),
    "gave most weight to an added link": (
        _trusts_added_link,
        "No added link has any weight. Train with noise above 0, under More settings.",
    ),
}


def find_nodes(kind: str, run: Run, layer: int, head: Head) -> list[int]:
    """List the nodes that the finder of this kind scores highest, best first."""
    finder, if_none = FINDERS[kind]
    return _shortlist(finder(run, layer, head), if_none)


def disagreements(run: Run, other: Run) -> list[int]:
    """List the nodes on which two runs disagree. Those that both are surest of come first."""
    run.require_classes()
    other.require_classes()
    sure = np.minimum(*(each.trace.probabilities.max(axis=1) for each in (run, other)))
    differs = run.trace.predicted != other.trace.predicted
    return _shortlist(sure * differs, "The two models agree on every node.")


def resisted_links(run: Run, layer: int, head: Head) -> list[int]:
    """List the rows of the added edges that got far less than uniform attention, clearest first."""
    edges, scores = run.trace.edges, run.trace.layers[layer - 1].scores
    against_uniform = _against_uniform(run, layer, head)
    # Top-K gives many edges a weight of 0. Their scores tell them apart.
    score = np.nan_to_num(_of_head(scores, head))
    lead = score - edges.sum_by_target(score)[edges.target] / edges.in_degree[edges.target]
    rows = np.lexsort((lead, against_uniform))
    rows = rows[against_uniform[rows] < 1 - CLEAR_OF_UNIFORM]
    return _clearest_added_edges(run, rows, "No added link gets less than a uniform weight here.")


def trusted_links(run: Run, layer: int, head: Head) -> list[int]:
    """List the rows of the added edges that got far more than uniform attention, clearest first."""
    against_uniform = _against_uniform(run, layer, head)
    rows = np.argsort(-against_uniform, kind="stable")
    rows = rows[against_uniform[rows] > 1 + CLEAR_OF_UNIFORM]
    return _clearest_added_edges(run, rows, "No added link gets more than a uniform weight here.")


def _against_uniform(run: Run, layer: int, head: Head) -> np.ndarray:
    """Divide each weight [E] by the mean weight into its target. Weights need not sum to 1."""
    edges, weights = run.trace.edges, head_view(run, layer, head).weights
    mean = edges.sum_by_target(weights)[edges.target] / edges.in_degree[edges.target]
    return np.divide(weights, mean, out=np.ones(len(edges)), where=mean > 0)


def _clearest_added_edges(run: Run, ranked: np.ndarray, if_none: str) -> list[int]:
    """Keep the added edges of a ranking, and move the clearest examples to the front.

    An edge between two known classes counts most, then one into a node with a readable number of
    edges, then one whose ends both have titles.
    """
    edges = run.trace.edges
    if not edges.added.any():
        raise InputError("This run has no added links. Train with noise above 0.")
    rows = ranked[edges.added[ranked]]
    if len(rows) == 0:
        raise InputError(if_none)
    source, target = edges.source[rows], edges.target[rows]
    crosses = class_relations(edges, run.labels_in(TRAIN, VAL))[1][rows]
    is_readable = np.isin(edges.in_degree[target], READABLE_DEGREES)
    has_name = _has_name(run)
    is_titled = has_name[source] & has_name[target]
    return rows[np.lexsort((~is_titled, ~is_readable, ~crosses))][:SHORTLIST].tolist()


def _shortlist(scores: np.ndarray, if_none: str) -> list[int]:
    best = np.argsort(-scores, kind="stable")[:SHORTLIST]
    if scores[best[0]] <= 0:
        raise InputError(if_none)
    return [int(node) for node in best if scores[node] > 0]
