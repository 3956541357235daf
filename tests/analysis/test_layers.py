"""Collapse through real layers."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

import gatviz
from gatviz.analysis.layer_profile import layer_profile
from gatviz.data.splits import TEST
from tests.graphs import make_graph, messy_graph, quick_run

COLUMNS = ["layer", "dirichlet_energy", "neighbour_distance", "far_distance", "effective_rank"]
COLUMNS += ["spread"]


@pytest.mark.parametrize(("norm", "low", "high"), [("none", 1, 8), ("pair", 20, 64)])
def test_an_untrained_gat_loses_rank_on_cora_unless_it_has_pair_norm(cora, norm, low, high):
    table = gatviz.collapse(gatviz.train(cora, gatviz.Config(layers=64, epochs=0, norm=norm)))
    assert list(table) == COLUMNS and table["layer"].tolist() == list(range(1, 64))
    assert table["effective_rank"].iloc[0] > 50
    assert low < table["effective_rank"].iloc[-1] < high


def test_the_table_has_hidden_layers_only_and_needs_no_config():
    run = quick_run(messy_graph(1), layers=3)
    assert gatviz.collapse(replace(run, config=None)).equals(gatviz.collapse(run))
    assert len(gatviz.collapse(quick_run(run.graph, layers=3, dense_ends=True))) == 3
    shallow = quick_run(run.graph, layers=1)
    assert gatviz.collapse(shallow).shape == (0, 6)
    assert layer_profile(shallow).measures == ()
    with pytest.raises(gatviz.InputError, match="takes a Run"):
        gatviz.collapse(run.graph)


def test_a_profile_equals_an_svd_of_each_layer():
    run = quick_run(messy_graph(1), "gat", layers=12, epochs=0)
    profile = pickle.loads(data := pickle.dumps(layer_profile(run)))
    assert b"gatviz.runs" not in data
    np.testing.assert_array_equal(profile.measures, gatviz.collapse(run)[COLUMNS[1:]])
    for layer, singular in zip(run.trace.layers[:-1], profile.singular_values, strict=True):
        x = layer.hidden.astype(float)
        np.testing.assert_allclose(singular, np.linalg.svdvals(x), atol=1e-6 * singular[0])


def test_a_profile_reads_no_test_label():
    run = quick_run(make_graph([(0, 1)], np.arange(350) % 3), epochs=0)
    labels = np.where(run.split == TEST, 0, run.graph.labels)
    profile = layer_profile(run)
    other = layer_profile(replace(run, graph=replace(run.graph, labels=labels)))
    np.testing.assert_array_equal(profile.class_similarity, other.class_similarity)


def test_similarity_is_each_layers_cosine_with_one_node():
    run = quick_run(messy_graph(1), "gat", layers=4, epochs=0, self_loops=False)
    table = gatviz.similarity(run, "7")
    assert list(table) == ["layer", "node", "cosine"] and len(table) == 3 * 24
    for number, rows in table.groupby("layer"):
        x = run.trace.layers[number - 1].hidden
        assert list(rows["node"]) == list(run.graph.ids)
        np.testing.assert_allclose(rows["cosine"], cosine_similarity(x, x[[7]])[:, 0], atol=1e-6)
    assert set(table.query("node == '23'")["cosine"]) == {0}  # no message reaches it
    with pytest.raises(gatviz.InputError, match="no node 'x'"):
        gatviz.similarity(run, "x")


def cosine_similarity(x, y):
    lengths = np.linalg.norm(x, axis=1)[:, None] * np.linalg.norm(y, axis=1)
    return x @ y.T / lengths.clip(1e-30)
