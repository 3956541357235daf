"""Every way to score an edge. To add one, write a class here and an entry in the page's table,
draw/web/network/scorings.js.

The settings, the layer, `CGATConv`, the explanations and the equations all read `SCORINGS`. The
server reads it too, so this module does not import torch: it only calls the methods of the tensors
that it is given.

An edge leads from a source j to a target i. There are N nodes, P pairs, H heads and C features a
head.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from gatviz.errors import InputError, unknown

if TYPE_CHECKING:
    from numpy import ndarray as Array
    from torch import Tensor

    from gatviz.model.layer import AttentionLayer
    from gatviz.model.ops import Ops

NEGATIVE_SLOPE = 0.2  # This is the slope of the LeakyReLU below zero.
COSINE_SCALE = 3.0  # A cosine score runs from minus this to plus this.
ZERO_LENGTH = 1e-12  # A vector no longer than this has no direction, and a cosine of 0.
MATRICES = (".w", ".w_target", ".w_root")  # The names of a layer's matrices end in these.

# A line of an equation is LaTeX, in which @name stands for a number that the page fills in. It may
# come with the condition under which it is shown.
Line = str | tuple[str, str]
_RELU = r"\text{LeakyReLU}"
_RESULT: tuple[Line, ...] = (
    ("e_{ij} = @score", "unclipped"),
    (r"e_{ij} = @score\text{, as clipped}", "clipped"),
)


class Pairs(NamedTuple):
    """The pairs of nodes to score. They need not be linked."""

    z: Tensor  # [N, H, C] W h, which each node sends
    z_target: Tensor  # [N, H, C] W' h, or z itself if the scoring has no matrix for the target
    source: Tensor  # [P]
    target: Tensor  # [P]


class Scoring(ABC):
    """One formula for the attention score e_ij, and all that the rest of gatviz needs to know."""

    title: str  # the name of a model that scores this way
    about: str  # what it does, to follow its name in the setting's help
    heading: str  # stands above its equation
    equation: tuple[Line, ...]
    vectors: tuple[str, ...] = ()  # the names of its parameters of shape [H, C]
    has_target_matrix = False  # whether it learns W', which is named w_target
    has_scores = True  # False if the weights are fixed, so that there is no softmax or top-K
    why_no_split = ""  # why no feature counts towards the score, if none does
    copies_of_z = 2  # how many tensors of [P, H, C] a GPU keeps for the backward pass

    @abstractmethod
    def score(self, layer: AttentionLayer, pairs: Pairs, ops: Ops) -> Tensor:
        """Return [P, H] scores. The layer holds the parameters."""

    @abstractmethod
    def split(
        self, z_source: Array, z_target: Array, vectors: Mapping[str, Array]
    ) -> tuple[Array, Array]:
        """Return g_source and g_target such that e = z_source . g_source + z_target . g_target.

        All four are [P, H, C]. Since z is linear in a node's features, this splits a score exactly
        among the features of its two nodes.
        """

    def attribute_width(self, heads: int, channels: int) -> int:
        """Return the width to which `CGATConv` maps an edge's attributes, or 0 to ignore them."""
        raise InputError(
            f"The score of {self.title} has no place for edge attributes. Leave edge_dim out."
        )

    def score_with_attributes(self, layer: AttentionLayer, pairs: Pairs, term: Tensor) -> Tensor:
        """Return [P, H] scores, given [P, attribute_width] what the edges' attributes add."""
        raise NotImplementedError


class Gat(Scoring):
    """Veličković et al., "Graph Attention Networks", arXiv 1710.10903."""

    title = "GAT"
    about = "ranks neighbours in one order for every target node"
    heading = "Attention score, as in GAT"
    equation = (
        rf"e_{{ij}} = {_RELU}(a^\text{{T}} [W h_i \parallel W h_j])",
        rf"= {_RELU}(@target + @source)",
        (r"= @slope \times @inner = @score", "unclipped"),
        (r"= @slope \times @inner\text{, clipped to }@score", "clipped"),
        rf"{_RELU}(x) = \max(x, 0.2 x)",
    )
    vectors = ("a_source", "a_target")
    copies_of_z = 0

    def score(self, layer: AttentionLayer, pairs: Pairs, ops: Ops) -> Tensor:
        z, _, source, target = pairs
        slope = layer.negative_slope
        return ops.gat_scores(z, layer.a_source, layer.a_target, source, target, slope)

    def split(
        self, z_source: Array, z_target: Array, vectors: Mapping[str, Array]
    ) -> tuple[Array, Array]:
        a_source, a_target = vectors["a_source"], vectors["a_target"]
        slope = _slope((z_source * a_source + z_target * a_target).sum(axis=2, keepdims=True))
        return slope * a_source, slope * a_target

    def attribute_width(self, heads: int, channels: int) -> int:
        return heads

    def score_with_attributes(self, layer: AttentionLayer, pairs: Pairs, term: Tensor) -> Tensor:
        as_source = (pairs.z * layer.a_source).sum(-1).index_select(0, pairs.source)  # [P, H]
        as_target = (pairs.z_target * layer.a_target).sum(-1).index_select(0, pairs.target)
        return _leaky_relu(as_source + as_target + term, layer.negative_slope)


class GatV2(Scoring):
    """Brody et al., "How Attentive are Graph Attention Networks?", arXiv 2105.14491."""

    title = "GATv2"
    about = "lets that order depend on the target"
    heading = "Attention score, as in GATv2: W′ is the target's own matrix"
    equation = (
        rf"e_{{ij}} = a^\text{{T}} {_RELU}(W' h_i + W h_j)",
        rf"{_RELU}(u) = \max(u, 0.2 u)",
        ("", "terms"),
        *_RESULT,
    )
    vectors = ("a",)
    has_target_matrix = True

    def score(self, layer: AttentionLayer, pairs: Pairs, ops: Ops) -> Tensor:
        z, z_target, source, target = pairs
        return ops.gatv2_scores(z, z_target, layer.a, source, target, layer.negative_slope)

    def split(
        self, z_source: Array, z_target: Array, vectors: Mapping[str, Array]
    ) -> tuple[Array, Array]:
        g = _slope(z_source + z_target) * vectors["a"]
        return g, g

    def attribute_width(self, heads: int, channels: int) -> int:
        return heads * channels

    def score_with_attributes(self, layer: AttentionLayer, pairs: Pairs, term: Tensor) -> Tensor:
        z, z_target, source, target = pairs
        summed = z.index_select(0, source) + z_target.index_select(0, target)  # [P, H, C]
        return (_leaky_relu(summed + term.view_as(summed), layer.negative_slope) * layer.a).sum(-1)


class Cosine(Scoring):
    """After AGNN: Thekumparampil et al., arXiv 1803.03735."""

    title = "Cosine"
    about = "scores how alike the two nodes are"
    heading = "Attention score: a scaled cosine"
    equation = (
        r"e_{ij} = 3 \frac{z_i \cdot z_j}{\Vert z_i \Vert \Vert z_j \Vert}",
        r"= 3 \frac{@dot}{@length-i \times @length-j}",
        *_RESULT,
    )

    def score(self, layer: AttentionLayer, pairs: Pairs, ops: Ops) -> Tensor:
        # A zero vector stays zero and passes no gradient, where F.normalize would pass 1e12.
        length = pairs.z.norm(2, dim=-1, keepdim=True)
        unit = pairs.z / length.masked_fill(length <= ZERO_LENGTH, inf)
        return COSINE_SCALE * ops.pair_dots(unit, unit, pairs.source, pairs.target)

    def split(
        self, z_source: Array, z_target: Array, vectors: Mapping[str, Array]
    ) -> tuple[Array, Array]:
        """Hold the two lengths fixed, and give each node half of the score."""
        lengths = [(z**2).sum(axis=2, keepdims=True) ** 0.5 for z in (z_source, z_target)]
        for length in lengths:
            length[length <= ZERO_LENGTH] = inf
        half = COSINE_SCALE / 2 / (lengths[0] * lengths[1])
        return half * z_target, half * z_source


class Dot(Scoring):
    """A Transformer's score, with the key tied to the value. Vaswani et al., arXiv 1706.03762."""

    title = "Dot product"
    about = "is the score of a Transformer"
    heading = "Attention score, as in a Transformer: W′ is the target's own matrix"
    equation = (
        r"e_{ij} = \frac{W' h_i \cdot W h_j}{\sqrt{C}}",
        r"= \frac{@dot}{\sqrt{@channels}}",
        *_RESULT,
    )
    has_target_matrix = True

    def score(self, layer: AttentionLayer, pairs: Pairs, ops: Ops) -> Tensor:
        return ops.pair_dots(*pairs) / pairs.z.shape[2] ** 0.5

    def split(
        self, z_source: Array, z_target: Array, vectors: Mapping[str, Array]
    ) -> tuple[Array, Array]:
        """Give each node half of the score."""
        half = 0.5 / z_source.shape[2] ** 0.5
        return half * z_target, half * z_source


class Uniform(Scoring):
    """The control for any claim about attention."""

    title = "Uniform attention"
    about = "gives every neighbour the same weight"
    heading = "Attention score"
    equation: tuple[Line, ...] = ("e_{ij} = 0",)
    why_no_split = "Uniform attention scores every edge 0, so no feature counts."
    copies_of_z = 0

    def score(self, layer: AttentionLayer, pairs: Pairs, ops: Ops) -> Tensor:
        return pairs.z.new_zeros(len(pairs.source), pairs.z.shape[1])

    def split(
        self, z_source: Array, z_target: Array, vectors: Mapping[str, Array]
    ) -> tuple[Array, Array]:
        raise InputError(self.why_no_split)

    def attribute_width(self, heads: int, channels: int) -> int:
        return 0


class Gcn(Uniform):
    """Kipf and Welling, arXiv 1609.02907. The layer takes the weights from the degrees."""

    title = "GCN"
    about = "uses no attention, and weighs by degree"
    heading = "Fixed weight, from the degrees d"
    equation = (
        r"\alpha_{ij} = (d_i d_j)^{-1/2}",
        (r"= (@degree-i \times @degree-j)^{-1/2} = @weight", "kept"),
    )
    has_scores = False
    why_no_split = "A GCN has no scores: its weights come from the degrees, and no feature counts."

    def score(self, layer: AttentionLayer, pairs: Pairs, ops: Ops) -> Tensor:
        return super().score(layer, pairs, ops) + float("nan")


SCORINGS: dict[str, Scoring] = {
    "gat": Gat(),
    "gatv2": GatV2(),
    "cosine": Cosine(),
    "dot": Dot(),
    "uniform": Uniform(),
    "gcn": Gcn(),
}


def scoring_named(name: str) -> Scoring:
    if name not in SCORINGS:
        raise unknown("scoring", name, SCORINGS)
    return SCORINGS[name]


def _leaky_relu(x: Tensor, slope: float) -> Tensor:
    return x.where(x > 0, slope * x)


def _slope(x: Array) -> Array:
    """Return the LeakyReLU's slope at each value."""
    return (x > 0).astype(x.dtype).clip(min=NEGATIVE_SLOPE)
