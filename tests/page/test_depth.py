"""What Oversmoothing's players draw, held to Python's numbers."""

import networkx as nx
import numpy as np
import pytest

import gatviz
from gatviz.analysis.cloud import cloud_of
from gatviz.data.portion import largest_component
from gatviz.draw.words import count, fixed
from tests.graphs import quick_run
from tests.page.bench import worded_graph

DRAWN = """({ view: { painter, selected } }) => ({
    shown: painter.inView,
    xy: Array.from(painter.x, (x, n) => [x - painter.width / 2, painter.height / 2 - painter.y[n]]),
    ringed: selected[0].place,
})"""


def cloud_at(bench, change):
    bench.go(change).page.wait_for_selector(".CloudPlayer[data-still=true]")
    return bench.page.locator(".scene").evaluate(DRAWN)


def test_the_cloud_is_drawn_on_fixed_axes_with_its_spread(bench):
    run = quick_run(worded_graph(1), "gat", layers=9, epochs=0)
    bench.open(run, "layers")
    members, points, scales = largest_component(run.graph), cloud_of(run).points, []
    for layer, spread in gatviz.collapse(run).set_index("layer")["spread"].items():
        drawn = cloud_at(bench, f"depth={layer}&node=7")
        xy = np.array(drawn["xy"], float)[members]
        scales.append(np.sqrt((xy**2).sum(axis=1).mean()) / spread)
        np.testing.assert_allclose(xy / scales[-1], points[layer - 1, members], atol=0.02)
        assert bench.texts(".lanes .figure") == [f"spread {fixed(spread, 2)}"]
        assert f"the spread is {fixed(spread, 2)}" in bench.answer
        assert set(drawn["shown"]) <= set(members) and drawn["ringed"] == 7
    assert scales == pytest.approx([scales[0]] * 8, rel=0.03)


def test_a_chosen_node_outside_the_largest_component_is_marked_and_said_to_be_apart(bench):
    bench.open(quick_run(worded_graph(1), "gat", layers=3, epochs=0), "layers")
    drawn = cloud_at(bench, "node=23")
    assert drawn["ringed"] == 23 and np.isfinite(drawn["xy"][23]).all()
    assert "in another component" in bench.texts(".sample")[0]


@pytest.mark.parametrize("direction", ["both", "forward"])
def test_the_receptive_field_grows_against_the_messages(bench, direction):
    run = quick_run(worded_graph(1), "gat", direction=direction)
    backwards = nx.DiGraph(zip(run.trace.edges.target, run.trace.edges.source, strict=True))
    bench.open(run, "layers", "picture=reach")
    for node in (0, 7, 23):
        for hops in (0, 1, 2, 12):
            within = nx.single_source_shortest_path_length(backwards, node, hops)
            answer = bench.go(f"node={node}&reach={hops}").answer
            assert f"can hear from {count(len(within), 'node')}," in answer
            colours = bench.page.locator(".scene").evaluate("x => [...x.view.paint.colour]")
            assert set(np.flatnonzero(colours)) == set(within)
