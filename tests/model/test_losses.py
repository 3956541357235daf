from itertools import combinations, product

import numpy as np
import pytest
import torch
import torch.nn.functional as F
from torch.testing import assert_close

import gatviz
from gatviz.data.edges import build_edges
from gatviz.model.inputs import edge_tensors, feature_tensor
from gatviz.model.losses import ClassLoss, GraphLoss
from gatviz.model.network import Network
from gatviz.model.sampling import MAX_PAIRS, ClassPairs, NegativeSampler
from tests.graphs import CPU, make_graph, messy_graph


def seeded(seed=0):
    return torch.Generator().manual_seed(seed)


def forward(graph, ops, **settings):
    config = gatviz.preset("cgat", heads=3, hidden=4, output_heads=2, **settings)
    edges = build_edges(graph, config)
    network = Network(config, graph.features.shape[1], len(graph.classes))
    seen = network(feature_tensor(graph.features, CPU), edge_tensors(edges, CPU), ops)
    return edges, network, seen.outputs


def phi(layer, seen, i, j):
    """[H] the score of source j for target i, straight from its definition."""
    if layer.scoring == "gat":
        return F.leaky_relu((layer.a_target * seen.z[i] + layer.a_source * seen.z[j]).sum(1), 0.2)
    return (layer.a * F.leaky_relu(seen.z_target[i] + seen.z[j], 0.2)).sum(1)


def assert_same_loss(ours, by_layer, network):
    expected = torch.stack([torch.stack(terms).mean() for terms in by_layer]).mean()
    assert expected > 0
    assert_close(ours, expected)
    options = {"retain_graph": True, "allow_unused": True, "materialize_grads": True}
    parameters = list(network.parameters())
    assert_close(*(torch.autograd.grad(x, parameters, **options) for x in (ours, expected)))


@pytest.mark.parametrize("scoring", ["gat", "gatv2"])
@pytest.mark.parametrize("direction", ["both", "forward"])
@pytest.mark.parametrize("seed", range(2))
def test_class_loss_equals_a_loop_over_its_definition(ops, scoring, direction, seed):
    graph = messy_graph(seed)
    known = graph.labels
    edges, network, outputs = forward(graph, ops, scoring=scoring, direction=direction)
    by_layer = []
    for layer, seen in zip(network.layers, outputs, strict=True):
        by_layer.append(terms := [])
        for i in np.flatnonzero(known >= 0):
            for j, k in product(edges.source[edges.into(i)], repeat=2):
                if known[j] == known[i] and known[k] not in (-1, known[i]):
                    terms.append(F.relu(phi(layer, seen, i, k) + 0.3 - phi(layer, seen, i, j)))
    assert_same_loss(ClassLoss(edges, known, 0.3, CPU)(outputs, ops, seeded()), by_layer, network)


@pytest.mark.parametrize("scoring", ["gat", "gatv2"])
@pytest.mark.parametrize("negatives", ["uniform", "importance"])
@pytest.mark.parametrize("seed", range(2))
def test_graph_loss_equals_a_loop_over_its_definition(ops, scoring, negatives, seed):
    graph = messy_graph(seed)
    known = graph.labels
    edges, network, outputs = forward(graph, ops, scoring=scoring)
    loss = GraphLoss(edges, known, 0.3, negatives, CPU)
    counted = [
        (i, j)
        for j, i in zip(edges.source, edges.target, strict=True)
        if i != j and (known[i] == known[j] or -1 in (known[i], known[j]))
    ]
    by_layer = []
    draws = loss.draw(outputs, seeded())
    for layer, seen, drawn in zip(network.layers, outputs, draws, strict=True):
        by_layer.append(terms := [])
        for (i, j), k in zip(counted, drawn.tolist(), strict=True):
            assert k != i
            assert k not in edges.source[edges.into(i)]
            terms.append(F.relu(phi(layer, seen, i, k) + 0.3 - phi(layer, seen, i, j)))
    assert_same_loss(loss(network.layers, outputs, ops, seeded()), by_layer, network)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("self_loops", [False, True])
def test_strangers_are_drawn_in_the_stated_proportions(weighted, self_loops):
    graph = messy_graph(3, nodes=12)
    edges = build_edges(graph, gatviz.Config(self_loops=self_loops))
    mass = np.arange(12.0) / 4 if weighted else np.ones(12)
    strangers = NegativeSampler(edges, np.repeat(np.arange(12), 20_000), CPU)
    drawn = (
        strangers.weighted(torch.tensor(mass), seeded())
        if weighted
        else strangers.uniform(seeded())
    )
    for target, draws in enumerate(drawn.view(12, -1).numpy()):
        expected = mass.copy()
        expected[excluded := [target, *edges.source[edges.into(target)]]] = 0
        found = np.bincount(draws, minlength=12) / len(draws)
        assert not found[excluded].any()
        np.testing.assert_allclose(found, expected / expected.sum(), atol=0.015)


def test_importance_is_the_weight_that_a_node_is_given(ops):
    # Nodes 3 and 4 are strangers to 1. Only 3 is heard, by 4 and by 5.
    graph = make_graph([(0, 1), (3, 4), (3, 5)], [0] * 6)
    edges, _, outputs = forward(graph, ops, direction="forward", self_loops=False)
    loss = GraphLoss(edges, graph.labels, 1, "importance", CPU)
    assert {loss.draw(outputs, seeded(seed))[0][0].item() for seed in range(20)} == {3}


@pytest.mark.parametrize("negatives", ["uniform", "importance"])
def test_a_complete_graph_has_no_strangers_and_adds_no_term(ops, negatives):
    graph = make_graph(list(combinations(range(6), 2)), [0] * 6)
    edges, network, outputs = forward(graph, ops)
    loss = GraphLoss(edges, graph.labels, 1, negatives, CPU)
    assert loss(network.layers, outputs, ops, seeded()) == 0
    assert ClassLoss(edges, graph.labels, 1, CPU)(outputs, ops, seeded()) == 0


def test_the_one_stranger_of_a_dense_graph_is_found():
    graph = make_graph([pair for pair in combinations(range(300), 2) if pair != (7, 99)], [0] * 300)
    loss = GraphLoss(build_edges(graph, gatviz.Config()), graph.labels, 1, "uniform", CPU)
    drawn = torch.stack([loss.sampler.targets, loss.sampler.uniform(seeded())])
    assert drawn.unique(dim=1).T.tolist() == [[7, 99], [99, 7]]


def test_a_hub_gets_a_fresh_sample_of_true_pairs():
    graph = make_graph([(n, 0) for n in range(1, 201)], [0] + [0, 1] * 100)
    edges = build_edges(graph, gatviz.Config(direction="forward", self_loops=False))
    pairs, random = ClassPairs(edges, graph.labels, CPU), seeded()
    same, other = pairs.draw(random)
    assert len(same) == MAX_PAIRS
    assert set(graph.labels[edges.source[same]]) == {0}
    assert set(graph.labels[edges.source[other]]) == {1}
    assert len(same.unique()) > 95
    assert not torch.equal(same, pairs.draw(random)[0])
