"""The constrained layer, dressed as a PyG layer for users' own models."""

import numpy as np
import torch
from torch import Generator, Tensor, nn

from gatviz.config import SETTINGS
from gatviz.data.edges import Edges, edge_keys
from gatviz.data.graph import UNLABELLED
from gatviz.errors import InputError
from gatviz.model import plain
from gatviz.model.inputs import edge_tensors
from gatviz.model.layer import AttentionLayer
from gatviz.model.losses import ClassLoss, GraphLoss


class CGATConv(nn.Module):
    """Graph attention with top-K, and C-GAT's two margin losses on request.

    `x` is [N, in_channels] and `edge_index` [2, E]; a repeated edge counts once. The output is
    [N, heads * out_channels], or [N, out_channels] without `concat`. As in PyG's GATConv,
    `dropout` acts on the attention weights and `residual` adds a learnt map of the input.
    """

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        heads: int = 1,
        concat: bool = True,
        *,
        dropout: float = 0.0,
        graph_margin: float = 1.0,
        class_margin: float = 0.5,
        top_k: int | None = None,
        scoring: str = "gatv2",
        renormalize: bool = True,
        negative_slope: float = 0.2,
        residual: bool = False,
        add_self_loops: bool = True,
        bias: bool = True,
    ) -> None:
        super().__init__()
        if not all(
            isinstance(n, int | np.integer) and n > 0 for n in (in_channels, out_channels, heads)
        ):
            raise InputError("in_channels, out_channels and heads must be whole numbers from 1.")
        self.in_channels, self.out_channels, self.heads = in_channels, out_channels, heads
        self.graph_margin = SETTINGS["graph_margin"].check("graph_margin", graph_margin)
        self.class_margin = SETTINGS["class_margin"].check("class_margin", class_margin)
        self.add_self_loops = add_self_loops
        self.layer = AttentionLayer(
            in_channels,
            out_channels,
            heads,
            concat=concat,
            scoring=SETTINGS["scoring"].check("scoring", scoring),
            top_k=SETTINGS["top_k"].check("top_k", top_k),
            renormalize=renormalize,
            dropout=SETTINGS["dropout"].check("dropout", dropout),
            negative_slope=negative_slope,
            bias=bias,
        )
        width = out_channels * (heads if concat else 1)
        self.res = nn.Linear(in_channels, width, bias=False) if residual else None

    def reset_parameters(self) -> None:
        for weight in self.parameters():
            (nn.init.xavier_uniform_ if weight.dim() > 1 else nn.init.zeros_)(weight)

    def forward(self, x: Tensor, edge_index: Tensor) -> Tensor:
        edges = edge_tensors(self._edges(x, edge_index), x.device)
        random = _generator(x.device) if self.training and self.layer.dropout else None
        out: Tensor = self.layer(x, edges, plain, random).out
        return out if self.res is None else out + self.res(x)

    def margin_losses(
        self,
        x: Tensor,
        edge_index: Tensor,
        y: Tensor,
        train_mask: Tensor,
        batch: Tensor | None = None,
    ) -> tuple[Tensor, Tensor]:
        """(graph_loss, class_loss) for the layer's input `x`. Only masked labels are read.

        With `batch`, a node's non-neighbours are drawn from its own graph.
        """
        if y.numel() != len(x) or train_mask.shape != (len(x),) or train_mask.dtype != torch.bool:
            raise InputError(
                f"y and train_mask need a class and a bool for each of {len(x)} nodes."
            )
        edges, random = self._edges(x, edge_index), _generator(x.device)
        known = np.where(train_mask.cpu().numpy(), y.flatten().cpu().numpy(), UNLABELLED)
        known = known.clip(min=UNLABELLED)
        spans = None if batch is None else _spans(batch.cpu().numpy(), edges)
        seen = [self.layer(x, edge_tensors(edges, x.device), plain)]
        graph_loss = GraphLoss(edges, known, self.graph_margin, "uniform", x.device, spans)
        class_loss = ClassLoss(edges, known, self.class_margin, x.device)
        return graph_loss([self.layer], seen, plain, random), class_loss(seen, plain, random)

    def _edges(self, x: Tensor, edge_index: Tensor) -> Edges:
        if x.dim() != 2 or x.shape[1] != self.in_channels:
            raise InputError(f"x must be [nodes, {self.in_channels}], not {list(x.shape)}.")
        links, count = edge_index.cpu().numpy().astype(np.int64), len(x)
        if links.ndim != 2 or len(links) != 2 or ((links < 0) | (links >= count)).any():
            raise InputError(f"edge_index must be [2, E], with nodes from 0 to {count - 1}.")
        loops = np.arange(count * self.add_self_loops) * (count + 1)
        return Edges.from_keys(
            count, np.append(edge_keys(links, count, "forward"), loops), loops[:0]
        )


def _spans(batch: np.ndarray, edges: Edges) -> np.ndarray:
    """[2, N] where each node's graph starts and ends."""
    is_in_order = batch.shape == (edges.num_nodes,) and (np.diff(batch) >= 0).all()
    if not is_in_order or (batch[edges.source] != batch[edges.target]).any():
        raise InputError("batch must number each node's graph in order, with no edge between two.")
    return np.stack([np.searchsorted(batch, batch, side) for side in ("left", "right")])


def _generator(device: torch.device) -> Generator:
    """Seeded from torch's global stream, so that torch.manual_seed governs it."""
    return Generator(device).manual_seed(int(torch.randint(2**62, ())))
