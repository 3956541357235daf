"""The one network of which GAT, C-GAT and everything between are settings."""

from typing import NamedTuple

import torch
from torch import Generator, Tensor, nn

from gatviz.config import Config
from gatviz.model.inputs import EdgeTensors, SparseRows
from gatviz.model.layer import AttentionLayer, LayerOutput, glorot, project
from gatviz.model.ops import Ops

FULL_RESIDUALS = 4  # layers; a deeper residual network shares their gain out among its own


class NetworkOutput(NamedTuple):
    outputs: list[LayerOutput]  # one for each attention layer
    hidden: list[Tensor]  # [N, width] after each layer's activation and residual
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
    """Attention layers whose last gives the classes, or which sit between two dense layers."""

    def __init__(self, config: Config, num_features: int, num_classes: int) -> None:
        super().__init__()
        self.config = config
        self.activation = nn.ELU() if config.activation == "elu" else nn.ReLU()
        generator = Generator().manual_seed(config.seed)  # on the CPU: every device starts alike
        width = config.heads * config.hidden
        ends = config.dense_ends

        self.first = Dense(num_features, width, generator) if ends else None
        self.layers: list[AttentionLayer] = nn.ModuleList()  # type: ignore[assignment]
        for depth in range(1, config.layers + 1):
            gives_classes = depth == config.layers and not ends
            self.layers.append(
                AttentionLayer(
                    num_features if depth == 1 and not ends else width,
                    num_classes if gives_classes else config.hidden,
                    config.output_heads if gives_classes else config.heads,
                    concat=not gives_classes,
                    scoring=config.scoring,
                    top_k=config.top_k,
                    renormalize=config.renormalize,
                    score_clip=config.score_clip,
                    dropout=config.attention_dropout,
                    bias=not ends,
                    generator=generator,
                )
            )
        self.last = Dense(width, num_classes, generator) if ends else None

        if config.residual:  # or the sum grows with every layer: at 32, the first loss is 10,000
            residual_layers = self.layers if ends else self.layers[1:]
            for layer in residual_layers:
                if layer.concat:
                    layer.w.data *= min(1, FULL_RESIDUALS / config.layers)

    def forward(
        self,
        features: Tensor | SparseRows,
        edges: EdgeTensors,
        ops: Ops,
        random: Generator | None = None,
    ) -> NetworkOutput:
        """Dropout is on exactly when a generator is given for it."""

        def dropped(x: Tensor | SparseRows) -> Tensor | SparseRows:
            if random is None or not self.config.dropout:
                return x
            if isinstance(x, SparseRows):
                return x._replace(values=ops.dropout(x.values, self.config.dropout, random))
            return ops.dropout(x, self.config.dropout, random)

        x = entry = self.activation(self.first(dropped(features), ops)) if self.first else None
        outputs, hidden = [], []
        for layer in self.layers:
            outputs.append(layer(dropped(features if x is None else x), edges, ops, random))
            out = outputs[-1].out
            if layer.concat:
                out = self.activation(out)
                if self.config.residual and x is not None:
                    out = out + x
            hidden.append(x := out)
        logits = self.last(dropped(hidden[-1]), ops) if self.last else hidden[-1]
        return NetworkOutput(outputs, hidden, logits, entry)
