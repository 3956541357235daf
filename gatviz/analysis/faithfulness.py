"""Test whether attention explains a prediction, by removing edges and seeing what changes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from gatviz.analysis.influence import influence_on
from gatviz.data.splits import VAL
from gatviz.errors import InputError, quoted
from gatviz.runs.field import PASS_WORK, ReceptiveField, edges_within, receptive_field
from gatviz.runs.run import Run, require_run

if TYPE_CHECKING:
    import pandas as pd

    from gatviz.training.removal import Remover

# Work is counted as in `ReceptiveField`.
MAX_WORK = 50_000_000_000  # in one call of `faithfulness`: about two minutes
SCREEN_WORK = 2_000_000_000  # in one call for a screen: some seconds
FIRST_WORK, FEW_EDGES = 500_000_000, 20  # for its first picture: whichever gives more edges
MIN_EDGES = 5  # a rank correlation of fewer edges means little
SAMPLE_NODES, SAMPLE_EDGES = 100, 100  # the nodes in a sample, and the edges for each


@dataclass(frozen=True, eq=False)
class NodeFaithfulness:
    node: int
    total: int  # edges in the receptive field, of which `rows` may be a sample
    rows: np.ndarray  # [R] rows of the edge list, ascending
    influence: np.ndarray  # [R]
    uniform_influence: np.ndarray  # [R] what it would be without attention
    removal: np.ndarray  # [R] the fall in the predicted class's probability
    correlation: float  # Spearman's, of influence with the size of the removal; NaN if undefined
    uniform_correlation: float


@dataclass(frozen=True, eq=False)
class SampleFaithfulness:
    nodes: np.ndarray  # [S]
    correlation: np.ndarray  # [S] as in NodeFaithfulness
    uniform_correlation: np.ndarray  # [S]

    @property
    def medians(self) -> tuple[float, float]:
        """Return the median of each correlation, over the nodes that have both."""
        both = np.stack([self.correlation, self.uniform_correlation])
        both = both[:, ~np.isnan(both).any(axis=0)]
        with_attention, uniform = np.median(both, axis=1) if both.size else (np.nan, np.nan)
        return float(with_attention), float(uniform)


def faithfulness(run: Run, nodes: str | Iterable[str]) -> "pd.DataFrame":
    """Return a row for each edge in each node's receptive field, with the effect of removing it.

    The columns are node, source, target, influence and removal.

    `removal` is the fall in the probability of the node's predicted class when that one directed
    edge is taken out of every layer. A node's edges come by influence, strongest first.
    It is NaN for an edge that a recorded model adds itself, and cannot be run without.

    Args:
        run: From `train`, `from_model`, `what_if` or `load_run`.
        nodes: One id, or several. Work of more than about two minutes is refused.
    """
    import pandas as pd

    require_run(run, "faithfulness")
    graph, edges = run.graph, run.trace.edges
    if isinstance(nodes, str) or not isinstance(nodes, Iterable):
        nodes = [nodes]
    fields, work = [], 0
    for node in dict.fromkeys(map(graph.index, nodes)):
        field = receptive_field(run, node)
        fields.append(field)
        work += (len(field.reach) + 1) * field.work + _influence_work(run)
        if work > MAX_WORK:
            raise _too_much(run, fields)
    if not fields:
        raise InputError("faithfulness takes one node id or a list of them, and got none.")

    ids, remover = np.array(graph.ids, dtype=object), _remover(run)
    tables = []
    for field in fields:
        influence = influence_on(run, field.node).edges
        rows = field.reach[np.argsort(-influence[field.reach], kind="stable")]
        columns = {
            "node": ids[np.full(len(rows), field.node)],
            "source": ids[edges.source[rows]],
            "target": ids[edges.target[rows]],
            "influence": influence[rows],
            "removal": remover.probability_drop(field, rows),
        }
        tables.append(pd.DataFrame(columns))
    return pd.concat(tables, ignore_index=True)


def node_faithfulness(run: Run, node: int, limit: int) -> NodeFaithfulness:
    """Measure up to `limit` random edges of the node's receptive field, as time allows."""
    field = receptive_field(run, node)
    rows = _sampled_edges(
        run, field, limit, min(SCREEN_WORK, max(FIRST_WORK, FEW_EDGES * field.work))
    )
    return _measure(run, _remover(run), field, rows)


def removals(run: Run, node: int, rows: tuple[int, ...]) -> np.ndarray:
    """Return how far the predicted class's probability falls without each of a few edges."""
    field = receptive_field(run, node)
    if len(rows) * field.work > SCREEN_WORK:
        raise _too_much(run, [field])
    return _remover(run).probability_drop(field, np.array(rows, int))


def sample_faithfulness(run: Run, count: int = SAMPLE_NODES) -> SampleFaithfulness:
    """Measure a fixed random sample of the validation nodes that have enough edges to rank."""
    fields: list[ReceptiveField] = []
    for node in np.random.default_rng(0).permutation(np.flatnonzero(run.split == VAL)).tolist():
        if len(fields) == count:
            break
        if len(edges_within(run.trace.edges, node, len(run.trace.layers))) >= MIN_EDGES:
            fields.append(receptive_field(run, node))
    if not fields:
        raise InputError(
            f"No validation {run.graph.noun} has {MIN_EDGES} edges in its receptive field, so "
            "there is nothing to rank. Try more layers, or another graph."
        )
    drawn = [
        _sampled_edges(run, field, SAMPLE_EDGES, SCREEN_WORK // len(fields)) for field in fields
    ]
    remover = _remover(run)
    results = [_measure(run, remover, *each) for each in zip(fields, drawn, strict=True)]
    return SampleFaithfulness(
        np.array([each.node for each in results]),
        np.array([each.correlation for each in results]),
        np.array([each.uniform_correlation for each in results]),
    )


def _influence_work(run: Run) -> int:
    """Estimate the work of `influence_on`, which makes a few passes over the nodes a layer."""
    return len(run.trace.layers) * (8 * run.graph.num_nodes + PASS_WORK)


def _sampled_edges(run: Run, field: ReceptiveField, limit: int, work: int) -> np.ndarray:
    """Sample the field's edges at random. Taking the strongest would bias the correlation."""
    wanted, affordable = min(limit, len(field.reach)), work // field.work
    if affordable < min(wanted, MIN_EDGES):
        raise _too_much(run, [field])
    random = np.random.default_rng(field.node)
    return np.sort(random.permutation(field.reach)[: min(wanted, affordable)])


def _too_much(run: Run, fields: list[ReceptiveField]) -> InputError:
    graph, field = run.graph, fields[-1]
    if len(fields) > 1 and len(field.reach) * field.work < MAX_WORK:
        return InputError(
            f"Removing every edge in turn would take too long for so many {graph.noun}s. "
            f"Ask for the first {len(fields) - 1:,}, and for the rest in further calls."
        )
    return InputError(
        f"Removing edges in turn would take too long: {len(field.reach):,} lie in the receptive "
        f"field of {graph.noun} {quoted(graph.ids[field.node])}, and each removal runs "
        f"{len(run.trace.layers)} layers on {len(field.needed):,} edges. "
        "Use a model with fewer or narrower layers."
    )


def _remover(run: Run) -> "Remover":
    from gatviz.training.removal import remover_for  # late, so that the app can import this module

    return remover_for(run)


def _measure(
    run: Run, remover: "Remover", field: ReceptiveField, rows: np.ndarray
) -> NodeFaithfulness:
    removal = remover.probability_drop(field, rows)
    influence = influence_on(run, field.node).edges[rows]
    uniform = influence_on(run, field.node, is_uniform=True).edges[rows]
    correlations = (_spearman(each, abs(removal)) for each in (influence, uniform))
    return NodeFaithfulness(
        field.node, len(field.reach), rows, influence, uniform, removal, *correlations
    )


def _spearman(x: np.ndarray, y: np.ndarray) -> float:
    from scipy.stats import spearmanr  # slow to import

    x, y = x[~np.isnan(y)], y[~np.isnan(y)]
    x = x.round(12)  # equal influences that were summed in another order must tie
    if len(np.unique(x)) < 2 or len(np.unique(y)) < 2:
        return float("nan")
    return float(spearmanr(x, y).statistic)
