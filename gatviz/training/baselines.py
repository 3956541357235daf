"""PyG's stock MLP and GCN, as reference lines: no graph at all, and the graph with no attention."""

import numpy as np
import torch
import torch.nn.functional as F
from torch_geometric.nn.models import GCN, MLP

from gatviz.config import Config
from gatviz.data.edges import build_edges
from gatviz.data.graph import Graph
from gatviz.data.scaling import network_input
from gatviz.data.splits import SPLIT_NAMES, TEST, TRAIN, VAL, split_nodes
from gatviz.training.defaults import usual_defaults


@usual_defaults()
def baseline_accuracy(graph: Graph, config: Config, kind: str) -> dict[str, float]:
    """Two layers of the config's width, on its split and links, by its Adam recipe, on the CPU."""
    features = network_input(graph.features, config.normalize_features)
    x = torch.tensor(features if isinstance(features, np.ndarray) else features.toarray())
    edges, y = build_edges(graph, config), torch.tensor(graph.labels)
    links = (torch.tensor(np.stack([edges.source, edges.target])),) if kind == "GCN" else ()
    split = torch.tensor(split_nodes(graph, config))

    with torch.random.fork_rng(devices=[]):  # PyG's models draw from the global generator
        torch.default_generator.manual_seed(config.seed)
        model = {"MLP": MLP, "GCN": GCN}[kind](
            in_channels=x.shape[1],
            hidden_channels=config.heads * config.hidden,
            out_channels=len(graph.classes),
            num_layers=2,
            dropout=config.dropout,
            norm=None,
        )
        optimizer = torch.optim.Adam(
            model.parameters(), config.lr, weight_decay=config.weight_decay
        )

        @torch.no_grad()
        def accuracy() -> dict[str, float]:
            right = (model.eval()(x, *links).argmax(1) == y).float()
            parts = (TRAIN, VAL, TEST)
            return {SPLIT_NAMES[part]: float(right[split == part].mean()) for part in parts}

        best: dict[str, float] = {}
        for _ in range(config.epochs):
            optimizer.zero_grad()
            F.cross_entropy(model.train()(x, *links)[split == TRAIN], y[split == TRAIN]).backward()
            optimizer.step()
            now = accuracy()
            if not best or not now["val"] < best["val"]:
                best = now
    return best or accuracy()  # untrained, when there are no epochs
