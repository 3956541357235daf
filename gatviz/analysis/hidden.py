"""One layer's hidden features as a table."""

import pandas as pd

from gatviz.analysis.weights import checked_layer
from gatviz.runs.run import Run, require_run


def hidden(run: Run, layer: int) -> pd.DataFrame:
    """Return a layer's output, with a row for each node, indexed by id, and a column a feature.

    The output is taken after the norm, the activation and any residual. The features count from 0.

    Args:
        run: From `train`, `from_model`, `what_if` or `load_run`.
        layer: Counted from 1. In most networks the last layer gives the logits.
    """
    require_run(run, "hidden")
    values = run.trace.layers[checked_layer(run, layer) - 1].hidden
    return pd.DataFrame(values, index=pd.Index(run.graph.ids, name="node"), copy=True)
