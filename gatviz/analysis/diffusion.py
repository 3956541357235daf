"""What happens when one frozen attention matrix is applied again and again."""

from collections.abc import Iterator
from itertools import islice
from numbers import Integral
from typing import TYPE_CHECKING

import numpy as np

from gatviz.analysis.weights import last_layer_weights, random_walk
from gatviz.data.edges import Edges
from gatviz.data.splits import TEST, VAL
from gatviz.errors import InputError, quoted
from gatviz.runs.run import Run, require_run

if TYPE_CHECKING:
    import pandas as pd

MAX_STEPS = 100_000
BLIND_SELF_WEIGHT = 0.95


def diffuse(run: Run, steps: int = 128) -> "pd.DataFrame":
    """Diffuse the predicted probabilities along the last layer's head-averaged attention.

    A row for each step from 0: step, val_accuracy, test_accuracy and spread, which is how far
    the nodes lie from their mean, relative to step 0.

    Args:
        run: From `train`, `from_model`, `what_if` or `load_run`.
        steps: The last step, at most 100,000.
    """
    import pandas as pd

    require_run(run, "diffuse")
    if isinstance(steps, bool) or not isinstance(steps, Integral) or not 0 <= steps <= MAX_STEPS:
        raise InputError(
            f"steps must be a whole number from 0 to {MAX_STEPS}, not {quoted(steps)}."
        )
    rows = []
    for step, state in enumerate(islice(states(run, last_layer_weights(run)), steps + 1)):
        accuracies = (run.accuracy_of(state.argmax(axis=1), part) for part in (VAL, TEST))
        rows.append((step, *accuracies, spread(run, state)))
    return pd.DataFrame(rows, columns=["step", "val_accuracy", "test_accuracy", "spread"])


def states(run: Run, weights: np.ndarray) -> Iterator[np.ndarray]:
    """[N, classes] at steps 0, 1, 2, ... of X <- A X."""
    run.require_classes()
    walk = random_walk(run.trace.edges, weights)
    state = run.trace.probabilities
    while True:
        yield state
        state = walk @ state


def spread(run: Run, state: np.ndarray) -> float:
    now, at_first = (np.linalg.norm(x - x.mean(axis=0)) for x in (state, run.trace.probabilities))
    return float(now / at_first) if at_first > 1e-12 else 0.0


def random_top_k(edges: Edges, k: int) -> np.ndarray:
    """[E] a control: each node keeps k of its edges at random, with uniform weights."""
    order = np.lexsort((np.random.default_rng(0).random(len(edges)), edges.target))
    kept = np.empty(len(edges), dtype=bool)
    kept[order] = np.arange(len(edges)) - edges.offsets[edges.target] < k
    return kept / np.minimum(edges.in_degree, k)[edges.target]


def blind_self_weight(edges: Edges) -> np.ndarray:
    """[E] a control that only slows mixing: nearly all weight on the loop, the rest even."""
    others = (1 - BLIND_SELF_WEIGHT) / np.maximum(edges.in_degree - 1, 1)[edges.target]
    return np.where(
        edges.in_degree[edges.target] == 1, 1, np.where(edges.is_loop, BLIND_SELF_WEIGHT, others)
    )
