"""The page's network, held to Python's."""

from dataclasses import replace
from urllib.parse import urlencode

import numpy as np
import pytest

import gatviz
from gatviz.config import SETTINGS, Config, has_scores
from gatviz.data.vocabulary import match_words
from gatviz.draw.neighbourhood import neighbourhoods
from gatviz.draw.networks import runs_in_page
from gatviz.draw.words import fixed, signed
from gatviz.presets import PRESETS
from gatviz.runs.abilities import Ability
from gatviz.runs.names import full_name
from tests.graphs import make_graph, messy_graph, quick_run
from tests.page.bench import MODELS, WORDS, run_of, worded_graph

WHOLE_PASS = """({ trace: { pass, edges, nodes, network } }) => ({
    logits: nodes.ids.map((_, node) => [...pass.logits(node)]),
    whole: [...pass.complete()].length,
    source: [...edges.source], target: [...edges.target],
    layers: pass.layers.map((x) => [x.scores && [...x.scores], [...x.kept], [...x.weights]]),
})"""
# Every setting that is a choice or a switch is tried with all its values. A number needs a line
# here, unless it is one of Training's, which the forward pass never reads.
NUMBERS = {
    "layers": [1, 2, 3, 5],
    "heads": [1, 3],
    "output_heads": [1, 2],
    "hidden": [4, 6],  # With fewer, vectors are so often parallel that rounding decides the top K.
    "initial_residual": [0, 0.3],
    "score_clip": [None, 0.5],
    "top_k": [None, 1, 3],
    "noise": [0, 0.5],
    "data_seed": [0, 1],
    "graph_margin": [1],
    "class_margin": [1],
    "graph_weight": [0],
    "class_weight": [0],
    "confident_labels": [None],
}
FEWER = {"links": [False, True, True, True], "split": ["auto"]}
CHOICES = {
    name: FEWER.get(name) or x.choices or ([False, True] if x.kind is bool else NUMBERS[name])
    for name, x in SETTINGS.items()
    if x.group != "Training"
}
SCORED = [name for name in SETTINGS["scoring"].choices if has_scores(Config(scoring=name))]


def random_settings(seed):
    random = np.random.default_rng(seed)
    settings = {name: values[random.integers(len(values))] for name, values in CHOICES.items()}
    return settings | {"scoring": CHOICES["scoring"][seed % len(CHOICES["scoring"])]}


def assert_same_pass(page, run):
    """Where two scores at K are equal but for rounding, either edge may be the one kept."""
    found, trace = page.subject(WHOLE_PASS), run.trace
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
def test_each_preset(node, preset):
    run = quick_run(messy_graph(1), preset, split="auto")
    assert_same_pass(node.open(run), run)


@pytest.mark.parametrize("start", range(0, 60, 20))
def test_random_settings_and_graphs(node, start):
    for seed in range(start, start + 20):
        run = quick_run(messy_graph(seed), "gat", **random_settings(seed))
        assert_same_pass(node.open(run), run)


STEPS = "(x) => x.vectors.steps(x.head).at(-1)[1]"
SPLITS = "(x) => x.neighbourhood.all.map((edge) => x.vectors.split(edge, x.head))"


@pytest.mark.parametrize("is_large", [False, True])
def test_a_nodes_arithmetic_ends_at_the_layers_output(node, monkeypatch, is_large):
    if is_large:
        monkeypatch.setattr("gatviz.draw.networks.MAX_PRODUCTS", 0)
    for seed in range(30):
        run = quick_run(messy_graph(seed), "gat", **random_settings(seed))
        assert runs_in_page(run) != is_large
        for number, layer in enumerate(run.trace.layers, start=1):
            change = f"node={seed % 24}&layer={number}&head={layer.heads}"
            last = node.open(run, "arithmetic", change).subject(STEPS)
            np.testing.assert_allclose(last, layer.hidden[seed % 24, -len(last) :], atol=1e-4)


@pytest.mark.parametrize("is_large", [False, True])
@pytest.mark.parametrize("scoring", SCORED)
def test_the_pages_split_of_a_score_is_the_librarys(node, monkeypatch, scoring, is_large):
    if is_large:
        monkeypatch.setattr("gatviz.draw.networks.MAX_PRODUCTS", 0)
    graph = replace(worded_graph(1), feature_names=("", *WORDS[1:]))
    run = quick_run(graph, "gat", scoring=scoring, normalize_features=True)
    for head in (2, "mean"):
        splits = node.open(run, change=f"node=7&head={head}").subject(SPLITS)
        sources = node.subject("(x) => x.neighbourhood.all.map(({ source }) => `${source}`)")
        if not run.can(Ability.SPLIT_SCORE):
            assert sources and not any(splits)
            continue
        for source, split in zip(sources, splits, strict=True):
            table = gatviz.explain_edge(run, source, "7", head)
            named = table[(table["node"] == source) & table["feature"].isin(WORDS)].head(6)
            words = dict(zip(named["feature"], named["contribution"], strict=True))
            assert dict(split["words"]) == pytest.approx(words, abs=1e-5)
            assert split["score"] == pytest.approx(table["contribution"].sum(), abs=1e-5)


def test_the_page_refuses_a_scoring_that_it_does_not_know(node):
    read = """(x) => {
        try { new x.trace.network.constructor({ scoring: "new", layers: [] }, {}); }
        catch (error) { return error.message; }
    }"""
    assert 'no scoring "new"' in node.open(run_of("gat")).subject(read)


def test_one_rounding_rule_serves_both_languages(node):
    values = [0.125, 0.0625, -0.125, 0.0005, -0.0004, 2.675, 1 / 3, 0.9995, 0]
    values += (np.random.default_rng(0).integers(-2000, 2000, 300) / 2000).astype("f4").tolist()
    for n in (1, 2, 3):
        read = f"() => {values}.map((x) => [format.fixed(x, {n}), format.signed(x, {n})])"
        assert node.subject(read) == [[fixed(x, n), signed(x, n)] for x in values]


def test_cora(node, cgat_run, gat_run):
    assert_same_pass(node.open(gat_run), gat_run)
    assert_same_pass(node.open(cgat_run), cgat_run)


@pytest.mark.parametrize("scoring", SCORED)
def test_ties_at_k_go_to_the_same_edges(node, scoring):
    star = make_graph([[0, n] for n in range(1, 12)], np.arange(12) % 2, np.eye(3)[[0] * 12])
    run = quick_run(star, "gat", scoring=scoring, layers=1)
    node.open(run)
    for k in (1, 2, 5):
        (_, kept, _), *_ = node.go(f"k={k}").subject(WHOLE_PASS)["layers"]
        assert kept == list(gatviz.what_if(run, top_k=k).trace.layers[0].kept.ravel())


def random_edits(run, seed):
    random, ids, edges = np.random.default_rng(seed), run.graph.ids, run.trace.edges
    linked = {frozenset(pair) for pair in zip(edges.source, edges.target, strict=True)}
    row = random.choice(np.flatnonzero(~edges.is_loop))
    one, other = next(
        pair for pair in random.choice(24, (99, 2)) if len({*pair}) == 2 and {*pair} not in linked
    )
    target, word = random.choice(np.argwhere(run.graph.features))
    edits = [
        f"cut,{ids[edges.source[row]]},{ids[edges.target[row]]}",
        f"add,{ids[one]},{ids[other]}",
        f"off,{ids[target]},{WORDS[word]}",
        f"on,{ids[one]},{WORDS[seed % 12]}",
        f"head,{1 + seed % 2},{run.trace.layers[0].heads}",
        f"paper,Mine,{' '.join(random.choice(WORDS, 3, replace=False))}",
    ]
    edits = [edit for edit in edits if random.random() < 0.7]
    if any(edit.startswith("paper") for edit in edits):
        edits.append(f"add,yours,{ids[other]}")
    return urlencode({"edit": edits or "", "k": ["", 1, 3, "none"][seed % 4]}, doseq=True)


@pytest.mark.parametrize("model", MODELS)
def test_edits_give_pythons_pass_and_name(node, model):
    run = run_of(model)
    for seed in range(8):
        node.open(run).go(random_edits(run, seed))
        name = node.subject("(x) => x.runner.name(x.trace)")
        edited = node.ask_python().context.run
        assert_same_pass(node, edited)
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
def test_the_page_and_a_saved_figure_draw_one_description(node, model):
    node.open(run_of(model))
    for target in range(0, 24, 2):
        node.go(f"node={target}&layer={1 + target % 4 // 2}&head={['mean', 1, 2][target % 3]}")
        found = node.subject("(x) => x.neighbourhood.describe(2)")
        assert found == plain(neighbourhoods([node.ask_python().context.subject()], hops=2)[0])


def test_a_hub_has_the_same_fringe(node, gat_run):
    found = node.open(gat_run, change="node=35").subject("(x) => x.neighbourhood.describe(1)")
    assert found == plain(neighbourhoods([node.context.subject()])[0])
    assert found["fringe"]["count"] == 156


def test_a_text_has_the_same_words(bench, cora):
    text = "Neural NETWORKS, studied: évolving rules & theories of <b>learning</b>; 3 robots"
    find = "([names, text]) => new page.Vocabulary(names).wordsIn(text)"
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
