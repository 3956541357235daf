"""One attention layer: score, keep the top K, softmax, sum."""

from typing import NamedTuple

import torch
from torch import Generator, Tensor, nn

from gatviz.model.inputs import EdgeTensors, SparseRows
from gatviz.model.ops import Ops
from gatviz.model.own_score import OwnScore
from gatviz.model.scorings import NEGATIVE_SLOPE, Pairs, scoring_named

HIDDEN_SCORE = -1e30  # It is finite, so that a target whose edges are all hidden gets no NaN.
OWN = "own"  # This stands for the scoring of a layer that has a user's own score.


class LayerOutput(NamedTuple):
    """All that a layer computed in one pass."""

    z: Tensor  # [N, H, C] what each node sends
    z_target: Tensor  # [N, H, C] W' h, or z itself if the scoring has no matrix for the target
    scores: Tensor  # [E, H] all NaN under gcn
    kept: Tensor | None  # [E, H], or None without top-K or dropped heads
    weights: Tensor  # [E, H] before attention dropout
    out: Tensor  # [N, H * C], or [N, C] where heads are averaged
    root: Tensor | None = None  # shaped as `out`: the part of it that the root weight gives


def glorot(rows: int, columns: int, generator: Generator | None) -> nn.Parameter:
    return nn.Parameter(nn.init.xavier_uniform_(torch.empty(rows, columns), generator=generator))


def project(x: Tensor | SparseRows, weight: Tensor, ops: Ops) -> Tensor:
    if isinstance(x, SparseRows):
        return ops.sparse_product(x, weight)
    return ops.dense_product(x, weight)


def gcn_weights(edges: EdgeTensors) -> Tensor:
    """Return [E] 1 / sqrt(d_i d_j), where d counts the edges into a node, or 0 if d_j is 0."""
    present = torch.ones_like(edges.source) if edges.visible is None else edges.visible
    present = present.float()
    degree = present.new_zeros(edges.num_nodes).index_add(0, edges.target, present)
    scale = degree.rsqrt().masked_fill(degree == 0, 0)
    return scale.index_select(0, edges.source) * present * scale.index_select(0, edges.target)


class AttentionLayer(nn.Module):
    """One layer of graph attention. For each head, with z = W x and j a source of target i:

        out_i = sum_j alpha_ij z_j,    alpha_ij = softmax_j(e_ij)

    `scoring` names the formula for the score e_ij in `scorings.SCORINGS`. With `own_score`, the
    score is own_score(z_j, z_i) instead.

    With `top_k`, only the K sources with the best scores count (C-GAT, arXiv 1910.11945).
    With `root_weight`, W_root x_i is added once the heads are joined, as PyG's `residual` is.
    """

    # A layer has those of these parameters that its scoring names.
    a: nn.Parameter
    a_source: nn.Parameter
    a_target: nn.Parameter
    w_target: nn.Parameter

    dropped_heads: tuple[int, ...] = ()  # A what-if switches these off. They count from 0.

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        heads: int,
        *,
        concat: bool = True,
        scoring: str = "gat",
        top_k: int | None = None,
        renormalize: bool = True,
        score_clip: float | None = None,
        dropout: float = 0.0,
        negative_slope: float = NEGATIVE_SLOPE,
        bias: bool = True,
        root_weight: bool = False,
        own_score: OwnScore | None = None,
        generator: Generator | None = None,
    ) -> None:
        super().__init__()
        self.head_shape = (heads, out_channels)
        if own_score is not None:
            scoring, self.own_score = OWN, own_score
        self.concat, self.scoring, self.score_clip = concat, scoring, score_clip
        self.top_k, self.renormalize = top_k, renormalize
        self.dropout, self.negative_slope = dropout, negative_slope

        self.w = glorot(in_channels, heads * out_channels, generator)
        if own_score is None:
            if scoring_named(scoring).has_target_matrix:
                self.w_target = glorot(in_channels, heads * out_channels, generator)
            for name in scoring_named(scoring).vectors:
                setattr(self, name, glorot(heads, out_channels, generator))
        width = heads * out_channels if concat else out_channels
        self.bias = nn.Parameter(torch.zeros(width)) if bias else None
        self.w_root = glorot(in_channels, width, generator) if root_weight else None

    def forward(
        self, x: Tensor | SparseRows, edges: EdgeTensors, ops: Ops, random: Generator | None = None
    ) -> LayerOutput:
        """Run the layer. Attention dropout is on exactly when a generator is given for it."""
        z = z_target = project(x, self.w, ops).view(-1, *self.head_shape)
        if hasattr(self, "w_target"):
            z_target = project(x, self.w_target, ops).view(z.shape)
        scores = self.score(z, z_target, edges.source, edges.target, ops)
        if self.scoring == OWN or scoring_named(self.scoring).has_scores:
            kept, weights = self._attend(scores, edges, ops)
        else:
            kept, weights = None, gcn_weights(edges)[:, None].repeat(1, z.shape[1])
        if self.dropped_heads:
            is_on = torch.ones_like(weights, dtype=torch.bool)  # [E, H]
            is_on[:, list(self.dropped_heads)] = False
            kept = is_on if kept is None else kept & is_on
            weights = weights * is_on

        alpha = ops.dropout(weights, self.dropout, random) if random and self.dropout else weights
        if self.concat or z.shape[1] == 1:
            out = ops.weighted_sum(alpha, z, edges, self.bias)
        else:
            out = ops.weighted_sum(alpha, z, edges, None).view(z.shape).mean(1)
            if self.bias is not None:
                out = out + self.bias
        if self.w_root is None:
            return LayerOutput(z, z_target, scores, kept, weights, out)
        root = project(x, self.w_root, ops)
        return LayerOutput(z, z_target, scores, kept, weights, out + root, root)

    def score(
        self, z: Tensor, z_target: Tensor, source: Tensor, target: Tensor, ops: Ops
    ) -> Tensor:
        """Return [P, H] the scores of any P pairs of nodes, linked or not."""
        if self.scoring == OWN:
            scores = self.own_score(z, source, target)
        else:
            pairs = Pairs(z, z_target, source, target)
            scores = scoring_named(self.scoring).score(self, pairs, ops)
        return scores.clamp(-self.score_clip, self.score_clip) if self.score_clip else scores

    def _attend(self, scores: Tensor, edges: EdgeTensors, ops: Ops) -> tuple[Tensor | None, Tensor]:
        """Turn scores into the edges that top-K keeps and their weights, [E, H] each."""
        if edges.visible is not None:
            scores = scores.masked_fill(~edges.visible[:, None], HIDDEN_SCORE)
        kept = None if self.top_k is None else ops.top_k(scores, edges, self.top_k)
        weights = ops.softmax(scores, edges, kept if self.renormalize else None)
        if kept is not None and not self.renormalize:
            weights = weights * kept
        if edges.visible is not None:
            weights = weights.masked_fill(~edges.visible[:, None], 0)
        return kept, weights
