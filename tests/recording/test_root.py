"""A recorded layer's root weight."""

import numpy as np
import pytest
import torch
from torch_geometric import nn as pyg

import gatviz
from tests.graphs import messy_graph, quick_run
from tests.recording.models import small_data

STEP = "x, edge_index -> x"


def alone(conv):
    return pyg.Sequential("x, edge_index", [(conv, STEP), torch.nn.ReLU(inplace=True)])


@pytest.mark.parametrize("concat", [True, False])
@pytest.mark.parametrize(
    ("conv", "settings", "name"),
    [
        (pyg.GATConv, {"residual": True}, "res"),
        (pyg.GATv2Conv, {"residual": True}, "res"),
        (gatviz.CGATConv, {"residual": True, "top_k": 2}, "res"),
        (pyg.TransformerConv, {}, "lin_skip"),
    ],
)
def test_it_is_recorded_and_saved(conv, settings, name, concat, tmp_path):
    data, layer = small_data(), conv(5, 4, heads=2, concat=concat, **settings)
    for parameter in layer.parameters():
        torch.nn.init.normal_(parameter)
    gatviz.from_model(alone(layer), data).save(tmp_path / "run.gatviz")
    (recorded,) = gatviz.load_run(tmp_path / "run.gatviz").trace.layers
    np.testing.assert_allclose(recorded.root, getattr(layer, name)(data.x).detach(), atol=1e-6)


@pytest.mark.parametrize("is_constant", [False, True])
@pytest.mark.parametrize(
    "make",
    [
        lambda: pyg.GATConv(5, 4, heads=2),
        lambda: pyg.GCNConv(5, 4),
        lambda: pyg.SAGEConv(5, 5),
        lambda: pyg.TransformerConv(5, 4, beta=True),
    ],
)
def test_no_other_path_is_taken_for_one(make, is_constant):
    data = small_data()
    if is_constant:
        data.x = torch.ones_like(data.x)
    assert gatviz.from_model(alone(make()), data).trace.layers[0].root is None


@pytest.mark.parametrize("top_k", [None, 2])
def test_our_network_in_pyg_has_the_same_influence(top_k):
    ours = quick_run(messy_graph(1), "gat", root_weight=True, output_heads=3)
    layers = []
    for number, trace in enumerate(ours.trace.layers):
        prefix = f"layers.{number}."
        own = {k.removeprefix(prefix): torch.tensor(x) for k, x in ours.parameters.items()}
        heads, channels = trace.z.shape[1:]
        conv = pyg.GATConv(len(own["w"]), channels, heads, concat=number == 0, residual=True)
        state = {"lin.weight": own["w"].T, "res.weight": own["w_root"].T, "bias": own["bias"]}
        state |= {"att_src": own["a_source"][None], "att_dst": own["a_target"][None]}
        conv.load_state_dict(state)
        layers.append((conv, STEP))
    model = pyg.Sequential("x, edge_index", [layers[0], torch.nn.ELU(), layers[1]])
    theirs = gatviz.from_model(model, ours.graph.to_pyg(ours.config))

    found, right = (
        gatviz.influence(gatviz.what_if(run, top_k), "7").set_index(["source", "target", "root"])
        for run in (theirs, ours)
    )
    assert dict(found.influence) == pytest.approx(dict(right.influence), abs=1e-5)
