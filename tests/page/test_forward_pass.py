"""The page's network, held to Python's."""

from dataclasses import replace
from urllib.parse import urlencode

import numpy as np
import pytest

import gatviz
from gatviz.data.vocabulary import match_words
from gatviz.draw.neighbourhood import neighbourhoods
from gatviz.draw.networks import runs_in_page
from gatviz.presets import PRESETS
from gatviz.runs.names import full_name
from tests.graphs import make_graph, messy_graph, quick_run
from tests.page.bench import MODELS, WORDS, run_of, worded_graph

WHOLE_PASS = """({ trace: { pass, edges, nodes, network } }) => ({
    logits: nodes.ids.map((_, node) => [...pass.logits(node)]),
    whole: [...pass.complete()].length,
    source: [...edges.source], target: [...edges.target],
    layers: pass.layers.map((x) => [x.scores && [...x.scores], [...x.kept], [...x.weights]]),
})"""
CHOICES = {
    "scoring": ["gat", "gatv2", "cosine", "uniform", "gcn"],
    "layers": [1, 2, 3, 5],
    "heads": [1, 3],
    "output_heads": [1, 2],
    "activation": ["elu", "relu"],
    "residual": [False, True],
    "initial_residual": [0, 0.3],
    "dense_ends": [False, True],
    "norm": ["none", "pair", "layer"],
    "score_clip": [None, 0.5],
    "top_k": [None, 1, 3],
    "renormalize": [False, True],
    "direction": ["both", "forward", "reverse"],
    "self_loops": [False, True],
    "noise": [0, 0.5],
    "normalize_features": [False, True],
    "root_weight": [False, True],
    "links": [False, True, True, True],
    "init": ["glorot", "orthogonal"],
}


def random_settings(seed):
    random = np.random.default_rng(seed)
    return {name: values[random.integers(len(values))] for name, values in CHOICES.items()}


def assert_same_pass(bench, run):
    """Where two scores at K are equal but for rounding, either edge may be the one kept."""
    found, trace = bench.subject(WHOLE_PASS), run.trace
    assert (found["source"], found["target"]) == (
        list(trace.edges.source),
        list(trace.edges.target),
    )
    for (scores, kept, weights), layer in zip(found["layers"], trace.layers, strict=True):
        if layer.has_scores:
            np.testing.assert_allclose(scores, layer.scores.ravel(), atol=2e-5, rtol=1e-5)
        is_same = np.array(kept) == layer.kept.ravel()
        for row, head in np.argwhere(~is_same.reshape(layer.kept.shape)):
            rivals = np.sort(layer.scores[trace.edges.into(trace.edges.target[row]), head])
            last_in, first_out = rivals[-trace.top_k], rivals[-trace.top_k - 1]
            assert [last_in, first_out] == pytest.approx([layer.scores[row, head]] * 2, abs=2e-6)
        weights = np.array(weights)[is_same]
        np.testing.assert_allclose(weights, layer.weights.ravel()[is_same], atol=1e-5)
    np.testing.assert_allclose(found["logits"], trace.logits, atol=2e-5, rtol=1e-5)


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset(bench, preset):
    run = quick_run(messy_graph(1), preset, split="auto")
    assert_same_pass(bench.open(run), run)


@pytest.mark.parametrize("start", range(0, 60, 20))
def test_random_settings_and_graphs(bench, start):
    for seed in range(start, start + 20):
        run = quick_run(messy_graph(seed), "gat", **random_settings(seed))
        assert_same_pass(bench.open(run), run)


def test_cora(bench, cgat_run, gat_run):
    assert_same_pass(bench.open(gat_run), gat_run)
    assert_same_pass(bench.open(cgat_run), cgat_run)


@pytest.mark.parametrize("scoring", ["gat", "gatv2", "cosine", "uniform"])
def test_ties_at_k_go_to_the_same_edges(bench, scoring):
    star = make_graph([[0, n] for n in range(1, 12)], np.arange(12) % 2, np.eye(3)[[0] * 12])
    run = quick_run(star, "gat", scoring=scoring, layers=1)
    bench.open(run)
    for k in (1, 2, 5):
        (_, kept, _), *_ = bench.go(f"k={k}").subject(WHOLE_PASS)["layers"]
        assert kept == list(gatviz.what_if(run, top_k=k).trace.layers[0].kept.ravel())


def random_edits(run, seed):
    random, ids, edges = np.random.default_rng(seed), run.graph.ids, run.trace.edges
    linked = {frozenset(pair) for pair in zip(edges.source, edges.target, strict=True)}
    row = random.choice(np.flatnonzero(~edges.is_loop))
    one, other = next(
        pair for pair in random.choice(24, (99, 2)) if len({*pair}) == 2 and {*pair} not in linked
    )
    node, word = random.choice(np.argwhere(run.graph.features))
    edits = [
        f"cut,{ids[edges.source[row]]},{ids[edges.target[row]]}",
        f"add,{ids[one]},{ids[other]}",
        f"off,{ids[node]},{WORDS[word]}",
        f"on,{ids[one]},{WORDS[seed % 12]}",
        f"head,{1 + seed % 2},{run.trace.layers[0].heads}",
        f"paper,Mine,{' '.join(random.choice(WORDS, 3, replace=False))}",
    ]
    edits = [edit for edit in edits if random.random() < 0.7]
    if any(edit.startswith("paper") for edit in edits):
        edits.append(f"add,yours,{ids[other]}")
    return urlencode({"edit": edits or "", "k": ["", 1, 3, "none"][seed % 4]}, doseq=True)


@pytest.mark.parametrize("model", MODELS)
def test_edits_give_pythons_pass_and_name(bench, model):
    run = run_of(model)
    for seed in range(8):
        bench.open(run).go(random_edits(run, seed))
        name = bench.texts(".question p")[0].partition(" · ")[0]
        edited = bench.ask_python().context.run
        assert_same_pass(bench, edited)
        assert sorted(name.replace(" on Synthetic", "").split(", ")) == sorted(
            full_name(edited).replace(" on Synthetic", "").split(", ")
        )


def plain(value):
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {name: plain(each) for name, each in value.items()}
    if isinstance(value, list):
        return [plain(each) for each in value]
    return pytest.approx(value, abs=1e-5) if isinstance(value, float) else value


@pytest.mark.parametrize("model", MODELS)
def test_the_page_and_a_saved_figure_draw_one_description(bench, model):
    bench.open(run_of(model))
    for node in range(0, 24, 2):
        bench.go(f"node={node}&layer={1 + node % 4 // 2}&head={['mean', 1, 2][node % 3]}")
        found = bench.subject("(x) => x.hood.describe(2)")
        assert found == plain(neighbourhoods([bench.ask_python().context.subject()], hops=2)[0])


def test_a_hub_has_the_same_fringe(bench, gat_run):
    found = bench.open(gat_run, change="node=35").subject("(x) => x.hood.describe(1)")
    assert found == plain(neighbourhoods([bench.context.subject()])[0])
    assert found["fringe"]["count"] == 156


def test_a_text_has_the_same_words(bench, cora):
    text = "Neural NETWORKS, studied: évolving rules & theories of <b>learning</b>; 3 robots"
    find = "([names, text]) => new Vocabulary(names).wordsIn(text)"
    found = bench.page.evaluate(find, [list(cora.feature_names), text])
    assert found == [cora.feature_names[n] for n in match_words(text, cora.feature_names)]
    assert {"network", "robot"} <= set(found)


@pytest.mark.parametrize(
    ("settings", "layer"),
    [
        ({}, 1),
        ({"root_weight": True}, 1),
        ({"root_weight": True}, 2),
        ({"root_weight": True, "residual": True, "initial_residual": 0.3, "layers": 3}, 2),
        ({"residual": True, "initial_residual": 0.3, "dense_ends": True}, 2),
    ],
)
def test_past_the_limit_python_computes_and_the_page_shows_the_same(
    bench, monkeypatch, settings, layer
):
    run = quick_run(worded_graph(2), output_heads=2, **settings)
    change = f"node=7&k=2&edit=add,7,23&edit=head,1,1&head=2&layer={layer}"
    parts = (
        ".answer",
        ".pill .weight",
        ".root-label",
        ".pill .change",
        ".card .facts",
        ".panel",
        ".question p",
    )

    def on_show(run, view):
        bench.open(run, view, change)
        return [bench.texts(css) for css in (*parts, ".equations", ".heads")]

    views = ("explore", "arithmetic", "heads", "kept")
    in_page = [on_show(run, view) for view in views]
    monkeypatch.setattr("gatviz.draw.networks.MAX_PRODUCTS", 0)
    assert not runs_in_page(large := replace(run))
    assert [on_show(large, view) for view in views] == in_page
