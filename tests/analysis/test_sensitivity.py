"""Sensitivity, held to the gradient that plain autograd gives."""

import pickle

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from scipy.sparse.csgraph import shortest_path
from torch import nn
from torch_geometric import nn as pyg

import gatviz
from gatviz.data.scaling import dense
from gatviz.model import plain
from gatviz.model.inputs import edge_tensors
from gatviz.training.tracing import restore
from tests.graphs import CPU, make_graph, messy_graph, quick_run
from tests.recording.layers import Dense, Sparse
from tests.recording.models import Net, small_data


def shares_by_autograd(logits_of, x, node):
    x = x.clone().requires_grad_()
    (gradient,) = torch.autograd.grad(logits_of(x)[node].max(), x)
    return (gradient.norm(dim=1) / gradient.norm(dim=1).sum()).numpy()


def shares(run, node):
    table = gatviz.sensitivity(run, str(node))
    assert list(table) == ["source", "hops", "sensitivity"]
    assert table.sensitivity.is_monotonic_decreasing and (table.sensitivity > 0).all()
    return table.set_index("source").sensitivity.reindex(run.graph.ids, fill_value=0).to_numpy()


@pytest.mark.parametrize("seed", [0, 1], ids=["sparse", "dense"])
@pytest.mark.parametrize(
    "settings",
    [
        {"preset": "cgat", "root_weight": True},
        {"preset": "gat", "layers": 4, "residual": True, "norm": "pair"},
        {"preset": "gcn"},
        {"preset": "gatv2", "dense_ends": True, "initial_residual": 0.2},
    ],
)
def test_our_networks_sensitivity_is_its_gradient(settings, seed):
    run = gatviz.what_if(quick_run(messy_graph(seed), **settings), drop_heads=[(1, 1)][:seed])
    network, edges = restore(run, run.trace.top_k), edge_tensors(run.trace.edges, CPU)
    network.drop_heads(run.trace.dropped_heads)
    x = torch.tensor(dense(run.network_input))
    if settings["preset"] == "gcn" and seed:  # its only head is off, so no feature counts
        assert gatviz.sensitivity(run, "7").empty
    else:
        expected = shares_by_autograd(lambda x: network(x, edges, plain).logits, x, 7)
        np.testing.assert_allclose(shares(run, 7), expected, atol=1e-5)


def test_hops_follow_the_messages_and_are_missing_without_a_path():
    graph = make_graph([(0, 1), (1, 2), (2, 3), (3, 4)], [0, 1, 0, 1, 0, 1])
    run = quick_run(graph, "gat", direction="forward")
    hops = gatviz.sensitivity(run, "3").set_index("source").hops
    assert hops.to_dict() == {"3": 0, "2": 1, "1": 2}
    run = quick_run(graph, "gat", direction="forward", norm="pair")
    hops = gatviz.sensitivity(run, "3").set_index("source").hops
    assert set(hops.index[hops.isna()]) == {"4", "5"} and hops["0"] == 3


def residual(net, x, links):
    h = net.first(x)
    return net.last(h + F.elu(net.conv(h, links)))


def residual_model(finish=lambda logits: logits, classes=3):
    parts = {
        "first": nn.Linear(5, 6),
        "conv": pyg.GATv2Conv(6, 3, 2),
        "last": nn.Linear(6, classes),
    }
    return Net(lambda *given: finish(residual(*given)), **parts)


@pytest.mark.parametrize(
    "finish",
    [
        lambda logits: logits,
        lambda logits: logits.log_softmax(1),
        lambda logits: logits.softmax(1),
        lambda logits: logits.softmax(1).log(),
        lambda logits: {"embedding": logits.repeat(1, 2), "scores": logits[None]},
    ],
)
def test_a_recordings_sensitivity_is_the_gradient_of_its_logit(finish):
    data, model = small_data(), residual_model(finish)
    with torch.inference_mode():
        run = gatviz.from_model(model, data)
        found = shares(run, 4)
    expected = shares_by_autograd(lambda x: residual(model, x, data.edge_index), data.x, 4)
    np.testing.assert_allclose(found, expected, atol=1e-6)
    assert all(each.grad is None for each in model.parameters())
    table, edges = gatviz.sensitivity(run, "4"), run.trace.edges
    distance = shortest_path(edges.matrix(np.ones(len(edges))).toarray())[4]
    assert table.hops.tolist() == distance[table.source.astype(int)].tolist()


def test_one_output_for_two_classes_has_a_sensitivity():
    data, model = small_data(), residual_model(lambda x: x.sigmoid().squeeze(1), classes=1)
    data.y = data.y % 2
    expected = shares_by_autograd(lambda x: residual(model, x, data.edge_index), data.x, 4)
    np.testing.assert_allclose(shares(gatviz.from_model(model, data), 4), expected, atol=1e-6)


def test_a_model_that_renumbers_its_nodes_is_asked_about_the_right_one():
    data, model = small_data(), residual_model()
    expected = shares(gatviz.from_model(model, data), 4)
    order = torch.arange(12).roll(5)
    model.function = lambda net, x, links: residual(net, x[order], order.argsort()[links])
    np.testing.assert_allclose(shares(gatviz.from_model(model, data), 4), expected, atol=1e-6)


@pytest.mark.parametrize("make", [Sparse, Dense, pyg.GATConv])
def test_a_what_if_changes_a_recordings_sensitivity(make):
    data = small_data()
    run = gatviz.from_model(make(5, 3, heads=1), data)
    node = str(run.trace.edges.in_degree.argmax())
    best = gatviz.what_if(run, top_k=1)
    kept = gatviz.attention(best, node).query("kept").source.tolist()
    table = gatviz.sensitivity(best, node)
    assert table.source[table.sensitivity > 1e-5].tolist() == kept
    assert len(gatviz.sensitivity(run, node)) > 2


def test_a_recording_without_a_gradient_says_why():
    data = small_data()
    run = gatviz.from_model(residual_model(torch.Tensor.detach), data)
    with pytest.raises(gatviz.InputError, match=r"no gradient with respect to data\.x"):
        gatviz.sensitivity(run, "4")
    with pytest.raises(gatviz.InputError, match="holds no code"):
        gatviz.sensitivity(pickle.loads(pickle.dumps(run)), "4")
    run = gatviz.from_model(residual_model(lambda x: x + (x - x).sqrt()), data)
    with pytest.raises(gatviz.InputError, match="NaN or infinite"):
        gatviz.sensitivity(run, "4")
    data.x = torch.arange(12)
    model = residual_model()
    model.first = nn.Embedding(12, 6)
    with pytest.raises(gatviz.InputError, match="no x of floating-point numbers"):
        gatviz.sensitivity(gatviz.from_model(model, data), "4")
