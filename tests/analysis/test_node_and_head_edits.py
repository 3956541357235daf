from dataclasses import replace

import numpy as np
import pytest

import gatviz
from gatviz.analysis.edits import Edits, accuracy_without_each_head, edited_run
from gatviz.data.scaling import dense
from gatviz.data.splits import NONE
from gatviz.runs.file import header_in
from gatviz.runs.names import name_of
from gatviz.store import uploads
from gatviz.store.cache import RunCache
from gatviz.store.work import Request
from tests.analysis.test_what_if import CHAIN, fresh_logits
from tests.graphs import assert_same_run, make_graph, messy_graph, quick_run

LABELS = [0, 1] * 6
FEATURES = np.random.default_rng(0).normal(size=(12, 3))


@pytest.mark.parametrize("settings", [{}, {"self_loops": False}, {"normalize_features": True}])
def test_changed_and_added_nodes_equal_a_fresh_pass_on_such_a_graph(settings):
    run = quick_run(make_graph(CHAIN, LABELS, FEATURES), **settings)
    rows = {"new": [1, 0, -1], "4": [0.5, 2, 0]}
    edited = gatviz.what_if(run, features=rows, add_links=[("new", "7")])
    features = np.vstack([FEATURES[:4], rows["4"], FEATURES[5:], rows["new"]])
    graph = make_graph([*CHAIN, (12, 7)], [*LABELS, -1], features)
    np.testing.assert_array_equal(edited.trace.logits, fresh_logits(run, graph))
    assert (edited.graph.ids[-1], edited.graph.labels[-1], edited.split[-1]) == ("new", -1, NONE)
    assert run.graph.num_nodes == 12


def test_the_scaling_stays_that_of_the_graph_that_was_trained_on(tmp_path):
    run = quick_run(make_graph(CHAIN, LABELS, FEATURES * 100 + 1000))
    gatviz.what_if(run, features={"0": [9e4, 0, 0], "new": [0, 0, 0]}).save(tmp_path / "run")
    edited = gatviz.what_if(gatviz.load_run(tmp_path / "run"))
    np.testing.assert_array_equal(edited.network_input[1:12], run.network_input[1:])
    np.testing.assert_allclose(edited.trace.logits[3:12], run.trace.logits[3:], atol=1e-6)
    by_hand = (edited.graph.features - run.scaling.shift) * run.scaling.scale
    np.testing.assert_allclose(edited.network_input, by_hand, rtol=1e-6)


def test_an_invented_paper_saves_with_its_name_and_takes_further_edits(cgat_run, tmp_path):
    edited = gatviz.what_if(
        cgat_run,
        features={"mine": "Genetic algorithms", "35": "neural networks"},
        add_links=[("mine", "35")],
        drop_heads=[(1, 3)],
    )
    edited.save(path := tmp_path / "run.gatviz")
    opened = gatviz.load_run(path)
    graph = opened.graph
    assert sorted(graph.words(graph.index("mine"))) == ["algorithm", "genetic"]
    assert np.linalg.norm(graph.positions[-1] - graph.positions[graph.index("35")]) < 0.05
    assert header_in(path) == opened.header == edited.header
    told = "1 link added, features of 1 node changed, 1 node added, 1 head off"
    assert str(name_of(opened)) == f"{name_of(cgat_run)}, {told}"
    assert_same_run(gatviz.what_if(opened), edited)


def test_edits_keep_the_values_of_the_columns_that_a_node_had():
    run = quick_run(make_graph(CHAIN, LABELS, FEATURES * [1, 1, 0]))
    edits = Edits(words=(("2", (1, 2)), ("new", (0,))), titles=(("new", "My paper"),))
    assert edits.change(run)
    graph = edited_run(run, edits).graph
    np.testing.assert_allclose(dense(graph.features)[[2, 12]], [[0, FEATURES[2, 1], 1], [1, 0, 0]])
    assert (graph.name(12), graph.name(2)) == ("My paper", "2")


def test_the_cache_gives_the_edited_run():
    run = quick_run(make_graph(CHAIN, LABELS, FEATURES, positions=np.zeros((12, 2), "f4")))
    request = Request(uploads.keep("0" * 16, run.graph, run), run.config)
    edits = Edits(1, added=(("new", "3"),), words=(("new", (0, 2)),), dropped_heads=((1, 1),))
    cached, direct = RunCache().run(request, edits), edited_run(run, edits)
    assert_same_run(cached, direct)
    assert cached.header == direct.header and len(cached.split) == 13


@pytest.mark.parametrize("preset", ["gat", "cgat"])
def test_a_dropped_head_sends_nothing(preset):
    run = quick_run(messy_graph(1), preset, output_heads=2)
    edited = gatviz.what_if(gatviz.what_if(run, drop_heads=[(2, 1)]), drop_heads=[(1, 2)])
    parameters = {name: array.copy() for name, array in run.parameters.items()}
    parameters["layers.0.w"][:, 4:] = parameters["layers.1.w"][:, :3] = 0
    silent = fresh_logits(replace(run, parameters=parameters), run.graph)
    np.testing.assert_allclose(edited.trace.logits, silent, atol=1e-6)
    first = edited.trace.layers[0]
    assert not first.weights[:, 1].any()
    assert not first.kept[:, 1].any()
    np.testing.assert_array_equal(first.kept[:, 0], run.trace.layers[0].kept[:, 0])


def test_accuracy_without_each_head_is_on_validation_nodes():
    run = quick_run(messy_graph(1, nodes=80), output_heads=1)
    by_layer = {layer: accuracy_without_each_head(run, layer) for layer in (1, 2)}
    accuracy = {(n, h): x for n in by_layer for h, x in enumerate(by_layer[n], start=1)}
    assert list(accuracy) == [(1, 1), (1, 2), (2, 1)]
    only_the_bias = np.full(80, run.parameters["layers.1.bias"].argmax())
    assert accuracy[2, 1] == run.accuracy_of(only_the_bias, 2) != run.accuracy["val"]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"features": {"0": "some words"}}, "not named words"),
        ({"features": {"0": [1, 2]}}, "5 finite numbers"),
        ({"features": {"0": [np.nan] * 5}}, "5 finite numbers"),
        ({"features": "text"}, "maps ids"),
        ({"drop_heads": [(1, 0)]}, r"no head \(1, 0\)"),
        ({"drop_heads": (1, 2)}, "list of pairs"),
    ],
)
def test_a_bad_edit_names_the_cause(edit, cause):
    with pytest.raises(gatviz.InputError, match=cause):
        gatviz.what_if(quick_run(make_graph(CHAIN, LABELS)), **edit)


def test_a_text_with_no_known_word_is_doubted(cgat_run):
    with pytest.warns(gatviz.InputWarning, match="knows no word"):
        gatviz.what_if(cgat_run, features={"mine": "zebra"})
