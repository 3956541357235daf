"""Diffusion: apply one frozen attention matrix again and again, and find where that ends."""

from collections.abc import Iterator
from itertools import islice
from numbers import Integral
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import splu

from gatviz.analysis.measures import CrossClassShare, cross_class_share
from gatviz.analysis.weights import last_layer_weights, random_walk, rows_repaired, uniform_weights
from gatviz.data.derived import derived
from gatviz.data.edges import Edges
from gatviz.data.splits import TEST, VAL
from gatviz.errors import InputError, quoted
from gatviz.runs.run import Run, require_run

if TYPE_CHECKING:
    import pandas as pd

MAX_STEPS = 100_000
BLIND_SELF_WEIGHT = 0.95
STEPS = (0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512)
MAX_NODES = 4000
MAX_LIMIT_EDGES = 120_000  # past this the solve for the limit takes too long
NEGLIGIBLE = 1e-9  # a smaller step would take longer than anyone waits, and ruin the solve


def diffuse(run: Run, steps: int = 128) -> "pd.DataFrame":
    """Diffuse the predicted probabilities along the last layer's head-averaged attention.

    The table has a row for each step from 0: step, val_accuracy, test_accuracy and spread. The
    spread is how far the nodes lie from their mean, relative to step 0.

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
    """Yield X [N, classes] at steps 0, 1, 2, ... of X <- A X, from the predicted probabilities."""
    run.require_classes()
    walk = random_walk(run.trace.edges, weights)
    state = run.trace.probabilities
    while True:
        yield state
        state = walk @ state


def spread(run: Run, state: np.ndarray) -> float:
    """Return how far the rows of `state` lie from their mean, relative to step 0."""
    at_first = _first_spread(run)
    return _distance_from_mean(state) / at_first if at_first > 1e-12 else 0.0


@derived
def _first_spread(run: Run) -> float:
    return _distance_from_mean(run.trace.probabilities)


def _distance_from_mean(x: np.ndarray) -> float:
    centred = x - np.einsum("ij->j", x) / len(x)  # einsum is quicker than mean on narrow arrays
    return float(np.sqrt(np.einsum("ij,ij", centred, centred)))


def random_top_k(edges: Edges, k: int) -> np.ndarray:
    """Return a control's weights [E]: each node keeps k random edges, and weighs them equally."""
    order = np.lexsort((np.random.default_rng(0).random(len(edges)), edges.target))
    kept = np.empty(len(edges), dtype=bool)
    kept[order] = np.arange(len(edges)) - edges.offsets[edges.target] < k
    return kept / np.minimum(edges.in_degree, k)[edges.target]


def blind_self_weight(edges: Edges) -> np.ndarray:
    """Return a control's weights [E] that only slow the mixing: nearly all is on the self-loop."""
    others = (1 - BLIND_SELF_WEIGHT) / np.maximum(edges.in_degree - 1, 1)[edges.target]
    return np.where(
        edges.in_degree[edges.target] == 1, 1, np.where(edges.is_loop, BLIND_SELF_WEIGHT, others)
    )


class Trajectory(NamedTuple):
    """The player's frames: one for each of the STEPS, and then the limit if it is known."""

    nodes: np.ndarray  # [n] a sample of the nodes
    probabilities: np.ndarray  # [frames, n, classes]
    accuracy: list[float]  # on the validation nodes
    val_nodes: int
    spread: list[float]
    self_weight: float
    cross_class: CrossClassShare
    rows_repaired: int
    closed_sets: int
    follows_every_link: bool  # in both directions; the closed sets are then the components


def trajectory_of(run: Run, control: str = "", k: int = 0) -> Trajectory:
    """Diffuse the run's predictions along its last layer's attention, or a control's weights."""
    edges = run.trace.edges
    weights = {
        "": lambda: last_layer_weights(run),
        "uniform": lambda: uniform_weights(edges),
        "random": lambda: random_top_k(edges, k),
        "blind": lambda: blind_self_weight(edges),
    }[control]()
    walk = random_walk(edges, weights)
    nodes = np.sort(np.random.default_rng(0).permutation(edges.num_nodes)[:MAX_NODES])

    def measure(x: np.ndarray) -> tuple[np.ndarray, float, float]:
        return x[nodes].astype("f4"), run.accuracy_of(x.argmax(axis=1), VAL), spread(run, x)

    numbered = zip(range(STEPS[-1] + 1), states(run, weights), strict=False)
    frames = [measure(x) for step, x in numbered if step in STEPS]
    if len(edges) <= MAX_LIMIT_EDGES:
        frames.append(measure(walk_limit(walk, run.trace.probabilities)))
    shown, accuracy, spreads = zip(*frames, strict=True)
    return Trajectory(
        nodes,
        np.stack(shown).clip(0, 1),
        list(accuracy),
        run.num_nodes_in(VAL),
        list(spreads),
        float(walk.diagonal().mean()),
        cross_class_share(run, weights),
        rows_repaired(edges, weights),
        closed_sets(walk),
        edges.is_mutual and bool((weights > NEGLIGIBLE).all()),
    )


def walk_limit(walk: sparse.csr_array, x: np.ndarray) -> np.ndarray:
    """Return the long-run average [N, C] of A^t x, by solving for it.

    Each closed set of nodes goes to its own mean, weighted by its stationary distribution. Every
    other node goes to a mix of those means.
    """
    walk = _without_negligible_steps(walk)
    count, group, leaks = _strong_components(walk)

    # Give one node of each closed set the mass 1; balance then fixes the others'.
    is_root = np.zeros(len(x), dtype=bool)
    is_root[np.unique(group, return_index=True)[1]] = True
    is_root &= ~leaks
    rest = ~leaks & ~is_root
    mass = is_root.astype(float)
    mass[rest] = _solve(walk[rest][:, rest].T, walk[is_root][:, rest].sum(axis=0))

    members = sparse.csr_array((mass, (group, np.arange(len(x)))), shape=(count, len(x)))
    total = members.sum(axis=1)
    limit = (members @ x / np.where(total > 0, total, 1)[:, None])[group]
    limit[leaks] = _solve(walk[leaks][:, leaks], walk[leaks] @ limit)
    return limit


def closed_sets(walk: sparse.csr_array) -> int:
    """Count the sets of nodes that get messages only from each other. Each settles on one value."""
    _, group, leaks = _strong_components(_without_negligible_steps(walk))
    return len(np.unique(group[~leaks]))


def _without_negligible_steps(walk: sparse.csr_array) -> sparse.csr_array:
    walk = walk * (walk > NEGLIGIBLE)
    return sparse.csr_array(sparse.diags_array(1 / walk.sum(axis=1)) @ walk)


def _strong_components(walk: sparse.csr_array) -> tuple[int, np.ndarray, np.ndarray]:
    """Find the strongly connected components.

    Return their number, each node's component [N], and whether that component gets messages from
    another [N].
    """
    count, group = connected_components(walk, connection="strong")
    target, source = walk.nonzero()
    return count, group, np.isin(group, group[target[group[target] != group[source]]])


def _solve(matrix: sparse.csr_array, right: np.ndarray) -> np.ndarray:
    """Solve y = matrix @ y + right for y."""
    if len(right) == 0:
        return right
    system = sparse.csc_array(sparse.eye_array(len(right)) - matrix)
    return splu(system, permc_spec="MMD_AT_PLUS_A", diag_pivot_thresh=0).solve(right)
