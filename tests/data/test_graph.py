import sys
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import torch
from scipy import sparse
from scipy.spatial import KDTree
from torch_geometric.data import Data, HeteroData

import gatviz
from gatviz.data.edges import build_edges
from gatviz.data.layout import ensure_positions, known_positions
from gatviz.data.scaling import network_input, row_normalized
from gatviz.data.splits import NONE, TRAIN, split_nodes
from tests.graphs import make_graph, messy_graph


def pairs(edges, rows=slice(None)):
    return list(zip(edges.source[rows].tolist(), edges.target[rows].tolist(), strict=True))


@pytest.mark.parametrize(
    ("direction", "self_loops", "expected"),
    [
        ("forward", False, [(0, 1), (2, 1)]),
        ("reverse", False, [(1, 0), (1, 2)]),
        ("both", False, [(1, 0), (0, 1), (2, 1), (1, 2)]),
        ("forward", True, [(0, 0), (0, 1), (1, 1), (2, 1), (2, 2)]),
    ],
)
def test_edges_are_distinct_and_have_one_loop_at_most(direction, self_loops, expected):
    graph = make_graph([(2, 1), (0, 1), (0, 1), (1, 1)], [0, 1, 0])
    config = gatviz.Config(direction=direction, self_loops=self_loops)
    assert pairs(build_edges(graph, config)) == expected
    assert graph.num_links == 2


@pytest.mark.parametrize("seed", range(6))
def test_noise_adds_exactly_so_many_new_links(seed):
    graph = messy_graph(seed)
    clean = build_edges(graph, gatviz.Config())
    noisy = build_edges(graph, gatviz.Config(noise=1.5, data_seed=seed))
    assert pairs(noisy, ~noisy.added) == pairs(clean)
    assert noisy.added.sum() == 2 * round(1.5 * graph.num_links)
    same = build_edges(graph, gatviz.Config(noise=1.5, data_seed=seed, seed=9))
    other = build_edges(graph, gatviz.Config(noise=1.5, data_seed=seed + 1))
    assert pairs(same) == pairs(noisy) != pairs(other)


def test_noise_can_fill_a_graph_and_no_more():
    graph = make_graph(list(combinations(range(5), 2))[::2], [0, 1, 0, 1, 0])
    assert len(build_edges(graph, gatviz.Config(noise=1))) == 25
    with pytest.raises(gatviz.InputError, match="only 5 pairs"):
        build_edges(graph, gatviz.Config(noise=2))


@pytest.mark.parametrize(
    ("split", "sizes"),
    [
        ("60/20/20", [1624, 542, 542]),
        ("50/50", [1219, 135, 1354]),
        ("per-class", [140, 500, 1000]),
        ("public", [140, 500, 1000]),
    ],
)
def test_split_sizes_on_cora(cora, split, sizes):
    assert np.bincount(split_nodes(cora, gatviz.Config(split=split)))[1:].tolist() == sizes


@pytest.mark.parametrize("split", ["60/20/20", "50/50", "per-class"])
def test_a_tiny_graph_splits_three_ways_and_skips_unlabelled_nodes(split):
    codes = split_nodes(make_graph([], [0, 0, 1, 1, -1]), gatviz.Config(split=split))
    assert set(codes[:4]) == {1, 2, 3}
    assert codes[4] == NONE


def pyg_data(**changes):
    parts = {
        "x": torch.eye(3),
        "edge_index": torch.tensor([[0], [1]]),
        "y": torch.tensor([0, 1, -1]),
    }
    return Data(**parts | changes)


def test_from_pyg_keeps_names_direction_and_each_mask():
    masks = torch.tensor([[True, False], [False, True], [False, False]])
    graph = gatviz.from_pyg(pyg_data(train_mask=masks, val_mask=~masks), names=["007", "NA", 3])
    assert (graph.ids, graph.classes) == (("007", "NA", "3"), ("0", "1"))
    assert graph.links.tolist() == [[0], [1]]
    for data_seed in (0, 1):
        codes = split_nodes(graph, gatviz.Config(split="public", data_seed=data_seed))
        assert (codes == TRAIN).nonzero()[0].tolist() == [data_seed]


def test_sparse_dense_and_missing_features_agree():
    forms = torch.eye(3), torch.eye(3).to_sparse(), None
    assert len({gatviz.from_pyg(pyg_data(x=x)).fingerprint for x in forms}) == 1


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (HeteroData(), "not a HeteroData"),
        (pyg_data(y=None), "no y"),
        (pyg_data(y=torch.eye(3)), r"shape \[3, 3\]"),
        (pyg_data(y=torch.tensor([0.5, 1, 2])), "not classes"),
        (pyg_data(y=torch.tensor([1])), "3 rows of features"),
        (pyg_data(x=torch.full((3, 2), torch.nan)), "NaN"),
        (pyg_data(edge_index=torch.tensor([[0], [7]])), "names node 7"),
        (pyg_data(train_mask=torch.ones(3).bool(), test_mask=torch.ones(3).bool()), "two masks"),
        (pyg_data(train_mask=torch.tensor([True, False])), "true or false"),
    ],
)
def test_from_pyg_names_the_cause(data, cause):
    with pytest.raises(gatviz.InputError, match=cause):
        gatviz.from_pyg(data)


def test_the_fingerprint_follows_content_not_order():
    graph = messy_graph(0)
    assert replace(graph, links=graph.links[:, ::-1]).fingerprint == graph.fingerprint
    for change in ({"links": graph.links[::-1]}, {"labels": graph.labels[::-1]}):
        assert replace(graph, **change).fingerprint != graph.fingerprint
    assert replace(graph, features=graph.features * 2).fingerprint != graph.fingerprint


def test_find_takes_an_id_a_name_or_a_part():
    graph = make_graph([], [0, 1, 0], names=("Deep Nets 12", "Deep Trees", "Trees"))
    assert [graph.find(text) for text in (" 1 ", "nets", "TREES")] == [1, 0, 2]
    assert graph.search("deep") == [1, 0] and graph.find("deep") == 1
    with pytest.raises(gatviz.InputError, match="no node '12'"):
        graph.find("12")


def test_normalising_spares_a_row_of_zeros():
    features = np.array([[1, -3], [0, 0]], dtype=np.float32)
    assert row_normalized(features).tolist() == [[0.25, -0.75], [0, 0]]


@pytest.mark.parametrize(("nodes", "has_tsne"), [(2, True), (30, True), (450, True), (450, False)])
def test_a_layout_separates_the_nodes_and_is_kept(monkeypatch, nodes, has_tsne):
    if not has_tsne:
        monkeypatch.setitem(sys.modules, "openTSNE", None)
    graph = make_graph([(n, n // 2) for n in range(nodes - 1)], [0] * nodes)
    assert known_positions(graph) is None
    positions = ensure_positions(graph)
    assert np.abs(positions).max() == pytest.approx(1)
    assert KDTree(positions).query(positions, k=2)[0][:, 1].min() > 0.3 / nodes**0.5
    np.testing.assert_array_equal(known_positions(graph), positions)


def test_graphs_with_the_same_links_share_a_layout():
    graph = messy_graph(0)
    positions = ensure_positions(graph)
    changes = {"features": graph.features[::-1], "labels": graph.labels[::-1]}
    alike = replace(graph, links=graph.links[::-1, ::-1], **changes)
    assert alike.fingerprint != graph.fingerprint
    np.testing.assert_array_equal(known_positions(alike), positions)
    assert known_positions(replace(graph, links=graph.links[:, ::2])) is None
    assert known_positions(make_graph(graph.links.T, [0] * (graph.num_nodes + 1))) is None


def test_a_layout_keeps_communities_together():
    graph = gatviz.load("synthetic-0.8-1-1000")
    positions = ensure_positions(graph)
    nearest = KDTree(positions).query(positions, k=range(2, 12))[1]  # [N, 10]
    assert (graph.labels[nearest] == graph.labels[:, None]).mean() > 0.9


def test_only_large_columns_are_standardised():
    features = np.array([[1, 10, 2026, 1e30, 3], [0, 30, 2026, 3e30, 4]], np.float32)
    np.testing.assert_allclose(
        network_input(features, False), [[1, -1, 0, -1, -1], [0, 1, 0, 1, 1]]
    )
    thin = network_input(sparse.csr_array([[2, 0], [0, 0], [0, 0], [0, 50]], dtype="f4"), False)
    assert thin.toarray().tolist() == [[2, 0], [0, 0], [0, 0], [0, 2]]
