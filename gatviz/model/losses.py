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
    """The graph loss: a neighbour should score higher than a non-neighbour, by a margin.

    Each term is max(0, score(i, k) + margin - score(i, j)), where j is a neighbour of i and k is
    not.
    """

    fixed_negatives: Tensor | None = None  # [P] fixed negatives, set only to compare two devices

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
        """Draw each layer's negatives: [P], one non-neighbour for each term."""
        if self.fixed_negatives is not None:
            return [self.fixed_negatives] * len(outputs)
        if self.negatives == "uniform":
            return [self.sampler.uniform(random)] * len(outputs)
        return [self.sampler.weighted(self._attention_given(output), random) for output in outputs]

    def _attention_given(self, output: LayerOutput) -> Tensor:
        """Return [N], each node's head-averaged weight, summed over its outgoing edges."""
        weights = output.weights.detach().mean(1)
        return weights.new_zeros(len(output.z)).index_add(0, self._source, weights)


class ClassLoss:
    """The class loss: a neighbour of the same class should score higher than others, by a margin.

    Each term is max(0, score(i, k) + margin - score(i, j)), where j and k are neighbours of i, j is
    in i's class and k is in another.
    """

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
