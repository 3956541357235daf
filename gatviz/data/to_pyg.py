"""Turns a Graph into PyG's `Data`, for a user's own model. `pyg.py` reads it back."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import torch
from torch_geometric.data import Data

from gatviz.config import Config
from gatviz.data.edges import build_edges
from gatviz.data.entries import presets_on
from gatviz.data.scaling import dense, network_input
from gatviz.data.splits import SPLIT_NAMES, TEST, TRAIN, VAL, split_nodes, split_notes
from gatviz.errors import InputError, warn_of

if TYPE_CHECKING:  # Graph.to_pyg uses this module, so it must not import graph.py when it runs
    from gatviz.data.graph import Graph


def to_pyg(graph: Graph, config: Config | str | None) -> Data:
    """Do the work of `Graph.to_pyg`, which documents it."""
    presets = presets_on(graph)
    if config is None or isinstance(config, str):
        config = presets.config("gat" if config is None else config)
    elif not isinstance(config, Config):
        raise InputError("to_pyg takes a Config, such as run.config, or a preset's name.")
    config = presets.resolved(config)
    edges, split = build_edges(graph, config), split_nodes(graph, config)
    warn_of(split_notes(graph, config, split))
    links = np.stack([edges.source, edges.target])
    data = Data(
        x=torch.tensor(dense(network_input(graph.features, config.normalize_features))),
        edge_index=torch.tensor(links),
        y=torch.tensor(graph.labels),
        **{f"{SPLIT_NAMES[part]}_mask": torch.tensor(split == part) for part in (TRAIN, VAL, TEST)},
    )
    data.name, data.class_names = graph.title, list(graph.classes)
    data.node_names = graph.names and list(graph.names)
    data.feature_names = graph.feature_names and list(graph.feature_names)

    # PyG carries per-node attributes into a subgraph. False links go by id, to survive reordering.
    data.gatviz_ids, data.gatviz_noun = list(graph.ids), graph.noun
    if graph.positions is not None:
        data.gatviz_positions = torch.tensor(graph.positions)
    if edges.added.any():
        data.gatviz_added = np.array(graph.ids)[links[:, edges.added]]
    return data
