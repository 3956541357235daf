"""The norms, the initial residual and DropEdge."""

import math

import pytest
import torch
import torch.nn.functional as F
from torch.testing import assert_close
from torch_geometric.nn import LayerNorm, PairNorm

import gatviz
from gatviz.data.edges import build_edges
from gatviz.model.inputs import EdgeTensors
from gatviz.model.layer import AttentionLayer
from gatviz.model.network import Network
from gatviz.model.sampling import DropEdge
from tests.graphs import CPU, messy_graph
from tests.model.test_layer import edges_of
from tests.model.test_scorings import gradients

PYG_NORMS = {
    "none": torch.nn.Identity(),
    "pair": PairNorm(scale=math.sqrt(6)),
    "layer": LayerNorm(6, affine=False, mode="node"),
}


def features():
    return torch.randn(24, 5, generator=torch.Generator().manual_seed(0), requires_grad=True)


@pytest.mark.parametrize("norm", PYG_NORMS)
@pytest.mark.parametrize("share", [0, 0.3])
def test_a_network_equals_its_layers_joined_by_pygs_norms(ops, norm, share):
    config = gatviz.Config(layers=4, heads=2, hidden=3, norm=norm, initial_residual=share)
    network, x, edges = Network(config, 5, 3), features(), edges_of(messy_graph(0))
    first, *middle, last = network.layers
    h = initial = F.elu(PYG_NORMS[norm](first(x, edges, ops).out))
    for layer in middle:
        h = (1 - share) * F.elu(PYG_NORMS[norm](layer(h, edges, ops).out)) + share * initial
    ours, expected = network(x, edges, ops).logits, last(h, edges, ops).out
    assert_close(ours, expected)
    inputs = x, *network.parameters()
    assert_close(gradients(ours, *inputs), gradients(expected, *inputs), rtol=1e-4, atol=1e-4)


def test_drop_edge_hides_its_share_of_links_both_ways_and_no_loop(cora):
    edges = build_edges(cora, gatviz.Config())
    drop, random = DropEdge(edges, 0.3, CPU), torch.Generator().manual_seed(0)
    visible = drop.draw(random).numpy()
    assert visible[edges.is_loop].all()
    assert visible[~edges.is_loop].mean() == pytest.approx(0.7, abs=0.02)
    assert (edges.matrix(visible) != edges.matrix(visible).T).nnz == 0
    assert (drop.draw(random).numpy() != visible).any()


@pytest.mark.parametrize("scoring", ["gat", "gatv2", "cosine", "uniform", "gcn"])
@pytest.mark.parametrize(("top_k", "renormalize"), [(None, True), (2, True), (2, False)])
def test_a_hidden_edge_is_as_good_as_absent(ops, scoring, top_k, renormalize):
    random, x = torch.Generator().manual_seed(0), features()
    options = {"scoring": scoring, "top_k": top_k, "renormalize": renormalize}
    layer = AttentionLayer(5, 3, 2, generator=random, **options)
    edges = edges_of(messy_graph(0), self_loops=False)
    visible = torch.rand(len(edges.source), generator=random) < 0.5
    visible[edges.target == 0] = False  # one node loses every edge
    source, target = edges.source[visible], edges.target[visible]
    fewer = EdgeTensors(source, target, torch.searchsorted(target, torch.arange(25)))

    hidden, absent = (layer(x, e, ops).out for e in (edges._replace(visible=visible), fewer))
    assert_close(hidden, absent)
    inputs = x, *layer.parameters()
    assert_close(gradients(hidden, *inputs), gradients(absent, *inputs))
