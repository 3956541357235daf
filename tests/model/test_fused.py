"""The fused CPU path against the plain one, through whole networks."""

import numpy as np
import pytest
import torch
from torch.testing import assert_close

import gatviz
from gatviz.model import fused, plain
from gatviz.model.inputs import EdgeTensors
from gatviz.training.trainer import Trainer
from tests.graphs import CPU, make_graph, messy_graph


def one_step(graph, config, ops):
    trainer = Trainer(graph, config, CPU, ops)
    output = trainer.evaluate()
    measures = trainer.epoch()
    return output, measures, {name: p.grad for name, p in trainer.network.named_parameters()}


def assert_paths_agree(graph, **settings):
    config = gatviz.preset("cgat", dropout=0, **settings)
    ours, reference = one_step(graph, config, fused), one_step(graph, config, plain)
    assert_close(ours[0], reference[0], rtol=1e-4, atol=1e-5)  # kept sets exactly
    assert_close(ours[2], reference[2], rtol=1e-4, atol=1e-5)
    for term in ("loss", "graph_loss", "class_loss"):
        assert_close(ours[1][term], reference[1][term])


@pytest.mark.parametrize("scoring", ["gat", "gatv2", "uniform"])
@pytest.mark.parametrize(("top_k", "renormalize"), [(None, True), (2, True), (2, False)])
@pytest.mark.parametrize(("heads", "hidden"), [(1, 1), (3, 7), (8, 8), (9, 17)])  # about a vector
def test_values_kept_sets_and_gradients_agree(scoring, top_k, renormalize, heads, hidden):
    rng = np.random.default_rng(heads)
    graph = make_graph(rng.integers(27, size=(120, 2)), np.arange(30) % 3)
    assert_paths_agree(
        graph,
        scoring=scoring,
        top_k=top_k,
        renormalize=renormalize,
        heads=heads,
        hidden=hidden,
        output_heads=heads,
        self_loops=heads != 3,
    )


@pytest.mark.parametrize(("heads", "hidden"), [(3, 7), (9, 17)])
@pytest.mark.parametrize("norm", ["pair", "layer"])
def test_they_agree_under_cosine_scoring_and_every_cure(heads, hidden, norm):
    graph = make_graph(np.random.default_rng(0).integers(27, size=(120, 2)), np.arange(30) % 3)
    cures = {"norm": norm, "initial_residual": 0.2, "drop_edges": 0.3, "root_weight": True}
    assert_paths_agree(graph, scoring="cosine", layers=3, heads=heads, hidden=hidden, **cures)


@pytest.mark.parametrize("seed", range(4))
def test_they_agree_on_messy_graphs(seed):
    assert_paths_agree(messy_graph(seed), layers=1, score_clip=1, direction="forward")


def test_they_agree_at_a_hub_of_ten_thousand():
    graph = make_graph([(n, 0) for n in range(1, 10_001)], np.arange(10_001) % 3)
    assert_paths_agree(graph, layers=1, top_k=50)


def test_no_kernel_writes_past_a_row():
    room = torch.full((5, 3), 7.0)
    scores = torch.tensor([[1.0, 2, 3], [4, 0, 3]])
    offsets = np.array([0, 2], np.uint64)
    fused.kernels.softmax(0, 1, scores.numpy(), np.empty((0, 0), bool), offsets, room[:2].numpy())
    assert_close(room[:2], scores.softmax(0))
    assert room[2:].tolist() == [[7, 7, 7]] * 3


def test_the_elu_is_right_to_two_units_in_the_last_place_however_small_its_input():
    x = -torch.logspace(-30, 3, 70_000).view(-1, 7)
    assert_close(fused.elu(x).double(), x.double().expm1(), rtol=2 * 2**-23, atol=0)
    odd = torch.tensor([[0.0, 3, 1e38, torch.inf, -torch.inf, torch.nan]])
    assert_close(fused.elu(odd), plain.elu(odd), rtol=0, atol=0, equal_nan=True)


def test_the_softmax_is_right_far_below_the_highest_score_and_zero_past_float32():
    scores = torch.stack([torch.zeros(5000), -torch.linspace(0, 86, 5000)])
    edges = EdgeTensors(torch.arange(2), torch.zeros(2).long(), torch.tensor([0, 2]))
    weights = fused.softmax(scores, edges, None).double()
    assert_close(weights, scores.double().softmax(0), rtol=4 * 2**-23, atol=0)
    hidden = torch.tensor([[0.0, 0], [-200, -1e30]])
    assert fused.softmax(hidden, edges, None).tolist() == [[1, 1], [0, 0]]


@pytest.mark.parametrize("settings", [{}, {"batch_size": 5, "confident_labels": 0.5}])
def test_a_step_that_reuses_the_evaluation_gives_the_bits_of_one_that_does_not(settings):
    config = gatviz.preset("cgat", layers=3, dropout=0, **settings)
    reusing, repeating = (Trainer(messy_graph(1), config, CPU) for _ in range(2))
    passes = []
    reusing.network.register_forward_hook(lambda *_: passes.append(1))
    for _ in range(4):
        assert_close(reusing.epoch(), repeating.epoch(), rtol=0, atol=0)
        repeating.evaluate()  # which lets go of the pass that was kept
    assert_close(reusing.network.state_dict(), repeating.network.state_dict(), rtol=0, atol=0)
    assert settings or len(passes) == 4 + 1


@pytest.mark.parametrize("settings", [{"heads": 1, "hidden": 24}, {"heads": 1, "hidden": 9}, {}])
def test_they_agree_on_a_graph_that_counts_as_large(monkeypatch, settings):
    monkeypatch.setattr(fused, "CHUNK_ROWS", 7)
    monkeypatch.setattr(fused.autograd, "HUGE", 50)
    assert_paths_agree(messy_graph(1), root_weight=True, top_k=None, **settings)
    tensor, values = fused.autograd.new(9, 11)
    assert tensor.data_ptr() == values.ctypes.data and tensor.data_ptr() % 64 == 0
