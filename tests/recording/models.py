"""Small models and data, as users bring them to from_model."""

import numpy as np
import pytest
import torch
from torch import nn
from torch_geometric.data import Data

import gatviz


def small_data():
    torch.manual_seed(0)
    links = (torch.rand(12, 12).fill_diagonal_(1) < 0.3).nonzero().T
    links = links[:, torch.randperm(links.shape[1])]
    y = torch.arange(12) % 3
    masks = {"train_mask": torch.arange(12) < 6, "test_mask": torch.arange(12) >= 6}
    return Data(torch.randn(12, 5), links, torch.randn(links.shape[1], 2), y, **masks)


class Net(nn.Module):
    """A model from its parts and a function of (the model, x, edge_index)."""

    def __init__(self, function, **parts):
        super().__init__()
        self.function = function
        for name, part in parts.items():
            self.add_module(name, part)

    def forward(self, x, edge_index):
        return self.function(self, x, edge_index)


def assert_recorded(run, layer, links, weights):
    table = gatviz.attention(run, layer=layer).set_index(["head", "source", "target"])["weight"]
    for head, column in enumerate(weights.T.tolist(), start=1):
        found = [table[head, str(source), str(target)] for source, target in links.T.tolist()]
        np.testing.assert_allclose(found, column, atol=1e-6)
    assert table.sum() == pytest.approx(weights.sum().item())
