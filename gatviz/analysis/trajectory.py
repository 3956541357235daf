"""The trajectory of a diffusion, as the frames that a player shows."""

from typing import NamedTuple

import numpy as np

from gatviz.analysis.diffusion import blind_self_weight, random_top_k, spread, states
from gatviz.analysis.limit import NEGLIGIBLE, closed_sets, walk_limit
from gatviz.analysis.measures import CrossClassShare, cross_class_share
from gatviz.analysis.weights import last_layer_weights, random_walk, rows_repaired, uniform_weights
from gatviz.data.splits import VAL
from gatviz.runs.run import Run

STEPS = (0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512)
MAX_NODES = 4000
MAX_LIMIT_EDGES = 120_000  # past this the solve for the limit takes too long


class Trajectory(NamedTuple):
    """At each of the STEPS, and then in the limit where that is solved for."""

    nodes: np.ndarray  # [n] a sample
    probabilities: np.ndarray  # [frames, n, classes]
    accuracy: list[float]  # on validation
    val_nodes: int
    spread: list[float]
    self_weight: float
    cross_class: CrossClassShare
    rows_repaired: int
    closed_sets: int
    follows_every_link: bool  # both ways, so that the closed sets are the connected components


def trajectory_of(run: Run, control: str = "", k: int = 0) -> Trajectory:
    """The run's predictions, diffused along its last layer's attention or a control's weights."""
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
