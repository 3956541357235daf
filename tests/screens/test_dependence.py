"""Faithfulness's graph shows the library's sensitivity, and where attention's influence ends."""

from dataclasses import replace

import numpy as np
import pytest

import gatviz
from gatviz.analysis.weights import MEAN, head_view
from gatviz.draw.words import percent
from gatviz.screens.faithfulness.dependence import answer, influence_by_node
from tests.graphs import messy_graph, quick_run
from tests.screens.odd_runs import odd_state
from tests.screens.pages import Shown
from tests.screens.test_sentences import NODES, opened


def drawn(shown, measure):
    tags = shown.html.select(".tag")
    return {x["data-id"]: x.select_one(f".{measure} b").text for x in tags}


def test_influence_by_node_is_the_product_of_the_attention_matrices():
    run = quick_run(messy_graph(1), layers=3, top_k=2, residual=False, initial_residual=0)
    third, second, first = (
        run.trace.edges.matrix(head_view(run, layer, MEAN).weights).toarray() for layer in (3, 2, 1)
    )
    found = [influence_by_node(run, node) for node in range(24)]
    np.testing.assert_allclose(found, third @ second @ first, atol=1e-5)


def test_a_root_path_keeps_its_share_at_the_node():
    run = quick_run(messy_graph(1), "gat", layers=1, root_weight=True, self_loops=False)
    shares, table = influence_by_node(run, 7), gatviz.influence(run, "7")
    assert shares.sum() == pytest.approx(1)
    assert shares[7] == pytest.approx(table.query("source == '7'").influence.sum())


@pytest.mark.parametrize("model", ["preset=cgat&top_k=2", "preset=gat&layers=3&norm=pair"])
def test_the_graph_and_its_sentence_give_the_librarys_sensitivity(model):
    first = opened("trust", model)
    graph, edges = first.run.graph, first.run.trace.edges
    for node in NODES[:3]:
        shown = first.go(f"node={node}")
        table = gatviz.sensitivity(shown.run, str(node)).set_index("source").sensitivity
        found = drawn(shown, "sensitivity")
        assert found == {x: percent(table.get(x, 0), 0) for x in found} and table.index[0] in found
        assert f"({percent(table.iloc[0], 0)}), " in shown.page.sheet.answer
        influence = influence_by_node(shown.run, node)
        assert drawn(shown, "influence") == {x: percent(influence[int(x)], 0) for x in found}
        rest = shown.cells(".rest .sensitivity b") or ["0%"]
        assert rest == [percent(table.drop(list(found), errors="ignore").sum(), 0)]

        areas = [float(x["r"][:-2]) ** 2 for x in shown.html.select("circle.sensitivity")]
        largest = max(table.max(), influence.max())
        assert areas == pytest.approx([table.get(x, 0) / largest for x in found], abs=2e-3)
        dots = shown.html.select("g > circle:first-child")
        at = {(x["cx"], x["cy"]): graph.index(id_) for x, id_ in zip(dots, found, strict=True)}
        for line in shown.html.select(".diagram line"):
            source, target = at[line["x1"], line["y1"]], at[line["x2"], line["y2"]]
            assert source in edges.source[edges.into(target)]


def test_the_sentence_says_when_attention_points_elsewhere():
    graph, (one, other) = messy_graph(1), np.array([[0.7, 0.3], [0.4, 0.6]])
    assert answer(graph, 0, other, one, True) == (
        "This prediction depends most on the node's own features (70%), but attention points most "
        "to node 1 (60%)."
    )
    assert answer(graph, 0, one, one, True).endswith("and attention points there too (70%).")
    assert "attention" not in answer(graph, 0, one, one, False)


def test_a_saved_recording_shows_its_influence_and_says_what_it_lacks():
    shown = Shown(replace(odd_state("recorded"), view="trust"))
    assert shown.page.sheet.answer.startswith("Attention points most to ")
    assert len(drawn(shown, "influence")) > 1 and not shown.html.select(".sensitivity")
    assert "Sensitivity is missing" in shown.text and "holds no code" in shown.text
    assert [section.name for section in shown.page.sheet.sections] == ["reach"]
