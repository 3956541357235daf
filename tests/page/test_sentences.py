"""Each sentence is true of its picture, and each picture of the library's numbers."""

import re

import numpy as np
import pytest

import gatviz
from gatviz.analysis.root import root_share
from gatviz.draw.words import fixed, percent
from gatviz.model.scorings import SCORINGS
from tests.graphs import quick_run
from tests.page.bench import MODELS, figures_in, run_of, worded_graph

HEADS = ["mean", 1, 2]


def heads_of(run):
    return HEADS if run.trace.layers[0].heads > 1 else [1]


def places(bench):
    """Every node, each in some layer and head."""
    heads = heads_of(bench.context.trained)
    for node in range(24):
        layer, head = 1 + node % 2, heads[node % len(heads)]
        bench.go(f"node={node}&layer={layer}&head={head}&source=")
        yield str(node), layer, head


def named_in(text, node):
    found = re.search(r"“Paper (\d+)”|itself|self-loop", text)
    return found[1] or node


@pytest.mark.parametrize("model", MODELS)
def test_explore_names_the_largest_weight_that_it_draws(bench, model):
    run = run_of(model)
    for node, layer, head in places(bench.open(run)):
        table = gatviz.attention(run, node, layer, head).set_index("source")
        weights, answer = table["weight"], bench.answer
        drawn = bench.by_id(".pill:not([hidden])", ".weight")
        right = {x.Index: fixed(x.weight) if x.kept else "" for x in table.itertuples()}
        assert drawn.items() <= right.items() and len(drawn) >= min(len(right), 12)
        if table.empty:
            assert answer.startswith("No edge leads")
        elif "almost uniformly" in answer:
            assert np.ptp(weights) < 0.2 / len(table) and fixed(weights.mean()) in answer
        elif "about equally" in answer:
            edges, level, low, high = figures_in(answer)[:4]
            best = weights.nlargest(int(level))
            assert (edges, low, high) == pytest.approx((len(table), *best.iloc[[-1, 0]]), abs=6e-4)
        else:
            assert weights[named_in(answer, node)] == pytest.approx(weights.max(), abs=1e-6)
            assert len(table) == 1 or fixed(weights.max()) in answer
        if model != "gcn" and len(table):
            is_short = abs(weights.sum() - 1) >= 0.005
            assert (f"sum to {fixed(weights.sum(), 2)}, since" in answer) == is_short
        if table["added"].any():
            assert f"{percent(weights[table['added']].sum(), 0)} goes to its" in answer


@pytest.mark.parametrize("model", [name for name in MODELS if name != "gcn"])
def test_kept_counts_the_edges_that_it_draws(bench, model):
    run, labels = run_of(model), run_of(model).graph.labels
    bench.open(run, "kept", "list=true&all=true")
    for k in (1, 3):
        cut = gatviz.what_if(run, top_k=k)
        for node, layer, head in places(bench.go(f"k={k}")):
            table = gatviz.attention(cut, node, layer, head)
            kept = table["kept"].sum()
            shown = bench.texts(".fan .edge .weight")
            assert (len(shown), shown.count("dropped")) == (len(table), len(table) - kept)
            if kept < len(table):
                assert re.search(rf"(It keeps {kept} of its|they keep {kept}\.)", bench.answer)
            if kept < len(table) and labels[int(node)] >= 0:
                dropped = labels[table.query("not kept")["source"].astype(int)]
                foreign = ((dropped >= 0) & (dropped != labels[int(node)])).sum()
                assert f"Of the {len(dropped)} dropped, {foreign} came" in bench.answer
        share, *_, accuracy = bench.texts("table.facts .weight")
        assert share == percent(gatviz.attention(cut)["kept"].mean())
        assert accuracy == f"{cut.accuracy['val'] * 4:g} of 4"


@pytest.mark.parametrize("model", MODELS)
def test_heads_counts_the_heads_that_a_source_leads(bench, model):
    run, counted = run_of(model), 0
    for node, layer, _ in places(bench.open(run, "heads", "all=true&list=true")):
        ids = bench.page.locator(".heads [data-id]").evaluate_all("x => x.map(y => y.dataset.id)")
        grid = np.reshape(bench.texts(".heads tr:not(.root) .cell"), (-1, len(heads_of(run))))
        leaders = []
        for column, head in zip(grid.T, heads_of(run), strict=True):
            weights = gatviz.attention(run, node, layer, head).set_index("source")["weight"]
            assert list(column) == [fixed(x) if x else "–" for x in weights[ids]]
            if head != "mean" and (weights == weights.max()).sum() == 1:
                leaders.append(weights.idxmax())
        if "goes to" in bench.answer:
            votes = leaders.count(named_in(bench.answer, node))
            assert votes == max(map(leaders.count, leaders))
            assert f"in {votes} of the 2 heads" in bench.answer
            counted += 1
    assert (counted > 10) == (model not in ("gcn", "uniform"))


def test_heads_are_ranked_by_the_accuracy_that_is_lost_without_them(bench, cgat_run):
    bench.open(cgat_run, "heads")
    order = bench.numbers(".ranking-of-heads .switch").astype(int)
    without = [gatviz.what_if(cgat_run, drop_heads=[(1, int(x))]).accuracy["val"] for x in order]
    losses = 100 * (cgat_run.accuracy["val"] - np.array(without))
    assert bench.numbers(".ranking-of-heads .share") == pytest.approx(losses, abs=0.051)
    assert list(losses) == sorted(losses, reverse=True)
    caption = bench.click(".switch").texts(".question p")[0]
    assert "1 head off" in caption and percent(without[0]) in caption


@pytest.mark.parametrize("model", MODELS)
def test_the_equations_hold_with_the_numbers_in_them(bench, model):
    run = run_of(model)
    for node, layer, head in places(bench.open(run, "arithmetic")):
        table = gatviz.attention(run, node, layer, 1 if head == "mean" else head)
        if table.empty:
            continue
        edge = table.set_index("source").loc[named_in(bench.answer, node)]
        read = "all => all.map(x => [x.dataset.slot, x.textContent])"
        slots = bench.page.locator("[data-slot]").evaluate_all(read)
        x = {name: figures_in(text)[0] for name, text in slots}
        if model == "gcn":
            assert x["weight"] == pytest.approx((x["degree-i"] * x["degree-j"]) ** -0.5, abs=6e-4)
        elif model == "uniform":
            assert x["exp"] == 1
        else:
            assert x["score"] == pytest.approx(edge["score"], abs=6e-4)
        if "slope" in x:
            assert x["inner"] == pytest.approx(x["target"] + x["source"], abs=2e-3)
            assert x["score"] == pytest.approx(x["slope"] * x["inner"], abs=2e-3)
        elif "channels" in x:
            assert x["score"] == pytest.approx(x["dot"] / x["channels"] ** 0.5, abs=2e-3)
        elif "dot" in x and x["length-i"] * x["length-j"] > 0.1:
            cosine = x["dot"] / x["length-i"] / x["length-j"]
            assert x["score"] == pytest.approx(3 * cosine, abs=0.04)
        elif run.config.scoring == "gatv2":
            products = bench.numbers(".terms td:last-child")
            assert x["score"] == pytest.approx(products.sum(), abs=3e-3)
        if edge["kept"]:
            assert x["weight"] == pytest.approx(edge["weight"], abs=6e-4)
            assert fixed(edge["weight"]) in bench.answer
        if "exp" in x:
            assert x["exp"] / x["denominator"] == pytest.approx(x["weight"], abs=3e-3)


def test_the_layers_output_is_rebuilt_from_the_displayed_parts(bench, cgat_run):
    def strips(css):
        titles = bench.page.locator(f"{css} .strip").evaluate_all("x => x.map(y => y.title)")
        return np.array(list(map(figures_in, titles)))

    bench.open(cgat_run, "arithmetic", "node=35&head=3&all=true&list=true")
    texts = bench.texts(".sums .weight")
    weights = np.array([text.replace("dropped", "0") for text in texts], float)
    kept = np.array(texts) != "dropped"
    exp = np.exp(bench.numbers(".sums .score")) * kept
    assert (len(kept), kept.sum()) == (169, 4)
    np.testing.assert_allclose(weights, exp / exp.sum(), atol=1e-3)
    messages = strips(".sums .message")
    np.testing.assert_allclose(messages, weights[:, None] * strips(".sums .z"), atol=2e-3)
    total, with_bias, out = strips(".sums .step")
    np.testing.assert_allclose(total, messages.sum(axis=0), atol=1e-3)
    bias = cgat_run.parameters["layers.0.bias"][16:24]
    np.testing.assert_allclose(with_bias, total + bias, atol=2e-4)
    expected = cgat_run.trace.layers[0].hidden[cgat_run.graph.index("35"), 16:24]
    np.testing.assert_allclose(out, expected, atol=1e-4)

    bench.go("layer=2&all=")
    logits = strips(".sums .step")[-1]
    best = 100 * np.exp(logits).max() / np.exp(logits).sum()
    assert bench.numbers(".card .probability")[0] == pytest.approx(best, abs=0.06)
    assert "157 more, together" in bench.texts(".sums")[0]


@pytest.mark.parametrize("model", ["cgat", *(k for k, x in SCORINGS.items() if not x.why_no_split)])
def test_an_edges_words_are_the_librarys(bench, model):
    run = run_of(model)
    bench.open(run)
    for node in range(20):
        head = HEADS[node % 3]
        bench.go(f"node={node}&head={head}")
        source = named_in(bench.texts(".why .title")[0], str(node))
        table = gatviz.explain_edge(run, source, str(node), head)
        shares = table[table["node"] == source].groupby("feature")["contribution"].sum()
        shown = shares[bench.texts(".why .word")]
        assert bench.numbers(".why .share") == pytest.approx(list(shown), abs=0.0051)
        total = table["contribution"].sum()
        assert bench.numbers(".why .sum")[-1] == pytest.approx(total, abs=0.0051)


@pytest.mark.parametrize("norm", ["none", "pair"])
def test_oversmoothing_counts_the_nodes_that_are_alike(bench, norm):
    run = quick_run(worded_graph(1), "gat", layers=9, epochs=0, norm=norm)
    bench.open(run, "layers", "picture=likeness")
    shares = set()
    for node in range(0, 24, 3):
        for layer, rows in gatviz.similarity(run, str(node)).groupby("layer"):
            share = (rows["cosine"] > 0.9).mean()
            answer = bench.go(f"node={node}&depth={layer}").answer
            assert f"{percent(share, 0)} of all" in answer and f"After {layer} layer" in answer
            assert "message passing" not in answer  # there is no control beside it
            shares.add(share)
    assert len(shares) > 3


def test_every_view_of_a_node_gives_the_root_weights_share(bench):
    run = run_of("root weight")
    for view, change, css in [
        ("explore", "", ".root-label"),
        ("kept", "list=true", ".fan .root .weight"),
    ]:
        for node, layer, head in places(bench.open(run, view, change)):
            share = percent(root_share(run, int(node), layer, head), 0)
            assert bench.texts(css)[0].endswith(share)
            assert f"gives {share} of the output" in bench.answer
    bench.open(run, "heads", "node=7&layer=2&list=true")
    shares = [percent(root_share(run, 7, 2, head), 0) for head in heads_of(run)]
    assert bench.texts(".heads .root .cell") == shares
    assert "root" not in bench.open(run_of("gat")).answer
    assert bench.page.locator(".root-label").is_hidden()


def test_a_residual_is_drawn_as_a_root_path_in_the_layers_that_have_one(bench):
    run = run_of("residuals")
    before, after = (layer.hidden[7] for layer in run.trace.layers[:2])
    branch, mixed = after - before, after - 0.3 * before  # its first layer is also the one before
    lengths = [np.linalg.norm(x) for x in (branch, 0.7 * before, mixed, 0.3 * before)]
    share = 1 - lengths[0] / sum(lengths[:2]) * lengths[2] / sum(lengths[2:])
    bench.open(run, change="node=7&layer=2")
    assert bench.texts(".root-label") == [f"root {percent(share, 0)}"]
    for layer in (1, 3):
        assert bench.go(f"layer={layer}").page.locator(".root-label").is_hidden()


@pytest.mark.parametrize("model", ["gat", "gcn"])
def test_no_view_blames_top_k_for_a_head_that_is_off(bench, model):
    views = [("explore", ""), ("explore", "list=true"), ("arithmetic", ""), ("heads", "")]
    for view, change in [*views, ("arithmetic", "list=true"), ("heads", "list=true"), ("home", "")]:
        bench.open(run_of(model), view, f"node=7&head=1&edit=head,1,1&{change}")
        text = bench.page.inner_text("article .body").replace("\xa0", " ")
        assert re.search(r"\boff\b", text) and not re.search("drop|top-K", text), (view, change)
    if model == "gat":
        bench.open(run_of(model), "kept", "node=7&edit=head,1,1")
        assert bench.texts("table.facts .weight")[:2] == ["100.0%", "0.0%"]


@pytest.mark.parametrize("direction", ["forward", "reverse", "both"])
def test_a_model_resists_only_a_citation_that_reaches_the_paper(bench, direction):
    run = quick_run(worded_graph(1), "gat", direction=direction)
    bench.open(run, change="at=write&node=yours&edit=paper,Mine,genetic&edit=add,yours,7")
    (verdict,) = bench.texts(".verdict .reason")
    reaches = "7" in set(gatviz.attention(bench.context.run, "yours")["source"])
    assert bool(re.search("resists|misled|its answer", verdict)) == reaches
    assert ("send it nothing" in verdict) != reaches
    assert ("false citation" in bench.texts(".verdict")[0]) == reaches
