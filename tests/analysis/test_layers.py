"""Collapse through real layers, and one node's arithmetic under every setting."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

import gatviz
from gatviz.analysis.arithmetic import arithmetic, score_terms
from gatviz.analysis.layer_profile import layer_profile
from gatviz.data.splits import TEST
from tests.graphs import make_graph, messy_graph, quick_run

COLUMNS = ["layer", "dirichlet_energy", "neighbour_distance", "far_distance", "effective_rank"]


@pytest.mark.parametrize(("norm", "low", "high"), [("none", 1, 8), ("pair", 20, 64)])
def test_an_untrained_gat_collapses_on_cora_unless_it_has_pair_norm(cora, norm, low, high):
    table = gatviz.collapse(gatviz.train(cora, gatviz.Config(layers=64, epochs=0, norm=norm)))
    assert list(table) == COLUMNS and table["layer"].tolist() == list(range(1, 64))
    assert table["effective_rank"].iloc[0] > 50
    assert low < table["effective_rank"].iloc[-1] < high


def test_the_table_has_hidden_layers_only_and_needs_no_config():
    run = quick_run(messy_graph(1), layers=3)
    assert gatviz.collapse(replace(run, config=None)).equals(gatviz.collapse(run))
    assert len(gatviz.collapse(quick_run(run.graph, layers=3, dense_ends=True))) == 3
    shallow = quick_run(run.graph, layers=1)
    assert gatviz.collapse(shallow).shape == (0, 5)
    assert layer_profile(shallow).coordinates.shape == (0, 24, 2)
    with pytest.raises(gatviz.InputError, match="takes a Run"):
        gatviz.collapse(run.graph)


def test_a_profile_equals_an_svd_of_each_layer_and_never_flips():
    run = quick_run(messy_graph(1), "gat", layers=12, epochs=0)
    profile = pickle.loads(data := pickle.dumps(layer_profile(run)))
    assert b"gatviz.runs" not in data
    np.testing.assert_array_equal(profile.measures, gatviz.collapse(run)[COLUMNS[1:]])
    for layer, singular, points in zip(
        run.trace.layers[:-1], profile.singular_values, profile.coordinates, strict=True
    ):
        x = layer.hidden.astype(float)
        np.testing.assert_allclose(singular, np.linalg.svdvals(x), atol=1e-6 * singular[0])
        u, s, _ = np.linalg.svd(x - x.mean(axis=0))
        row_length = np.sqrt(np.square(x).sum(axis=1).mean())
        np.testing.assert_allclose(abs(points), abs(u[:, :2] * s[:2]) / row_length, atol=1e-5)
    assert ((profile.coordinates[1:] * profile.coordinates[:-1]).sum(axis=1) >= 0).all()


def test_a_profile_samples_a_large_graph_and_reads_no_test_label():
    run = quick_run(make_graph([(0, 1)], np.arange(3500) % 3), epochs=0)
    labels = np.where(run.split == TEST, 0, run.graph.labels)
    profile = layer_profile(run)
    assert len(set(profile.nodes)) == 3000 and profile.coordinates.shape == (1, 3000, 2)
    other = layer_profile(replace(run, graph=replace(run.graph, labels=labels)))
    np.testing.assert_array_equal(profile.class_similarity, other.class_similarity)


@pytest.mark.parametrize("preset", ["cgat", "cosine", "gcn", "keras-tutorial"])
@pytest.mark.parametrize("norm", ["none", "pair", "layer"])
@pytest.mark.parametrize("skips", [{}, {"residual": True, "initial_residual": 0.3}])
def test_the_arithmetic_ends_at_the_layers_output(preset, norm, skips):
    run = quick_run(messy_graph(1), preset, layers=4, norm=norm, **skips)
    for number, layer in enumerate(run.trace.layers, start=1):
        for node in (0, 7, 23):
            *_, last = arithmetic(run, node, number, layer.heads).steps.values()
            np.testing.assert_allclose(last, layer.hidden[node, -len(last) :], atol=1e-4)


def test_the_terms_give_every_gcn_weight_and_cosine_score():
    gcn, cosine = (quick_run(messy_graph(1), p, direction="forward") for p in ("gcn", "cosine"))
    edges = gcn.trace.edges
    for row, (source, target) in enumerate(zip(edges.source, edges.target, strict=True)):
        terms = score_terms(gcn, target, source, 1, 1)
        weight = (terms["degree_source"] * terms["degree_target"]) ** -0.5
        assert weight == pytest.approx(gcn.trace.layers[0].weights[row, 0])
        score = 3 * score_terms(cosine, target, source, 1, 2)["cosine"]
        assert score == pytest.approx(cosine.trace.layers[0].scores[row, 1], abs=1e-5)
