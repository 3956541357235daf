"""One node's vectors in one layer, for a run that is too large for the page to run.

With them the page does that node's arithmetic itself. web/network/vectors.js takes the same
vectors from the page's own pass for any other run.
"""

from typing import Any

import numpy as np
from scipy import sparse

from gatviz.analysis.root import aggregated
from gatviz.draw.graphs import Excerpt, run_part
from gatviz.draw.html import MAX_ROWS
from gatviz.draw.networks import MAX_NUMBERS, layer_parameters
from gatviz.draw.parts import Part
from gatviz.model.scorings import MATRICES
from gatviz.runs.abilities import Ability
from gatviz.runs.run import Run


def vectors_part(excerpt: Excerpt, run: Run, node: int, layer: int) -> Part:
    """Return the part with the vectors of a node and of its strongest sources, in every head."""

    def make() -> dict[str, Any]:
        trace, edges = run.trace.layers[layer - 1], run.trace.edges
        weights, sources = trace.weights[edges.into(node)], edges.source[edges.into(node)]
        strongest = sources[np.argsort(-weights.max(axis=1), kind="stable")[:MAX_ROWS]]
        members = np.union1d(strongest, [node])
        earlier = [run.trace.entry, *(each.hidden for each in run.trace.layers[: layer - 1])]
        inputs = [x[node] for x in earlier if x is not None]
        parameters = layer_parameters(run, layer)
        return {
            "id": run.graph.ids[node],
            "layer": layer,
            "members": np.searchsorted(excerpt.nodes, members),
            "degrees": edges.in_degree[members],
            "z": trace.z[members],
            "zTarget": (trace.z if trace.z_target is None else trace.z_target)[node],
            "sums": np.einsum("eh,ehc->hc", weights, trace.z[sources]),
            "root": None if trace.root is None else trace.root[node],
            "input": inputs[-1] if inputs else None,
            "initial": inputs[0] if inputs else None,
            "moments": _moments(run, layer),
            "parameters": {k: x for k, x in parameters.items() if f".{k}" not in MATRICES},
            "features": _features(run, members) if layer == 1 else None,
        }

    return run_part(excerpt, run, f"vectors {node} {layer}", make)


def _moments(run: Run, layer: int) -> dict[str, Any] | None:
    """Return the mean and the total variance of all nodes' outputs, which PairNorm needs."""
    trace, config = run.trace.layers[layer - 1], run.network_config
    if config.norm != "pair" or (layer == config.layers and not config.dense_ends):
        return None
    x = aggregated(run, layer).reshape(run.graph.num_nodes, -1).astype(np.float64)  # [N, width]
    x += layer_parameters(run, layer).get("bias", 0) + (0 if trace.root is None else trace.root)
    return {"mean": x.mean(axis=0), "variance": float(x.var(axis=0).sum())}


def _features(run: Run, members: np.ndarray) -> dict[str, Any] | None:
    """Return these nodes' features and the rows of W that they use, unless those are too many."""
    if not run.can(Ability.SPLIT_SCORE):
        return None
    rows = sparse.csr_array(run.scaling.apply(run.graph.features[members]))
    rows.sort_indices()
    used, columns = np.unique(rows.indices, return_inverse=True)
    parameters, names = layer_parameters(run, 1), run.graph.feature_names
    matrices = {name: parameters[name][used] for name in ("w", "w_target") if name in parameters}
    if rows.nnz + sum(x.size for x in matrices.values()) > MAX_NUMBERS:
        return None
    return {
        "offsets": rows.indptr,
        "columns": columns,
        "values": rows.data,
        "names": [names[each] if names else run.graph.feature_name(each) for each in used],
        "matrices": matrices,
    }
