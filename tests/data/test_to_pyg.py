from dataclasses import replace

import numpy as np
import pytest
import torch
from torch_geometric.nn import GATConv

import gatviz
from gatviz.analysis import comparison
from gatviz.data.splits import TEST, VAL
from tests.graphs import make_graph, messy_graph, quick_run


def recorded(data):
    torch.manual_seed(0)
    return gatviz.from_model(GATConv(data.num_features, len(data.class_names)), data)


def test_a_model_gets_what_our_network_gets_and_keeps_the_names(cora):
    ours = gatviz.train(cora, "gat", "cpu", epochs=0, noise=0.5, normalize_features=True)
    run = recorded(data := cora.to_pyg(ours.config))
    np.testing.assert_array_equal(data.x, ours.network_input.toarray())
    np.testing.assert_equal(run.trace.edges.arrays, ours.trace.edges.arrays)
    np.testing.assert_array_equal(run.split, ours.split)
    for name in (
        "title",
        "noun",
        "ids",
        "names",
        "feature_names",
        "classes",
        "labels",
        "positions",
    ):
        np.testing.assert_equal(getattr(run.graph, name), getattr(cora, name))
    assert run.notes == run.graph.doubts == ()
    assert comparison.why_nodes_differ(run.graph, ours.graph) == ""
    written = gatviz.what_if(run, features={"new": "neural networks"}).graph.features[[-1]]
    assert written.data.tolist() == [0.5, 0.5]  # scaled as the model's other inputs are


def test_ids_follow_their_nodes_into_a_subgraph(cora):
    run = recorded(cora.to_pyg().subgraph(torch.arange(600).flip(0)))
    assert run.graph.ids == cora.ids[:600][::-1]
    assert run.graph.words(0) and set(run.graph.words(0)) == set(cora.words(599))


def test_runs_whose_nodes_differ_are_not_compared():
    graph = messy_graph(1)
    order = np.random.default_rng(0).permutation(24)
    shuffled = make_graph(
        order.argsort()[graph.links.T], graph.labels[order], graph.features[order]
    )
    for other, cause in [
        (messy_graph(1, nodes=25), "24 nodes and the other 25"),
        (replace(graph, ids=graph.ids[::-1]), "node '0', the other has '23'"),
        (shuffled, "links and features"),
    ]:
        with pytest.raises(gatviz.InputError, match=cause):
            comparison.only_right(quick_run(graph), quick_run(other))


@pytest.mark.parametrize("part", [VAL, TEST])
def test_runs_on_other_splits_are_compared_on_nodes_that_both_held_out(part):
    one, other = (quick_run(messy_graph(1, 300), data_seed=seed) for seed in (0, 1))
    both = (one.split == part) & (other.split == part)
    right = [(run.trace.predicted == run.graph.labels)[both].mean() for run in (one, other)]
    assert comparison.shared_accuracy(one, other, part) == (both.sum(), *right)
    assert 0 < both.sum() < (one.split == part).sum()
