"""Each view of the Home, Attention and Top-K pages, held against the library."""

from dataclasses import replace

import numpy as np
import pytest

import gatviz
from gatviz.draw.blocks import Explorer
from gatviz.draw.words import fixed, percent
from gatviz.store.shipped import shipped_comparison
from tests.screens.pages import BOARD, CORA, heard, visit


def strips(shown, css):
    titles = (each["title"].replace("−", "-") for each in shown.html.select(f"{css} .strip"))
    return np.array([title.split() for title in titles], float)


def test_home_shows_the_runs_accuracy_and_its_losses():
    shown = visit("/", CORA)
    train, val, test = map(percent, shown.run.accuracy.values())
    assert f"training {train}, validation {val}, test {test}." in shown.answer("mistakes")
    losses = visit("/training", CORA).chart("Margin losses")
    assert [name.split(" of ")[0] for name in losses] == ["graph margin", "class margin"]
    tested = gatviz.predictions(shown.run).query("split == 'test'")
    cells = shown.numbers(".grid .cell").reshape(7, 7)
    assert (cells.sum(), cells.trace()) == (len(tested), sum(tested.label == tested.predicted))


def test_the_blackboard_can_be_checked_by_hand():
    shown = visit("/attention?view=arithmetic&layer=1&preset=gat", BOARD)
    run, nodes = shown.run, strips(shown, ".matrices > table")
    w, a_target, a_source = (
        strips(shown, f".matrices > div > table:nth-of-type({n})") for n in (1, 2, 3)
    )
    x, z = nodes[::2], nodes[1::2]
    np.testing.assert_allclose(z, x @ w.T, atol=1e-3)
    for row in gatviz.attention(run, "Gull", 1, 1).itertuples():
        terms = (
            z[run.graph.index("Gull")] @ a_target[0],
            z[run.graph.index(row.source)] @ a_source[0],
        )
        assert row.score == pytest.approx(max(sum(terms), 0.2 * sum(terms)), abs=2e-3)


def test_a_click_on_the_entropies_picks_a_layer_and_head():
    shown = visit("/attention?view=heads&node=6213", CORA)
    buttons = shown.html.select(".entropy button")
    assert len(buttons) == 2 * 9
    shown = shown.go(buttons[5]["data-go"])
    assert (shown.state.layer, shown.state.head) == (1, 5)


def test_overall_entropy_follows_from_the_table_of_weights():
    shown = visit("/attention?view=heads&layer=1&head=2&preset=gat")
    table = gatviz.attention(shown.run, layer=1, head=2)
    by_target = (-table["weight"] * np.log(table["weight"])).groupby(table["target"])
    entropy = (by_target.sum() / np.log(by_target.size())).mean()
    assert shown.numbers(".entropy i")[2] == pytest.approx(entropy, abs=0.006)
    mean = shown.cells(".entropy i")[0]
    assert f"close to uniform, at {mean} of the maximum" in shown.answer("overall")


def test_influence_stands_beside_the_measured_effect_of_a_cut():
    shown = visit("/attention?view=trust", BOARD)
    table = gatviz.faithfulness(shown.run, "Gull")
    assert shown.numbers(".influence .weight")[:6] == pytest.approx(
        list(gatviz.influence(shown.run, "Gull")["influence"][:6]), abs=6e-4
    )
    rows = shown.html.select(".influence tr[data-source]")
    falls = table.set_index(["source", "target"])["removal"]
    expected = [-100 * falls[row["data-source"], row["data-target"]] for row in rows]
    assert shown.numbers(".influence .effect") == pytest.approx(expected, abs=0.06)
    assert max(map(abs, expected)) > 0.5
    correlation = table["influence"].corr(table["removal"].abs(), method="spearman")
    assert f"correlation of {fixed(correlation, 2)};" in shown.answer("removal")
    assert "Itself" not in shown.text and "The self-loop of this node" in shown.text


def test_five_seeds_share_a_split_and_give_the_range():
    shown = visit("/attention?view=trust&layer=1", BOARD).accept("Train five seeds")
    runs = [shown.stored(replace(shown.run.config, seed=seed)) for seed in range(5)]
    weights = np.array([heard(run, "Gull", 1)[shown.listed(".seeds")] for run in runs])
    for column, summary in {"weight": np.mean, "lowest": np.min, "highest": np.max}.items():
        found = shown.numbers(f".seeds td.{column}")
        assert found == pytest.approx(summary(weights, axis=0), abs=6e-4)


def test_each_finder_finds_such_a_node():
    shown = visit("/attention?noise=1&epochs=10&layer=1&head=1")
    run = shown.run
    table, edges = gatviz.attention(run, layer=1, head=1), run.trace.edges
    predicted = gatviz.predictions(run).set_index("node")

    def find(kind, start=shown):
        return start.act("finder", kind).state.nodes[0]

    wrong = predicted.loc[find("is misclassified")]
    assert wrong["label"] != wrong["predicted"] and wrong["split"] == "val"
    assert find("is misclassified", shown.go(f"node={wrong.name}")) != wrong.name
    assert predicted.loc[find("is a test {noun}"), "split"] == "test"
    assert predicted["label"][heard(run, find("sits on a class boundary"), 1).index].nunique() > 1
    exp = np.exp(table["score"])
    table["soft"] = exp / exp.groupby(table["target"]).transform("sum")
    lost = table[~table["kept"]].groupby("target")["soft"].sum()
    assert lost[find("lost most to top-K")] > lost.quantile(0.98)
    by_target = (-table["soft"] * np.log(table["soft"])).groupby(table["target"])
    entropy = by_target.sum() / np.log(by_target.size())
    assert entropy[find("has the sharpest attention")] < entropy.quantile(0.02)
    rows = edges.into(run.graph.index(find("gave most weight to an added link")))
    trusted = run.trace.layers[0].weights[:, 0] * edges.added
    assert trusted[rows].max() == trusted.max()
    with pytest.raises(gatviz.InputError, match="not trained yet"):
        find("the two models disagree on")
    gat, cgat = visit("/attention?preset=gat", CORA), visit("/attention", CORA)
    node = run.graph.index(find("the two models disagree on", cgat))
    assert gat.run.trace.predicted[node] != cgat.run.trace.predicted[node]


def test_find_takes_ids_with_spaces_several_ids_and_titles(cora):
    shown = visit("/attention", CORA)
    assert shown.act("find", " 1033 ").state.nodes == ("1033",)
    assert shown.act("find", "35, 1033,35").state.nodes == ("35", "1033")
    assert shown.act("find", cora.name(cora.index("49660"))).state.nodes == ("49660",)


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        (["cut,35,31336"], "no link from '35' to '31336' to cut"),
        (["add,35,1033"], "a link from '35' to '1033' already"),
        (["cut,35,1033", "add,35,1033", "add,35,1033"], "already"),
        (["off,35,zebra"], "no word 'zebra'"),
        (["head,3,1"], "layer must be"),
    ],
)
def test_an_edit_that_cannot_be_made_is_named_and_left_out(edits, cause):
    shown = visit("/attention?" + "&".join(f"edit={edit}" for edit in edits), CORA)
    assert cause in shown.problems[0] and len(shown.state.edits) == len(edits) - 1
    assert shown.blocks(Explorer)


def test_every_k_tells_applied_from_trained():
    shown = visit("/top-k", CORA)
    traces = shown.chart("Validation accuracy").values()
    afterwards, trained = (dict(zip(x["x"], x["y"], strict=True)) for x in traces)
    assert afterwards["1"] == pytest.approx(gatviz.what_if(shown.run, top_k=1).accuracy["val"])
    assert trained == pytest.approx({"4": shown.run.accuracy["val"]})


def test_the_margins_count_the_training_pairs():
    shown = visit("/top-k?view=margins&node=35&layer=1", CORA)
    run = shown.run
    known = gatviz.predictions(run).query("split == 'train'").set_index("node")["label"]
    table = gatviz.attention(run, layer=1)
    table = table[table["source"].isin(known.index) & table["target"].isin(known.index)]
    same = known[table["source"]].values == known[table["target"]].values
    pairs = table[same].merge(table[~same], on=["target", "head"])
    met = (pairs["score_x"] - pairs["score_y"] >= run.config.class_margin).mean()
    assert shown.cells("td.pairs")[0] == f"{len(pairs) // 8:,}"
    assert shown.numbers(".narrow td.weight")[0] == pytest.approx(100 * met, abs=0.6)


def test_margins_says_where_the_shipped_results_have_cgat_ahead_of_gat():
    answer = visit("/top-k?view=margins", CORA).answer("helps")
    wins, losses = answer.split(" points of test accuracy. ")[:2]
    for row in shipped_comparison():
        (lead,) = (x for x in row["differences"] if x["model"] == "C-GAT")
        for sentence, belongs in ((wins, lead["low"] > 0), (losses, lead["high"] < 0)):
            cases = [x for x in sentence.split(" on ")[1:] if ("false" in x) == bool(row["noise"])]
            assert any(row["title"] in case for case in cases) == belongs
