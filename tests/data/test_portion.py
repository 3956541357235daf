import numpy as np
import pytest

from gatviz.data import portion
from tests.graphs import messy_graph


@pytest.mark.parametrize("seed", range(10))
def test_a_portion_is_connected_within_the_limits_and_has_its_nodes_links(seed, monkeypatch):
    graph = messy_graph(seed, nodes=200)
    assert portion.portion(graph, 0) is graph
    graph = messy_graph(seed, nodes=200)  # the first keeps its rows
    monkeypatch.setattr(portion, "MAX_NODES", 40)
    monkeypatch.setattr(portion, "MAX_LINKS", 45)
    for node in (7, 100, 199):
        part = portion.portion(graph, portion.start_for(graph, node))
        assert str(node) in part.ids and not portion.components(part).any()
        assert part.num_nodes <= 40 and part.num_links <= 45
        rows = np.array(part.ids, int)
        np.testing.assert_array_equal(part.labels, graph.labels[rows])
        inside = {link for link in zip(*graph.links, strict=True) if {*link} <= {*rows}}
        assert set(zip(*rows[part.links], strict=True)) == inside
