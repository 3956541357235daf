"""Why an edge got its score: in layer 1, an exact split among the two nodes' features.

With the LeakyReLU's slopes, or the cosine's norms, held at their values for one edge, a head's
score is `z_source . g_source + z_target . g_target`. And z is linear in the features.
"""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy import sparse

from gatviz.analysis.weights import MEAN, Head, checked_head
from gatviz.config import COSINE_SCALE, ZERO_LENGTH
from gatviz.data.derived import derived
from gatviz.errors import InputError, quoted
from gatviz.runs.abilities import Ability
from gatviz.runs.run import Run, require_run

if TYPE_CHECKING:
    import pandas as pd

NEGATIVE_SLOPE = 0.2


class Split(NamedTuple):
    """An edge's score in three terms."""

    words: list[tuple[str, float]]  # the source's strongest features, the largest in size first
    rest: float  # its other features
    own: float  # the target's features
    score: float


def explain_edge(run: Run, source: str, target: str, head: Head = MEAN) -> "pd.DataFrame":
    """An edge's score in layer 1, split among its nodes' features: node, feature, contribution.

    The contributions sum to the score, or to the mean of the heads' scores. The source's come
    first, the largest in size on top. Features that the network got as zero are left out.

    Args:
        run: From `train`, `what_if` or `load_run`.
        source: The id of the node that sends the message.
        target: The id of the node that attends.
        head: Counted from 1, or "mean".
    """
    import pandas as pd

    require_run(run, "explain_edge")
    graph, row = run.graph, _row_of(run, source, target)
    head = checked_head(run, 1, head)
    if reason := why_not(run, row, head):
        raise InputError(reason)
    ends = [run.trace.edges.source[row], run.trace.edges.target[row]]
    inputs = _inputs(run)[ends]
    gradients = _gradients(run, np.array([row]), head)
    per_unit = [w @ g[0] for w, g in zip(_projections(run), gradients, strict=True)]  # [F] each
    if ends[0] == ends[1]:
        ends, per_unit = ends[:1], [per_unit[0] + per_unit[1]]

    tables = []
    for node, values, unit in zip(ends, inputs.toarray(), per_unit, strict=False):
        columns = np.flatnonzero(values).tolist()
        table = pd.DataFrame(
            {
                "node": graph.ids[node],
                "feature": pd.Series([graph.feature_name(each) for each in columns], dtype=str),
                "contribution": (values * unit)[columns].astype(float),
            }
        )
        tables.append(table.sort_values("contribution", key=abs, ascending=False, kind="stable"))
    return pd.concat(tables, ignore_index=True)


def split_of_edges(run: Run, rows: np.ndarray, head: Head, count: int) -> list[Split | None]:
    """None for an edge whose score was clipped. Named features come before unnamed ones."""
    graph, edges, inputs = run.graph, run.trace.edges, _inputs(run)
    if len(rows) == 0:
        return []
    projections, gradients = _projections(run), _gradients(run, rows, head)
    is_clipped, splits = _is_clipped(run, head), list[Split | None]()

    def shares_of(node: int, per_unit: np.ndarray, gradient: np.ndarray) -> dict[int, float]:
        entries = slice(*inputs.indptr[node : node + 2])
        columns = inputs.indices[entries]
        shares = inputs.data[entries] * (per_unit[columns] @ gradient)
        return dict(zip(columns.tolist(), shares.tolist(), strict=True))

    for n, row in enumerate(rows):
        sent = shares_of(edges.source[row], projections[0], gradients[0][n])
        own = shares_of(edges.target[row], projections[1], gradients[1][n])
        if edges.is_loop[row]:
            sent, own = {column: sent[column] + own[column] for column in sent}, {}
        named = [
            column for column in sent if not graph.feature_names or graph.feature_names[column]
        ]
        named.sort(key=lambda column: -abs(sent[column]))
        words = [(graph.feature_name(column), sent[column]) for column in named[:count]]
        whole, others = sum(sent.values()), sum(own.values())
        split = Split(words, whole - sum(share for _, share in words), others, whole + others)
        splits.append(None if is_clipped[row] else split)
    return splits


def why_not(run: Run, row: int | None = None, head: Head = MEAN) -> str | None:
    """Why the run's scores, or that of one row of its edges, have no exact split; else None."""
    if reason := run.why_not(Ability.SPLIT_SCORE):
        return reason
    if row is not None and _is_clipped(run, head)[row]:
        return (
            f"This edge's score was clipped at ±{run.network_config.score_clip:g}, so its features "
            "no longer add up to it. Choose another edge or head, or train without score_clip."
        )
    return None


@derived
def _inputs(run: Run) -> sparse.csr_array:
    """[N, F] the features as the network got them."""
    return sparse.csr_array(run.network_input)


def _row_of(run: Run, source: str, target: str) -> int:
    edges = run.trace.edges
    start, into = run.graph.index(source), edges.into(run.graph.index(target))
    found = np.flatnonzero(edges.source[into] == start)
    if len(found) == 0:
        raise InputError(
            f"This run has no edge from {quoted(source)} to {quoted(target)}. "
            f"gatviz.attention(run, {quoted(target)}) lists the edges into that node."
        )
    return int(into.start + found[0])


def _is_clipped(run: Run, head: Head) -> np.ndarray:
    """[E] in this head, or for the mean in any."""
    sizes = abs(run.trace.layers[0].scores)
    size = sizes.max(axis=1) if head == MEAN else sizes[:, head - 1]
    return size >= np.float32(run.network_config.score_clip or np.inf)


def _projections(run: Run) -> tuple[np.ndarray, np.ndarray]:
    """[F, H * C] each: from a source's features to its z, and from a target's."""
    w = run.parameters["layers.0.w"]
    return w, run.parameters.get("layers.0.w_target", w)


def _gradients(run: Run, rows: np.ndarray, head: Head) -> tuple[np.ndarray, np.ndarray]:
    """[rows, H * C] each: the g of these edges' sources, and of their targets."""
    layer, edges = run.trace.layers[0], run.trace.edges
    as_target = layer.z if layer.z_target is None else layer.z_target
    z_source, z_target = layer.z[edges.source[rows]], as_target[edges.target[rows]]  # [R, H, C]

    if run.network_config.scoring == "gat":
        slope = _slope(layer.scores[rows, :, None])  # a score has the sign of what went in
        g_source = slope * run.parameters["layers.0.a_source"]
        g_target = slope * run.parameters["layers.0.a_target"]
    elif run.network_config.scoring == "gatv2":
        g_source = g_target = _slope(z_source + z_target) * run.parameters["layers.0.a"]
    else:
        lengths = np.linalg.norm([z_source, z_target], axis=3, keepdims=True)  # [2, R, H, 1]
        half = COSINE_SCALE / 2 / np.where(lengths > ZERO_LENGTH, lengths, np.inf).prod(axis=0)
        g_source, g_target = half * z_target, half * z_source

    share = np.zeros((layer.heads, 1), np.float32)
    if head == MEAN:
        share[:] = 1 / layer.heads
    else:
        share[head - 1] = 1
    return (share * g_source).reshape(len(rows), -1), (share * g_target).reshape(len(rows), -1)


def _slope(values: np.ndarray) -> np.ndarray:
    return np.where(values > 0, np.float32(1), np.float32(NEGATIVE_SLOPE))
