"""How alike each node's hidden features are to one node's, layer by layer."""

from typing import TYPE_CHECKING

import numpy as np

from gatviz.analysis.collapse import hidden_layers
from gatviz.errors import InputError
from gatviz.runs.run import Run

if TYPE_CHECKING:
    import pandas as pd

ALIKE = 0.9  # a cosine


def similarity(run: Run, node: str) -> "pd.DataFrame":
    """A row for each hidden layer and node: layer, node, cosine.

    Args:
        run: Any run. An untrained deep one, with `epochs=0`, shows oversmoothing too.
        node: The id of the node whose hidden features every node's are held against. A zero
            vector has a cosine of 0.
    """
    import pandas as pd

    if not isinstance(run, Run):
        raise InputError("similarity takes a Run. Get one from gatviz.train or gatviz.from_model.")
    cosines = cosines_with(run, run.graph.index(node))
    layers, nodes = np.divmod(np.arange(cosines.size), run.graph.num_nodes)
    ids = pd.array(list(run.graph.ids)).take(nodes)
    return pd.DataFrame({"layer": layers + 1, "node": ids, "cosine": cosines.ravel()})


def cosines_with(run: Run, node: int) -> np.ndarray:
    """[hidden layers, N]"""
    cosines = np.zeros((hidden_layers(run), run.graph.num_nodes), np.float32)
    for own, layer in zip(cosines, run.trace.layers, strict=False):
        x = layer.hidden.astype(np.float64)  # deep in an untrained network, float32 squares to 0
        lengths = np.sqrt(np.einsum("nd,nd->n", x, x))
        products = lengths * lengths[node]
        own[:] = (x @ x[node] / np.where(products > 0, products, np.inf)).clip(-1, 1)
    return cosines
