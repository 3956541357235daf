"""Loops over nodes and their edges, compiled by numba on first use.

Shapes are as in `plain`, and outputs come last. A kernel that takes `start` and `stop` writes
only what belongs to those nodes. Every sum is made by one call, in the order of the edges, so its
bits do not depend on how the nodes are shared out.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy import ndarray as Array

from gatviz.model.fused.compiling import helper, kernel
from gatviz.model.fused.exponential import exp, expm1
from gatviz.model.fused.lanes import (
    WIDTH,
    if_above,
    load,
    multiply_add,
    prefetch,
    repeat,
    spread,
    store,
    total,
)

AHEAD = 8  # edges between asking for a node's vectors and needing them


class Groups(NamedTuple):
    """Edges grouped by one end. Node i's are at the places from offsets[i] to offsets[i + 1]."""

    offsets: Array  # [N + 1]
    edges: Array  # [E + AHEAD] which edge is at each place
    others: Array  # [E + AHEAD] and its other end


class Entries(NamedTuple):
    """A sparse matrix without its zeros. Row i's are at the places from starts[i] to stops[i]."""

    starts: Array  # [N]
    stops: Array  # [N]
    columns: Array  # [nnz]
    values: Array  # [nnz]


@helper
def other_end(z: Array, groups: Groups, place: int, h: int, c: int) -> Any:
    """Load the tile of z at an edge's other end, and prefetch the tile of a later edge.

    Without the prefetch, waiting for memory would take most of an epoch.
    """
    prefetch(z, (groups.others[place + AHEAD], h, c))
    return load(z, (groups.others[place], h, c))


@helper
def on_edge(values: Array, groups: Groups, place: int, h: int) -> Any:
    """Load an edge's lanes of values [E, H], and prefetch those of a later edge."""
    prefetch(values, (groups.edges[place + AHEAD], h))
    return load(values, (groups.edges[place], h))


@helper
def add_part(sums: Array, row: int, h: int, c: int, tile: Any) -> None:
    """Add a tile's row sums to `sums`. A head of more than eight features takes several tiles."""
    store(sums, (row, h), (load(sums, (row, h)) if c else repeat(0)) + total(tile))


@kernel
def group(ends: Array, others: Array, free: Array, groups: Groups) -> None:
    """Group edges by a counting sort, which keeps their order. `free` [N] is each group's start."""
    for e in range(len(ends)):
        place = free[ends[e]]
        groups.edges[place], groups.others[place] = e, others[e]
        free[ends[e]] = place + 1


@kernel
def dropout(start: int, stop: int, x: Array, seed: int, rate: float, out: Array) -> None:
    """Apply dropout by hashing each position with SplitMix64. A generator would not vectorise."""
    limit, scale = np.uint32(rate * 2**32), np.float32(1 / (1 - rate))
    for i in range(np.uint64(start), np.uint64(stop)):
        bits = np.uint64(seed) + i * np.uint64(0x9E3779B97F4A7C15)
        bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
        bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
        out[i] = x[i] * (scale if np.uint32(bits >> np.uint64(32)) >= limit else np.float32(0))


@kernel
def elu(start: int, stop: int, x: Array, out: Array) -> None:
    for i in range(start, stop):
        for c in range(0, x.shape[1], WIDTH):
            value = load(x, (i, c))
            store(out, (i, c), if_above(value, 0, value, expm1(value)))


@kernel
def elu_backward(start: int, stop: int, grad: Array, out: Array, d_x: Array) -> None:
    """Compute the ELU's gradient. Below zero its slope is exp(x), which is the output plus 1."""
    for i in range(start, stop):
        for c in range(0, out.shape[1], WIDTH):
            value = load(out, (i, c))
            store(d_x, (i, c), load(grad, (i, c)) * if_above(value, 0, 1, value + 1))


@kernel
def leave_out_zeros(
    start: int, stop: int, offsets: Array, columns: Array, values: Array, x: Entries
) -> None:
    free = offsets[start]
    for i in range(start, stop):
        x.starts[i] = free
        for place in range(offsets[i], offsets[i + 1]):
            x.columns[free], x.values[free] = columns[place], values[place]
            free += np.uint64(values[place] != 0)  # a branch would be mispredicted half the time
        x.stops[i] = free


@kernel
def sparse_product(start: int, stop: int, x: Entries, weight: Array, out: Array) -> None:
    """Compute x @ weight.

    `weight` is [F, D / 8, 8] and `out` [N, D / 8, 8], so a tile is 64 columns.
    """
    for i in range(start, stop):
        for d in range(0, out.shape[1], WIDTH):
            row = spread(repeat(0))
            for place in range(x.starts[i], x.stops[i]):
                row = multiply_add(x.values[place], load(weight, (x.columns[place], d, 0)), row)
            store(out, (i, d, 0), row)


@kernel
def sparse_product_backward(start: int, stop: int, grad: Array, x: Entries, d_w: Array) -> None:
    """Compute the weight's gradient for the features from start to stop.

    The loop goes node by node, because d_w is small and grad is large.
    """
    for d in range(0, grad.shape[1], WIDTH):
        for feature in range(start, stop):
            store(d_w, (feature, d, 0), spread(repeat(0)))
        for i in range(len(grad)):
            upstream = load(grad, (i, d, 0))
            for place in range(x.starts[i], x.stops[i]):
                if start <= x.columns[place] < stop:
                    at = x.columns[place], d, 0
                    store(d_w, at, multiply_add(x.values[place], upstream, load(d_w, at)))


@kernel
def head_dots(
    start: int, stop: int, z: Array, a: Array, as_source: Array, as_target: Array
) -> None:
    """Compute each node's a_source · z and a_target · z. `a` [2, H, C] holds the two vectors."""
    for i in range(start, stop):
        for h in range(0, z.shape[1], WIDTH):
            for c in range(0, z.shape[2], WIDTH):
                own = load(z, (i, h, c))
                add_part(as_source, i, h, c, own * load(a, (0, h, c)))
                add_part(as_target, i, h, c, own * load(a, (1, h, c)))


@kernel
def head_dots_backward(
    d_source: Array, d_target: Array, z: Array, a: Array, d_z: Array, d_a: Array
) -> None:
    for h in range(0, z.shape[1], WIDTH):
        for c in range(0, z.shape[2], WIDTH):
            a_source, a_target = load(a, (0, h, c)), load(a, (1, h, c))
            d_a_source = d_a_target = spread(repeat(0))
            for i in range(len(z)):
                as_source = spread(load(d_source, (i, h)))
                as_target = spread(load(d_target, (i, h)))
                own = load(z, (i, h, c))
                store(d_z, (i, h, c), 0 + as_source * a_source + as_target * a_target)
                d_a_source = d_a_source + as_source * own
                d_a_target = d_a_target + as_target * own
            store(d_a, (0, h, c), d_a_source)
            store(d_a, (1, h, c), d_a_target)


@kernel
def gat_scores(
    start: int, stop: int, as_source: Array, as_target: Array, source: Array, target: Array,
    slope: float, scores: Array,
) -> None:  # fmt: skip
    """Compute GAT's scores for the edges from start to stop."""
    for h in range(0, scores.shape[1], WIDTH):
        for e in range(np.uint64(start), np.uint64(stop)):
            x = load(as_source, (source[e], h)) + load(as_target, (target[e], h))
            store(scores, (e, h), x * if_above(x, 0, 1, slope))


@kernel
def gat_scores_backward(
    start: int, stop: int, grad: Array, own: Array, other: Array, groups: Groups, slope: float,
    d_own: Array,
) -> None:  # fmt: skip
    """Compute the gradient at one end of the edges.

    `own` is that end's half of the score (as_source or as_target), and `other` is the other half.
    """
    for h in range(0, grad.shape[1], WIDTH):
        for i in range(start, stop):
            half, summed = load(own, (i, h)), repeat(0)
            for place in range(groups.offsets[i], groups.offsets[i + 1]):
                prefetch(other, (groups.others[place + AHEAD], h))
                x = half + load(other, (groups.others[place], h))
                summed = summed + on_edge(grad, groups, place, h) * if_above(x, 0, 1, slope)
            store(d_own, (i, h), summed)


@kernel
def gatv2_scores(
    start: int, stop: int, z_source: Array, z_target: Array, a: Array, by_target: Groups,
    slope: float, scores: Array,
) -> None:  # fmt: skip
    """Compute GATv2's scores for the edges into the nodes from start to stop. `a` is [1, H, C]."""
    for i in range(start, stop):
        for h in range(0, a.shape[1], WIDTH):
            for c in range(0, a.shape[2], WIDTH):
                half, factors = load(z_target, (i, h, c)), load(a, (0, h, c))
                for place in range(by_target.offsets[i], by_target.offsets[i + 1]):
                    x = half + other_end(z_source, by_target, place, h, c)
                    terms = x * if_above(x, 0, 1, slope) * factors
                    add_part(scores, by_target.edges[place], h, c, terms)


@kernel
def gatv2_scores_backward(
    start: int, stop: int, grad: Array, own: Array, other: Array, a: Array, groups: Groups,
    slope: float, d_own: Array, d_a: Array,
) -> None:  # fmt: skip
    """Compute the gradient at one end of the edges, and add to d_a unless that is empty."""
    for i in range(start, stop):
        for h in range(0, a.shape[1], WIDTH):
            for c in range(0, a.shape[2], WIDTH):
                half, factors = load(own, (i, h, c)), load(a, (0, h, c))
                summed = spread(repeat(0))
                d_factors = load(d_a, (0, h, c)) if len(d_a) else summed
                for place in range(groups.offsets[i], groups.offsets[i + 1]):
                    x = half + other_end(other, groups, place, h, c)
                    scaled = spread(on_edge(grad, groups, place, h)) * if_above(x, 0, 1, slope)
                    summed = summed + scaled * factors
                    d_factors = d_factors + scaled * x
                store(d_own, (i, h, c), summed)
                if len(d_a):
                    store(d_a, (0, h, c), d_factors)


@kernel
def pair_dots(
    start: int, stop: int, z: Array, z_target: Array, by_target: Groups, dots: Array
) -> None:
    for i in range(start, stop):
        for h in range(0, z.shape[1], WIDTH):
            for c in range(0, z.shape[2], WIDTH):
                own = load(z_target, (i, h, c))
                for place in range(by_target.offsets[i], by_target.offsets[i + 1]):
                    terms = own * other_end(z, by_target, place, h, c)
                    add_part(dots, by_target.edges[place], h, c, terms)


@kernel
def top_k(start: int, stop: int, scores: Array, offsets: Array, best: Array, kept: Array) -> None:
    """Mark each node's K best edges without sorting. `best` [K, WIDTH] holds the K best so far."""
    k = len(best)
    for i in range(start, stop):
        edges = range(offsets[i], offsets[i + 1])
        for h in range(0, scores.shape[1], WIDTH):
            if len(edges) <= k:
                for e in edges:
                    store(kept, (e, h), repeat(1))
                continue
            for rank in range(k):
                store(best, (rank, 0), repeat(-np.inf))
            for e in edges:
                score = load(scores, (e, h))
                for rank in range(k):
                    held = load(best, (rank, 0))
                    store(best, (rank, 0), if_above(held, score, held, score))
                    score = if_above(score, held, held, score)
            bar, ties_kept = load(best, (k - 1, 0)), repeat(0)
            for rank in range(k):
                ties_kept = ties_kept + if_above(load(best, (rank, 0)), bar, 0, 1)
            for e in edges:
                score = load(scores, (e, h))
                is_above = if_above(score, bar, 1, 0)
                is_kept_tie = if_above(bar, score, 0, 1 - is_above) * if_above(ties_kept, 0, 1, 0)
                ties_kept = ties_kept - is_kept_tie
                store(kept, (e, h), is_above + is_kept_tie)


@kernel
def softmax(
    start: int, stop: int, scores: Array, among: Array, offsets: Array, weights: Array
) -> None:
    """Compute each node's softmax over the edges in `among`, or over all its edges if that is
    empty.

    Top-K always keeps the highest score, so no sum is 0.
    """
    for h in range(0, scores.shape[1], WIDTH):
        for i in range(start, stop):
            edges = range(offsets[i], offsets[i + 1])
            highest, whole = repeat(-np.inf), repeat(0)
            for e in edges:
                score = load(scores, (e, h))
                highest = if_above(highest, score, highest, score)
            for e in edges:
                counts = load(among, (e, h)) if len(among) else repeat(1)
                term = exp(load(scores, (e, h)) - highest) * counts
                store(weights, (e, h), term)
                whole = whole + term
            for e in edges:
                store(weights, (e, h), load(weights, (e, h)) / whole)


@kernel
def softmax_backward(
    start: int, stop: int, grad: Array, weights: Array, offsets: Array, d_scores: Array
) -> None:
    for h in range(0, weights.shape[1], WIDTH):
        for i in range(start, stop):
            mean = repeat(0)
            for e in range(offsets[i], offsets[i + 1]):
                mean = mean + load(weights, (e, h)) * load(grad, (e, h))
            for e in range(offsets[i], offsets[i + 1]):
                store(d_scores, (e, h), load(weights, (e, h)) * (load(grad, (e, h)) - mean))


@kernel
def weighted_sum(
    start: int, stop: int, weights: Array, z: Array, groups: Groups, accumulates: bool, bias: Array,
    out: Array,
) -> None:  # fmt: skip
    """Sum each node's weighted messages into `out`.

    With `accumulates`, they are added to what `out` already holds. `bias` is [1, H, C], or empty.
    """
    for i in range(start, stop):
        for h in range(0, z.shape[1], WIDTH):
            for c in range(0, z.shape[2], WIDTH):
                summed = load(out, (i, h, c)) if accumulates else spread(repeat(0))
                for place in range(groups.offsets[i], groups.offsets[i + 1]):
                    weight = spread(on_edge(weights, groups, place, h))
                    summed = summed + weight * other_end(z, groups, place, h, c)
                store(out, (i, h, c), summed + load(bias, (0, h, c)) if len(bias) else summed)


@kernel
def weighted_sum_backward(
    start: int, stop: int, grad: Array, weights: Array, z: Array, by_source: Groups,
    d_weights: Array, d_z: Array,
) -> None:  # fmt: skip
    for j in range(start, stop):
        for h in range(0, z.shape[1], WIDTH):
            for c in range(0, z.shape[2], WIDTH):
                sent, summed = load(z, (j, h, c)), spread(repeat(0))
                for place in range(by_source.offsets[j], by_source.offsets[j + 1]):
                    upstream = other_end(grad, by_source, place, h, c)
                    prefetch(d_weights, (by_source.edges[place + AHEAD], h))
                    add_part(d_weights, by_source.edges[place], h, c, upstream * sent)
                    summed = summed + spread(on_edge(weights, by_source, place, h)) * upstream
                store(d_z, (j, h, c), summed)


@kernel
def hinge(
    high: Array, high_rows: Array, low: Array, low_rows: Array, margins: Array, d_high: Array,
    d_low: Array,
) -> float:  # fmt: skip
    """Return the sum of the hinge terms, and add up their gradients too. `margins` is [1, H]."""
    loss = 0.0
    for p in range(len(high_rows)):
        for h in range(0, high.shape[1], WIDTH):
            j, k = (high_rows[p], h), (low_rows[p], h)
            term = load(low, k) + load(margins, (0, h)) - load(high, j)
            store(d_high, j, load(d_high, j) - if_above(term, 0, 1, 0))
            store(d_low, k, load(d_low, k) + if_above(term, 0, 1, 0))
            loss += total(if_above(0 - term, 0, 0, term))
    return loss
