"""PyG's GATConv, trained the way that PyG's own GAT example trains it."""

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torch_geometric.nn import GATConv

from gatviz.config import Config
from gatviz.data.edges import build_edges
from gatviz.data.graph import Graph
from gatviz.data.scaling import network_input
from gatviz.data.splits import TEST, TRAIN, VAL, split_nodes


class StockGAT(nn.Module):
    def __init__(self, config: Config, features: int, classes: int) -> None:
        super().__init__()
        self.rate, rate = config.dropout, config.attention_dropout
        *widths, last = [features] + [config.hidden * config.heads] * (config.layers - 1)
        self.hidden = nn.ModuleList(
            GATConv(width, config.hidden, config.heads, dropout=rate) for width in widths
        )
        self.output = GATConv(last, classes, config.output_heads, concat=False, dropout=rate)

    def forward(self, x: Tensor, edge_index: Tensor) -> Tensor:
        if x.layout == torch.strided:
            x = F.dropout(x, self.rate, self.training)
        else:
            values = F.dropout(x.values(), self.rate, self.training)
            x = torch.sparse_csr_tensor(x.crow_indices(), x.col_indices(), values, x.shape)
        for conv in self.hidden:
            x = F.dropout(F.elu(conv(x, edge_index)), self.rate, self.training)
        return self.output(x, edge_index)


class StockTrainer:
    """As many layers as ours, on the same features, links and split as our own trainer."""

    def __init__(
        self, graph: Graph, config: Config, device: torch.device, sparse: bool = False
    ) -> None:
        x = network_input(graph.features, config.normalize_features)
        dense = torch.tensor(x if isinstance(x, np.ndarray) else x.toarray())
        self.x = (dense.to_sparse_csr() if sparse else dense).to(device)
        edges = build_edges(graph, config)
        links = np.stack([edges.source, edges.target])[:, ~edges.is_loop]
        self.edge_index = torch.tensor(links, device=device)
        self.y = torch.tensor(graph.labels, device=device)
        split = torch.tensor(split_nodes(graph, config), device=device)
        self.masks = [split == part for part in (TRAIN, VAL, TEST)]
        torch.manual_seed(config.seed)
        self.model = StockGAT(config, dense.shape[1], len(graph.classes)).to(device)
        self.optimizer = torch.optim.Adam(
            self.model.parameters(), config.lr, weight_decay=config.weight_decay
        )

    def epoch(self) -> list[float]:
        """One step, then the training, validation and test accuracy."""
        self.model.train()
        self.optimizer.zero_grad()
        out = self.model(self.x, self.edge_index)
        F.cross_entropy(out[self.masks[0]], self.y[self.masks[0]]).backward()
        self.optimizer.step()
        self.model.eval()
        with torch.no_grad():
            self.logits = self.model(self.x, self.edge_index)
        right = self.logits.argmax(1) == self.y
        return [float(right[mask].float().mean()) for mask in self.masks]


def stock_accuracy(graph: Graph, config: Config) -> dict[str, float]:
    """PyG's accuracy under our recipe, selection and stopping rule."""
    trainer = StockTrainer(graph, config, torch.device("cpu"), sparse=True)
    best, best_score, last_gain = {}, (-1.0, 0.0), 0
    for epoch in range(1, config.epochs + 1):
        accuracy = dict(zip(("train", "val", "test"), trainer.epoch(), strict=True))
        loss = F.cross_entropy(trainer.logits[trainer.masks[1]], trainer.y[trainer.masks[1]])
        if (score := (accuracy["val"], -float(loss))) > best_score:
            last_gain = epoch if score[0] > best_score[0] else last_gain
            best, best_score = accuracy, score
        if epoch - last_gain == config.patience:
            break
    return best
