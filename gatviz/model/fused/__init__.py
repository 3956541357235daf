"""`plain`'s operations for float32 on a CPU, with no temporary of edges x heads x features."""

import math
from functools import partial
from typing import Any

import numpy as np
import torch
from numpy import ndarray as Array
from torch import Generator, Tensor
from torch.autograd import Function

from gatviz.model import plain
from gatviz.model.fused import kernels
from gatviz.model.fused.blocks import array, blocks, elementwise, run, share, unsigned
from gatviz.model.fused.indexes import entries_of, pairs_of
from gatviz.model.fused.lanes import WIDTH
from gatviz.model.inputs import EdgeTensors, SparseRows

_NO_TILES = np.empty((0, 0, 0), np.float32)
_EVERY_EDGE = np.empty((0, 0), bool)
_TORCH_ROUNDS_ONCE = torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")


def dropout(x: Tensor, rate: float, generator: Generator) -> Tensor:
    return _Dropout.apply(x, int(torch.randint(2**62, (), generator=generator)), rate)


def elu(x: Tensor) -> Tensor:
    return _Elu.apply(x.contiguous())


def sparse_product(x: SparseRows, weight: Tensor) -> Tensor:
    """The kernel stands in for torch only where the two are known to give the same bits."""
    if _TORCH_ROUNDS_ONCE and weight.shape[1] % WIDTH == 0:
        return _SparseProduct.apply(x, weight)
    return plain.sparse_product(x, weight)


def gat_scores(
    z: Tensor, a_source: Tensor, a_target: Tensor, source: Tensor, target: Tensor, slope: float
) -> Tensor:
    return _GatScores.apply(
        z, a_source, a_target, pairs_of(source, target, z.shape[0]), float(slope)
    )


def gatv2_scores(
    z_source: Tensor, z_target: Tensor, a: Tensor, source: Tensor, target: Tensor, slope: float
) -> Tensor:
    pairs = pairs_of(source, target, z_source.shape[0])
    return _Gatv2Scores.apply(z_source, z_target, a, pairs, float(slope))


def pair_dots(z: Tensor, source: Tensor, target: Tensor) -> Tensor:
    return _PairDots.apply(z, pairs_of(source, target, z.shape[0]))


def top_k(scores: Tensor, edges: EdgeTensors, k: int) -> Tensor:
    values, offsets = array(scores.detach()), unsigned(edges.offsets)
    kept = np.empty(values.shape, bool)

    def work(start: int, stop: int) -> None:
        kernels.top_k(start, stop, values, offsets, np.empty((k, WIDTH), np.float32), kept)

    share(work, len(offsets) - 1, len(values))
    return torch.from_numpy(kept)


def softmax(scores: Tensor, edges: EdgeTensors, among: Tensor | None) -> Tensor:
    return _Softmax.apply(scores, unsigned(edges.offsets), among)


def weighted_sum(weights: Tensor, z: Tensor, edges: EdgeTensors, bias: Tensor | None) -> Tensor:
    return _WeightedSum.apply(weights, z, pairs_of(edges.source, edges.target, z.shape[0]), bias)


def hinge(high: Tensor, high_rows: Tensor, low: Tensor, low_rows: Tensor, margin: float) -> Tensor:
    return _Hinge.apply(high, high_rows, low, low_rows, float(margin))


def _new(*shape: int) -> tuple[Tensor, Array]:
    """A result, and its memory for a kernel to fill. torch's products want it aligned by torch."""
    tensor = torch.empty(shape, dtype=torch.float32)
    return tensor, tensor.numpy()


def _steps(rows: int, z: Array) -> int:
    """For a kernel that goes through this many rows of z, a tile at a time."""
    return rows * math.ceil(z.shape[1] / WIDTH) * math.ceil(z.shape[2] / WIDTH)


def _in_eights(matrix: Array) -> Array:
    """[rows, D] -> [rows, D / 8, 8]"""
    return matrix.reshape(len(matrix), matrix.shape[1] // WIDTH, WIDTH)


# Each keeps arrays for its backward pass, and not tensors: on a small graph, calls of torch cost as
# much as the kernels do.


class _Dropout(Function):
    """The mask is never stored: the seed gives it again."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, seed: int, rate: float) -> Tensor:
        ctx.mask, values = (seed, rate), array(x).ravel()
        result, out = _new(*x.shape)
        share(kernels.dropout, len(values), len(values) // 16, values, seed, rate, out.ravel())
        return result

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> Any:
        return _Dropout.forward(ctx, grads[0], *ctx.mask), None, None


class _Elu(Function):
    """torch's own, in blocks."""

    @staticmethod
    def forward(ctx: Any, x: Tensor) -> Tensor:
        out = torch.empty_like(x)
        elementwise(lambda x, out: torch.ops.aten.elu.out(x, out=out), x.numel() // 4, x, out)
        ctx.save_for_backward(x)
        return out

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> Any:
        def work(grad: Tensor, x: Tensor, d_x: Tensor) -> None:
            torch.ops.aten.elu_backward.grad_input(grad, 1, 1, 1, False, x, grad_input=d_x)

        (x,) = ctx.saved_tensors
        d_x = torch.empty_like(x)
        elementwise(work, x.numel() // 8, grads[0].contiguous(), x, d_x)
        return d_x


class _SparseProduct(Function):
    @staticmethod
    def forward(ctx: Any, x: SparseRows, weight: Tensor) -> Tensor:
        entries, table = entries_of(x), _in_eights(array(weight))
        result, out = _new(len(entries.starts), weight.shape[1])
        steps = _steps(len(entries.values), table) // 6
        share(kernels.sparse_product, len(out), steps, entries, table, _in_eights(out))
        ctx.kept = entries, weight.shape, steps
        return result

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> Any:
        entries, shape, steps = ctx.kept
        result, d_weight = _new(*shape)
        arguments = _in_eights(array(grads[0])), entries, _in_eights(d_weight)
        work = kernels.sparse_product_backward  # every block reads all the entries
        run(steps, *blocks(work, len(d_weight), steps, *arguments, each=1))
        return None, result


class _GatScores(Function):
    @staticmethod
    def forward(ctx: Any, *inputs: Any) -> Tensor:
        (z, a_source, a_target), (pairs, slope) = map(array, inputs[:3]), inputs[3:]
        a, halves = np.array([a_source, a_target]), np.empty((2, *z.shape[:2]), np.float32)
        share(kernels.head_dots, len(z), 2 * _steps(len(z), z), z, a, *halves)
        result, scores = _new(len(pairs), z.shape[1])
        ends = pairs.source, pairs.target
        share(kernels.gat_scores, len(pairs), len(pairs) // 3, *halves, *ends, slope, scores)
        ctx.kept = z, a, halves, pairs, slope
        return result

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> Any:
        z, a, halves, pairs, slope = ctx.kept
        (as_source, as_target), (d_source, d_target) = halves, np.empty_like(halves)
        steps = len(pairs) // 2
        one_end = partial(blocks, kernels.gat_scores_backward, len(z), steps, array(grads[0]))
        run(
            steps,
            *one_end(as_source, as_target, pairs.by_source, slope, d_source, each=1),
            *one_end(as_target, as_source, pairs.by_target, slope, d_target, each=1),
        )
        (result, d_z), d_a = _new(*z.shape), np.empty_like(a)
        kernels.head_dots_backward(d_source, d_target, z, a, d_z, d_a)
        return result, *map(torch.from_numpy, d_a), None, None


class _Gatv2Scores(Function):
    @staticmethod
    def forward(ctx: Any, *inputs: Any) -> Tensor:
        (z_source, z_target, a), (pairs, slope) = map(array, inputs[:3]), inputs[3:]
        result, scores = _new(len(pairs), len(a))
        steps = _steps(len(pairs), z_source)
        arguments = z_source, z_target, a[None], pairs.by_target, slope, scores
        share(kernels.gatv2_scores, pairs.nodes, steps, *arguments)
        ctx.kept = z_source, z_target, a[None], pairs, slope, steps
        return result

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> Any:
        z_source, z_target, a, pairs, slope, steps = ctx.kept
        results, (d_source, d_target) = zip(
            _new(*z_source.shape), _new(*z_target.shape), strict=True
        )
        work, grad, d_a = kernels.gatv2_scores_backward, array(grads[0]), np.zeros_like(a)
        targets = grad, z_target, z_source, a, pairs.by_target, slope, d_target, d_a
        sources = grad, z_source, z_target, a, pairs.by_source, slope, d_source, _NO_TILES
        whole = partial(work, 0, pairs.nodes, *targets)  # d_a is one sum over all edges
        run(2 * steps, whole, *blocks(work, pairs.nodes, steps, *sources))
        return *results, torch.from_numpy(d_a[0]), None, None


class _PairDots(Function):
    @staticmethod
    def forward(ctx: Any, *inputs: Any) -> Tensor:
        z, pairs = array(inputs[0]), inputs[1]
        result, dots = _new(len(pairs), z.shape[1])
        share(kernels.pair_dots, len(z), _steps(len(pairs), z), z, pairs.by_target, dots)
        ctx.kept = z, pairs
        return result

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> Any:
        z, pairs = ctx.kept
        (result, d_z), steps = _new(*z.shape), _steps(len(pairs), z)
        from_other_end = partial(share, kernels.weighted_sum, len(z), steps, array(grads[0]), z)
        from_other_end(pairs.by_target, False, _NO_TILES, d_z)
        from_other_end(pairs.by_source, True, _NO_TILES, d_z)
        return result, None


class _Softmax(Function):
    @staticmethod
    def forward(ctx: Any, scores: Tensor, offsets: Array, among: Tensor | None) -> Tensor:
        (shifted, exp), (result, weights) = _new(*scores.shape), _new(*scores.shape)
        size = len(offsets) - 1, len(exp) // 2
        share(kernels.subtract_highest, *size, array(scores), offsets, exp)
        elementwise(Tensor.exp_, exp.size // 24, shifted)  # top-K keeps the highest, so one is 1
        counted = _EVERY_EDGE if among is None else array(among)
        share(kernels.normalize, *size, exp, counted, offsets, weights)
        ctx.kept = size, weights, offsets
        return result

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> Any:
        size, weights, offsets = ctx.kept
        result, d_scores = _new(*weights.shape)
        share(kernels.softmax_backward, *size, array(grads[0]), weights, offsets, d_scores)
        return result, None, None


class _WeightedSum(Function):
    @staticmethod
    def forward(ctx: Any, *inputs: Any) -> Tensor:
        (weights, z), (pairs, bias) = map(array, inputs[:2]), inputs[2:]
        (result, out), steps = _new(*z.shape), _steps(len(pairs), z)
        added = _NO_TILES if bias is None else array(bias).reshape(1, *z.shape[1:])
        share(kernels.weighted_sum, len(z), steps, weights, z, pairs.by_target, False, added, out)
        ctx.kept = weights, z, pairs, steps
        return result

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> Any:
        weights, z, pairs, steps = ctx.kept
        results, outputs = zip(_new(*weights.shape), _new(*z.shape), strict=True)
        inputs = array(grads[0]), weights, z, pairs.by_source
        share(kernels.weighted_sum_backward, len(z), 2 * steps, *inputs, *outputs)
        d_bias = grads[0].flatten(1).sum(0) if ctx.needs_input_grad[3] else None
        return *results, None, d_bias


class _Hinge(Function):
    @staticmethod
    def forward(ctx: Any, *inputs: Any) -> Tensor:
        high, high_rows, low, low_rows, margin = inputs
        ctx.terms = high_rows.numel() * high.shape[1]
        ctx.slopes = high.new_zeros(high.shape), low.new_zeros(low.shape)
        margins = np.full((1, high.shape[1]), margin, np.float32)  # loads as 0 past the last head
        sides = array(high), unsigned(high_rows), array(low), unsigned(low_rows)
        return high.new_tensor(kernels.hinge(*sides, margins, *map(array, ctx.slopes)) / ctx.terms)

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> Any:
        share_of_each = grads[0] / ctx.terms
        d_high, d_low = (slope * share_of_each for slope in ctx.slopes)
        return d_high, None, d_low, None, None
