"""The Trace, which records one forward pass of a network, layer by layer."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gatviz.data.edges import Edges
from gatviz.data.graph import UNLABELLED

ABSENT_SCORE = -1e4  # in a recorded run, for an edge that only other layers have

HeadNumbers = tuple[tuple[int, int], ...]  # each is (layer, head), counted from 1


class WeightEdits(NamedTuple):
    """What a what-if does to the attention weights of every pass."""

    top_k: int | None
    dropped_heads: HeadNumbers = ()
    is_uniform: bool = False  # each node's weights are replaced by their mean; K is then None


@dataclass(frozen=True, eq=False)
class LayerTrace:
    """What one layer computed, for N nodes, E edges, H heads and C features a head."""

    z: np.ndarray  # [N, H, C] what each node sends
    scores: np.ndarray  # [E, H] before top-K and softmax
    kept: np.ndarray  # [E, H]
    weights: np.ndarray  # [E, H] zero where dropped
    hidden: np.ndarray  # [N, width] the layer's output, after activation and residual
    z_target: np.ndarray | None = None  # [N, H, C] each node as a target, under gatv2
    root: np.ndarray | None = None  # [N, width] W_root h, where there is a root weight
    # The next two are set only for a recorded model that is not a plain stack of layers.
    readers: np.ndarray | None = None  # [R] the layers that read this one, if not just the next
    is_hidden: np.ndarray | None = None  # [] true if it is as wide as the output, but is not that

    @property
    def heads(self) -> int:
        return self.scores.shape[1]

    @cached_property
    def has_scores(self) -> bool:
        """Whether the layer computes scores. A GCN's weights are fixed, and need not sum to 1."""
        return not np.isnan(self.scores[:1]).any()

    @property
    def present(self) -> np.ndarray:
        """[E] Whether this layer has each edge.

        A recorded model's layers can have different edges.
        """
        by_head = self.scores != ABSENT_SCORE if self.has_scores else self.kept
        return by_head[:, 0]


@dataclass(frozen=True, eq=False)
class Trace:
    """The record of one forward pass without dropout. Every view reads its attention from here."""

    edges: Edges
    layers: tuple[LayerTrace, ...]
    logits: np.ndarray  # [N, classes]
    top_k: int | None  # the K in force, which a what-if may have changed
    entry: np.ndarray | None = None  # [N, width] from the first dense layer, if there is one
    dropped_heads: HeadNumbers = ()  # heads switched off by a what-if, sorted; their weights are 0
    is_stale: bool = False  # K cut the weights, but hidden features and logits were not recomputed
    # A bypass is a path around a layer's messages, such as a residual connection. Each key is a
    # reader, numbered as in `readers_of`. Its value, [N, reader], is the share of the reader's
    # input that came by a bypass from the features (column 0) and from each earlier layer. A
    # recording measures these shares. If this is None, `analysis/root.py` computes them where it
    # can.
    bypasses: dict[int, np.ndarray] | None = None
    is_uniform: bool = False  # a what-if averaged the weights, so no layer has scores any more

    @property
    def weight_edits(self) -> WeightEdits:
        return WeightEdits(self.top_k, self.dropped_heads, self.is_uniform)

    @property
    def heads(self) -> HeadNumbers:
        numbered = enumerate(self.layers, start=1)
        return tuple((n, head + 1) for n, layer in numbered for head in range(layer.heads))

    @property
    def has_scores(self) -> bool:
        return any(layer.has_scores for layer in self.layers)

    @property
    def is_chain(self) -> bool:
        """Whether each layer reads the one before. A recorded model's may lie side by side."""
        return all(layer.readers is None for layer in self.layers)

    def readers_of(self, layer: int) -> tuple[int, ...]:
        """Return the layers that read this layer's output.

        Layers count from 1, and the number after the last layer stands for the model's output.
        """
        readers = self.layers[layer - 1].readers
        return (layer + 1,) if readers is None else tuple(readers.tolist())

    def inputs_of(self, layer: int) -> tuple[int, ...]:
        """Return the layers whose output this layer reads.

        There are none if it reads only features.
        """
        return tuple(each for each in range(1, layer) if layer in self.readers_of(each))

    def depth_of(self, layer: int) -> int:
        """Return the number of layers on the longest path from the features, counting this one."""
        return self.depths[layer]

    @cached_property
    def depths(self) -> list[int]:
        """The depth of the features (0), then of each layer, then of the output."""
        depths = [0]
        for layer in range(1, len(self.layers) + 2):
            depths.append(1 + max((depths[each] for each in self.inputs_of(layer)), default=0))
        return depths

    @cached_property
    def probabilities(self) -> np.ndarray:
        highest = self.logits.max(axis=1, keepdims=True, initial=-np.inf)
        exp = np.exp(self.logits - highest, dtype=np.float64)
        return exp / exp.sum(axis=1, keepdims=True)

    @cached_property
    def predicted(self) -> np.ndarray:
        """[N] Each node's most likely class, or UNLABELLED if there are no classes."""
        if self.logits.shape[1] == 0:
            return np.full(len(self.logits), UNLABELLED)
        return self.logits.argmax(axis=1)
