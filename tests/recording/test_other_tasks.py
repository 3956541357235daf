"""A model that predicts for links or for whole graphs is told so, and not to mend its y."""

import pytest
import torch
from torch import nn
from torch_geometric.data import Batch
from torch_geometric.nn import GATConv, global_mean_pool

import gatviz
from tests.recording.models import Net, small_data


class LinkPredictor(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = GATConv(5, 8)

    def forward(self, x, edge_index, pairs):
        z = self.conv(x, edge_index)
        return (z[pairs[0]] * z[pairs[1]]).sum(dim=1)


class GraphClassifier(LinkPredictor):
    def forward(self, x, edge_index, batch=None):
        return global_mean_pool(self.conv(x, edge_index), batch)


def plain_data():
    data = small_data()
    del data.edge_attr
    return data


def assert_told(run, task):
    (note,) = run.notes
    assert task in note and " y" not in note and len(gatviz.influence(run, "0"))


@pytest.mark.parametrize("has_labels", [True, False])
def test_a_link_predictor(has_labels):
    data, pairs = plain_data(), torch.tensor([[0, 1, 2], [5, 6, 7]])
    data.y = data.y if has_labels else None
    assert_told(gatviz.from_model(LinkPredictor(), data, pairs), "a link predictor")
    all_pairs = Net(lambda net, x, e: (z := net.conv(x, e)) @ z.T, conv=GATConv(5, 8))
    assert_told(gatviz.from_model(all_pairs, data), "a link predictor")
    data.edge_label_index = pairs
    assert_told(gatviz.from_model(GATConv(5, 8), data), "part of a link predictor")


def test_as_many_pairs_as_nodes_raise_a_doubt_about_the_accuracy():
    data = plain_data()
    data.y, nodes = data.y % 2, torch.arange(data.num_nodes)
    ring = torch.stack([nodes, nodes.roll(1)])
    with pytest.warns(gatviz.InputWarning) as caught:
        gatviz.from_model(LinkPredictor(), data, ring)
    assert any("as many pairs as nodes" in str(each.message) for each in caught)

    # A graph's own edges are no pairs to score, even if there is one for each node.
    data.edge_index = ring
    run = gatviz.from_model(
        Net(lambda net, x, e: net.conv(x, e).sigmoid(), conv=GATConv(5, 1)), data
    )
    assert run.has_classes and not any("pairs" in note for note in run.notes)


@pytest.mark.parametrize("y", [torch.tensor([1]), None])
def test_a_graph_classifier(y):
    data = plain_data()
    data.y = y
    for given in (data, Batch.from_data_list([data, data])):
        assert_told(gatviz.from_model(GraphClassifier(), given), "a graph classifier")


def test_a_node_model_without_labels_is_still_told_about_y():
    data = plain_data()
    del data.y
    assert "The data has no y" in gatviz.from_model(GATConv(5, 3), data).notes[0]
