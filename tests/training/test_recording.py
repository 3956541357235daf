from copy import deepcopy

import numpy as np
import pytest
import torch
from torch import nn
from torch_geometric.data import Data, HeteroData
from torch_geometric.nn import GATConv, GATv2Conv
from torch_geometric.nn.models import GAT, GCN

import gatviz


@pytest.fixture
def data():
    torch.manual_seed(0)
    links = (torch.rand(12, 12).fill_diagonal_(1) < 0.3).nonzero().T
    links = links[:, torch.randperm(links.shape[1])]
    y = torch.arange(12) % 3
    masks = {"train_mask": torch.arange(12) < 6, "test_mask": torch.arange(12) >= 6}
    return Data(torch.randn(12, 5), links, torch.randn(links.shape[1], 2), y, **masks)


class Own(nn.Module):
    def __init__(self, conv):
        super().__init__()
        self.first = conv(5, 4, heads=2, dropout=0.5, edge_dim=2)
        self.second = conv(8, 3, add_self_loops=False)

    def forward(self, x, edge_index, scale, edge_attr=None):
        return self.second(self.first(scale * x, edge_index, edge_attr).relu(), edge_index)


def assert_recorded(run, layer, links, weights):
    table = gatviz.attention(run, layer=layer).set_index(["head", "source", "target"])["weight"]
    for head, column in enumerate(weights.T.tolist(), start=1):
        found = [table[head, str(source), str(target)] for source, target in links.T.tolist()]
        np.testing.assert_allclose(found, column, atol=1e-6)
    assert table.sum() == pytest.approx(weights.sum().item())


@pytest.mark.parametrize("conv", [GATConv, GATv2Conv])
def test_the_weights_are_pygs_and_the_model_is_left_as_it_was(data, conv):
    model = Own(conv)
    model.second.eval()
    before = deepcopy(model)
    run = gatviz.from_model(model, data, 2.0)
    assert [x.training for x in model.modules()] == [x.training for x in before.modules()]
    assert not any(x._forward_hooks or x._propagate_forward_pre_hooks for x in model.children())
    torch.testing.assert_close(model.state_dict(), before.state_dict())

    model.eval()
    hidden, first = model.first(
        2 * data.x, data.edge_index, data.edge_attr, return_attention_weights=True
    )
    out, second = model.second(hidden.relu(), data.edge_index, return_attention_weights=True)
    assert_recorded(run, 1, *first)
    assert_recorded(run, 2, *second)
    assert run.accuracy["test"] == pytest.approx((out.argmax(1) == data.y)[6:].float().mean())


@pytest.mark.parametrize("v2", [False, True])
def test_pygs_own_gat_is_recorded_and_saved(data, v2, tmp_path):
    model = GAT(5, 8, 3, 3, heads=2, v2=v2).eval()
    gatviz.from_model(model, data).save(tmp_path / "run.gatviz")
    run = gatviz.load_run(tmp_path / "run.gatviz")
    assert run.config is None
    assert_recorded(
        run, 1, *model.convs[0](data.x, data.edge_index, return_attention_weights=True)[1]
    )
    assert gatviz.influence(run, "0")["influence"].sum() == pytest.approx(3)
    with pytest.raises(gatviz.InputError, match="needs gatviz's own network"):
        gatviz.what_if(run, top_k=1)


def test_a_model_that_takes_the_data_and_uses_our_layer(data):
    class Net(nn.Module):
        def __init__(self):
            super().__init__()
            self.conv = gatviz.CGATConv(5, 3, top_k=2)

        def forward(self, data):
            return self.conv(data.x, data.edge_index)

    by_target = gatviz.attention(gatviz.from_model(Net(), data)).groupby("target")
    assert by_target["kept"].sum().max() == 2
    np.testing.assert_allclose(by_target["weight"].sum(), 1, atol=1e-6)


def test_what_cannot_be_recorded_is_named(data):
    idle = GCN(5, 4, 2, 3)
    idle.unused = GATConv(5, 3)
    for model, graph, cause in [
        (idle, data, "called none"),
        (GCN(5, 4, 2, 3), data, "has none"),
        (torch.nn.Linear(5, 3), data, "has none"),
        (GAT(5, 4, 2, 3), HeteroData(), "heterogeneous"),
        (GAT(5, 4, 2, 2), data, r"class scores of shape \[12, 3\]"),
        (Own(GATConv), data, "missing a required argument: 'scale'"),
    ]:
        with pytest.raises(gatviz.InputError, match=cause):
            gatviz.from_model(model, graph)
        assert model.training
