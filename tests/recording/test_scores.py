"""A recorded model is scored on the right nodes and from the right pass, or not at all."""

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from torch import nn
from torch_geometric.nn import GAT, GCN, GATConv, GCNConv
from torch_geometric.utils import dropout_edge

import gatviz
from gatviz.data.splits import NONE, TEST, TRAIN, VAL
from tests.recording.models import Net, assert_recorded, small_data

pytestmark = pytest.mark.filterwarnings("error::gatviz.InputWarning")

NODES = torch.arange(12)


@pytest.fixture
def data():
    data = small_data()
    del data.edge_attr
    return data


def knowing(data, is_right, width=3):
    """A model that gets the class of just these nodes right."""
    answers = 100 * F.one_hot(torch.where(is_right, data.y, data.y + 1) % width, width)
    return Net(lambda net, x, e: net.conv(x, e) + answers, conv=GATConv(5, width))


def assert_unscored(model, data, doubt):
    with pytest.warns(gatviz.InputWarning, match=f"no accuracy.*{doubt}"):
        run = gatviz.from_model(model, data)
    assert np.isnan(list(run.accuracy.values())).all() and len(run.graph.doubts) == 1
    assert_recorded(run, 1, *model.conv(data.x, data.edge_index, return_attention_weights=True)[1])
    assert len(gatviz.predictions(run)) == 12


def test_of_several_splits_only_the_one_that_is_named_is_scored(data):
    data.train_mask = torch.stack([NODES < 6, NODES >= 6], dim=1)
    data.test_mask = ~data.train_mask
    model = knowing(data, NODES >= 3)
    assert_unscored(model, data, "Set data.split_index.*from 0 to 1")
    for index, (train, test) in enumerate([(0.5, 1), (1, 0.5)]):
        data.split_index = index
        run = gatviz.from_model(model, data)
        assert (run.accuracy["train"], run.accuracy["test"]) == (train, test)
        assert run.graph.public_splits.tolist() == [run.split.tolist()]


@pytest.mark.parametrize(
    ("changes", "doubt"),
    [
        ({"train_mask": NODES < 8}, "in two masks"),
        ({"val_mask": torch.ones(5, dtype=torch.bool)}, "true or false for each of the 12"),
        ({"train_mask": torch.zeros(12, 2), "test_mask": torch.ones(12, 3)}, "different numbers"),
        ({"train_mask": (NODES < 6).repeat(2, 1), "split_index": 2}, "from 0 to 1, not 2"),
    ],
)
def test_a_doubt_about_the_masks_does_not_refuse_the_attention(data, changes, doubt):
    assert_unscored(knowing(data, NODES >= 0), data.update(changes), doubt)


def test_a_recorded_run_keeps_its_masks(data):
    del data.train_mask, data.test_mask
    model, data.idx_test = knowing(data, NODES < 9), NODES[8:]
    run = gatviz.from_model(model, data)
    assert run.split.tolist() == [NONE] * 8 + [TEST] * 4 and run.accuracy["test"] == 0.25

    data.is_train, data.valid_mask = NODES < 4, NODES >= 6
    with pytest.warns(gatviz.InputWarning, match="count as test only: 4"):
        run = gatviz.from_model(model, data)
    assert run.split.tolist() == [TRAIN] * 4 + [NONE] * 2 + [VAL] * 2 + [TEST] * 4


@pytest.mark.parametrize("as_list", [False, True])
def test_of_a_sampled_batch_only_the_seeds_are_scored(data, as_list):
    data.n_id, data.batch_size = 100 - NODES, 4
    data.train_mask, data.test_mask = NODES >= 9, NODES < 9
    if as_list:  # a loader leaves it in the whole graph's numbers
        del data.test_mask
        data.test_idx = torch.cat([data.n_id[:9], torch.tensor([0, 1, 500])])
    with pytest.warns(gatviz.InputWarning, match="only on its 4 seed nodes"):
        run = gatviz.from_model(knowing(data, NODES < 3), data)
    assert run.accuracy["test"] == 0.75 and np.isnan(run.accuracy["train"])
    assert gatviz.predictions(run)["split"].tolist() == ["test"] * 4 + ["none"] * 8


def test_scores_for_the_seeds_alone_get_their_cure(data):
    data.n_id, data.batch_size = NODES, 4
    model = Net(lambda net, x, e: net.conv(x, e)[:4], conv=GATConv(5, 3))
    with pytest.warns(gatviz.InputWarning, match="sampled batch"):
        run = gatviz.from_model(model, data)
    assert not run.has_classes and "for every node of the batch" in run.notes[0]


@pytest.mark.parametrize("width", [2, 3])
def test_a_class_outside_every_mask_is_unknown_whether_or_not_it_has_an_output(data, width):
    data.train_mask &= data.y < 2
    data.test_mask &= data.y < 2
    with pytest.warns(gatviz.InputWarning, match="taken to mean unknown"):
        run = gatviz.from_model(knowing(data, NODES < 10, width), data)
    assert len(run.graph.classes) == width and run.graph.labels.tolist() == [0, 1, -1] * 4
    assert (run.accuracy["train"], run.accuracy["test"]) == (1, 0.75)


@pytest.mark.parametrize(
    ("forward", "cause"),
    [
        (lambda net, x, e: net.conv(F.dropout(x, 0.1), e), "training=self.training to F.dropout"),
        (lambda net, x, e: F.dropout(net.conv(x, e), 0.5), "training=self.training to F.dropout"),
        (lambda net, x, e: net.conv(x, dropout_edge(e, 0.2)[0]), "DropEdge"),
        (lambda net, x, e: net.conv(x + torch.randn_like(x) / 100, e), "adds noise"),
        (lambda net, x, e: net.conv(x * np.random.default_rng().uniform(1, 99), e), "adds noise"),
    ],
)
@pytest.mark.parametrize("in_channels", [5, -1])
def test_a_random_pass_is_refused_with_its_likely_cause(data, forward, cause, in_channels):
    model = Net(forward, conv=GATConv(in_channels, 3))
    stream = torch.get_rng_state()
    with pytest.raises(gatviz.InputError, match=f"another random seed.*{cause}"):
        gatviz.from_model(model, data)
    assert model.training and torch.equal(torch.get_rng_state(), stream)


@pytest.mark.parametrize(
    "forward",
    [
        lambda net, x, e: net.conv(F.dropout(x, 0.5, net.training), e),
        lambda net, x, e: net.conv(x, dropout_edge(e, 0.5, training=net.training)[0]),
        lambda net, x, e: net.conv(x, e[:, torch.randperm(e.shape[1])]),  # other rounding
    ],
)
def test_a_pass_that_differs_only_by_rounding_is_recorded(data, forward):
    model = Net(forward, conv=GATConv(5, 3, dropout=0.5))
    run = gatviz.from_model(model, data)
    expected = model.conv.eval()(data.x, data.edge_index, return_attention_weights=True)[1]
    assert_recorded(run, 1, *expected)


class WithEdgeValues(nn.Module):
    def __init__(self, conv):
        super().__init__()
        self.conv = conv

    def forward(self, x, edge_index, edge_attr=None):
        return self.conv(x, edge_index, edge_attr)


@pytest.mark.parametrize(
    ("make", "name", "key"),
    [
        (lambda: WithEdgeValues(GATConv(5, 3, edge_dim=1)), "edge_attr", "weight"),
        (lambda: WithEdgeValues(GCNConv(5, 3)), "edge_attr", "edge_weight"),
        (lambda: GAT(5, 4, 2, 3, edge_dim=1), "edge_attr", "weight"),
        (lambda: GCN(5, 4, 2, 3), "edge_weight", "weight"),
    ],
)
def test_edge_values_under_another_name_are_not_guessed(data, make, name, key):
    model, data[key] = make().eval(), 5 * torch.rand(data.num_edges)
    with pytest.raises(gatviz.InputError, match=rf"{name}=data.{key}\).*pass {name}=None"):
        gatviz.from_model(model, data)
    for values in (data[key], None):
        run = gatviz.from_model(model, data, **{name: values})
        expected = model(data.x, data.edge_index, **{name: values}).detach()
        np.testing.assert_allclose(run.trace.logits, expected, atol=1e-6)


def test_a_model_that_cannot_use_edge_values_is_not_asked_for_them(data):
    data.weight = torch.rand(data.num_edges)
    for model in (GAT(5, 4, 2, 3), WithEdgeValues(GATConv(5, 3))):
        assert gatviz.from_model(model, data).notes == ()
