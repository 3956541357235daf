"""A recorded model runs again. Each answer is held to the model itself on the edited data."""

import pickle
import threading
from copy import deepcopy

import numpy as np
import pytest
import torch
from torch import nn
from torch_geometric import nn as pyg
from torch_geometric.transforms import ToSparseTensor
from torch_geometric.utils import to_undirected

import gatviz
from gatviz.analysis.edits import Edits, edited_run
from gatviz.runs.abilities import Ability
from gatviz.runs.names import name_of
from tests.graphs import messy_graph, quick_run
from tests.recording.layers import Sparse
from tests.recording.models import Net, small_data


@pytest.fixture
def data():
    data = small_data()
    del data.edge_attr
    return data


def stack(first, second):
    return Net(lambda net, x, e: net.b(net.a(x, e).tanh(), e), a=first, b=second).eval()


def link(data, column=0):
    return tuple(map(str, data.edge_index[:, column].tolist()))


def assert_logits(run, expected):
    np.testing.assert_allclose(run.trace.logits, expected.detach(), atol=1e-5)


MODELS = [
    lambda: pyg.GAT(5, 4, 2, 3, heads=2, v2=True).eval(),
    lambda: stack(pyg.TransformerConv(5, 2, 2), pyg.SAGEConv(4, 3)),
    lambda: stack(pyg.GCNConv(5, 4), gatviz.CGATConv(4, 3, top_k=2)),
]


@pytest.mark.parametrize("make", MODELS)
def test_edits_one_after_another_equal_the_model_on_the_edited_data(data, make, tmp_path):
    model = make()
    run = gatviz.what_if(gatviz.from_model(model, data), drop_links=[link(data)])
    run = gatviz.what_if(run, features={"2": [1] * 5, "new": [2] * 5}, add_links=[("new", "4")])
    x = torch.cat([data.x, torch.full((1, 5), 2.0)]).index_fill(0, torch.tensor(2), 1)
    assert_logits(run, model(x, torch.cat([data.edge_index[:, 1:], torch.tensor([[12], [4]])], 1)))
    assert run.trace.edges.added.sum() == 1

    run.save(tmp_path / "run.gatviz")
    told = "Your model, 1 link cut, 1 link added, features of 1 node changed, 1 node added"
    assert str(name_of(gatviz.load_run(tmp_path / "run.gatviz"))) == told


@pytest.mark.parametrize("make", MODELS)
def test_faithfulness_equals_the_model_without_each_edge(data, make):
    model = make()
    run = gatviz.from_model(model, data)
    table = gatviz.faithfulness(run, "0").query("source != target")
    assert len(table) > 5
    for row in table.itertuples():
        stays = (torch.tensor([int(row.source), int(row.target)]) != data.edge_index.T).any(1)
        without = model(data.x, data.edge_index[:, stays])[0].softmax(0).detach().numpy()
        fall = (run.trace.probabilities[0] - without)[run.trace.predicted[0]]
        assert row.removal == pytest.approx(fall, abs=1e-6)


def test_k_heads_and_self_loops_equal_our_own_networks():
    graph = messy_graph(1)
    ours = quick_run(graph, "gat", output_heads=2)
    convs = pyg.GATConv(12, 4, 2), pyg.GATConv(8, 3, 2, concat=False)
    for number, conv in enumerate(convs):
        w, bias, source, target = (
            torch.tensor(ours.parameters[f"layers.{number}.{name}"])
            for name in ("w", "bias", "a_source", "a_target")
        )
        parts = {"lin.weight": w.T, "bias": bias, "att_src": source[None], "att_dst": target[None]}
        conv.load_state_dict(parts)
    model = Net(lambda net, x, e: net.b(nn.ELU()(net.a(x, e)), e), a=convs[0], b=convs[1])
    theirs = gatviz.from_model(model, graph.to_pyg(ours.config))
    for edits in ({}, {"top_k": 2}, {"top_k": 3, "drop_heads": [(1, 2), (2, 1)]}):
        one, other = (gatviz.what_if(run, **edits) for run in (ours, theirs))
        np.testing.assert_allclose(other.trace.logits, one.trace.logits, atol=1e-5)
        np.testing.assert_array_equal(other.trace.layers[1].kept, one.trace.layers[1].kept)
        first, second = (
            gatviz.faithfulness(run, "9").set_index(["source", "target"]).removal.sort_index()
            for run in (one, other)
        )
        np.testing.assert_allclose(second, first, atol=1e-5)
    np.testing.assert_array_equal(gatviz.what_if(other, None).trace.layers[0].kept[:, 0], True)


def test_a_self_loop_that_a_gcn_adds_cannot_be_taken_out(data):
    run = gatviz.from_model(pyg.GCNConv(5, 3), data)
    table = gatviz.faithfulness(run, "0")
    assert (table.removal.isna() == (table.source == table.target)).all()
    with pytest.raises(gatviz.InputError, match="does not follow an edit of the edge from '0'"):
        gatviz.what_if(run, drop_links=[("0", "0")])


def test_further_training_and_changed_data_do_not_reach_the_run(data):
    model = stack(pyg.GCNConv(5, 4, cached=True), Sparse(4, 3, 1))
    model.kept = model(data.x, data.edge_index)  # a tensor that deepcopy refuses
    run, cut = gatviz.from_model(model, data), link(data)
    trained = deepcopy(model.a.state_dict())
    model.a.reset_parameters()  # which also empties its cache
    model.a.load_state_dict(trained)
    expected = model(data.x, data.edge_index[:, 1:])
    for tensor in (*model.parameters(), data.x, data.edge_index):
        tensor.data.zero_()
    assert_logits(gatviz.what_if(run, drop_links=[cut]), expected)


def test_a_copy_that_reads_a_changed_variable_is_refused(data):
    scale = [1]
    model = Net(lambda net, x, e: net.conv(scale[0] * x, e), conv=pyg.GATConv(5, 3))
    run = gatviz.from_model(model, data)
    scale[0] = 2
    with pytest.raises(gatviz.InputError, match="has changed since"):
        gatviz.what_if(run, top_k=1)


def test_a_model_that_cannot_be_copied_is_still_recorded(data):
    model = Net(lambda net, x, e: net.conv(x, e), conv=pyg.GATConv(5, 3))
    model.lock = threading.Lock()
    run = gatviz.from_model(model, data)
    assert_logits(run, model(data.x, data.edge_index))
    with pytest.raises(gatviz.InputError, match="cannot be copied"):
        gatviz.what_if(run)
    assert edited_run(run, Edits(1)).trace.is_stale


def test_links_follow_the_model_and_the_form_of_the_data(data):
    backwards = pyg.GATConv(5, 3, flow="target_to_source")
    cut = gatviz.what_if(gatviz.from_model(backwards, data), drop_links=[link(data)[::-1]])
    assert_logits(cut, backwards(data.x, data.edge_index[:, 1:]))

    conv = pyg.SAGEConv(5, 3)
    cut = gatviz.what_if(gatviz.from_model(conv, ToSparseTensor()(data)), drop_links=[link(data)])
    assert_logits(cut, conv(data.x, data.edge_index[:, 1:]))

    data.edge_index = to_undirected(data.edge_index)
    cut = gatviz.what_if(gatviz.from_model(conv, data), drop_links=[link(data)])
    assert len(cut.trace.edges) == data.num_edges - 2


def test_edge_attributes_are_cut_with_their_edges_and_never_invented():
    data, conv = small_data(), pyg.GATConv(5, 3, edge_dim=2)
    run = gatviz.from_model(conv, data)
    expected = conv(data.x, data.edge_index[:, 1:], data.edge_attr[1:])
    assert_logits(cut := gatviz.what_if(run, drop_links=[link(data)]), expected)
    with pytest.raises(gatviz.InputError, match=r"reads data\.edge_attr"):
        gatviz.what_if(cut, add_links=[link(data)])


def test_what_a_layer_does_not_allow_is_refused_by_name():
    data = small_data()
    run = gatviz.from_model(pyg.TransformerConv(5, 3, edge_dim=2), data)
    for edit in ({"top_k": 2}, {"drop_heads": [(1, 1)]}):
        with pytest.raises(gatviz.InputError, match="layer 1 is not just a weighted sum"):
            gatviz.what_if(run, **edit)
    own = Net(lambda net, x, e: net.conv(x, data.edge_index), conv=pyg.GATConv(5, 3))
    run = gatviz.from_model(own, data)
    assert "graph of its own" in run.why_not(Ability.EDIT_LINKS)
    assert run.can(Ability.EDIT_FEATURES) and not run.can(Ability.RUN_IN_PAGE)


def test_a_run_travels_without_its_code(data):
    run = gatviz.from_model(stack(pyg.GATConv(5, 4), pyg.GATConv(4, 3)), data)
    assert "holds no code" in pickle.loads(pickle.dumps(run)).why_not(Ability.RUN_AGAIN)
    assert run.can(Ability.RUN_AGAIN)
