"""What a GCN ignores, the untrained network, DropEdge in a run, and the dictionary look-up."""

import numpy as np
import pytest
import torch

import gatviz
from gatviz.data.entries import CATALOGUE
from gatviz.model.network import Network
from gatviz.training.trainer import Trainer
from tests.graphs import assert_same_run, make_graph, messy_graph, quick_run

GRAPH = messy_graph(1)


def test_a_gcn_ignores_k_the_margins_and_how_its_width_is_split(tmp_path):
    run = quick_run(GRAPH, "cgat", scoring="gcn", top_k=1, heads=2, hidden=4)
    assert_same_run(run, quick_run(GRAPH, "gcn", heads=1, hidden=8))
    assert run.trace.top_k is None and "graph_loss" not in run.history
    table = gatviz.attention(run)
    assert table["score"].isna().all() and table["kept"].all()
    run.save(tmp_path / "gcn.gatviz")
    assert_same_run(gatviz.what_if(gatviz.load_run(tmp_path / "gcn.gatviz")), run)

    with pytest.warns(UserWarning, match="top_k is ignored"):
        cut = gatviz.what_if(run, top_k=1)
    assert cut.trace.top_k is None
    assert_same_run(cut, run)


def test_a_gcns_weights_follow_the_edited_degrees():
    run = quick_run(make_graph([(0, 1), (1, 2), (2, 3)], [0, 0, 1, 1]), "gcn")
    edited = gatviz.what_if(run, drop_links=[("1", "2")])
    before, after = (gatviz.attention(each, "0", layer=1)["weight"] for each in (run, edited))
    assert before.tolist() == pytest.approx([1 / 2, 6**-0.5])
    assert after.tolist() == pytest.approx([1 / 2, 1 / 2])


def test_no_epochs_give_the_starting_network_which_saves_and_can_be_edited(tmp_path):
    run = quick_run(GRAPH, epochs=0)
    assert (run.history, run.frames, run.best_epoch, run.stopped) == ({}, None, 0, False)
    start = Network(run.config, 12, 3).state_dict()
    np.testing.assert_equal(run.parameters, {name: w.numpy() for name, w in start.items()})
    run.save(tmp_path / "untrained.gatviz")
    back = gatviz.load_run(tmp_path / "untrained.gatviz")
    assert_same_run(gatviz.what_if(back), run)
    assert (gatviz.what_if(back, top_k=1).trace.logits != run.trace.logits).any()


def test_drop_edges_acts_in_training_only_and_repeats():
    assert_same_run(quick_run(GRAPH, epochs=0, drop_edges=0.5), quick_run(GRAPH, epochs=0))
    one, again, without = (
        quick_run(GRAPH, "gcn", dropout=0, drop_edges=share) for share in (0.5, 0.5, 0)
    )
    assert_same_run(one, again)
    assert one.history["loss"][0] != without.history["loss"][0]
    assert gatviz.attention(one).equals(gatviz.attention(without))


@pytest.mark.parametrize("preset", ["cgat", "cosine", "gcn"])
@pytest.mark.parametrize("norm", ["pair", "layer"])
def test_no_cure_reads_a_value_back_from_the_device(preset, norm):
    config = gatviz.preset(preset, layers=3, norm=norm, initial_residual=0.2, drop_edges=0.5)
    assert Trainer(GRAPH, config, torch.device("meta")).epoch()["loss"].is_meta


def test_a_querys_class_is_the_value_of_the_key_with_its_attribute():
    graph = gatviz.load("lookup")
    x, (keys, queries) = graph.features.toarray(), graph.links
    matches = (x[keys, :8] == x[queries, :8]).all(axis=1)
    assert (graph.num_nodes, graph.num_links, matches.sum()) == (800, 3200, 400)
    assert (graph.labels[queries[matches]] == x[keys[matches], 8:].argmax(axis=1)).all()
    assert (graph.labels[keys] == -1).all() and not x[queries, 8:].any()
    key = graph.index("k7B")
    attribute, value = (graph.feature_names[column] for column in x[key].nonzero()[0])
    assert (attribute, graph.name(key)) == ("Attribute B", f"Key B = {value[-1]} (dictionary 7)")
    assert "synthetic" in graph.title and len(np.unique(graph.positions, axis=0)) == 800


@pytest.mark.parametrize("seed", range(3))
def test_gat_fails_at_the_look_up_and_gatv2_learns_it(seed):
    graph, settings = gatviz.load("lookup"), CATALOGUE["lookup"].needs
    gat, gatv2 = (
        gatviz.train(graph, gatviz.preset(name, seed=seed, **settings), "cpu").accuracy["val"]
        for name in ("gat", "gatv2")
    )
    assert gat < 0.3 and gatv2 > 0.9
