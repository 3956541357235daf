"""The arithmetic of graph attention in plain torch, for every device.

N nodes, E edges, H heads, C features a head. No shape depends on a value, so nothing here waits
for the device. `index_select` is used throughout because its gradient repeats exactly on a CPU.
"""

from typing import Any

import torch
import torch.nn.functional as F
from torch import Generator, Tensor

from gatviz.model.inputs import EdgeTensors, SparseRows


def dropout(x: Tensor, rate: float, generator: Generator) -> Tensor:
    """Apply dropout that draws from the run's own generator, not from torch's global one."""
    stays = torch.rand(x.shape, generator=generator, device=x.device) >= rate
    return x * stays / (1 - rate)


def elu(x: Tensor) -> Tensor:
    return F.elu(x)


def dense_product(x: Tensor, weight: Tensor) -> Tensor:
    """Multiply [N, F] by [F, D]."""
    return x @ weight


def sparse_product(x: SparseRows, weight: Tensor) -> Tensor:
    """Multiply [N, F] sparse rows by [F, D]."""
    return _SparseProduct.apply(x, weight)


def gat_scores(
    z: Tensor, a_source: Tensor, a_target: Tensor, source: Tensor, target: Tensor, slope: float
) -> Tensor:
    """Return LeakyReLU(a_target . z_i + a_source . z_j) for each source j and target i."""
    as_source = (z * a_source).sum(-1)  # [N, H]
    as_target = (z * a_target).sum(-1)  # [N, H]
    summed = as_source.index_select(0, source) + as_target.index_select(0, target)
    return F.leaky_relu(summed, slope)  # [E, H]


def gatv2_scores(
    z_source: Tensor, z_target: Tensor, a: Tensor, source: Tensor, target: Tensor, slope: float
) -> Tensor:
    """Return a . LeakyReLU(W_target h_i + W_source h_j) for each source j and target i."""
    summed = z_source.index_select(0, source) + z_target.index_select(0, target)  # [E, H, C]
    return (F.leaky_relu(summed, slope) * a).sum(-1)  # [E, H]


def pair_dots(z_source: Tensor, z_target: Tensor, source: Tensor, target: Tensor) -> Tensor:
    """Return the dot product of z_target[i] and z_source[j] for each source j and target i."""
    return (z_source.index_select(0, source) * z_target.index_select(0, target)).sum(-1)  # [E, H]


def top_k(scores: Tensor, edges: EdgeTensors, k: int) -> Tensor:
    """Return [E, H], true for each target's k best edges. Ties go to the lower source."""
    by_score = scores.detach().argsort(dim=0, descending=True, stable=True)
    ranked = by_score.gather(0, edges.target[by_score].argsort(dim=0, stable=True))
    rank = torch.arange(len(scores), device=scores.device) - edges.offsets[edges.target]
    return torch.empty_like(scores, dtype=torch.bool).scatter_(
        0, ranked, (rank < k)[:, None].expand_as(ranked)
    )


def softmax(scores: Tensor, edges: EdgeTensors, among: Tensor | None) -> Tensor:
    """Return [E, H] the softmax over each target's edges, or over those that `among` marks."""
    if among is not None:
        scores = scores.masked_fill(~among, -torch.inf)
    per_target = scores.new_zeros(edges.num_nodes, scores.shape[1])  # [N, H]
    highest = per_target.scatter_reduce(
        0, edges.target[:, None].expand_as(scores), scores.detach(), "amax", include_self=False
    )
    exp = (scores - highest.index_select(0, edges.target)).exp()  # This cannot overflow.
    return exp / per_target.index_add(0, edges.target, exp).index_select(0, edges.target)


def weighted_sum(weights: Tensor, z: Tensor, edges: EdgeTensors, bias: Tensor | None) -> Tensor:
    """Return [N, H * C] each target's sum of weight times z over its sources, plus the bias."""
    messages = weights[..., None] * z.index_select(0, edges.source)  # [E, H, C]
    out = torch.zeros_like(z).index_add(0, edges.target, messages).flatten(1)
    return out if bias is None else out + bias


def hinge(high: Tensor, high_rows: Tensor, low: Tensor, low_rows: Tensor, margin: float) -> Tensor:
    """Return the mean, over pairs of rows and over heads, of max(0, low + margin - high)."""
    return F.relu(low.index_select(0, low_rows) + margin - high.index_select(0, high_rows)).mean()


class _SparseProduct(torch.autograd.Function):
    """A sparse product as a bag of embeddings, which more devices support than sparse tensors."""

    @staticmethod
    def forward(ctx: Any, x: SparseRows, weight: Tensor) -> Tensor:
        ctx.x = x
        return _bag(x.columns, x.row_offsets, x.values, weight.detach())

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> tuple[None, Tensor]:
        x = ctx.x
        values = x.values.index_select(0, x.by_column)
        return None, _bag(x.rows_by_column, x.column_offsets, values, grads[0].contiguous())


def _bag(rows: Tensor, offsets: Tensor, values: Tensor, table: Tensor) -> Tensor:
    return F.embedding_bag(
        rows, table, offsets, mode="sum", per_sample_weights=values, include_last_offset=True
    )
