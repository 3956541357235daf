"""Each view of the Attention, Top-K, Compare and Depth pages, held against the library."""

import re
from dataclasses import replace

import numpy as np
import pytest
from bs4 import BeautifulSoup

import gatviz
from gatviz.analysis import studies
from gatviz.data.splits import VAL
from gatviz.jobs import datasets, store
from gatviz.ui import url
from tests.graphs import make_graph, messy_graph, quick_run
from tests.ui.visitor import Visitor

BOARD = {"data": "blackboard", "epochs": 20, "node": "Gull"}


def select(visitor, key, css):
    return BeautifulSoup(visitor.component(key)["html"], "html.parser").select(css)


def numbers(visitor, key, css):
    texts = (each.text.replace("−", "-") for each in select(visitor, key, css))
    return np.array([re.search(r"-?[\d.]+", text)[0] for text in texts], float)


def strips(visitor, key, css):
    return np.array([x["title"].split() for x in select(visitor, key, f"{css} .strip")], float)


def heard(run, node, layer, head="mean"):
    return gatviz.attention(run, node, layer, head).set_index("source")["weight"]


def listed(visitor, key):
    return [button["data-node"] for button in select(visitor, key, "td.name button")]


def stored(visitor, config):
    return gatviz.load_run(store.path_for(visitor.session.graph, config))


def test_the_layers_output_is_rebuilt_from_the_displayed_parts():
    visitor = Visitor("attention", view="arithmetic", node=35, layer=1, head=3)
    run = visitor.session.run
    kept = np.array(visitor.cells("sums", "mask")) == "kept"
    exp = np.exp(numbers(visitor, "sums", ".score")) * kept
    weights, z = numbers(visitor, "sums", ".weight"), strips(visitor, "sums", ".z")
    assert (len(kept), kept.sum()) == (169, 4)
    np.testing.assert_allclose(weights, exp / exp.sum(), atol=1e-3)
    messages = strips(visitor, "sums", ".message")
    np.testing.assert_allclose(messages, weights[:, None] * z, atol=2e-3)
    total, with_bias, out = strips(visitor, "sums", ".step")
    np.testing.assert_allclose(total, messages.sum(axis=0), atol=1e-3)
    np.testing.assert_allclose(with_bias, total + run.parameters["layers.0.bias"][16:24], atol=2e-4)
    np.testing.assert_allclose(
        out, np.where(with_bias > 0, with_bias, np.expm1(with_bias)), atol=2e-4
    )
    expected = run.trace.layers[0].hidden[run.graph.index("35"), 16:24]
    np.testing.assert_allclose(out, expected, atol=1e-4)

    logits = strips(visitor.set("Layer", 2), "sums", ".step")[-1]
    best = 100 * np.exp(logits).max() / np.exp(logits).sum()
    assert numbers(visitor, "card", ".probability")[0] == pytest.approx(best, abs=0.06)


def test_the_blackboard_can_be_checked_by_hand():
    visitor = Visitor("attention", view="arithmetic", layer=1, scoring="gat", top_k="none", **BOARD)
    run = visitor.wait().session.run
    nodes = strips(visitor, "matrices", ".matrices > table")
    w, a_target, a_source = (
        strips(visitor, "matrices", f".matrices > div > table:nth-of-type({n})") for n in (1, 2, 3)
    )
    x, z = nodes[::2], nodes[1::2]
    np.testing.assert_allclose(z, x @ w, atol=1e-3)
    for row in gatviz.attention(run, "Gull", 1, 1).itertuples():
        visitor.pick(node="Gull", source=row.source)
        terms = (
            z[run.graph.index("Gull")] @ a_target[0],
            z[run.graph.index(row.source)] @ a_source[0],
        )
        *shown, score, exp, denominator, weight = numbers(visitor, "formula", "var")
        assert shown == pytest.approx(terms, abs=2e-3)
        assert score == pytest.approx(max(sum(terms), 0.2 * sum(terms)), abs=2e-3)
        assert [exp / denominator, weight] == pytest.approx([row.weight] * 2, abs=2e-3)


def test_a_click_in_the_grid_picks_that_layer_and_head():
    visitor = Visitor("attention", view="heads", node=6213)
    assert len(select(visitor, "heads", "button[data-head]")) == 2 * 9
    visitor.pick(layer="1", head="5")
    (pressed,) = select(visitor, "heads", "[aria-pressed=true]")
    assert pressed["title"] == "Layer 1, head 5"
    weights = numbers(visitor.set("View", "weights"), "weights", "tr:not(.dropped) td.weight")
    assert weights == pytest.approx(
        list(heard(visitor.session.run, "6213", 1, 5).nlargest(4)), abs=6e-4
    )


def test_influence_stands_beside_the_measured_effect_of_a_cut():
    visitor = Visitor("attention", view="influence", node=35)
    run = visitor.session.run
    table = gatviz.influence(run, "35")[:6]
    shown = numbers(visitor, "influence", "td.weight")
    assert shown[:6] == pytest.approx(list(table["influence"]), abs=6e-4)
    place, link = next(x for x in enumerate(table.values[:, :2]) if len(set(x[1])) == 2)
    cut, node = gatviz.what_if(run, drop_links=[tuple(link)]), run.graph.index("35")
    change = (cut.trace.probabilities - run.trace.probabilities)[node, run.trace.predicted[node]]
    effect = visitor.cells("influence", "effect")[place]
    assert float(effect.removesuffix(" pt")) == pytest.approx(100 * change, abs=0.06)


def test_several_nodes_are_compared():
    visitor = Visitor("attention", node=["35", "6213"], layer=1, head=1)
    for number, node in enumerate(("35", "6213"), start=1):
        shown = numbers(
            visitor, "weights", f"section:nth-of-type({number}) tr:not(.dropped) td.weight"
        )
        assert shown == pytest.approx(
            list(heard(visitor.session.run, node, 1, 1).nlargest(4)), abs=6e-4
        )


def test_five_seeds_share_a_split_and_give_the_range():
    visitor = Visitor("attention", view="seeds", layer=1, **BOARD).wait()
    config = visitor.press("Would another seed").wait().session.run.config
    runs = [stored(visitor, replace(config, seed=seed)) for seed in range(5)]
    weights = np.array([heard(run, "Gull", 1)[listed(visitor, "seeds")] for run in runs])
    for column, summary in {"weight": np.mean, "lowest": np.min, "highest": np.max}.items():
        shown = numbers(visitor, "seeds", f"td.{column}")
        assert shown == pytest.approx(summary(weights, axis=0), abs=6e-4)


def test_the_replay_shows_what_a_shorter_training_had_reached():
    visitor = Visitor("attention", view="replay", node=6213, layer=1)
    run = visitor.session.run
    assert 2 < len(run.snapshots) <= 24
    accuracy = run.history["val_accuracy"]  # a shorter run keeps its last epoch if that is its best
    epoch = min(n for n in run.snapshots if n > 1 and accuracy[n - 1] > accuracy[: n - 1].max())
    early = gatviz.train(run.graph, replace(run.config, epochs=epoch), device="cpu")
    assert early.best_epoch == epoch
    shown = numbers(visitor.set("epoch", epoch), "weights", "tr:not(.dropped) td.weight")
    assert shown == pytest.approx(list(heard(early, "6213", 1).nlargest(len(shown))), abs=1e-3)


def test_each_finder_finds_such_a_node():
    visitor = Visitor("attention", noise=1, epochs=10, layer=1, head=1).wait()
    run = visitor.session.run
    table, edges = gatviz.attention(run, layer=1, head=1), run.trace.edges
    predicted = gatviz.predictions(run).set_index("node")

    def find(kind):
        (menu,) = (each for each in visitor.app.menu_button if each.label.startswith("A node"))
        menu.click(kind)
        return visitor.run().session.focus.nodes[0]

    wrong = predicted.loc[find("is misclassified")]
    assert wrong["label"] != wrong["predicted"] and wrong["split"] == "val"
    assert find("is misclassified") != wrong.name  # asking again gives another
    assert predicted["label"][heard(run, find("sits on a class boundary"), 1).index].nunique() > 1
    table["soft"] = np.exp(table["score"]) / np.exp(table["score"]).groupby(
        table["target"]
    ).transform("sum")
    lost = table[~table["kept"]].groupby("target")["soft"].sum()
    assert lost[find("lost most to top-K")] > lost.quantile(0.98)
    by_target = (-table["soft"] * np.log(table["soft"])).groupby(table["target"])
    entropy = by_target.sum() / np.log(by_target.size())
    assert entropy[find("has the sharpest attention")] < entropy.quantile(0.02)
    rows = edges.into(run.graph.index(find("gave most weight to an added link")))
    trusted = run.trace.layers[0].weights[:, 0] * edges.added
    assert trusted[rows].max() == trusted.max()
    find("the two models disagree on")
    assert "not trained yet" in visitor.notices
    visitor = Visitor("attention")
    node = visitor.session.graph.index(find("the two models disagree on"))
    other = stored(visitor, gatviz.preset("gat"))
    assert other.trace.predicted[node] != visitor.session.run.trace.predicted[node]


def test_overall_entropy_follows_from_the_table_of_weights():
    visitor = Visitor("attention", view="overall", layer=1, head=2).set("preset", "gat")
    table = gatviz.attention(visitor.session.run, layer=1, head=2)
    by_target = (-table["weight"] * np.log(table["weight"])).groupby(table["target"])
    entropy = (by_target.sum() / np.log(by_target.size())).mean()
    assert numbers(visitor, "overall", ".entropy i")[2] == pytest.approx(entropy, abs=0.006)
    assert f"close to uniform: {entropy:.2f} of the maximum entropy" in visitor.text


def test_what_if_cuts_adds_undoes_and_leaves_the_stored_run_alone():
    visitor = Visitor("attention", view="what-if", layer=1, **BOARD).wait()
    run, path = visitor.session.run, visitor.session.shown.path
    before, neighbours = path.read_bytes(), heard(run, "Gull", 1).index
    near = next(node for node in neighbours if node != "Gull")
    far = next(node for node in run.graph.ids if node not in neighbours)

    def assert_shows(**edits):
        expected = heard(gatviz.what_if(run, **edits), "Gull", 1)
        shown = dict(zip(listed(visitor, "edits"), visitor.cells("edits", "second"), strict=True))
        numeric = {node: float(text) for node, text in shown.items() if text[0].isdigit()}
        assert numeric == pytest.approx(expected[expected > 0].to_dict(), abs=6e-4)

    visitor.set("add", far)
    assert_shows(add_links=[(far, "Gull")])
    visitor.set("edited k", 2)
    assert_shows(add_links=[(far, "Gull")], top_k=2)
    visitor.press("Undo")
    assert_shows(add_links=[(far, "Gull")])
    assert "already hears" in visitor.set("add", near).notices
    visitor.press("Reset")
    assert_shows()
    assert path.read_bytes() == before


def test_every_k_tells_applied_from_trained():
    visitor = Visitor("top-k", view="every-k")
    run, traces = visitor.session.run, visitor.chart("every k 0")["data"]
    afterwards, trained = (dict(zip(x["x"], x["y"], strict=True)) for x in traces)
    assert afterwards["1"] == pytest.approx(gatviz.what_if(run, top_k=1).accuracy["val"])
    assert trained == pytest.approx({"4": run.accuracy["val"]})


def test_the_margins_count_the_training_pairs():
    visitor = Visitor("top-k", view="margins", node=35, layer=1)
    run = visitor.session.run
    known = gatviz.predictions(run).query("split == 'train'").set_index("node")["label"]
    table = gatviz.attention(run, layer=1)
    table = table[table["source"].isin(known.index) & table["target"].isin(known.index)]
    same = known[table["source"]].values == known[table["target"]].values
    pairs = table[same].merge(table[~same], on=["target", "head"])
    met = (pairs["score_x"] - pairs["score_y"] >= run.config.class_margin).mean()
    assert visitor.cells("satisfied", "pairs")[0] == f"{len(pairs) // 8:,}"
    assert numbers(visitor, "satisfied", "td.weight")[0] == pytest.approx(100 * met, abs=0.6)


def test_gat_ranks_in_one_order_and_gatv2_does_not():
    visitor = Visitor("top-k", view="ranking", layer=1, head=1).press("Show a pair")

    def orders(key):
        scores = numbers(visitor, key, ".score").reshape(-1, 2)
        return np.sign(scores[:, None] - scores).prod(axis=2)

    assert orders("gat").min() >= 0 > orders("gatv2").min()


def test_compare_shows_differences_wins_and_settings():
    visitor = Visitor("compare", view="difference", node=6213, layer=1)
    one, other = visitor.session.run, stored(visitor, gatviz.preset("gat"))
    change = (heard(one, "6213", 1) - heard(other, "6213", 1))[listed(visitor, "difference")]
    assert numbers(visitor, "difference", "td.weight") == pytest.approx(list(change), abs=6e-4)

    visitor.set("View", "errors")
    right = [run.trace.predicted == run.graph.labels for run in (one, other)]
    only_a = {one.graph.ids[n] for n in np.flatnonzero(right[0] & ~right[1] & (one.split == VAL))}
    chips = select(visitor, "wins", ".chips")[0].select("button")
    assert {chip["data-node"] for chip in chips} == only_a

    settings = visitor.set("View", "training").component("settings")["html"]
    assert "Scoring" in settings and "Learning rate" not in settings


def test_one_click_sets_up_the_noisy_pair_and_another_the_ladder():
    visitor = Visitor("compare", **BOARD).wait()
    (menu,) = (each for each in visitor.app.menu_button if each.label == "Set up")
    menu.click("GAT against C-GAT, with added links")
    config = visitor.run().wait().session.run.config
    assert config.noise == 1 and "B, GAT." in visitor.text
    chart = visitor.set("View", "ladder").press("Run the").wait().chart("ladder")
    expected = [stored(visitor, each).accuracy["val"] for each in studies.ladder(config).values()]
    assert list(chart["data"][0]["x"]) == pytest.approx(expected)
    assert len(chart["layout"]["shapes"]) == 2


def test_the_depth_sweep_resumes_and_charts_the_mean_over_seeds(monkeypatch):
    monkeypatch.setattr(studies, "DEPTHS", (1, 4))
    visitor = Visitor("depth", view="cost-of-depth", **BOARD | {"epochs": 4}).wait()
    sweep = studies.depth_sweep(visitor.session.run.config, 0, 3)
    visitor.session.order(visitor.session.variant(sweep[0][1])).wait()
    visitor.run().press("Resume the sweep (17 runs)").wait()
    runs = [
        stored(visitor, config) for name, config in sweep if name == "GAT" and config.layers == 4
    ]
    line = next(x for x in visitor.chart("depth 0")["data"] if x["name"] == "GAT")
    assert line["y"][1] == pytest.approx(np.mean([x.accuracy["test"] for x in runs]))


ODD_RUNS = {
    "isolated, no loops": (messy_graph(0), "23", {"self_loops": False, "direction": "forward"}),
    "unlabelled": (make_graph([[0, 1], [1, 2], [2, 3]], [-1, 0, 1, -1, 0, 1]), "0", {}),
    "one head, one layer": (messy_graph(1), "2", {"layers": 1, "heads": 1, "output_heads": 1}),
    "32 layers": (messy_graph(1), "2", {"layers": 32, "residual": True}),
    "40 classes": (make_graph([[0, n] for n in range(120)], np.arange(120) % 40), "0", {}),
    "no links": (make_graph([], [0, 1, 0, 1]), "0", {"self_loops": False, "scoring": "uniform"}),
    "dense ends": (messy_graph(2), "7", {"dense_ends": True, "score_clip": 2, "scoring": "gat"}),
    "recorded": (messy_graph(3), "7", None),
}


@pytest.mark.parametrize("case", ODD_RUNS)
def test_every_view_copes_with_an_odd_run(case):
    graph, node, settings = ODD_RUNS[case]
    run = quick_run(graph, **settings or {})
    if settings is None:
        run = replace(run, config=None, parameters={}, history={}, snapshots={})
    visitor = Visitor()
    visitor.session.open_data(datasets.keep_upload(visitor.session.visitor, graph, run))
    visitor.run().wait().pick(node=node)
    assert visitor.session.run.config == run.config
    for page in url.PAGES:
        visitor.go_to(page)
        for view in url.VIEWS.get(page, ()):
            visitor.set("View", view)
            assert not visitor.app.error, view
            assert not re.search(r"\b(nan|inf|None)\b", visitor.text), view
    assert ("needs gatviz's own" in visitor.go_to("top-k").text) == (settings is None)
