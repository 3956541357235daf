"""`plain`'s operations for float32 on a CPU, with no temporary of edges x heads x features."""

from typing import Any

import torch
from torch import Generator, Tensor
from torch.autograd import Function

from gatviz.model.fused import kernels
from gatviz.model.fused.lanes import WIDTH
from gatviz.model.inputs import EdgeTensors
from gatviz.model.plain import sparse_product as sparse_product


def dropout(x: Tensor, rate: float, generator: Generator) -> Tensor:
    mask = x.new_empty(x.numel())
    _run(kernels.dropout_mask, int(torch.randint(2**62, (), generator=generator)), rate, mask)
    return x * mask.view(x.shape)


def gat_scores(
    z: Tensor, a_source: Tensor, a_target: Tensor, source: Tensor, target: Tensor, slope: float
) -> Tensor:
    return _GatScores.apply(z, a_source, a_target, source, target, float(slope))


def gatv2_scores(
    z_source: Tensor, z_target: Tensor, a: Tensor, source: Tensor, target: Tensor, slope: float
) -> Tensor:
    return _Gatv2Scores.apply(z_source, z_target, a, source, target, float(slope))


def pair_dots(z: Tensor, source: Tensor, target: Tensor) -> Tensor:
    return _PairDots.apply(z, source, target)


def top_k(scores: Tensor, edges: EdgeTensors, k: int) -> Tensor:
    kept = scores.new_ones(scores.shape)
    _run(kernels.top_k, scores, edges.offsets, k, scores.new_empty(k, WIDTH), kept)
    return kept.bool()


def softmax(scores: Tensor, edges: EdgeTensors, among: Tensor | None) -> Tensor:
    return _Softmax.apply(scores, edges.offsets, among)


def weighted_sum(weights: Tensor, z: Tensor, edges: EdgeTensors) -> Tensor:
    return _WeightedSum.apply(weights, z, edges.source, edges.target)


def hinge(high: Tensor, high_rows: Tensor, low: Tensor, low_rows: Tensor, margin: float) -> Tensor:
    return _Hinge.apply(high, high_rows, low, low_rows, float(margin))


def _run(kernel: Any, *arguments: Any) -> Any:
    return kernel(
        *(x.detach().contiguous().numpy() if isinstance(x, Tensor) else x for x in arguments)
    )


def _zeros(*like: Tensor) -> list[Tensor]:
    return [tensor.new_zeros(tensor.shape) for tensor in like]


class _GatScores(Function):
    @staticmethod
    def forward(ctx: Any, *inputs: Any) -> Tensor:
        z, a_source, a_target, source, target, ctx.slope = inputs
        as_source, as_target = z.new_zeros(2, *z.shape[:2])
        _run(kernels.head_dots, z, a_source, as_source)
        _run(kernels.head_dots, z, a_target, as_target)
        scores = z.new_empty(len(source), z.shape[1])
        _run(kernels.gat_scores, as_source, as_target, source, target, ctx.slope, scores)
        ctx.save_for_backward(z, a_source, a_target, as_source, as_target, source, target)
        return scores

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> Any:
        z, a_source, a_target, *by_edge = ctx.saved_tensors
        d_source, d_target, d_z, d_a_source, d_a_target = _zeros(
            *by_edge[:2], z, a_source, a_target
        )
        _run(kernels.gat_scores_backward, *grads, *by_edge, ctx.slope, d_source, d_target)
        _run(kernels.head_dots_backward, d_source, z, a_source, d_z, d_a_source)
        _run(kernels.head_dots_backward, d_target, z, a_target, d_z, d_a_target)
        return d_z, d_a_source, d_a_target, None, None, None


class _Gatv2Scores(Function):
    @staticmethod
    def forward(ctx: Any, *inputs: Any) -> Tensor:
        z_source, z_target, a, source, target, ctx.slope = inputs
        scores = a.new_zeros(len(source), len(a))
        _run(kernels.gatv2_scores, *inputs, scores)
        ctx.save_for_backward(z_source, z_target, a, source, target)
        return scores

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> Any:
        inputs = ctx.saved_tensors
        results = _zeros(*inputs[:3])
        _run(kernels.gatv2_scores_backward, *grads, *inputs, ctx.slope, *results)
        return *results, None, None, None


class _PairDots(Function):
    @staticmethod
    def forward(ctx: Any, z: Tensor, source: Tensor, target: Tensor) -> Tensor:
        dots = z.new_zeros(len(source), z.shape[1])
        _run(kernels.pair_dots, z, source, target, dots)
        ctx.save_for_backward(z, source, target)
        return dots

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> Any:
        z, source, target = ctx.saved_tensors
        (d_z,) = _zeros(z)
        _run(kernels.weighted_sum, *grads, z, source, target, d_z)  # each end gets the other's z
        _run(kernels.weighted_sum, *grads, z, target, source, d_z)
        return d_z, None, None


class _Softmax(Function):
    @staticmethod
    def forward(ctx: Any, scores: Tensor, offsets: Tensor, among: Tensor | None) -> Tensor:
        weights = scores.new_empty(scores.shape)
        _run(kernels.subtract_highest, scores, offsets, weights)  # top-K keeps the highest
        weights.exp_()
        if among is not None:
            weights *= among.view(torch.uint8)
        _run(kernels.normalize, offsets, weights)
        ctx.save_for_backward(weights, offsets)
        return weights

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> Any:
        d_scores = grads[0].new_empty(grads[0].shape)
        _run(kernels.softmax_backward, *grads, *ctx.saved_tensors, d_scores)
        return d_scores, None, None


class _WeightedSum(Function):
    @staticmethod
    def forward(ctx: Any, weights: Tensor, z: Tensor, source: Tensor, target: Tensor) -> Tensor:
        (out,) = _zeros(z)
        _run(kernels.weighted_sum, weights, z, source, target, out)
        ctx.save_for_backward(weights, z, source, target)
        return out

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> Any:
        inputs = ctx.saved_tensors
        results = _zeros(*inputs[:2])
        _run(kernels.weighted_sum_backward, *grads, *inputs, *results)
        return *results, None, None


class _Hinge(Function):
    @staticmethod
    def forward(ctx: Any, *inputs: Any) -> Tensor:
        high, high_rows, low, *_ = inputs
        ctx.terms, ctx.slopes = len(high_rows) * high.shape[1], _zeros(high, low)
        return high.new_tensor(_run(kernels.hinge, *inputs, *ctx.slopes) / ctx.terms)

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> Any:
        d_high, d_low = (slope * (grads[0] / ctx.terms) for slope in ctx.slopes)
        return d_high, None, d_low, None, None
