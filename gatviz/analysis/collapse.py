"""Measures of how alike the nodes' features have become. None needs N x N memory."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy import sparse

from gatviz.data.derived import derived
from gatviz.data.edges import Edges, build_edges
from gatviz.data.portion import largest_component
from gatviz.runs.run import Run, require_run
from gatviz.runs.trace import Trace

if TYPE_CHECKING:
    import pandas as pd

MAX_PAIRS = 50_000  # neighbour measures sample this many edges on a larger graph
FAR_PAIRS = 5_000
PAIRS_AT_ONCE = 256
COLLAPSED_BELOW = 0.5  # of the first hidden layer's spread


class Collapse(NamedTuple):
    dirichlet_energy: float
    neighbour_distance: float
    far_distance: float
    effective_rank: float
    spread: float


def collapse(run: Run) -> "pd.DataFrame":
    """Return a row for each hidden layer, with five measures of how alike its nodes have become.

    The columns are layer, dirichlet_energy, neighbour_distance, far_distance, effective_rank and
    spread. They can fall without any message passing, so compare a run with `links=False`.

    Args:
        run: From `train`, `from_model`, `what_if` or `load_run`.
    """
    import pandas as pd

    require_run(run, "collapse")
    table = pd.DataFrame(collapse_by_layer(run), columns=Collapse._fields, dtype=float)
    table.insert(0, "layer", np.arange(1, len(table) + 1))
    return table


def dirichlet_energy(x: np.ndarray, pairs: np.ndarray) -> float:
    """Return the mean squared difference across pairs [2, P] of rows of x [N, width].

    It is divided by the mean squared length of a row, so scaling x does not change it.
    """
    if pairs.size == 0:
        return float("nan")
    size = _row_dots(x, x).mean()
    differences = (one - other for one, other in _rows_of(x, pairs))
    squares = np.concatenate([_row_dots(each, each) for each in differences])
    return float(squares.mean() / size) if size else 0.0


def cosine_distance(unit: np.ndarray, pairs: np.ndarray) -> float:
    """Return the mean of 1 - cosine over pairs [2, P] of rows that `unit_rows` has scaled.

    Two rows of zeros are at distance 0. A row of zeros is at distance 1 from any other row.
    """
    if pairs.size == 0:
        return float("nan")
    distance = 1 - np.concatenate([_row_dots(*rows) for rows in _rows_of(unit, pairs)])
    return float(np.where(_row_dots(unit, unit)[pairs].any(axis=0), distance.clip(0, 2), 0).mean())


def unit_rows(x: np.ndarray) -> np.ndarray:
    """Scale each row of x [N, width] to length 1. A row of zeros stays as it is."""
    x = x.astype(np.float64, copy=False)  # deep in an untrained network, float32 squares to 0
    length = np.sqrt(_row_dots(x, x))
    return x / np.where(length > 0, length, 1)[:, None]


def spread(points: np.ndarray) -> float:
    """Return the root mean squared distance of points [n, width] from their mean."""
    centred = points - points.mean(axis=0)
    return float(np.sqrt(_row_dots(centred, centred).mean()))


def spread_of_layer(run: Run, layer: int) -> float:
    """Return the spread of a layer's features, each node's scaled to length 1.

    It covers the graph's largest component, which is the same for a network and its control.
    """
    return spread(unit_rows(run.trace.layers[layer - 1].hidden[largest_component(run.graph)]))


def has_collapsed(last_spread: float, first_spread: float) -> bool:
    """Return whether the last hidden layer has lost most of the first layer's spread."""
    return last_spread < COLLAPSED_BELOW * first_spread


def _rows_of(x: np.ndarray, pairs: np.ndarray) -> Iterator[np.ndarray]:
    """Yield the rows [2, p, width] of a few pairs at a time, which fit in the CPU's cache."""
    for start in range(0, pairs.shape[1], PAIRS_AT_ONCE):
        yield x.take(pairs[:, start : start + PAIRS_AT_ONCE], axis=0)


def _row_dots(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", x, y)  # with no temporary, unlike (x * y).sum(axis=1)


def singular_values(x: np.ndarray) -> np.ndarray:
    """Return x's singular values [width], largest first. Those lost in rounding are 0."""
    squares = np.linalg.eigvalsh(x.T @ x)[::-1]
    return np.sqrt(np.where(squares > 1e-13 * squares[0], squares, 0))


def effective_rank(x: np.ndarray) -> float:
    """Return exp of the entropy of the normalised singular values, or 0 for a matrix of zeros."""
    singular = singular_values(x)
    shares = singular[singular > 0] / singular.sum()
    return float(np.exp(-(shares * np.log(shares)).sum())) if len(shares) else 0.0


def neighbour_pairs(edges: Edges) -> np.ndarray:
    """Return the edges [2, P] that are not self-loops, or a fixed sample if there are many."""
    pairs = np.stack([edges.source, edges.target])[:, ~edges.is_loop]
    if pairs.shape[1] <= MAX_PAIRS:
        return pairs
    return np.random.default_rng(0).choice(pairs, MAX_PAIRS, replace=False, axis=1)


@derived
def far_pairs(edges: Edges) -> np.ndarray:
    """Return a fixed random sample [2, P] of pairs of nodes that are at least three links apart."""
    count = edges.num_nodes
    near = edges.matrix(np.ones(len(edges), dtype=bool))
    near = near + near.T + sparse.eye_array(count, dtype=bool, format="csr")
    pairs = np.random.default_rng(0).integers(count, size=(2, FAR_PAIRS))
    return pairs[:, (near[pairs[0]] * near[pairs[1]]).sum(axis=1) == 0]


def collapse_of_layer(run: Run, layer: int) -> Collapse:
    x = run.trace.layers[layer - 1].hidden.astype(np.float64)
    near, far = neighbour_pairs(_measured_edges(run)), far_pairs(_measured_edges(run))
    unit = unit_rows(x)
    distances = cosine_distance(unit, near), cosine_distance(unit, far)
    own_spread = spread(unit[largest_component(run.graph)])
    return Collapse(dirichlet_energy(x, near), *distances, effective_rank(x), own_spread)


@derived
def _measured_edges(run: Run) -> Edges:
    """Return the edges to measure across. A control without links uses the real network's."""
    if run.config is None or run.config.links:
        return run.trace.edges
    return build_edges(run.graph, replace(run.config, links=True))


@derived
def collapse_by_layer(run: Run) -> list[Collapse]:
    return [collapse_of_layer(run, layer + 1) for layer in range(hidden_layers(run))]


def hidden_layers(run: Run) -> int:
    """Count the layers, leaving out those at the end that give the model's output."""
    if run.config:
        return run.config.layers if run.config.dense_ends else run.config.layers - 1
    count = len(run.trace.layers)
    while count and _gives_the_output(run, count):
        count -= 1
    return count


def _gives_the_output(run: Run, layer: int) -> bool:
    own = run.trace.layers[layer - 1]
    is_last = all(reader > len(run.trace.layers) for reader in run.trace.readers_of(layer))
    return is_last and own.hidden.shape[1] in (1, len(run.graph.classes)) and not own.is_hidden


def class_similarity(x: np.ndarray, labels: np.ndarray, classes: int) -> np.ndarray:
    """Return the mean cosine [classes, classes] between the nodes of each two classes."""
    members = labels == np.arange(classes)[:, None]
    sizes = members.sum(axis=1, keepdims=True)
    means = members @ unit_rows(x) / np.where(sizes > 0, sizes, np.nan)
    return means @ means.T


def receptive_field(run: Run, node: int, layer: int) -> tuple[np.ndarray, np.ndarray]:
    """Mark the nodes [N] that reach a node's output: by any edge, and by kept edges."""
    layers = run.trace.layers
    # Our own layers all have every edge.
    every = [np.ones(len(each.kept), bool) if run.config else each.present for each in layers]
    kept = [np.asarray(each.kept.any(axis=1)) for each in layers[:layer]]
    return _reached(run.trace, node, layer, every), _reached(run.trace, node, layer, kept)


def _reached(trace: Trace, node: int, layer: int, is_open: list[np.ndarray]) -> np.ndarray:
    """Mark the nodes [N] that reach this one. `is_open` has a mask [E] of edges for each layer."""
    edges = trace.edges
    everywhere = np.arange(edges.num_nodes) == node
    waiting = {layer: everywhere.copy()}  # by layer: the nodes whose output there is needed
    while waiting:
        layer = max(waiting)
        reached = waiting.pop(layer)
        reached[edges.source[reached[edges.target] & is_open[layer - 1]]] = True
        everywhere |= reached
        for each in trace.inputs_of(layer):
            waiting[each] = reached | waiting.get(each, False)
    return everywhere
