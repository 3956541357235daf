"""Sums in no fixed order, and TF32, on the simulated card. No real card's work is shown here."""

import numpy as np
import pytest
import torch
from torch_geometric.data import Data

import gatviz
from gatviz.training import verify
from tests.graphs import messy_graph, quick_run
from tests.recording.layers import Dense
from tests.recording.models import Net, small_data

pytestmark = pytest.mark.parametrize("card", ["cuda"], indirect=True)


@pytest.fixture(params=["older", "newer"])
def tf32(request):
    """Asked for in either of torch's two ways. It must still be on afterwards."""
    matmul = torch.backends.cuda.matmul
    if request.param == "older":
        torch.set_float32_matmul_precision("high")
    else:
        matmul.fp32_precision = "tf32"
    yield
    left = torch.get_float32_matmul_precision() if request.param == "older" else "high"
    left = left, matmul.fp32_precision, torch.backends.cudnn.allow_tf32
    torch.set_float32_matmul_precision("highest")
    matmul.fp32_precision = torch.backends.mkldnn.matmul.fp32_precision = "none"
    assert left == ("high", "tf32", True)


def test_the_card_has_both_habits(card, tf32):
    torch.manual_seed(0)
    x, index = torch.randn(50, 50), torch.zeros(50, dtype=torch.long, device="cuda")
    on_card = x.to("cuda")
    first, second = (torch.zeros_like(on_card).index_add(0, index, on_card).cpu() for _ in range(2))
    assert 0 < (first - second).abs().max() < 1e-4
    assert 1e-4 < ((on_card @ on_card).cpu() - x @ x).norm() / (x @ x).norm() < 1e-3


def test_ties_under_top_k_do_not_make_a_model_random(card):
    """Nodes 0 to 7 get equal sums in layer 1, so rounding alone picks among them in layer 2."""
    torch.manual_seed(0)
    x = torch.cat([torch.zeros(8, 5), torch.randn(4, 5)])
    links = torch.cartesian_prod(torch.arange(8), torch.arange(8, 12)).T
    data = Data(x, torch.cat([links, links.flip(0)], dim=1), y=torch.arange(12) % 3).to("cuda")
    first = gatviz.CGATConv(5, 8, top_k=4, add_self_loops=False)
    parts = {"first": first, "second": gatviz.CGATConv(8, 3, top_k=4)}
    model = Net(lambda net, x, e: net.second(net.first(x, e), e), **parts).to("cuda")

    def kept():
        hidden = model.first(data.x, data.edge_index)
        _, (_, weights) = model.second(hidden, data.edge_index, return_attention_weights=True)
        return (weights > 0).cpu()

    assert not torch.equal(kept(), kept())
    run = gatviz.from_model(model, data)
    assert np.array_equal(gatviz.what_if(run).trace.layers[1].kept, run.trace.layers[1].kept)
    assert not torch.are_deterministic_algorithms_enabled()


def test_a_right_dense_layer_is_recorded_under_tf32(card, tf32):
    data, layer = small_data(), Dense()
    on_cpu = gatviz.from_model(layer, data)
    on_card = gatviz.from_model(layer.to("cuda"), data.to("cuda"))
    np.testing.assert_allclose(*(x.trace.layers[0].weights for x in (on_card, on_cpu)), atol=1e-6)


@pytest.mark.parametrize("tf32", ["older"], indirect=True)
def test_a_right_dense_layer_passes_its_checks_under_tf32(card, tf32):
    torch.manual_seed(0)
    assert gatviz.check_layer(Dense().to("cuda"), 5, dense=True).passed.all()


def test_a_healthy_card_passes_the_check_and_trains_in_full_precision(card, tf32, monkeypatch):
    some = verify.cases()[:2]
    monkeypatch.setattr(verify, "cases", lambda: some)
    assert max(verify.differences(torch.device("cuda"))) < 1e-5
    run = quick_run(messy_graph(1), "gat", epochs=0)
    on_card = gatviz.train(run.graph, run.config, "cuda")
    np.testing.assert_allclose(on_card.trace.logits, run.trace.logits, atol=1e-6)
