import numpy as np
import pytest
import torch

import gatviz
from gatviz.analysis import margins
from gatviz.data.splits import TRAIN, VAL
from tests.graphs import messy_graph, quick_run


class Bilinear(torch.nn.Module):
    def __init__(self, heads, channels):
        super().__init__()
        self.scale = torch.nn.Parameter(torch.randn(heads, channels))

    def forward(self, source, target):
        return (source * self.scale * target).sum(-1)


@pytest.mark.parametrize(
    "settings", [{}, {"layers": 3, "residual": True, "init": "orthogonal"}, {"score": Bilinear}]
)
def test_before_training_is_the_network_that_the_seed_gives(settings):
    trained, start = (
        gatviz.train(messy_graph(1), "gat", "cpu", seed=5, epochs=epochs, **settings)
        for epochs in (10, 0)
    )
    layers = (run.trace.layers for run in (margins.untrained(trained), start, trained))
    for ours, expected, after in zip(*layers, strict=True):
        error, change = (abs(x.scores - expected.scores).mean() for x in (ours, after))
        assert error < 0.03 * abs(expected.scores).mean() and error < change / 10


def test_a_run_without_a_loss_is_held_to_cgats_margin():
    def sizes(name, **settings):
        return margins.margins_of(gatviz.preset(name, **settings))

    assert sizes("gat") == sizes("cosine") == sizes("cgat") == {"class": 0.5, "graph": 1}
    assert sizes("cgat-original") == {"class": 0.1, "graph": 0.1}
    assert sizes("cgat-original", graph_weight=0) == {"class": 0.1, "graph": 1}


def test_a_nodes_pairs_are_counted_as_a_matrix_would():
    run, shares = quick_run(messy_graph(1), "cgat", epochs=30, graph_margin=0.1), []
    known, edges = run.labels_in(TRAIN, VAL), run.trace.edges
    for node in range(run.graph.num_nodes):
        found = margins.node_scores(run, node, 1, node, False)
        source, scores = edges.source[edges.into(node)], found.scores[:, 0]
        assert len({*found.negatives} - {*source, node}) == len(found.negatives)
        is_known = (known[source] >= 0) & (known[node] >= 0)
        same, other = (is_known & ((known[source] == known[node]) == x) for x in (True, False))
        for loss, margin, better, worse in (
            ("class", 0.5, scores[same], scores[other]),
            ("graph", 0.1, scores[~other & (source != node)], found.negative_scores[:, 0]),
        ):
            terms = np.maximum(0, worse + margin - better[:, None])
            expected = terms.size, (terms == 0).sum(), terms.max(initial=0)
            pairs = margins.pairs_at(run, node, 1, found, loss, (None, None))
            assert pairs == pytest.approx(expected, abs=1e-5)
            shares.append(0 < pairs.met < pairs.total)
    assert sum(shares) > 3
