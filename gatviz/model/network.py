"""The network: a stack of attention layers. GAT, C-GAT and the baselines are settings of it."""

from collections.abc import Iterable
from typing import NamedTuple

import torch
from torch import Generator, Tensor, nn

from gatviz.config import Config, has_scores
from gatviz.model.inputs import EdgeTensors, SparseRows
from gatviz.model.layer import AttentionLayer, LayerOutput, glorot, project
from gatviz.model.norms import NORMS
from gatviz.model.ops import Ops
from gatviz.model.own_score import OwnScore, Score
from gatviz.model.scorings import MATRICES

FULL_RESIDUALS = 4  # A deeper residual network starts with the gain of this many layers.


class NetworkOutput(NamedTuple):
    outputs: list[LayerOutput]  # one for each attention layer
    hidden: list[Tensor]  # [N, width] after each layer's activation and residuals
    logits: Tensor  # [N, classes]
    entry: Tensor | None  # [N, width] from the first dense layer, if there is one


class Dense(nn.Module):
    def __init__(self, in_channels: int, out_channels: int, generator: Generator) -> None:
        super().__init__()
        self.w = glorot(in_channels, out_channels, generator)
        self.bias = nn.Parameter(torch.zeros(out_channels))

    def forward(self, x: Tensor | SparseRows, ops: Ops) -> Tensor:
        return project(x, self.w, ops) + self.bias


class Network(nn.Module):
    """Attention layers whose last gives the classes, or which sit between two dense layers.

    A hidden layer computes, with each part only where the config asks for it:

        h' = activation(norm(attention(h))) + h
        h' = (1 - a) h' + a h_1

    The second line is GCNII's initial residual (Chen et al., arXiv 2007.02133). h_1 is the first
    hidden layer's output, or with dense ends the first dense layer's.
    """

    def __init__(
        self, config: Config, num_features: int, num_classes: int, score: Score | None = None
    ) -> None:
        super().__init__()
        self.config, self.has_own_score = config, score is not None
        # The weights are drawn on the CPU, so that every device starts from the same ones.
        generator = Generator().manual_seed(config.seed)
        width = config.heads * config.hidden
        ends = config.dense_ends
        heads, hidden, output_heads = config.heads, config.hidden, config.output_heads
        if not has_scores(config):  # A GCN's heads would all have the same weights.
            heads, hidden, output_heads = 1, width, 1
        # Dropping a node's only edge would erase the node, and handicap the control: at four layers
        # it would not even fit its training nodes.
        attention_dropout = config.attention_dropout if config.links else 0

        self.first = Dense(num_features, width, generator) if ends else None
        self.layers: list[AttentionLayer] = nn.ModuleList()  # type: ignore[assignment]
        for depth in range(1, config.layers + 1):
            gives_classes = depth == config.layers and not ends
            count, channels = (output_heads, num_classes) if gives_classes else (heads, hidden)
            self.layers.append(
                AttentionLayer(
                    num_features if depth == 1 and not ends else width,
                    channels,
                    count,
                    concat=not gives_classes,
                    scoring=config.scoring,
                    top_k=config.top_k,
                    renormalize=config.renormalize,
                    score_clip=config.score_clip,
                    dropout=attention_dropout,
                    bias=not ends,
                    root_weight=config.root_weight,
                    own_score=None if score is None else OwnScore(score, depth, count, channels),
                    generator=generator,
                )
            )
        self.last = Dense(width, num_classes, generator) if ends else None

        # These are drawn last, so that all other weights are the same as under Glorot.
        if config.init == "orthogonal":
            for name, matrix in self.layers.named_parameters():  # type: ignore[attr-defined]
                if name.endswith(MATRICES) and matrix.shape[0] == matrix.shape[1]:
                    nn.init.orthogonal_(matrix, generator=generator)
        # Without this, the sum grows with every layer. At 32 layers the first loss is 10,000.
        if config.residual:
            residual_layers = self.layers if ends else self.layers[1:]
            for layer in residual_layers:
                for weight in (layer.w, layer.w_root):
                    if layer.concat and weight is not None:
                        weight.data *= min(1, FULL_RESIDUALS / config.layers)

    def forward(
        self,
        features: Tensor | SparseRows,
        edges: EdgeTensors,
        ops: Ops,
        random: Generator | None = None,
    ) -> NetworkOutput:
        """Run the network. Dropout is on exactly when a generator is given for it."""
        if self.has_own_score:  # A user's module may have a dropout of its own.
            self.train(random is not None)

        def dropped(x: Tensor | SparseRows) -> Tensor | SparseRows:
            if random is None or not self.config.dropout:
                return x
            if isinstance(x, SparseRows):
                return x._replace(values=ops.dropout(x.values, self.config.dropout, random))
            return ops.dropout(x, self.config.dropout, random)

        x = entry = self._activate(self.first(dropped(features), ops), ops) if self.first else None
        initial = entry
        outputs, hidden = [], []
        for layer in self.layers:
            outputs.append(layer(dropped(features if x is None else x), edges, ops, random))
            out = outputs[-1].out
            if layer.concat:
                out = self._finish_hidden(out, x, initial, ops)
            if initial is None:
                initial = out
            hidden.append(out)
            x = out
        logits = self.last(dropped(hidden[-1]), ops) if self.last else hidden[-1]
        return NetworkOutput(outputs, hidden, logits, entry)

    def drop_heads(self, heads: Iterable[tuple[int, int]]) -> None:
        """Switch off these heads. Each is (layer, head), counted from 1."""
        for layer, head in heads:
            self.layers[layer - 1].dropped_heads += (head - 1,)

    def _activate(self, x: Tensor, ops: Ops) -> Tensor:
        return ops.elu(x) if self.config.activation == "elu" else x.relu()

    def _finish_hidden(
        self, out: Tensor, before: Tensor | None, initial: Tensor | None, ops: Ops
    ) -> Tensor:
        """Apply the norm, the activation and the residuals. Every tensor is [N, width].

        `before` and `initial` are None for a layer that reads the features.
        """
        config = self.config
        if config.norm in NORMS:
            out = NORMS[config.norm](out)
        out = self._activate(out, ops)
        if config.residual and before is not None:
            out = out + before
        if config.initial_residual and initial is not None:
            out = torch.lerp(out, initial, config.initial_residual)
        return out
