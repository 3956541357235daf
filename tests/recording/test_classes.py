"""How from_model reads a model's output and the data's labels and names."""

from dataclasses import replace

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from torch import nn
from torch_geometric.data import Batch
from torch_geometric.nn import GATConv, global_mean_pool

import gatviz
from tests.recording.models import Net, small_data


@pytest.fixture
def data():
    data = small_data()
    del data.edge_attr
    return data


def record(data, finish, width=3, **parts):
    """A run of one layer whose output, `finish(net, h)`, the test chooses; and that layer's h."""
    model = Net(lambda net, x, e: finish(net, net.conv(x, e)), conv=GATConv(5, width), **parts)
    return gatviz.from_model(model, data), model.conv(data.x, data.edge_index).detach()


@pytest.mark.parametrize(
    "finish",
    [
        lambda h: h,
        lambda h: h.squeeze(1),
        torch.sigmoid,
        lambda h: nn.Sigmoid()(h).view(-1).double(),
        lambda h: 1 / (1 + (-h).exp()),
        F.logsigmoid,
    ],
)
@pytest.mark.parametrize("negative", [0, -1])
def test_one_output_is_the_second_class_however_it_is_squashed(data, finish, negative):
    conv = GATConv(5, 1)
    h = conv(data.x, data.edge_index).detach()[:, 0]
    data.y = torch.where(h > 0, 1.0, negative)
    run = gatviz.from_model(Net(lambda net, x, e: finish(net.conv(x, e)), conv=conv), data)
    assert (run.graph.classes, run.notes) == ((str(negative), "1"), ())
    assert (run.accuracy["train"], run.accuracy["test"]) == (1, 1)
    np.testing.assert_allclose(run.trace.probabilities[:, 1], h.sigmoid(), atol=1e-6)


def test_a_logit_that_happens_to_lie_between_0_and_1_stays_a_logit(data):
    data.y = data.y % 2
    run, h = record(data, lambda net, h: h / 100 + 0.5, width=1)
    np.testing.assert_allclose(run.trace.logits[:, 1:], h / 100 + 0.5)
    assert "read as a logit" in run.notes[0]


@pytest.mark.parametrize(
    "finish",
    [
        lambda h: h.log_softmax(1),
        lambda h: h.half().softmax(1),
        lambda h: h.bfloat16().softmax(1).float(),
        lambda h: torch.from_numpy(h.half().softmax(1).numpy()),
    ],
)
def test_probabilities_are_not_softmaxed_again(data, finish):
    run, h = record(data, lambda net, h: finish(4 * h))
    np.testing.assert_allclose(run.trace.probabilities, (4 * h).softmax(1), atol=0.01)


@pytest.mark.parametrize("width", [3, 8])
@pytest.mark.parametrize(
    "pack",
    [
        lambda h, logits: (h, logits),
        lambda h, logits: [logits, F.normalize(h)],
        lambda h, logits: {"loss": logits.sum(), "z": h, "out": logits},
    ],
)
def test_class_scores_are_told_from_an_embedding(data, pack, width):
    head = nn.Linear(width, 3)
    run, h = record(data, lambda net, h: pack(h, net.head(h)), width, head=head)
    np.testing.assert_allclose(run.trace.logits, head(h).detach())
    assert len(run.notes) == (1 if width == 3 else 0)


def test_classes_that_y_lacks_count_if_the_model_shows_that_they_are_classes(data):
    assert len(record(data, lambda net, h: h.log_softmax(1), 5)[0].graph.classes) == 5
    right_on_train = F.one_hot(data.y * data.train_mask, 5) * 100
    assert len(record(data, lambda net, h: h + right_on_train, 5)[0].graph.classes) == 5
    right_on_test = F.one_hot(data.y * data.test_mask, 5) * 100
    assert not record(data, lambda net, h: h + right_on_test, 5)[0].has_classes
    data.class_names = list("abcde")
    assert record(data, lambda net, h: h, 5)[0].graph.classes == tuple("abcde")


@pytest.mark.parametrize(
    ("y", "width", "cause"),
    [
        (None, 3, "no y"),
        (torch.ones(12, 3), 3, "y has the shape [12, 3]"),
        (torch.linspace(-1, 0, 12), 1, "not classes"),
        (torch.arange(12.0), 1, "returns [12, 1]"),
        (torch.arange(12) % 3, 16, "returns [12, 16]"),
        (torch.arange(12) % 3, 2, "returns [12, 2]"),
    ],
)
def test_a_run_without_classes_says_why(data, y, width, cause):
    data.y = y
    run, _ = record(data, lambda net, h: h, width)
    assert not run.has_classes and cause in run.notes[0]
    assert run.graph.classes == () and (run.graph.labels == -1).all()
    assert run.trace.logits.shape == run.trace.probabilities.shape == (12, 0)


def test_a_run_without_classes_shows_its_attention_and_is_saved(data, tmp_path):
    del data.y
    recorded, _ = record(data, lambda net, h: h)
    recorded.save(tmp_path / "run.gatviz")
    run = gatviz.load_run(tmp_path / "run.gatviz")
    assert run.notes == recorded.notes and "no classes, see .notes" in repr(run)
    assert np.isnan(list(run.accuracy.values())).all() and (run.trace.predicted == -1).all()
    assert gatviz.attention(run, "0")["weight"].sum() == pytest.approx(1)
    assert gatviz.influence(run, "0")["influence"].sum() == pytest.approx(1)
    for function in (gatviz.predictions, gatviz.diffuse):
        with pytest.raises(gatviz.InputError, match="needs a predicted class"):
            function(run)
    with pytest.raises(gatviz.InputError, match="no y"):
        gatviz.from_pyg(data)

    replace(run, notes=(7,)).save(tmp_path / "run.gatviz")
    with pytest.raises(gatviz.InputError, match="damaged"):
        gatviz.load_run(tmp_path / "run.gatviz")


def test_a_run_without_classes_is_drawn(data, tmp_path):
    del data.y
    gatviz.show(record(data, lambda net, h: h)[0], "0").save(tmp_path / "node.svg")
    assert "unlabelled" in (tmp_path / "node.svg").read_text()


def test_a_graph_classifier_on_a_batch(data):
    class Classifier(nn.Module):
        def __init__(self):
            super().__init__()
            self.conv, self.head = GATConv(5, 4), nn.Linear(4, 2)

        def forward(self, x, edge_index, batch):
            return self.head(global_mean_pool(self.conv(x, edge_index).relu(), batch))

    data.y, data.name = torch.tensor([1]), "molecule"
    data.node_names, data.feature_names = list("abcdefghijkl"), list("vwxyz")
    model, batch = Classifier(), Batch.from_data_list([data, data])
    run = gatviz.from_model(model, batch)
    assert not run.has_classes
    assert (run.graph.names, run.graph.feature_names) == (tuple("abcdefghijkl" * 2), tuple("vwxyz"))
    hidden = model.conv(batch.x, batch.edge_index).relu().detach()
    np.testing.assert_allclose(run.trace.layers[0].hidden, hidden)


def test_labels_and_masks_may_be_arrays(data):
    conv = GATConv(5, 3)
    expected = gatviz.from_model(conv, data).graph.fingerprint
    part = data.subgraph(torch.arange(4))
    data.y, part.y = data.y.numpy(), part.y.numpy()
    batch = Batch.from_data_list([data, part])
    assert gatviz.from_pyg(batch).labels.tolist() == [0, 1, 2] * 5 + [0]
    data.train_mask = data.train_mask.numpy()
    assert gatviz.from_model(conv, data).graph.fingerprint == expected


@pytest.mark.parametrize(
    "read", [gatviz.from_pyg, lambda data: gatviz.from_model(GATConv(5, 3), data).graph]
)
def test_names_are_read_and_ids_stay(data, read):
    data.n_id, data.name = torch.arange(100, 112), "Cities"
    data.class_names, data.feature_names = {0: "x", 1: "y", 2: "z"}, np.array(list("abcde"))
    graph = read(data)
    assert (graph.title, graph.ids[3], graph.names[3]) == ("Cities", "3", "103")
    assert (graph.classes, graph.feature_names, graph.notes) == (tuple("xyz"), tuple("abcde"), ())

    data.node_names = list("ABCDEFGHIJKL")
    data.class_names, data.feature_names = ["x", "y"], ["a"]
    graph = read(data)
    assert (graph.names[3], graph.classes, graph.feature_names) == ("D", ("0", "1", "2"), None)
    assert [note.split()[0] for note in graph.notes] == ["feature_names", "class_names"]


def test_minus_one_is_unknown_beside_other_classes(data):
    data.y = data.y - 1
    assert gatviz.from_pyg(data).labels[:3].tolist() == [-1, 0, 1]


def test_from_pyg_says_that_it_leaves_edge_weights_out(data):
    data.edge_weight = torch.rand(data.num_edges)
    assert gatviz.from_pyg(data).notes[0].startswith("edge_weight is not used")


def test_names_given_to_from_pyg_come_before_n_id(data):
    data.n_id = torch.arange(100, 112)
    assert gatviz.from_pyg(data, names="abcdefghijkl").name(1) == "b"
