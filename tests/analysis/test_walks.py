"""Influence and the limit of diffusion, against dense matrices."""

import numpy as np
import pytest
from scipy import sparse

import gatviz
from gatviz.analysis.diffusion import walk_limit
from tests.graphs import messy_graph, quick_run


def dense_walk(run, layer):
    walk, table = np.zeros((24, 24)), gatviz.attention(run, layer=layer, head="mean")
    walk[table["target"].astype(int), table["source"].astype(int)] = table["weight"]
    walk += np.diag(walk.sum(axis=1) == 0)
    return walk / walk.sum(axis=1, keepdims=True)


@pytest.mark.parametrize(
    "settings", [{}, {"self_loops": False, "direction": "forward"}, {"renormalize": False}]
)
def test_influence_follows_its_definition_and_sums_to_the_depth(settings):
    run = quick_run(messy_graph(3), layers=3, top_k=2, **settings)
    one, two, three = (dense_walk(run, layer) for layer in (1, 2, 3))
    for node in range(24):
        pairs = (three @ two, one), (three, two), (np.eye(24), three)
        expected = sum(later[node][:, None] * walk for later, walk in pairs)
        found, table = np.zeros((24, 24)), gatviz.influence(run, str(node))
        found[table["target"].astype(int), table["source"].astype(int)] = table["influence"]
        np.testing.assert_allclose(found, expected, atol=1e-6)
        assert table["influence"].sum() == pytest.approx(3)


def test_a_connected_walk_heads_for_its_stationary_mean():
    rng = np.random.default_rng(0)
    walk, x = rng.dirichlet(np.ones(7), size=7), rng.random((7, 3))
    values, vectors = np.linalg.eig(walk.T)
    stationary = vectors[:, values.real.argmax()].real
    expected = stationary @ x / stationary.sum()
    np.testing.assert_allclose(walk_limit(sparse.csr_array(walk), x), np.tile(expected, (7, 1)))


def test_an_oscillating_pair_gives_its_average_and_a_listener_a_mix():
    walk = np.array([[0, 1, 0, 0], [1, 0, 0, 0], [0, 0, 1, 0], [0.25, 0, 0.25, 0.5]])
    limit = walk_limit(sparse.csr_array(walk), np.array([[0.0], [2], [5], [100]]))
    np.testing.assert_allclose(limit[:, 0], [1, 1, 5, 3])


@pytest.mark.parametrize("seed", range(3))
def test_the_limit_after_top_k_is_where_the_walk_ends(seed):
    run = quick_run(messy_graph(seed), top_k=1, output_heads=2)
    walk, x = dense_walk(run, 2), run.trace.probabilities
    expected = np.linalg.matrix_power((walk + np.eye(24)) / 2, 2**20) @ x
    np.testing.assert_allclose(walk_limit(sparse.csr_array(walk), x), expected, atol=1e-6)
