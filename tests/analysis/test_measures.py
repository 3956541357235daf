from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from scipy.sparse.csgraph import shortest_path
from scipy.special import softmax

import gatviz
from gatviz.analysis import collapse, measures
from gatviz.analysis.weights import last_layer_weights
from gatviz.data.splits import TEST, VAL
from tests.graphs import make_graph, messy_graph, quick_run

PAIR = np.array([[0], [1]])


def test_collapse_measures_on_orthogonal_rows():
    x = np.eye(4)
    assert collapse.dirichlet_energy(x, PAIR) == pytest.approx(2)
    assert collapse.cosine_distance(x, PAIR) == pytest.approx(1)
    assert collapse.effective_rank(x) == pytest.approx(4)
    assert collapse.effective_rank(np.diag([3.0, 1])) == pytest.approx(0.75**-0.75 * 0.25**-0.25)


@pytest.mark.parametrize(("row", "rank"), [([1.0, -2, 3], 1), ([0.0, 0, 0], 0)])
def test_identical_rows_are_fully_collapsed(row, rank):
    x = np.tile(row, (5, 1))
    assert collapse.dirichlet_energy(x, PAIR) == 0
    assert collapse.cosine_distance(collapse.unit_rows(x), PAIR) == pytest.approx(0, abs=1e-12)
    assert collapse.effective_rank(x) == pytest.approx(rank)


@pytest.mark.parametrize("scale", [1e-12, 1e12])
def test_rescaling_is_not_collapse(scale):
    x = np.random.default_rng(0).normal(size=(9, 4))
    energy = collapse.dirichlet_energy(x, PAIR)
    assert collapse.dirichlet_energy(x * scale, PAIR) == pytest.approx(energy)
    assert collapse.unit_rows(x * scale) == pytest.approx(x / np.linalg.norm(x, axis=1)[:, None])
    assert collapse.effective_rank(x * scale) == pytest.approx(collapse.effective_rank(x))


def test_far_pairs_are_three_links_apart():
    edges = quick_run(messy_graph(2), direction="forward", self_loops=False).trace.edges
    hops = shortest_path(edges.matrix(np.ones(len(edges))).toarray(), directed=False)
    assert hops[tuple(collapse.far_pairs(edges))].min() == 3


def test_cross_class_share_equals_a_count_from_the_tables(cgat_run):
    nodes = gatviz.predictions(cgat_run).set_index("node")
    table = gatviz.attention(cgat_run, layer=2, head="mean")
    table["uniform"] = 1 / table.groupby("target")["source"].transform("size")
    table = table[
        (table["source"] != table["target"]) & (table["target"].map(nodes["split"]) == "test")
    ]
    crossing = table["source"].map(nodes["label"]) != table["target"].map(nodes["label"])
    expected = [
        table[column][crossing].sum() / table[column].sum() for column in ("weight", "uniform")
    ]
    assert measures.cross_class_share(
        cgat_run, last_layer_weights(cgat_run), TEST
    ) == pytest.approx(expected, rel=1e-4)


def test_the_validation_share_reads_no_test_label(cgat_run):
    labels = np.where(cgat_run.split == TEST, 0, cgat_run.graph.labels)
    altered = replace(cgat_run, graph=replace(cgat_run.graph, labels=labels))
    shares = [
        measures.cross_class_share(run, last_layer_weights(run), VAL) for run in (cgat_run, altered)
    ]
    assert shares[0] == shares[1]


def test_entropy_is_measured_before_top_k(cgat_run):
    scores = gatviz.attention(cgat_run, "35", 1, 3)["score"]
    entropy = measures.relative_entropy(cgat_run, 1)[cgat_run.graph.index("35"), 2]
    assert entropy == pytest.approx(stats.entropy(softmax(scores)) / np.log(169), rel=1e-5)
    flat = quick_run(messy_graph(0), scoring="uniform", top_k=1, self_loops=False)
    np.testing.assert_allclose(measures.mean_entropy(flat, 1), 1)


def test_diffusion_repeats_the_last_layers_matrix():
    run = quick_run(messy_graph(0), "cgat-original", self_loops=False, output_heads=2)
    walk = np.zeros((24, 24))
    for row in gatviz.attention(run, layer=2, head="mean").itertuples():
        walk[int(row.target), int(row.source)] = row.weight
    walk += np.diag(walk.sum(axis=1) == 0)
    first = run.trace.probabilities
    last = np.linalg.matrix_power(walk / walk.sum(axis=1, keepdims=True), 5) @ first
    table = gatviz.diffuse(run, steps=5)
    assert list(table) == ["step", "val_accuracy", "test_accuracy", "spread"]
    assert table.iloc[0].tolist() == [0, run.accuracy["val"], run.accuracy["test"], 1]
    spread = np.linalg.norm(last - last.mean(0)) / np.linalg.norm(first - first.mean(0))
    assert table["spread"].iloc[5] == pytest.approx(spread, rel=1e-5)
    assert table["val_accuracy"].iloc[5] == run.accuracy_of(last.argmax(axis=1), VAL)


def test_a_connected_graph_collapses_completely():
    run = quick_run(make_graph([(0, 1), (1, 2), (2, 3)], [0, 0, 1, 1]), "gat")
    assert gatviz.diffuse(run, 300)["spread"].iloc[-1] < 1e-6
    with pytest.raises(gatviz.InputError, match="steps must be"):
        gatviz.diffuse(run, -1)
