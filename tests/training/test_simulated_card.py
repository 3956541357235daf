"""The GPU's path on a simulated card, as cuda and as mps. Nothing here shows a real card's work."""

from contextlib import contextmanager
from copy import deepcopy

import numpy as np
import pytest
import torch
from torch import nn
from torch_geometric.nn import GAT, GCN, GraphSAGE, Sequential

import gatviz
from gatviz.errors import DeviceError
from gatviz.model import layer, plain, sampling
from gatviz.presets import PRESETS
from gatviz.training import verify
from gatviz.training.defaults import repeatable_arithmetic
from gatviz.training.devices import choose_device
from gatviz.training.trainer import Trainer
from tests.graphs import assert_same_run, messy_graph, quick_run
from tests.recording.models import small_data
from tests.training.simulated import META

SMALL = {"epochs": 3, "heads": 2, "hidden": 4, "split": "auto"}
NO_DRAWS = {"dropout": 0, "attention_dropout": 0, "graph_weight": 0, "batch_size": None}
EVERY_DRAW = {"negatives": "importance", "drop_edges": 0.3, "batch_size": 4, "noise": 1}


def train(device, preset="cgat", seed=1, **settings):
    return gatviz.train(messy_graph(seed), preset, device, **SMALL | settings)


def assert_close_runs(one, other):
    np.testing.assert_allclose(one.trace.logits, other.trace.logits, atol=1e-4)
    for first, second in zip(one.trace.layers, other.trace.layers, strict=True):
        np.testing.assert_allclose(first.weights, second.weights, atol=1e-4)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_trains_and_without_draws_ends_where_the_cpu_does(card, preset):
    assert train(card.kind, preset, seed=0).device == card.kind  # on sparse features
    assert_close_runs(*(train(x, preset, **NO_DRAWS, top_k=None) for x in (card.kind, "cpu")))


def test_an_epoch_with_every_draw_and_remedy_never_waits_for_the_card(card):
    remedies = {"layers": 3, "norm": "pair", "initial_residual": 0.2, "root_weight": True}
    config = gatviz.preset("cgat", **SMALL, **EVERY_DRAW, **remedies)
    trainer = Trainer(messy_graph(0), config, torch.device(card.kind))
    card.transfers.clear()
    measures = trainer.epoch()
    assert card.transfers == {}
    assert measures["graph_loss"].item() > 0 and measures["class_loss"].item() > 0


def test_confident_labels_are_adopted(card):
    assert train(card.kind, confident_labels=0.5, epochs=11).epochs == 11


class Bilinear(nn.Module):
    def __init__(self, heads, channels):
        super().__init__()
        self.scale = nn.Parameter(torch.ones(heads, channels))

    def forward(self, source, target):
        return (source * self.scale * target).sum(-1)


@pytest.mark.parametrize("score", [Bilinear, lambda source, target: (source * target).sum(-1)])
def test_a_users_score_trains_and_answers_a_what_if(card, score):
    runs = [train(x, "gat", score=score, **NO_DRAWS) for x in (card.kind, "cpu")]
    assert_close_runs(*runs)
    assert_close_runs(*(gatviz.what_if(run, add_links=[("7", "23")]) for run in runs))


def constrained_model():
    first, last = gatviz.CGATConv(5, 4, heads=2, top_k=2), gatviz.CGATConv(8, 3, residual=True)
    step = "x, edge_index -> x"
    return Sequential("x, edge_index", [(first, step), nn.ELU(), (last, step)])


MODELS = {
    "GAT": lambda: GAT(5, 8, 2, 3, heads=2),
    "GCN": lambda: GCN(5, 8, 2, 3),
    "GraphSAGE": lambda: GraphSAGE(5, 8, 2, 3),
    "CGATConv": constrained_model,
}


@pytest.mark.long
@pytest.mark.parametrize("name", MODELS)
def test_a_model_on_the_card_is_recorded_and_runs_again_as_on_the_cpu(card, name):
    data, model = small_data(), MODELS[name]()
    del data.edge_attr
    on_cpu = gatviz.from_model(model, data)
    on_card = gatviz.from_model(deepcopy(model).to(card.kind), data.clone().to(card.kind))
    assert (on_card.device, on_card.notes) == (f"{card.kind}:0", on_cpu.notes)
    assert_close_runs(on_card, on_cpu)

    link = tuple(map(str, data.edge_index[:, 0].tolist()))
    edits = {"drop_links": [link], "features": {"3": np.ones(5)}}
    if name == "GAT":
        edits |= {"top_k": 2, "drop_heads": [(1, 2)]}
    assert_close_runs(*(gatviz.what_if(run, **edits) for run in (on_card, on_cpu)))
    removals = [gatviz.faithfulness(run, "3").removal.sort_values() for run in (on_card, on_cpu)]
    np.testing.assert_allclose(*removals, atol=1e-5)


def test_cgatconv_and_its_margins_cross_to_the_host_once_each_way(card):
    data, conv = small_data(), gatviz.CGATConv(5, 4, heads=2, top_k=2)
    found = []
    for device in ("cpu", card.kind):
        layer, given = deepcopy(conv).to(device), data.clone().to(device)
        batch = torch.zeros(12, dtype=torch.long, device=device)
        card.transfers.clear()
        torch.manual_seed(0)
        out = layer(given.x, given.edge_index)
        losses = layer.margin_losses(given.x, given.edge_index, given.y, given.train_mask, batch)
        (out.square().sum() + sum(losses)).backward()
        transfers = dict(card.transfers)
        found.append([x.cpu() for x in (out, *losses, *(x.grad for x in layer.parameters()))])
    assert transfers == {"download": 1, "upload": 1}
    assert min(found[0][1:3]) > 0
    torch.testing.assert_close(*found)


@pytest.mark.long
def test_a_layer_on_the_card_is_checked(card):
    assert gatviz.check_layer(gatviz.CGATConv(5, 4).to(card.kind), 5).passed.all()


def test_the_check_covers_the_graph_loss_and_the_draws(card, monkeypatch):
    device = torch.device(card.kind)
    assert max(verify.differences(device)) < verify.TOLERANCE
    assert verify.draws_evenly(device)

    def no_gradient_to_negatives(high, high_rows, low, low_rows, margin):
        is_graph_loss_on_card = low is not high and not low.is_cpu
        return hinge(
            high, high_rows, low.detach() if is_graph_loss_on_card else low, low_rows, margin
        )

    hinge = plain.hinge
    monkeypatch.setattr(plain, "hinge", no_gradient_to_negatives)
    assert verify.differences(device).gradients > verify.TOLERANCE
    below = sampling.below
    monkeypatch.setattr(verify, "below", lambda *arguments: below(*arguments) % 2**31)
    assert not verify.draws_evenly(device)


def weights_on_the_host(edges):
    return torch.ones(len(edges.source))


def mask_from_the_hosts_generator(x, rate, generator):
    return x * (torch.rand(x.shape, generator=torch.Generator(), device=x.device) >= rate)


@pytest.mark.parametrize(
    ("module", "name", "fault", "words"),
    [
        (layer, "gcn_weights", weights_on_the_host, "same device"),
        (plain, "dropout", mask_from_the_hosts_generator, "generator is for another device"),
        (plain, "elu", lambda x: torch.from_numpy(x.detach().numpy()), "tensor to numpy"),
    ],
)
def test_it_catches_a_planted_fault_that_the_cpu_lets_by(
    card, monkeypatch, module, name, fault, words
):
    choose_device(card.kind)
    monkeypatch.setattr(module, name, fault)
    assert Trainer(messy_graph(1), gatviz.preset("gcn"), torch.device("cpu"), plain).epoch()
    with pytest.raises((RuntimeError, TypeError), match=words):
        train(card.kind, "gcn")


@pytest.mark.parametrize("card", ["mps"], indirect=True)
@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (lambda x: x.double().float(), "float64"),
        (lambda x: x + 0 * torch.randint(2**62, (), device=x.device), "32 bits"),
    ],
)
def test_as_mps_it_refuses_what_apples_gpu_does(card, monkeypatch, fault, words):
    monkeypatch.setattr(plain, "elu", fault)
    with pytest.raises(DeviceError, match=words):
        train("mps")


@contextmanager
def float64_by_default():
    torch.set_default_dtype(torch.float64)
    try:
        yield
        assert torch.get_default_dtype() == torch.float64
    finally:
        torch.set_default_dtype(torch.float32)


@pytest.mark.parametrize("default", [float64_by_default, lambda: META], ids=["float64", "card"])
def test_torchs_default_device_and_type_change_nothing(card, default):
    def results():
        run = quick_run(messy_graph(0), **EVERY_DRAW)
        edited = gatviz.what_if(run, top_k=1)
        with repeatable_arithmetic():
            on_card = train(card.kind)
        return run, edited, on_card, gatviz.faithfulness(run, "7")

    with default():
        *runs, removals = results()
    *usual_runs, usual_removals = results()
    for pair in zip(runs, usual_runs, strict=True):
        assert_same_run(*pair)
    assert removals.equals(usual_removals)


@pytest.mark.long
def test_a_model_that_was_built_with_the_card_as_the_default_is_recorded_and_checked(card):
    data = small_data().to(card.kind)
    del data.edge_attr
    with META:
        model = constrained_model()
        run = gatviz.from_model(model, data)
        assert gatviz.what_if(run, top_k=1).trace.layers[0].kept.sum() == 12 * 2
        assert gatviz.check_layer(model[0], 5).passed.all()
        assert min(model[0].margin_losses(data.x, data.edge_index, data.y, data.train_mask)) > 0
