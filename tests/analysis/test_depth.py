"""The control, the spread and the cloud, and the verdict that a control supports."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from scipy.spatial.distance import pdist
from torch_geometric.nn import MLP

import gatviz
from gatviz.analysis import depth
from gatviz.analysis.cloud import cloud_of
from gatviz.analysis.depth import CONTROL, DepthPoint, Verdict
from gatviz.data.portion import largest_component
from gatviz.presets import Presets, preset
from tests.graphs import assert_same_run, make_graph, messy_graph, quick_run

TWO_COMPONENTS = make_graph([(0, 1), (1, 2), (2, 3), (3, 4), (5, 6)], np.arange(8) % 2)


def untrained(graph, name="gat", **settings):
    return gatviz.train(graph, name, "cpu", epochs=0, **settings)


def test_without_links_the_network_is_pygs_mlp():
    run = quick_run(messy_graph(1), "mlp", layers=3, output_heads=1)
    mlp = MLP([12, 8, 8, 3], act="elu", norm=None)
    for number, linear in enumerate(mlp.lins):
        linear.weight.data = torch.tensor(run.parameters[f"layers.{number}.w"].T)
        linear.bias.data = torch.tensor(run.parameters[f"layers.{number}.bias"])
    logits = mlp(torch.tensor(run.network_input)).detach()
    np.testing.assert_allclose(run.trace.logits, logits, atol=1e-5)


@pytest.mark.parametrize("name", ["gat", "cgat", "gcn", "keras-tutorial"])
def test_without_links_no_link_matters_and_every_node_hears_itself(name):
    graph = messy_graph(1)
    run = quick_run(graph, name, links=False, split="60/20/20")
    other = replace(graph, links=graph.links[:, :7])
    assert_same_run(run, quick_run(other, name, links=False, noise=1, split="60/20/20"))
    table = gatviz.attention(run, layer=1, head=1)
    assert list(table["source"]) == list(table["target"]) == list(graph.ids)
    assert set(table["weight"]) == {1} and not run.header.is_edited
    added = gatviz.what_if(run, features={"new": graph.features[7]})
    np.testing.assert_allclose(added.trace.logits[-1], run.trace.logits[7], atol=1e-5)


def test_without_links_attention_dropout_erases_no_node():
    runs = (quick_run(messy_graph(1), "mlp", attention_dropout=rate) for rate in (0, 0.6))
    assert_same_run(*runs)


def test_orthogonal_changes_the_square_matrices_and_nothing_else():
    settings = {"layers": 4, "root_weight": True}
    glorot = untrained(messy_graph(1), "gatv2", **settings).parameters
    orthogonal = untrained(messy_graph(1), "gatv2", init="orthogonal", **settings).parameters
    changed = {name for name in glorot if (glorot[name] != orthogonal[name]).any()}
    assert changed == {f"layers.{n}.{x}" for n in (1, 2) for x in ("w", "w_target", "w_root")}
    for name in changed:
        np.testing.assert_allclose(orthogonal[name].T @ orthogonal[name], np.eye(64), atol=1e-5)


def test_on_cora_the_links_cause_a_collapse_and_glorots_weights_lose_rank_without_them(cora):
    def ends(name, init):
        return gatviz.collapse(untrained(cora, name, layers=64, init=init)).iloc[[0, -1]]

    first, last = ends("gat", "orthogonal")["spread"]
    assert first > 0.85 and last < 0.35
    control = ends("mlp", "orthogonal")
    assert control["spread"].min() > 0.9 and control["effective_rank"].min() > 55
    assert ends("mlp", "glorot")["effective_rank"].iloc[-1] < 10


@pytest.mark.parametrize("name", ["gat", "mlp"])
def test_the_spread_is_over_the_graphs_largest_component_with_or_without_links(name):
    run = untrained(TWO_COMPONENTS, name, layers=3)
    for layer, row in gatviz.collapse(run).set_index("layer").iterrows():
        x = gatviz.hidden(run, layer).loc[list("01234")].to_numpy()
        unit = x / np.linalg.norm(x, axis=1, keepdims=True)
        distances = np.linalg.norm(unit - unit.mean(axis=0), axis=1)
        assert row["spread"] == pytest.approx(np.sqrt((distances**2).mean()), abs=1e-6)
        assert row["neighbour_distance"] > 0  # the control is measured across the graph's links


def test_hidden_is_a_copy_by_id_and_refuses_a_layer_that_is_not_there():
    run = quick_run(messy_graph(1))
    table = gatviz.hidden(run, 1)
    assert table.shape == (24, 8) and tuple(table.index) == run.graph.ids
    np.testing.assert_array_equal(gatviz.hidden(run, 2), run.trace.logits)
    table.iloc[:] = 7
    assert (run.trace.layers[0].hidden != 7).all()
    with pytest.raises(gatviz.InputError, match="from 1 to 2"):
        gatviz.hidden(run, 3)


@pytest.mark.parametrize("settings", [{}, {"heads": 1, "hidden": 1}, {"self_loops": False}])
@pytest.mark.parametrize("graph", [TWO_COMPONENTS, messy_graph(1), make_graph([], [0, 1, 0, 1])])
def test_a_cloud_has_the_true_spread(graph, settings):
    run = untrained(graph, layers=12, **settings)
    points, spreads = cloud_of(run)
    assert spreads == list(gatviz.collapse(run)["spread"]) and np.isfinite(points).all()
    inside = points[:, largest_component(graph)]
    np.testing.assert_allclose(np.sqrt((inside**2).sum(axis=2).mean(axis=1)), spreads, atol=1e-6)


def test_a_cloud_in_two_dimensions_keeps_every_distance_and_does_not_turn_with_its_weights():
    ring = make_graph([(n, (n + 1) % 30) for n in range(30)], np.arange(30) % 2)
    ring = replace(ring, features=ring.features / 1000)  # so that the ELU is all but linear
    run = untrained(ring, "mlp", layers=9, heads=1, hidden=2, init="orthogonal")
    points = cloud_of(run).points
    x = gatviz.hidden(run, 8).to_numpy()
    np.testing.assert_allclose(pdist(points[-1]), pdist(x / np.hypot(*x.T)[:, None]), atol=1e-5)
    np.testing.assert_allclose(points[-1], points[0], atol=0.02)


def point(model, layers, best, spread=0.9):
    summary = {"best_train_accuracy": best, "first_spread": 0.9, "spread": spread}
    return DepthPoint(model, preset("gat", layers=layers), [summary])


@pytest.mark.parametrize(
    ("best", "spread", "control", "verdict"),
    [
        (0.9, 0.1, 0.3, Verdict.LEARNS),
        (0.89, 0.44, 0.9, Verdict.OVERSMOOTHING),
        (0.89, 0.46, 0.9, Verdict.HARDER),
        (0.3, 0.01, 0.89, Verdict.FAILURE),
    ],
)
def test_a_verdict_follows_from_the_control_of_that_depth(best, spread, control, verdict):
    judged = point("GAT + PairNorm", 8, best, spread)
    others = [point(CONTROL, 4, 1 - control), point("GAT", 8, 1 - control)]
    assert depth.verdict_on(judged, [*others, point(CONTROL, 8, control)]) is verdict
    assert depth.verdict_on(judged, others) is (verdict if verdict is Verdict.LEARNS else None)


def test_every_noise_shares_one_control_which_differs_from_gat_only_in_its_links():
    clean, noisy = (
        depth.depth_models(Presets(), preset("cgat"), layers=16, noise=n) for n in (0, 1)
    )
    assert clean[CONTROL] == noisy[CONTROL] == replace(clean["GAT"], links=False)
    assert clean[CONTROL] == Presets().config("mlp", layers=16)
