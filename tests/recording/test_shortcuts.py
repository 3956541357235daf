"""The shortcuts that make a large recording quick give the answers of the long way."""

import random

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from torch import nn
from torch_geometric import nn as pyg
from torch_geometric.utils import dropout_edge

import gatviz
from gatviz.recording import inputs, weights
from gatviz.runs.abilities import Ability
from tests.recording.layers import Sparse
from tests.recording.models import Net, small_data


@pytest.fixture
def data(monkeypatch):
    """A small graph that counts as large."""
    monkeypatch.setattr(inputs, "PROBE_LINKS", 20)
    monkeypatch.setattr(weights, "VALUES_AT_ONCE", 50)
    return small_data()


@pytest.mark.parametrize(
    ("make", "step"),
    [
        (lambda: pyg.GATConv(5, 3, edge_dim=2), 1),
        (lambda: pyg.GATConv(5, 3, edge_dim=2, flow="target_to_source"), -1),
    ],
)
def test_a_large_graph_is_probed_on_a_few_links(data, make, step):
    conv, sizes = make(), []
    conv.register_forward_pre_hook(lambda _, given: sizes.append(given[1].shape[1]))
    link = tuple(map(str, data.edge_index[:, -1].tolist()))[::step]
    cut = gatviz.what_if(gatviz.from_model(conv, data), drop_links=[link])
    assert [size for size in sizes if size > 20] == [data.num_edges] * 2 + [data.num_edges - 1]
    expected = conv(data.x, data.edge_index[:, :-1], data.edge_attr[:-1]).detach()
    np.testing.assert_allclose(cut.trace.logits, expected, atol=1e-6)


@pytest.mark.parametrize(
    ("forward", "cause"),
    [
        (lambda net, x, e: net.conv(F.dropout(x), e), "Dropout is left on"),
        (lambda net, x, e: 0 * net.conv(x, dropout_edge(e)[0]), "edges differ"),
        (lambda net, x, e: net.conv(x * random.random(), e), "adds noise"),
    ],
)
def test_a_random_model_is_still_refused(data, forward, cause):
    with pytest.raises(gatviz.InputError, match=cause):
        gatviz.from_model(Net(forward, conv=Sparse(5, 3, 1)), data)


def test_a_copy_that_cannot_follow_is_still_found_out(data):
    conv, scale = pyg.GATConv(5, 3), [1]
    run = gatviz.from_model(Net(lambda net, x, e: net.conv(x, data.edge_index), conv=conv), data)
    assert "graph of its own" in run.why_not(Ability.EDIT_LINKS)
    run = gatviz.from_model(Net(lambda net, x, e: net.conv(scale[0] * x, e), conv=conv), data)
    scale[0] = 2
    with pytest.raises(gatviz.InputError, match="has changed since"):
        gatviz.what_if(run, top_k=1)


@pytest.mark.parametrize(
    "first",
    [
        lambda net, x: net.lin(x).add_(1),
        lambda net, x: net.lin(x.mul_(2)),
        lambda net, x: net.lin(x) + net.other(x),
    ],
)
def test_removals_share_a_projection_only_where_it_stays_the_same(data, first):
    parts = {"lin": nn.Linear(5, 4), "other": nn.Linear(5, 4), "conv": Sparse(4, 3, 1)}
    model = Net(lambda net, x, e: net.conv(first(net, x), e), **parts).eval()
    table = gatviz.faithfulness(gatviz.from_model(model, data), "7")
    before = model(data.x.clone(), data.edge_index)[7].softmax(0)
    for row in table.itertuples():
        stays = (torch.tensor([int(row.source), int(row.target)]) != data.edge_index.T).any(dim=1)
        after = model(data.x.clone(), data.edge_index[:, stays])[7].softmax(0)
        assert row.removal == pytest.approx((before - after)[before.argmax()].item(), abs=1e-6)
    assert len(table) > 2


def test_a_residual_is_followed_through_a_layer_that_is_left_out(data):
    def forward(net, x, links):
        h = net.first(x, links)
        return net.last(h + net.gap(x, links), links)

    parts = {"first": pyg.GATConv(5, 5), "last": pyg.GATConv(5, 3)}
    model = Net(forward, gap=pyg.EdgeConv(nn.Linear(10, 5, bias=False), aggr="sum"), **parts)
    with pytest.warns(gatviz.InputWarning, match="left out"):
        run = gatviz.from_model(model, data)
    main, around = (x(data.x, data.edge_index).norm(dim=1) for x in (model.first, model.gap))
    expected = (around / (main + around)).detach()
    for each in (run, gatviz.what_if(run)):
        np.testing.assert_allclose(each.trace.bypasses[2][:, 0], expected, atol=1e-5)
