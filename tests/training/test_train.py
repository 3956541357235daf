from dataclasses import replace

import numpy as np
import pytest
import torch

import gatviz
from gatviz.data.splits import TEST, VAL, split_nodes
from gatviz.presets import PRESETS
from gatviz.training.loop import has_diverged, train_watched
from gatviz.training.trainer import Trainer
from tests.graphs import CPU, assert_same_run, make_graph, messy_graph, quick_run


def with_fixed_split(graph):
    return replace(graph, public_splits=split_nodes(graph, gatviz.Config())[None])


def scrambled(graph, part):
    held_out = graph.public_splits[0] == part
    return replace(graph, labels=np.where(held_out, (graph.labels + 1) % 7, graph.labels))


@pytest.mark.parametrize("preset", PRESETS)
def test_test_labels_change_no_weight_and_no_prediction(cora, preset):
    graph = with_fixed_split(cora)
    settings = {"split": "public", "negatives": "importance", "noise": 0.5, "epochs": 5}
    one, other = (quick_run(g, preset, **settings) for g in (graph, scrambled(graph, TEST)))
    assert_same_run(one, other)
    assert one.accuracy["test"] != other.accuracy["test"]


def test_validation_labels_reach_no_loss(cora):
    graph = with_fixed_split(cora)
    one, other = (quick_run(g, split="public").history for g in (graph, scrambled(graph, VAL)))
    for term in ("loss", "graph_loss", "class_loss"):
        np.testing.assert_array_equal(one[term], other[term])
    assert (one["val_loss"] != other["val_loss"]).all()


def test_confident_labels_are_predictions_and_never_held_out_labels(cora):
    graph = with_fixed_split(cora)
    settings = {"split": "public", "epochs": 14, "lr": 0.05}
    plain = quick_run(graph, **settings).history["class_loss"]
    one, *others = (
        quick_run(g, confident_labels=0.5, **settings).history["class_loss"]
        for g in (graph, scrambled(graph, VAL), scrambled(graph, TEST))
    )
    assert (one[:10] == plain[:10]).all() and (one[10:] != plain[10:]).all()
    np.testing.assert_array_equal(others, [one, one])


def test_a_spike_in_the_loss_is_no_divergence_once_the_loss_has_fallen():
    def diverged(*losses):
        return has_diverged(list(losses))

    assert diverged(2, 3, 3000) and diverged(2, 1, float("nan")) and diverged(float("inf"))
    assert not diverged(2, 1, 3000) and not diverged(2, 3)


@pytest.mark.parametrize("dense_ends", [False, True])
def test_a_deep_residual_network_starts_near_chance(cora, dense_ends):
    run = quick_run(
        cora, "gat", layers=32, residual=True, dense_ends=dense_ends, epochs=1, dropout=0
    )
    assert run.history["loss"][0] == pytest.approx(np.log(7), abs=0.2)


def test_the_seed_alone_decides_the_run(cora, cgat_run):
    torch.manual_seed(123)
    before = torch.get_rng_state()
    assert_same_run(gatviz.train(cora, cgat_run.config, device="cpu"), cgat_run)
    assert torch.equal(torch.get_rng_state(), before)
    one, other = quick_run(cora), quick_run(cora, seed=1)
    assert (one.trace.logits != other.trace.logits).any()
    np.testing.assert_array_equal(one.split, other.split)


def test_both_models_learn_cora(gat_run, cgat_run):
    assert min(gat_run.accuracy["val"], cgat_run.accuracy["val"]) > 0.8
    assert cgat_run.history["class_loss"][-1] < cgat_run.history["class_loss"][0]
    assert cgat_run.history["graph_loss"][-1] < cgat_run.history["graph_loss"][0]


@pytest.mark.parametrize("seed", range(6))
def test_edge_order_repeats_and_given_loops_change_nothing(seed):
    graph = messy_graph(seed)
    tidy = np.unique(graph.links[:, graph.links[0] != graph.links[1]], axis=1)
    shuffled = np.random.default_rng(seed).permutation(tidy, axis=1)
    settings = {"noise": 0.5, "direction": ("both", "forward", "reverse")[seed % 3]}
    assert_same_run(*(quick_run(g, **settings) for g in (graph, replace(graph, links=shuffled))))


@pytest.mark.parametrize("seed", range(40))
def test_any_settings_give_finite_rows_that_sum_to_one(seed):
    rng = np.random.default_rng(seed)
    options = {
        "scoring": ["gat", "gatv2", "uniform", "cosine"],
        "layers": [1, 2, 4],
        "heads": [1, 3],
        "output_heads": [1, 2],
        "top_k": [None, 1, 3],
        "direction": ["both", "forward", "reverse"],
        "negatives": ["uniform", "importance"],
        "attention_dropout": [0, 0.6],
        "batch_size": [None, 4],
        "score_clip": [None, 0.5],
        "norm": ["none", "pair", "layer"],
        "initial_residual": [0, 0.2],
        "drop_edges": [0, 0.9],
        "root_weight": [False, True],
    } | dict.fromkeys(("self_loops", "residual", "dense_ends", "normalize_features"), (True, False))
    settings = {name: values[rng.integers(len(values))] for name, values in options.items()}
    run = quick_run(messy_graph(seed), **settings)
    assert np.isfinite(run.trace.logits).all()
    rows = gatviz.attention(run).groupby(["layer", "head", "target"])
    np.testing.assert_allclose(rows["weight"].sum(), 1, atol=1e-5)
    assert (rows["kept"].sum() == rows.size().clip(upper=settings["top_k"])).all()


@pytest.mark.parametrize("self_loops", [True, False])
@pytest.mark.parametrize("nodes", [1, 2, 6])
def test_no_links_and_no_features_still_train(self_loops, nodes):
    graph = make_graph([], np.arange(nodes) % 2, np.zeros((nodes, 3)))
    run = quick_run(graph, self_loops=self_loops)
    assert gatviz.predictions(run)["confidence"].between(0.5, 1).all()
    assert set(gatviz.attention(run)["weight"]) == ({1} if self_loops else set())


def test_a_residual_is_added_after_the_activation():
    run = quick_run(messy_graph(1), "keras-tutorial")
    edges, (first, second, _) = run.trace.edges, run.trace.layers
    heard = np.zeros_like(second.z)
    np.add.at(heard, edges.target, second.weights[..., None] * second.z[edges.source])
    expected = first.hidden + heard.reshape(len(heard), -1).clip(min=0)
    np.testing.assert_allclose(second.hidden, expected, atol=1e-5)


def test_in_the_keras_recipe_1143_papers_hear_nothing(cora):
    assert (Trainer(cora, gatviz.preset("keras-tutorial"), CPU).edges.in_degree == 0).sum() == 1143


def test_patience_stops_and_the_best_epoch_is_restored(cora):
    run = quick_run(cora, "gat", epochs=500, patience=3, lr=0.1)
    curve = run.history["val_accuracy"]
    assert len(curve) == curve.argmax() + 1 + 3
    assert run.accuracy["val"] == pytest.approx(curve.max())
    assert not run.stopped


def test_a_watcher_can_stop_the_run():
    seen = []
    config = gatviz.preset("cgat")
    run = train_watched(messy_graph(0), config, "cpu", lambda m: seen.append(m) or len(seen) < 4)
    assert run.stopped
    assert run.history["loss"].tolist() == [measures["loss"] for measures in seen]
    assert len(seen) == 4


@pytest.mark.parametrize("optimizer", ["sgd", "adam"])
def test_a_diverging_run_says_so(cora, optimizer):
    with pytest.raises(gatviz.InputError, match=r"diverged.*lr=1000"):
        quick_run(cora, optimizer=optimizer, lr=1000, epochs=50)


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without CUDA")
def test_without_cuda_auto_is_the_cpu_and_cuda_is_refused():
    config = gatviz.preset("gat", epochs=1)
    assert gatviz.train(messy_graph(0), config).device == "cpu"
    with pytest.raises(gatviz.InputError, match=r"cuda is not available.*Choose cpu"):
        gatviz.train(messy_graph(0), config, device="cuda")


def test_the_thread_count_changes_no_weight_and_is_left_as_it_was(cora):
    runs, usual = [], torch.get_num_threads()
    for threads in (1, 4, usual):
        torch.set_num_threads(threads)
        runs.append(gatviz.train(cora, gatviz.preset("cgat", epochs=3), device="cpu"))
        assert torch.get_num_threads() == threads
    assert_same_run(*runs[:2])
