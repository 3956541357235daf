"""How alike each node's hidden features are to one node's, layer by layer."""

from typing import TYPE_CHECKING

import numpy as np

from gatviz.analysis.collapse import hidden_layers, unit_rows
from gatviz.runs.run import Run, require_run

if TYPE_CHECKING:
    import pandas as pd

ALIKE = 0.9  # a cosine


def similarity(run: Run, node: str) -> "pd.DataFrame":
    """Return how alike every node is to one node, in each hidden layer: layer, node, cosine.

    Args:
        run: Any run. An untrained deep one, with `epochs=0`, shows oversmoothing too.
        node: The id of the node to compare with. A zero vector has a cosine of 0.
    """
    import pandas as pd

    require_run(run, "similarity")
    cosines = cosines_with(run, run.graph.index(node))
    layers, nodes = np.divmod(np.arange(cosines.size), run.graph.num_nodes)
    ids = pd.array(list(run.graph.ids)).take(nodes)
    return pd.DataFrame({"layer": layers + 1, "node": ids, "cosine": cosines.ravel()})


def cosines_with(run: Run, node: int) -> np.ndarray:
    """Return the cosine [hidden layers, N] of each node's hidden features with this node's."""
    cosines = np.zeros((hidden_layers(run), run.graph.num_nodes), np.float32)
    for own, layer in zip(cosines, run.trace.layers, strict=False):
        unit = unit_rows(layer.hidden)
        own[:] = (unit @ unit[node]).clip(-1, 1)
    return cosines
