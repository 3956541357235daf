"""Margins, and top-K beside dropout, show the numbers that the network and the losses give."""

from dataclasses import replace

import numpy as np
import pytest
import torch

import gatviz
from gatviz.analysis import margins
from gatviz.data.splits import TRAIN, VAL
from gatviz.draw import networks
from gatviz.lessons.numbers import NUMBERS
from tests.graphs import make_graph, quick_run
from tests.page.bench import figures_in, run_of, worded_graph

KINDS = ("same", "unknown", "other", "negative")
ROWS = ".score-axis .{} .row:not(.rest)"


def scores_by_kind(bench):
    found = {kind: bench.by_id(ROWS.format(kind), ".score") for kind in KINDS}
    return {kind: {n: figures_in(x)[0] for n, x in rows.items()} for kind, rows in found.items()}


def weights_in(bench, side):
    pills = bench.by_id(f".compared > section:nth-child({side}) .pill.kept", ".weight")
    return {source: float(text) for source, text in pills.items()}


def assert_is_pythons(bench):
    """Hold the rows, the sentence and both equations to Python's numbers for the same address."""
    answer, shown = bench.answer, scores_by_kind(bench)
    hinges = {loss: bench.numbers(f".loss.{loss} [data-slot]") for loss in ("class", "graph")}
    context = bench.ask_python().context
    (run, node, layer, head), state = context.subject(one_head=True), context.state
    found = margins.node_scores(run, node, layer, state.draw, state.is_untrained)
    sources = run.trace.edges.source[run.trace.edges.into(node)]
    scores = np.concatenate([found.scores, found.negative_scores])[:, head - 1]
    known = run.labels_in(TRAIN, VAL)
    for each, score in zip([*sources, *found.negatives], scores, strict=True):
        kind = "same" if known[each] == known[node] else "other"
        kind = "unknown" if min(known[each], known[node]) < 0 else kind
        kind = kind if each in sources else "negative"
        if bench.texts(f".score-axis .{kind} .rest") and run.graph.ids[each] not in shown[kind]:
            continue
        assert shown[kind][run.graph.ids[each]] == pytest.approx(score, abs=0.001)
    assert len(bench.texts(".score-axis .rows .hollow")) == (~found.kept[:, head - 1]).sum()
    for loss, hinge in hinges.items():
        total, met, term = (
            NUMBERS[f"{loss}_{name}"].of(context) for name in ("pairs", "pairs_met", "term")
        )
        said = f"is met by {met} of {total} pair" if total else "has no pair"
        assert f"the {loss} margin {said}" in answer
        if total:
            worse, margin, better, written = hinge
            assert written == pytest.approx(term, abs=0.001)
            assert written == pytest.approx(max(0, worse + margin - better), abs=0.002)


@pytest.mark.parametrize("model", ["gat", "cgat", "dot", "noisy, not renormalised", "no loops"])
def test_the_page_scores_and_counts_as_python_does(bench, model):
    bench.open(run_of(model), "margins")
    for change in ("node=7&layer=2&head=2", "node=8&layer=1&draw=3&untrained=true", "layer=2"):
        assert_is_pythons(bench.go(change))


def test_edits_k_and_a_deep_network_are_followed_before_training_and_after(bench):
    run = quick_run(worded_graph(1), "cgat", layers=4, norm="pair", score_clip=0.8, epochs=5)
    edits = "edit=paper,Mine,network+rule&edit=add,yours,7&edit=head,1,2"
    bench.open(run, "margins").go(f"{edits}&node=yours&k=1&layer=3")
    assert bench.texts(".card .title") == ["Mine"]
    for change in ("", "untrained=true", "node=7"):
        assert_is_pythons(bench.go(change))
    legend = bench.go("layer=1&head=2").texts(".legend")[0]
    assert "this head is switched off" in legend and "dropped" not in legend


def own_score_run():
    return gatviz.train(
        worded_graph(1), "cgat", "cpu", epochs=5, score=lambda j, i: torch.tanh(j * i).sum(-1)
    )


def test_python_sends_the_scores_that_the_page_cannot_work_out(bench):
    bench.open(own_score_run(), "margins", "node=7")
    assert "draw" not in bench.composed.in_browser
    for change in ("draw=2", "untrained=true&layer=2", "node=8&k=1"):
        bench.page.evaluate("change => stage.go(change)", change)
        assert bench.page.locator(".Margins[aria-busy=true]").count() == 1
        assert_is_pythons(bench.ask_python())


def test_a_saved_explorer_of_a_large_run_says_what_it_lacks(bench, monkeypatch, tmp_path):
    monkeypatch.setattr(networks, "MAX_PRODUCTS", 0)
    gatviz.explore(replace(run_of("cgat")), "7", "margins").save(tmp_path / "page.html")
    bench.page.goto((tmp_path / "page.html").as_uri())
    bench.page.wait_for_selector(".score-axis")
    assert not bench.texts(".score-axis .act")  # It cannot draw again.
    assert bench.click(".when button", "Before").answer.startswith("Before training")
    bench.page.evaluate("gatviz.stage.go('node=8')")
    assert "only for the node that it opens on" in bench.answer
    assert bench.click("button", "Show what it has").answer.startswith("After training")


def node_with_pairs(run):
    def total(node):
        found = margins.node_scores(run, node, 1, 0, False)
        return margins.pairs_at(run, node, 1, found, "class", (None, None)).total

    small = np.flatnonzero(run.trace.edges.in_degree <= 7)
    return run.graph.ids[max(small, key=total)]


def test_the_bracket_spans_the_margin_and_the_red_bar_what_is_missing(bench):
    bench.page.emulate_media(reduced_motion="reduce")
    bench.open(run_of("gat"), "margins", f"node={node_with_pairs(run_of('gat'))}")

    def span(css):
        box = bench.page.locator(css).first.bounding_box()
        return np.array([box["x"], box["x"] + box["width"]])

    for loss, size in (("class", 0.5), ("graph", 1)):  # These are C-GAT's, though this is a GAT.
        worse, margin, better, term = bench.go(f"loss={loss}").numbers(".shown [data-slot]")
        shown = scores_by_kind(bench)
        assert worse == max(shown["other" if loss == "class" else "negative"].values())
        assert margin == size and term > 0
        j, k = (span(f".row:has(.letter:text-is('{end}')) .point").mean() for end in "jk")
        ticks = bench.numbers(".ticks span")
        pixels = np.ptp(span(".foot .along")) / np.ptp(ticks)
        assert k - j == pytest.approx((worse - better) * pixels, abs=1.5)
        assert span(".bracket i") == pytest.approx([k, k + margin * pixels], abs=1.5)
        assert span(".missing i") == pytest.approx([j, k + margin * pixels], abs=1.5)
        assert list(bench.go("untrained=true").numbers(".ticks span")) == list(ticks)
        bench.go("untrained=")


def test_a_click_chooses_a_pair_and_drawing_again_changes_only_the_negatives(bench):
    bench.open(run_of("cgat"), "margins", f"node={node_with_pairs(run_of('cgat'))}")
    first, worst = scores_by_kind(bench), list(bench.numbers(".loss.class [data-slot]"))
    assert worst[2] == min(first["same"].values()) < max(first["same"].values())
    best = max(first["same"], key=first["same"].get)
    bench.click(f".row[data-id='{best}'] button")
    assert bench.numbers(".loss.class [data-slot]")[2] == first["same"][best]
    assert_is_pythons(bench)
    bench.click(".loss.class button", "Show the worst pair")
    assert list(bench.numbers(".loss.class [data-slot]")) == worst

    draws = [first, *(scores_by_kind(bench.click("button", "Draw again")) for _ in range(2))]
    assert len({tuple(each["negative"]) for each in draws}) == 3
    assert all(each["same"] == first["same"] for each in draws)
    assert scores_by_kind(bench.go("draw=1")) == draws[1]
    assert not bench.go("hide=true").texts(".rows .point, .gap p, [data-slot]")


def test_a_huge_hub_is_counted_whole_and_drawn_in_part(bench):
    count = 50_001
    star = make_graph([[0, n] for n in range(1, count)], np.arange(count) % 2)
    star = replace(star, positions=np.zeros((count, 2), "f4"))
    run = quick_run(star, epochs=0, layers=1, output_heads=1)
    known = run.labels_in(TRAIN, VAL)
    pairs = (known == 0).sum() * (known == 1).sum()
    assert known[0] == 0 and pairs > 10**8
    bench.open(run, "margins", "node=0")
    assert f"of {pairs:,} pairs, and the graph margin has no pair" in bench.answer
    assert len(bench.texts(".rows .point")) < 480
    assert all("of them drawn" in text for text in bench.texts(".rest .source"))


def test_dropout_keeps_edges_by_chance_and_top_k_by_score(bench):
    run, node = run_of("gat"), node_with_pairs(run_of("gat"))
    bench.open(run, "kept", f"node={node}&k=2").click("button", "Beside dropout")
    weights = gatviz.attention(run, node, 1, 1).set_index("source")["weight"]
    best, seen = weights.nlargest(2), []
    for draw in range(1, 17):
        assert weights_in(bench, 1) == pytest.approx(dict(best / best.sum()), abs=0.001)
        seen.append(kept := weights_in(bench, 2))
        assert kept == pytest.approx(dict(weights[list(kept)] / 0.4), abs=0.001)
        assert figures_in(bench.answer) == [len(weights), 2, len(kept)]
        bench.go(f"draw={draw}")
    assert 0.28 < np.mean([len(kept) for kept in seen]) / len(weights) < 0.52
    assert set().union(*seen) == set(weights.index)
    assert weights_in(bench.go("draw=3").click("button", "Draw again"), 2) == seen[4]
    assert not bench.click("button", "List").texts(".beside-dropout")
