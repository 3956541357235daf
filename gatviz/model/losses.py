"""C-GAT's two margin losses. Both are means over terms, heads and layers.

Wang et al., "Improving Graph Attention Networks with Large Margin-based Constraints",
arXiv 1910.11945.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Generator, Tensor

from gatviz.data.edges import Edges
from gatviz.data.pairs import graph_loss_edges
from gatviz.model.inputs import indices
from gatviz.model.layer import AttentionLayer, LayerOutput
from gatviz.model.ops import Ops
from gatviz.model.sampling import ClassPairs, NegativeSampler


class GraphLoss:
    """max(0, score(i, k) + margin - score(i, j)) for a neighbour j and a non-neighbour k of i."""

    held_draw: Tensor | None = None  # [P] in place of fresh ones, to compare two devices

    def __init__(
        self, edges: Edges, known: np.ndarray, margin: float, negatives: str, device: torch.device
    ) -> None:
        rows = graph_loss_edges(edges, known)
        self.margin, self.negatives = margin, negatives
        self.sampler = NegativeSampler(edges, edges.target[rows], device)
        self._rows = indices(rows, device)
        self._terms = torch.arange(len(rows), device=device)
        self._source = indices(edges.source, device)

    def __call__(
        self,
        layers: Sequence[AttentionLayer],
        outputs: Sequence[LayerOutput],
        ops: Ops,
        random: Generator,
    ) -> Tensor:
        if len(self._rows) == 0:
            return outputs[0].scores.new_zeros(())
        terms = []
        negatives = self.draw(outputs, random)
        for layer, output, sources in zip(layers, outputs, negatives, strict=True):
            scores = layer.score(output.z, output.z_target, sources, self.sampler.targets, ops)
            terms.append(ops.hinge(output.scores, self._rows, scores, self._terms, self.margin))
        return torch.stack(terms).mean()

    def draw(self, outputs: Sequence[LayerOutput], random: Generator) -> list[Tensor]:
        """For each layer, [P] one non-neighbour for each term."""
        if self.held_draw is not None:
            return [self.held_draw] * len(outputs)
        if self.negatives == "uniform":
            return [self.sampler.uniform(random)] * len(outputs)
        return [self.sampler.weighted(self._attention_given(output), random) for output in outputs]

    def _attention_given(self, output: LayerOutput) -> Tensor:
        """[N] each node's head-averaged weight, summed over the edges that it is the source of."""
        weights = output.weights.detach().mean(1)
        return weights.new_zeros(len(output.z)).index_add(0, self._source, weights)


class ClassLoss:
    """max(0, score(i, k) + margin - score(i, j)) for neighbours j of i's class and k of another."""

    def __init__(
        self, edges: Edges, known: np.ndarray, margin: float, device: torch.device
    ) -> None:
        self.margin = margin
        self.pairs = ClassPairs(edges, known, device)

    def __call__(self, outputs: Sequence[LayerOutput], ops: Ops, random: Generator) -> Tensor:
        if len(self.pairs) == 0:
            return outputs[0].scores.new_zeros(())
        same, other = self.pairs.draw(random)
        terms = [
            ops.hinge(output.scores, same, output.scores, other, self.margin) for output in outputs
        ]
        return torch.stack(terms).mean()
