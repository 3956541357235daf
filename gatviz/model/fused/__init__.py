"""The operations of `plain`, compiled for float32 on a CPU.

None of them makes a temporary array of edges x heads x features. `steps` is a rough measure of an
operation's work, from which `chunks` decides whether to use several threads.
"""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np
import torch
from numpy import ndarray as Array
from torch import Generator, Tensor

from gatviz.model import plain
from gatviz.model.fused import kernels
from gatviz.model.fused.autograd import Backward, array, differentiable, new, unsigned
from gatviz.model.fused.chunks import in_chunks, run, share
from gatviz.model.fused.indexes import entries_of, pairs_of
from gatviz.model.fused.lanes import WIDTH
from gatviz.model.inputs import EdgeTensors, SparseRows
from gatviz.model.team import Chunk

CHUNK_ROWS = 32_768  # of a dense product; one with no more is left whole
_NO_TILES = np.empty((0, 0, 0), np.float32)
_EVERY_EDGE = np.empty((0, 0), bool)
_TORCH_ROUNDS_ONCE = torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")


@differentiable
def dropout(x: Tensor, rate: float, generator: Generator) -> tuple[Tensor, Backward]:
    """Apply dropout. The mask is not stored, because the backward pass redraws it from the seed."""
    seed = int(torch.randint(2**62, (), generator=generator))

    def masked(tensor: Tensor) -> Tensor:
        values, (result, out) = array(tensor).ravel(), new(*tensor.shape)
        share(kernels.dropout, len(values), len(values) // 16, values, seed, rate, out.ravel())
        return result

    return masked(x), lambda grad: (masked(grad),)


@differentiable
def elu(x: Tensor) -> tuple[Tensor, Backward]:
    (result, out), steps = new(*x.shape), x.numel() // 32
    share(kernels.elu, len(out), steps, array(x), out)

    def backward(grad: Tensor) -> tuple[Tensor, ...]:
        d_x, d_values = new(*out.shape)
        share(kernels.elu_backward, len(out), steps, array(grad), out, d_values)
        return (d_x,)

    return result, backward


def dense_product(x: Tensor, weight: Tensor) -> Tensor:
    return _dense_product(x, weight) if len(x) > CHUNK_ROWS else plain.dense_product(x, weight)


@differentiable
def _dense_product(x: Tensor, weight: Tensor) -> tuple[Tensor, Backward]:
    """Multiply with torch, in chunks of rows that do not depend on the number of threads."""
    needs_d_x, x, weight = x.requires_grad, x.detach(), weight.detach()
    steps = x.numel() * weight.shape[1] // 1000

    def products(*factors_and_out: Sequence[Tensor]) -> list[Chunk]:
        parts = zip(*factors_and_out, strict=False)
        return [partial(torch.mm, left, right, out=out) for left, right, out in parts]

    result, _ = new(len(x), weight.shape[1])
    chunks = x.split(CHUNK_ROWS)
    run(steps, *products(chunks, [weight] * len(chunks), result.split(CHUNK_ROWS)))

    def backward(grad: Tensor) -> tuple[Tensor | None, ...]:
        upstream, d_parts = grad.split(CHUNK_ROWS), torch.empty(len(chunks), *weight.shape)
        tasks = products([chunk.T for chunk in chunks], upstream, d_parts.unbind())
        d_x = new(*x.shape)[0] if needs_d_x else None
        if d_x is not None:
            tasks += products(upstream, [weight.T] * len(chunks), d_x.split(CHUNK_ROWS))
        run(steps, *tasks)
        return d_x, d_parts.sum(0)

    return result, backward


def sparse_product(x: SparseRows, weight: Tensor) -> Tensor:
    """Return x @ weight. Our kernel is used only where it is known to match torch bit for bit."""
    if _TORCH_ROUNDS_ONCE and weight.shape[1] % WIDTH == 0:
        return _sparse_product(weight, x)
    return plain.sparse_product(x, weight)


@differentiable
def _sparse_product(weight: Tensor, x: SparseRows) -> tuple[Tensor, Backward]:
    entries, table = entries_of(x), _in_eights(array(weight))
    result, out = new(len(entries.starts), weight.shape[1])
    steps = _steps(len(entries.values), table) // 6
    share(kernels.sparse_product, len(out), steps, entries, table, _in_eights(out))

    def backward(grad: Tensor) -> tuple[Tensor, ...]:
        d_weight, d_table = new(*weight.shape)
        arguments = _in_eights(array(grad)), entries, _in_eights(d_table)
        work = kernels.sparse_product_backward  # every chunk reads all the entries, so keep to few
        run(steps, *in_chunks(work, len(d_table), steps, *arguments, each=1))
        return (d_weight,)

    return result, backward


@differentiable
def gat_scores(
    z: Tensor, a_source: Tensor, a_target: Tensor, source: Tensor, target: Tensor, slope: float
) -> tuple[Tensor, Backward]:
    vectors, a, slope = array(z), np.array([array(a_source), array(a_target)]), float(slope)
    (nodes, heads, _), pairs = vectors.shape, pairs_of(source, target, len(vectors))
    as_source, as_target = halves = np.empty((2, nodes, heads), np.float32)
    share(kernels.head_dots, nodes, 2 * _steps(nodes, vectors), vectors, a, *halves)
    result, scores = new(len(pairs), heads)
    ends = pairs.source, pairs.target
    share(kernels.gat_scores, len(pairs), len(pairs) // 3, *halves, *ends, slope, scores)

    def backward(grad: Tensor) -> tuple[Tensor, ...]:
        (d_source, d_target), steps = np.empty_like(halves), len(pairs)
        one_end = partial(in_chunks, kernels.gat_scores_backward, nodes, steps, array(grad), each=1)
        run(
            steps,
            *one_end(as_source, as_target, pairs.by_source, slope, d_source),
            *one_end(as_target, as_source, pairs.by_target, slope, d_target),
        )
        (d_z, d_vectors), d_a = new(*vectors.shape), np.empty_like(a)
        kernels.head_dots_backward(d_source, d_target, vectors, a, d_vectors, d_a)
        return d_z, *map(torch.from_numpy, d_a)

    return result, backward


@differentiable
def gatv2_scores(
    z_source: Tensor, z_target: Tensor, a: Tensor, source: Tensor, target: Tensor, slope: float
) -> tuple[Tensor, Backward]:
    sent, asked, factors, slope = array(z_source), array(z_target), array(a)[None], float(slope)
    nodes, pairs = len(sent), pairs_of(source, target, len(sent))
    (result, scores), steps = new(len(pairs), sent.shape[1]), _steps(len(pairs), sent)
    share(kernels.gatv2_scores, nodes, steps, sent, asked, factors, pairs.by_target, slope, scores)

    def backward(grad: Tensor) -> tuple[Tensor, ...]:
        (d_source, d_sent), (d_target, d_asked) = new(*sent.shape), new(*asked.shape)
        work, upstream, d_a = kernels.gatv2_scores_backward, array(grad), np.zeros_like(factors)
        targets = upstream, asked, sent, factors, pairs.by_target, slope, d_asked, d_a
        sources = upstream, sent, asked, factors, pairs.by_source, slope, d_sent, _NO_TILES
        whole = partial(work, 0, nodes, *targets)  # d_a is one sum over all edges
        run(2 * steps, whole, *in_chunks(work, nodes, steps, *sources))
        return d_source, d_target, torch.from_numpy(d_a[0])

    return result, backward


@differentiable
def pair_dots(
    z_source: Tensor, z_target: Tensor, source: Tensor, target: Tensor
) -> tuple[Tensor, Backward]:
    sent, asked = array(z_source), array(z_target)
    nodes, pairs = len(sent), pairs_of(source, target, len(sent))
    (result, dots), steps = new(len(pairs), sent.shape[1]), _steps(len(pairs), sent)
    share(kernels.pair_dots, nodes, steps, sent, asked, pairs.by_target, dots)

    def backward(grad: Tensor) -> tuple[Tensor, ...]:
        (d_source, d_sent), (d_target, d_asked) = new(*sent.shape), new(*asked.shape)
        from_other_end = partial(share, kernels.weighted_sum, nodes, steps, array(grad))
        from_other_end(sent, pairs.by_target, False, _NO_TILES, d_asked)
        from_other_end(asked, pairs.by_source, False, _NO_TILES, d_sent)
        return d_source, d_target

    return result, backward


def top_k(scores: Tensor, edges: EdgeTensors, k: int) -> Tensor:
    values, offsets = array(scores.detach()), unsigned(edges.offsets)
    kept = torch.empty(values.shape, dtype=torch.bool)

    def keep_best(start: int, stop: int, out: Array) -> None:
        kernels.top_k(start, stop, values, offsets, np.empty((k, WIDTH), np.float32), out)

    share(keep_best, len(offsets) - 1, len(values), array(kept))
    return kept


@differentiable
def softmax(scores: Tensor, edges: EdgeTensors, among: Tensor | None) -> tuple[Tensor, Backward]:
    result, weights = new(*scores.shape)
    offsets, counted = unsigned(edges.offsets), _EVERY_EDGE if among is None else array(among)
    nodes, steps = len(offsets) - 1, len(weights) // 2
    share(kernels.softmax, nodes, 2 * steps, array(scores), counted, offsets, weights)

    def backward(grad: Tensor) -> tuple[Tensor, ...]:
        d_scores, out = new(*weights.shape)
        share(kernels.softmax_backward, nodes, steps, array(grad), weights, offsets, out)
        return (d_scores,)

    return result, backward


def weighted_sum(weights: Tensor, z: Tensor, edges: EdgeTensors, bias: Tensor | None) -> Tensor:
    """Return each node's weighted sum of messages, as `plain.weighted_sum` does.

    A single head fills only one row of a tile. So on a large graph, one wide head is computed as
    several narrow heads that share their weights.
    """
    nodes, heads, features = z.shape
    if heads == 1 and features > WIDTH and features % WIDTH == 0 and nodes > CHUNK_ROWS:
        z = z.view(nodes, -1, WIDTH)
        weights = dense_product(weights, weights.new_ones(1, z.shape[1]))  # quicker than expand
    return _weighted_sum(weights, z, edges, bias)


@differentiable
def _weighted_sum(
    weights: Tensor, z: Tensor, edges: EdgeTensors, bias: Tensor | None
) -> tuple[Tensor, Backward]:
    alpha, sent = array(weights), array(z)
    (nodes, heads, features), pairs = sent.shape, pairs_of(edges.source, edges.target, len(sent))
    added = _NO_TILES if bias is None else array(bias).reshape(1, heads, features)
    (result, out), steps = new(nodes, heads * features), _steps(len(pairs), sent)
    arguments = alpha, sent, pairs.by_target, False, added, out.reshape(sent.shape)
    share(kernels.weighted_sum, nodes, steps, *arguments)

    def backward(grad: Tensor) -> tuple[Tensor | None, ...]:
        (d_weights, d_alpha), (d_z, d_sent) = new(*alpha.shape), new(*sent.shape)
        arguments = array(grad).reshape(sent.shape), alpha, sent, pairs.by_source, d_alpha, d_sent
        share(kernels.weighted_sum_backward, nodes, 2 * steps, *arguments)
        return d_weights, d_z, None, None if bias is None else grad.sum(0)

    return result, backward


@differentiable
def hinge(
    high: Tensor, high_rows: Tensor, low: Tensor, low_rows: Tensor, margin: float
) -> tuple[Tensor, Backward]:
    terms = high_rows.numel() * high.shape[1]
    d_high, d_low = high.new_zeros(high.shape), low.new_zeros(low.shape)
    margins = np.full((1, high.shape[1]), margin, np.float32)  # loads as 0 past the last head
    sides = array(high), unsigned(high_rows), array(low), unsigned(low_rows)
    summed = kernels.hinge(*sides, margins, array(d_high), array(d_low))

    def backward(grad: Tensor) -> tuple[Tensor | None, ...]:
        for_each_term = grad / terms
        return d_high * for_each_term, None, d_low * for_each_term

    return high.new_tensor(summed / terms), backward


def _steps(rows: int, z: Array) -> int:
    """Return the work of a kernel that reads this many rows of z, a tile at a time."""
    return rows * math.ceil(z.shape[1] / WIDTH) * math.ceil(z.shape[2] / WIDTH)


def _in_eights(matrix: Array) -> Array:
    """Reshape [rows, D] to [rows, D / 8, 8]."""
    return matrix.reshape(len(matrix), matrix.shape[1] // WIDTH, WIDTH)
