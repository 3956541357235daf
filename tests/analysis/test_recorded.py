"""Whatever needs only weights and hidden features works on a run from a user's model."""

import numpy as np
import pytest
import torch
from torch_geometric.nn import GATConv, GCNConv, SAGEConv

import gatviz
from gatviz.analysis import comparison, diffusion, finders, measures, ranking
from gatviz.analysis.diffusion import walk_limit
from gatviz.analysis.edits import Edits, edited_run
from gatviz.analysis.layer_profile import layer_profile
from gatviz.analysis.neighbours import example_node, incoming_edges
from gatviz.analysis.top_k import every_k
from gatviz.analysis.weights import last_layer_weights, random_walk, weights_at
from gatviz.data.splits import VAL
from tests.recording.models import Net, small_data

LAYERS = {
    "gat": lambda: (GATConv(5, 4, 2), GATConv(8, 3)),
    "no loops": lambda: tuple(GATConv(*x, add_self_loops=False) for x in ((5, 4, 2), (8, 3))),
    "some loops": lambda: (GATConv(5, 4, 2, add_self_loops=False), GATConv(8, 3)),
    "gcn": lambda: (GCNConv(5, 8), GCNConv(8, 3)),
    "mixed": lambda: (GATConv(5, 4, 2), SAGEConv(8, 3, root_weight=False)),
}


def record(*convs, has_classes=True):
    """The layers one after another, on a graph in which no edge leads to node 0."""
    data = small_data()
    data.edge_index = data.edge_index[:, data.edge_index[1] != 0]
    data.val_mask = data.test_mask
    del data.edge_attr, data.test_mask
    if not has_classes:
        del data.y

    def forward(net, x, edge_index):
        for conv in convs[:-1]:
            x = conv(x, edge_index).tanh()
        return convs[-1](x, edge_index)

    return gatviz.from_model(Net(forward, convs=torch.nn.ModuleList(convs)), data)


@pytest.fixture(scope="module", params=[True, False], ids=["classes", "no classes"])
def has_classes(request):
    return request.param


@pytest.fixture(scope="module", params=LAYERS)
def run(request, has_classes, tmp_path_factory):
    """As it comes back from a file."""
    torch.manual_seed(0)
    recorded = record(*LAYERS[request.param](), has_classes=has_classes)
    recorded.save(path := tmp_path_factory.mktemp("recorded") / "run.gatviz")
    loaded = gatviz.load_run(path)
    np.testing.assert_equal(loaded.to_record(), recorded.to_record())
    return loaded


def dense(run, weights):
    """[target, source] with rows that sum to 1; a node that hears nothing hears itself."""
    matrix = run.trace.edges.matrix(weights).toarray().astype(float)
    matrix += np.diag(matrix.sum(axis=1) == 0)
    return matrix / matrix.sum(axis=1, keepdims=True)


def test_tables_and_influence(run):
    node = example_node(run)
    table = gatviz.attention(run, str(node), layer=2, head="mean")
    assert sorted(table["weight"]) == sorted(incoming_edges(run, node, 2, "mean").weights)

    first, second = (dense(run, layer.weights.mean(axis=1)) for layer in run.trace.layers)
    for target in (0, node):
        expected = second[target, :, None] * first
        expected[target] += second[target]
        found = np.zeros_like(expected)
        for row in gatviz.influence(run, str(target)).itertuples():
            found[int(row.target), int(row.source)] += row.influence
        np.testing.assert_allclose(found, expected, atol=1e-6)


def test_top_k_keeps_each_heads_best_edge_and_leaves_fixed_weights(run):
    edges = run.trace.edges
    for before, after in zip(run.trace.layers, edited_run(run, Edits(1)).trace.layers, strict=True):
        if not before.has_scores:
            assert after is before
            continue
        for old, new in zip(before.weights.T, after.weights.T, strict=True):
            old = edges.matrix(old).toarray()
            is_best = (old == old.max(axis=1, keepdims=True)) & (old > 0)
            np.testing.assert_allclose(edges.matrix(new).toarray(), is_best, atol=1e-6)

    effects = every_k(run)
    assert (effects[None].edges_kept, effects[None].nodes_affected) == (1, 0)
    unchanged = run.accuracy["val"]  # K does nothing to fixed weights
    np.testing.assert_equal(effects[1].val_accuracy, np.nan if run.trace.has_scores else unchanged)
    assert edited_run(run, Edits()) is edited_run(run, Edits(None)) is run


def test_what_needs_the_network_says_so(run):
    source, target = (str(end[-1]) for end in (run.trace.edges.source, run.trace.edges.target))
    for call in (
        lambda: edited_run(run, Edits(2, dropped=((source, target),))),
        lambda: gatviz.explain_edge(run, source, target),
        lambda: gatviz.faithfulness(run, target),
    ):
        with pytest.raises(gatviz.InputError, match="recorded from another model"):
            call()


def test_diffusion_goes_to_its_limit(run):
    weights, x = last_layer_weights(run), run.trace.layers[0].hidden
    matrix = dense(run, weights)
    limit = walk_limit(random_walk(run.trace.edges, weights), x)
    np.testing.assert_allclose(limit, np.linalg.matrix_power(matrix, 4096) @ x, atol=1e-4)
    if run.has_classes:
        state = matrix @ matrix @ run.trace.probabilities
        assert gatviz.diffuse(run, 2)["spread"][2] == pytest.approx(diffusion.spread(run, state))


def test_what_needs_classes_says_so():
    run, other = record(GATConv(5, 3), has_classes=False), record(GATConv(5, 3))
    for call in (
        lambda: next(diffusion.states(run, last_layer_weights(run))),
        lambda: measures.confusion(run, VAL),
        lambda: finders.disagreements(run, other),
        lambda: finders.disagreements(other, run),
        lambda: finders.find_nodes("is misclassified", run, 1, 1),
        lambda: finders.find_nodes("sits on a class boundary", run, 1, 1),
    ):
        with pytest.raises(gatviz.InputError, match="needs a predicted class"):
            call()


@pytest.mark.parametrize("layer", [1, 2])
def test_finders_find_a_node_or_say_why_not(run, layer):
    cut = edited_run(run, Edits(1))
    if not run.trace.layers[layer - 1].has_scores:
        assert np.isnan(measures.mean_entropy(run, layer)).all()
        assert ranking.differing_pairs(run, layer, 1) == []
        for kind in ("has the sharpest attention", "lost most to top-K"):
            with pytest.raises(gatviz.InputError, match="no scores"):
                finders.find_nodes(kind, cut, layer, "mean")
        return
    weights = run.trace.edges.matrix(run.trace.layers[layer - 1].weights[:, 0]).toarray()
    lost = weights.sum(axis=1) - weights.max(axis=1)
    assert finders.find_nodes("lost most to top-K", cut, layer, 1)[0] == lost.argmax()
    assert 0 not in finders.find_nodes("has the sharpest attention", run, layer, 1)
    with pytest.raises(gatviz.InputError, match="No edge is dropped"):
        finders.find_nodes("lost most to top-K", run, layer, 1)


def test_an_edge_that_only_another_layer_has_is_no_choice():
    run = record(gatviz.CGATConv(5, 4, scoring="uniform", add_self_loops=False), GATConv(4, 3))
    assert (run.trace.layers[0].present == ~run.trace.edges.is_loop).all()
    np.testing.assert_allclose(measures.mean_entropy(run, 1), 1)


def test_a_cut_keeps_a_total_below_one():
    run = record(gatviz.CGATConv(5, 3, top_k=2, renormalize=False))
    cut = edited_run(run, Edits(3)).trace
    np.testing.assert_allclose(cut.layers[0].weights, run.trace.layers[0].weights)


@pytest.mark.parametrize(("last", "widths"), [(3, [4, 6]), (1, [4, 6]), (5, [4, 6, 5])])
def test_collapse_has_every_hidden_layer_whatever_its_width(last, widths):
    run = record(GATConv(5, 4), GCNConv(4, 6), GATConv(6, last), has_classes=last == 3)
    table, profile = gatviz.collapse(run), layer_profile(run)
    assert len(table) == len(profile.measures) == len(widths)
    for index, width in enumerate(widths):
        singular = np.linalg.svd(run.trace.layers[index].hidden, compute_uv=False)
        padded = np.pad(singular, (0, 6 - width))
        np.testing.assert_allclose(profile.singular_values[index], padded, atol=1e-5)
        shares = singular / singular.sum()
        rank = np.exp(-(shares * np.log(shares)).sum())
        assert table["effective_rank"][index] == pytest.approx(rank, rel=1e-4)


def test_two_runs_side_by_side(run):
    other = record(GATConv(5, 3))
    edges = comparison.all_edges(run.trace.edges, other.trace.edges)
    weights, _, is_present = weights_at(
        run, comparison.matching_layer(1, other, run), 1, edges.keys
    )
    assert weights[is_present].tolist() == run.trace.layers[1].weights[:, 0].tolist()
    assert edges.is_loop.sum() == 12 and not weights[~is_present].any()
    if not run.has_classes:
        assert len(comparison.only_right(run, other)) == 0
