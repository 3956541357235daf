"""Test whether attention explains a prediction, by removing edges and seeing what changes."""

from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral
from typing import TYPE_CHECKING

import numpy as np

from gatviz.analysis.influence import influence_on
from gatviz.data.splits import VAL
from gatviz.errors import InputError, quoted
from gatviz.runs.field import PASS_WORK, ReceptiveField, edges_within, receptive_field
from gatviz.runs.run import Run, require_run

if TYPE_CHECKING:
    import pandas as pd

    from gatviz.training.rerun import Remover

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


def faithfulness(
    run: Run, nodes: str | Iterable[str], max_edges: int | None = None
) -> "pd.DataFrame":
    """Return a row for each edge in each node's receptive field, with the effect of removing it.

    The columns are node, source, target, influence and removal. A node's edges come by influence,
    strongest first.

    `removal` is the fall in the probability of the node's predicted class when that one directed
    edge is taken out of every layer. It is NaN for an edge that a recorded model adds itself, and
    cannot be run without.

    Args:
        run: From `train`, `from_model`, `what_if` or `load_run`.
        nodes: One id, or several. Work of more than about two minutes is refused.
        max_edges: Test at most this many edges for each node. They are a random sample, which is
            the same in every call, since the strongest edges would bias a correlation.
    """
    import pandas as pd

    require_run(run, "faithfulness")
    graph, edges = run.graph, run.trace.edges
    is_count = isinstance(max_edges, Integral) and not isinstance(max_edges, bool)
    if max_edges is not None and not (is_count and max_edges >= 1):
        raise InputError(
            f"max_edges must be None or a whole number from 1, not {quoted(max_edges)}."
        )
    if isinstance(nodes, str) or not isinstance(nodes, Iterable):
        nodes = [nodes]
    chosen, limit = list(dict.fromkeys(map(graph.index, nodes))), max_edges or len(edges)
    if not chosen:
        raise InputError("faithfulness takes one node id or a list of them, and got none.")
    _check_work(run, chosen, limit)

    ids, remover = np.array(graph.ids, dtype=object), _remover(run)
    tables = []
    for node in chosen:
        field, influence = receptive_field(run, node), influence_on(run, node).edges
        rows = _sampled_edges(field, limit)
        rows = rows[np.argsort(-influence[rows], kind="stable")]
        columns = {
            "node": ids[np.full(len(rows), node)],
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
    work = min(SCREEN_WORK, max(FIRST_WORK, FEW_EDGES * field.work))
    rows = _affordable_edges(run, field, limit, work)
    return _measure(run, _remover(run), field, rows)


def removals(run: Run, node: int, rows: tuple[int, ...]) -> np.ndarray:
    """Return how far the predicted class's probability falls without each of a few edges."""
    field = receptive_field(run, node)
    if len(rows) * field.work > SCREEN_WORK:
        raise _too_slow_for_a_screen(run, field)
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
        _affordable_edges(run, field, SAMPLE_EDGES, SCREEN_WORK // len(fields)) for field in fields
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


def _sampled_edges(field: ReceptiveField, limit: int) -> np.ndarray:
    """Sample the field's edges at random. Taking the strongest would bias the correlation."""
    return np.sort(np.random.default_rng(field.node).permutation(field.reach)[:limit])


def _affordable_edges(run: Run, field: ReceptiveField, limit: int, work: int) -> np.ndarray:
    """Sample as many edges as a screen has the work for, or refuse if that is too few to rank."""
    if work // field.work < min(limit, len(field.reach), MIN_EDGES):
        raise _too_slow_for_a_screen(run, field)
    return _sampled_edges(field, min(limit, work // field.work))


def _check_work(run: Run, nodes: list[int], limit: int) -> None:
    """Refuse more than MAX_WORK, and say which `max_edges` would fit."""
    sizes: list[int] = []
    costs, least = [], 0
    for node in nodes:
        field = receptive_field(run, node)
        least += 2 * field.work + _influence_work(run)  # with one edge for each node
        if least > MAX_WORK:
            advice = f"Ask for the first {len(sizes):,} with max_edges=1, or for fewer with more."
            raise _too_slow(run, field, advice if sizes else "Use a smaller graph or model.")
        sizes.append(len(field.reach))
        costs.append(field.work)

    def work_by_node(max_edges: int) -> np.ndarray:
        return (np.minimum(sizes, max_edges) + 1) * costs + _influence_work(run)

    if work_by_node(limit).sum() <= MAX_WORK:
        return
    most = bisect(range(1, limit), MAX_WORK, key=lambda each: work_by_node(each).sum())
    advice = (
        f"Pass max_edges={most} or less, to test a random sample of each {run.graph.noun}'s edges."
    )
    if first := np.count_nonzero(work_by_node(limit).cumsum() <= MAX_WORK):
        advice += f" Or ask for the first {first:,}, and for the rest in further calls."
    raise _too_slow(run, receptive_field(run, nodes[work_by_node(limit).argmax()]), advice)


def _too_slow_for_a_screen(run: Run, field: ReceptiveField) -> InputError:
    advice = "In Python, gatviz.faithfulness allows more time. Pass it max_edges."
    return _too_slow(run, field, advice)


def _too_slow(run: Run, field: ReceptiveField, advice: str) -> InputError:
    graph, edges = run.graph, len(field.needed)
    each = f"{len(run.trace.layers)} layers on {edges:,} edges"
    if not field.is_local:
        why = "PairNorm" if run.config and not run.score_name else "your code"
        each = f"the whole model on all {edges:,} edges, because {why} may use any of them"
    return InputError(
        f"Removing edges in turn would take too long. There are {len(field.reach):,} in the "
        f"receptive field of {graph.noun} {quoted(graph.ids[field.node])}, and each removal runs "
        f"{each}. {advice}"
    )


def _remover(run: Run) -> "Remover":
    from gatviz.training.rerun import remover_for  # late, so that the app can import this module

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
