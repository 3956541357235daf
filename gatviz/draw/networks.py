"""What the browser needs to run a network itself, with web/network/pass.js."""

from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from gatviz.data.derived import derived
from gatviz.data.graph import Graph
from gatviz.draw.parts import Part, digest
from gatviz.model.scorings import MATRICES
from gatviz.runs.abilities import Ability
from gatviz.runs.run import Run

MAX_NODES, MAX_EDGES = 20_000, 250_000  # of a graph that the browser gets whole
MAX_NUMBERS = 3_000_000  # parameters, and features that are not zero
MAX_PRODUCTS = 1_000_000_000  # in one pass
MAX_WEIGHTS = 13_000_000  # edges x heads, over all layers
SETTINGS = (
    "scoring", "activation", "norm", "residual", "initial_residual", "score_clip", "renormalize",
    "direction",
)  # fmt: skip


@derived
def runs_in_page(run: Run) -> bool:
    """Return whether the page runs this network itself. If not, Python sends its trace."""
    if not run.can(Ability.RUN_IN_PAGE):
        return False
    graph, edges, layers = run.graph, len(run.trace.edges), run.trace.layers
    matrices = [x for name, x in run.parameters.items() if name.endswith(MATRICES)]
    width = graph.features.shape[1]
    # `size` counts only a sparse matrix's entries.
    rows = (graph.features.size / width if len(x) == width else graph.num_nodes for x in matrices)
    products = sum(count * matrix.size for count, matrix in zip(rows, matrices, strict=True))
    products += edges * sum(layer.z[0].size for layer in layers)
    return bool(
        graph.num_nodes <= MAX_NODES
        and edges <= MAX_EDGES
        and graph.features.size + sum(x.size for x in run.parameters.values()) <= MAX_NUMBERS
        and products <= MAX_PRODUCTS
        and edges * sum(layer.heads for layer in layers) <= MAX_WEIGHTS
    )


def network_settings(run: Run) -> dict[str, Any]:
    """Return what the page must know of the network, apart from its parameters."""
    config, layers = run.network_config, run.trace.layers
    settings = {name: getattr(config, name) for name in SETTINGS}
    settings["self_loops"] = run.has_self_loops
    settings["layers"] = [
        {
            "heads": layer.heads,
            "channels": layer.z.shape[2],
            "concat": config.dense_ends or layer is not layers[-1],
        }
        for layer in layers
    ]
    if runs_in_page(run):
        by_row, shift, scale = run.scaling
        settings["scaling"] = {
            "by_row": by_row,
            "shift": shift if shift.any() else None,
            "scale": scale if shift.any() or (scale != 1).any() else None,
        }
    return settings


def layer_parameters(run: Run, layer: int) -> dict[str, np.ndarray]:
    """Return one layer's parameters by their short names, such as "w" and "bias"."""
    prefix = f"layers.{layer - 1}."
    return {k.removeprefix(prefix): x for k, x in run.parameters.items() if k.startswith(prefix)}


def parameters_part(parameters: dict[str, np.ndarray]) -> Part:
    """Return the part with these parameters. Networks with equal parameters share it."""
    return Part(digest(*parameters, *parameters.values()), partial(dict, parameters))


def features_part(graph: Graph, nodes: np.ndarray | None = None) -> Part:
    def make() -> dict[str, Any]:
        rows = sparse.csr_array(graph.features if nodes is None else graph.features[nodes])
        return {
            "offsets": rows.indptr,
            "columns": rows.indices,
            "values": None if (rows.data == 1).all() else rows.data,
            "names": graph.feature_names or (),
        }

    is_whole = nodes is None or len(nodes) == graph.num_nodes
    return Part(digest(_features_name(graph), None if is_whole else nodes), make)


@derived
def _features_name(graph: Graph) -> str:
    return digest("features", graph.fingerprint, graph.feature_names)
