"""Loops over edges, compiled by numba on first use and cached. One thread, so they repeat exactly.

Shapes are as in `plain`. Outputs come last, and those that are added to must start at zero.
"""

from typing import Any

import numpy as np
from numba import njit
from numpy import ndarray as Array

from gatviz.model.fused.lanes import WIDTH, above, larger, load, repeat, smaller, store, total

kernel = njit(cache=True, nogil=True, error_model="numpy")
helper = njit(forceinline=True, no_cpython_wrapper=True, _nrt=False)


@helper
def add(array: Array, index: Any, lanes: Any) -> None:
    store(array, index, load(array, index) + lanes)


@helper
def leak(x: Any, slope: float) -> Any:
    """LeakyReLU's slope at x: both its derivative, and what it multiplies x by."""
    positive = above(x, 0)
    return positive + (1 - positive) * slope


@kernel
def dropout_mask(seed: int, rate: float, mask: Array) -> None:
    """SplitMix64 of each position, which vectorises where a generator's state would not."""
    limit, scale = np.uint32(rate * 2**32), np.float32(1 / (1 - rate))
    for i in range(len(mask)):
        x = np.uint64(seed) + np.uint64(i) * np.uint64(0x9E3779B97F4A7C15)
        x = (x ^ (x >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
        x = (x ^ (x >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
        mask[i] = scale if np.uint32(x >> np.uint64(32)) >= limit else np.float32(0)


@kernel
def head_dots(z: Array, a: Array, dots: Array) -> None:
    for i in range(len(z)):
        for h in range(z.shape[1]):
            for c in range(0, z.shape[2], WIDTH):
                dots[i, h] += total(load(z, (i, h, c)) * load(a, (h, c)))


@kernel
def head_dots_backward(grad: Array, z: Array, a: Array, d_z: Array, d_a: Array) -> None:
    for i in range(len(z)):
        for h in range(z.shape[1]):
            for c in range(0, z.shape[2], WIDTH):
                add(d_z, (i, h, c), grad[i, h] * load(a, (h, c)))
                add(d_a, (h, c), grad[i, h] * load(z, (i, h, c)))


@kernel
def gat_scores(
    as_source: Array, as_target: Array, source: Array, target: Array, slope: float, scores: Array
) -> None:
    for e in range(len(source)):
        for h in range(0, scores.shape[1], WIDTH):
            x = load(as_source, (source[e], h)) + load(as_target, (target[e], h))
            store(scores, (e, h), x * leak(x, slope))


@kernel
def gat_scores_backward(
    grad: Array, as_source: Array, as_target: Array, source: Array, target: Array, slope: float,
    d_source: Array, d_target: Array,
) -> None:  # fmt: skip
    for e in range(len(source)):
        for h in range(0, grad.shape[1], WIDTH):
            j, i = (source[e], h), (target[e], h)
            d_x = load(grad, (e, h)) * leak(load(as_source, j) + load(as_target, i), slope)
            add(d_source, j, d_x)
            add(d_target, i, d_x)


@kernel
def gatv2_scores(
    z_source: Array, z_target: Array, a: Array, source: Array, target: Array, slope: float,
    scores: Array,
) -> None:  # fmt: skip
    for e in range(len(source)):
        j, i = source[e], target[e]
        for c in range(0, a.shape[1], WIDTH):
            for h in range(len(a)):
                x = load(z_source, (j, h, c)) + load(z_target, (i, h, c))
                scores[e, h] += total(x * leak(x, slope) * load(a, (h, c)))


@kernel
def gatv2_scores_backward(
    grad: Array, z_source: Array, z_target: Array, a: Array, source: Array, target: Array,
    slope: float, d_source: Array, d_target: Array, d_a: Array,
) -> None:  # fmt: skip
    for e in range(len(source)):
        j, i = source[e], target[e]
        for c in range(0, a.shape[1], WIDTH):
            for h in range(len(a)):
                x = load(z_source, (j, h, c)) + load(z_target, (i, h, c))
                scaled = grad[e, h] * leak(x, slope)
                d_x = scaled * load(a, (h, c))
                add(d_a, (h, c), scaled * x)
                add(d_source, (j, h, c), d_x)
                add(d_target, (i, h, c), d_x)


@kernel
def pair_dots(z: Array, source: Array, target: Array, dots: Array) -> None:
    for e in range(len(source)):
        j, i = source[e], target[e]
        for c in range(0, z.shape[2], WIDTH):
            for h in range(z.shape[1]):
                dots[e, h] += total(load(z, (j, h, c)) * load(z, (i, h, c)))


@kernel
def top_k(scores: Array, offsets: Array, k: int, best: Array, kept: Array) -> None:
    """No sort: `best` [k, WIDTH] holds the running k best, which give the score to beat."""
    for i in range(len(offsets) - 1):
        edges = range(offsets[i], offsets[i + 1])
        if len(edges) <= k:
            continue  # `kept` starts as ones
        for h in range(0, scores.shape[1], WIDTH):
            for rank in range(k):
                store(best, (rank, 0), -np.inf)
            for e in edges:
                score = load(scores, (e, h))
                for rank in range(k):
                    held = load(best, (rank, 0))
                    store(best, (rank, 0), larger(held, score))
                    score = smaller(held, score)
            bar = load(best, (k - 1, 0))
            ties_kept = repeat(1)
            for rank in range(k - 1):
                ties_kept = ties_kept + (1 - above(load(best, (rank, 0)), bar))
            for e in edges:
                score = load(scores, (e, h))
                tie = (1 - above(score, bar) - above(bar, score)) * above(ties_kept, 0)
                ties_kept = ties_kept - tie
                store(kept, (e, h), above(score, bar) + tie)


@kernel
def subtract_highest(scores: Array, offsets: Array, shifted: Array) -> None:
    for i in range(len(offsets) - 1):
        for h in range(0, scores.shape[1], WIDTH):
            highest = repeat(-np.inf)
            for e in range(offsets[i], offsets[i + 1]):
                highest = larger(highest, load(scores, (e, h)))
            for e in range(offsets[i], offsets[i + 1]):
                store(shifted, (e, h), load(scores, (e, h)) - highest)


@kernel
def normalize(offsets: Array, weights: Array) -> None:
    for i in range(len(offsets) - 1):
        for h in range(0, weights.shape[1], WIDTH):
            whole = repeat(0)
            for e in range(offsets[i], offsets[i + 1]):
                whole = whole + load(weights, (e, h))
            for e in range(offsets[i], offsets[i + 1]):
                store(weights, (e, h), load(weights, (e, h)) / whole)


@kernel
def softmax_backward(grad: Array, weights: Array, offsets: Array, d_scores: Array) -> None:
    for i in range(len(offsets) - 1):
        for h in range(0, weights.shape[1], WIDTH):
            mean = repeat(0)
            for e in range(offsets[i], offsets[i + 1]):
                mean = mean + load(weights, (e, h)) * load(grad, (e, h))
            for e in range(offsets[i], offsets[i + 1]):
                store(d_scores, (e, h), load(weights, (e, h)) * (load(grad, (e, h)) - mean))


@kernel
def weighted_sum(weights: Array, z: Array, source: Array, target: Array, out: Array) -> None:
    for e in range(len(source)):
        j, i = source[e], target[e]
        for c in range(0, z.shape[2], WIDTH):
            for h in range(z.shape[1]):
                add(out, (i, h, c), weights[e, h] * load(z, (j, h, c)))


@kernel
def weighted_sum_backward(
    grad: Array, weights: Array, z: Array, source: Array, target: Array, d_weights: Array,
    d_z: Array,
) -> None:  # fmt: skip
    for e in range(len(source)):
        j, i = source[e], target[e]
        for c in range(0, z.shape[2], WIDTH):
            for h in range(z.shape[1]):
                upstream = load(grad, (i, h, c))
                d_weights[e, h] += total(upstream * load(z, (j, h, c)))
                add(d_z, (j, h, c), weights[e, h] * upstream)


@kernel
def hinge(
    high: Array, high_rows: Array, low: Array, low_rows: Array, margin: float, d_high: Array,
    d_low: Array,
) -> float:  # fmt: skip
    """The sum of the terms, and in the same pass its gradients."""
    loss = 0.0
    margins = np.full((1, high.shape[1]), margin, np.float32)  # loads as 0 past the last head
    for p in range(len(high_rows)):
        for h in range(0, high.shape[1], WIDTH):
            j, k = (high_rows[p], h), (low_rows[p], h)
            term = load(low, k) + load(margins, (0, h)) - load(high, j)
            add(d_high, j, 0 - above(term, 0))
            add(d_low, k, above(term, 0))
            loss += total(larger(0, term))
    return loss
