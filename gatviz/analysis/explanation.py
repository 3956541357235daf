"""Why an edge got its score: in layer 1, an exact split among the two nodes' features.

Each scoring writes a head's score as `z_source . g_source + z_target . g_target`, and z is linear
in the features. So each feature's share is its value, times its row of W, times g.
"""

from typing import TYPE_CHECKING

import numpy as np

from gatviz.analysis.weights import MEAN, Head, checked_head
from gatviz.data.scaling import dense
from gatviz.errors import InputError, quoted
from gatviz.model.scorings import SCORINGS
from gatviz.runs.abilities import Ability
from gatviz.runs.run import Run, require_run

if TYPE_CHECKING:
    import pandas as pd


def explain_edge(run: Run, source: str, target: str, head: Head = MEAN) -> "pd.DataFrame":
    """Split an edge's score in layer 1 among the features of its two nodes.

    The table has the columns node, feature and contribution. The contributions sum to the score,
    or to the mean of the heads' scores. The source's come first, with the largest in size on top.
    Features that the network got as zero are left out.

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
    run.require(Ability.SPLIT_SCORE)
    _refuse_if_clipped(run, row, head)
    ends = [run.trace.edges.source[row], run.trace.edges.target[row]]
    inputs = dense(run.scaling.apply(graph.features[ends]))  # [2, F]
    per_unit = _score_per_unit(run, row, head)
    if ends[0] == ends[1]:
        ends, per_unit = ends[:1], [per_unit[0] + per_unit[1]]

    tables = []
    for node, values, unit in zip(ends, inputs, per_unit, strict=False):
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


def _refuse_if_clipped(run: Run, row: int, head: Head) -> None:
    sizes, clip = abs(run.trace.layers[0].scores[row]), run.network_config.score_clip
    if clip and (sizes.max() if head == MEAN else sizes[head - 1]) >= np.float32(clip):
        raise InputError(
            f"This edge's score was clipped at ±{clip:g}, so its features no longer add up to it. "
            "Choose another edge or head, or train without score_clip."
        )


def _score_per_unit(run: Run, row: int, head: Head) -> list[np.ndarray]:
    """Return [F] what one unit of each feature adds to the score, in the source and the target."""
    layer, edges = run.trace.layers[0], run.trace.edges
    scoring, w = SCORINGS[run.network_config.scoring], run.parameters["layers.0.w"]  # [F, H * C]
    z_target = layer.z if layer.z_target is None else layer.z_target
    vectors = {name: run.parameters[f"layers.0.{name}"] for name in scoring.vectors}
    factors = scoring.split(layer.z[edges.source[[row]]], z_target[edges.target[[row]]], vectors)

    shares = (
        np.full(layer.heads, 1 / layer.heads) if head == MEAN else np.eye(layer.heads)[head - 1]
    )
    matrices = w, run.parameters.get("layers.0.w_target", w)
    return [x @ (shares[:, None] * g[0]).ravel() for x, g in zip(matrices, factors, strict=True)]
