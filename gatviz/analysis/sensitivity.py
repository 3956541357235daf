"""Which nodes' features one prediction depends on, by its gradient (after arXiv 1806.03536)."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy.sparse.csgraph import dijkstra

from gatviz.analysis.influence import strongest
from gatviz.errors import InputError
from gatviz.runs.abilities import Ability
from gatviz.runs.run import Run, require_run

if TYPE_CHECKING:
    import pandas as pd


class Sensitivity(NamedTuple):
    """The S nodes whose features move one prediction, strongest first."""

    sources: np.ndarray  # [S]
    hops: np.ndarray  # [S] the fewest edges from each to the node, or NaN if no path leads there
    shares: np.ndarray  # [S] they sum to 1


def sensitivity(run: Run, node: str) -> "pd.DataFrame":
    """Return the nodes whose features a prediction depends on: source, hops, sensitivity.

    A source's sensitivity is the length of the gradient of the predicted class's logit with
    respect to its input features, as a share of the sum over all nodes. The strongest come first,
    and nodes with no gradient are left out. `hops` is the number of edges from the source to the
    node. It is missing if no path leads there, as when a norm averages over the whole graph.

    Args:
        run: From `train`, `from_model`, `what_if` or `load_run`. A recording, or a run with your
            own score, must be in the process that made it.
        node: An id.
    """
    import pandas as pd

    require_run(run, "sensitivity")
    sources, hops, shares = sensitivity_of(run, run.graph.index(node))
    ids = pd.array([run.graph.ids[source] for source in sources], "str")
    return pd.DataFrame({"source": ids, "hops": pd.array(hops, "Int64"), "sensitivity": shares})


def sensitivity_of(run: Run, node: int) -> Sensitivity:
    """Measure one node's sensitivity. This needs torch, so a screen asks a worker for it."""
    run.require(Ability.TAKE_GRADIENT)
    run.require_classes()
    if run.replay:
        lengths = run.replay.gradient_lengths(run, node)
    else:
        from gatviz.training.rerun import gradient_lengths  # late, since it imports torch

        lengths = gradient_lengths(run, node)
    if not np.isfinite(lengths).all():
        raise InputError(
            "The gradient of this prediction is NaN or infinite. In a model of your own, look for "
            "a root or a division at 0, also in the branch that torch.where does not take."
        )
    sources, edges = strongest(lengths), run.trace.edges
    hops = dijkstra(edges.matrix(np.ones(len(edges))), indices=node, unweighted=True)[sources]
    shares = lengths[sources] / lengths.sum()
    return Sensitivity(sources, np.where(np.isinf(hops), np.nan, hops), shares)
