"""Home's network, its confusion matrix, and the small neighbourhoods that it shares with Heads."""

from dataclasses import replace
from urllib.parse import parse_qs

import numpy as np
import pytest

import gatviz
from gatviz.analysis.finders import find_nodes
from gatviz.data.splits import TEST
from gatviz.draw import networks
from gatviz.draw.words import fixed, percent
from tests.graphs import quick_run
from tests.page.bench import run_of, worded_graph

SPOKES = """(star) => Object.fromEntries([...star.querySelectorAll("[data-id]")].map((x) => [
    x.dataset.id,
    x.matches(".inked") ? parseFloat(x.querySelector("line").getAttribute("stroke-width")) : 0,
]))"""
HEATS = """(all) => all.map((x) => {
    const [red, green, , opacity = 1] = x.style.backgroundColor.match(/[.0-9]+/g).map(Number);
    return 100 * opacity * (red > green ? 1 : -1);
})"""
# A story gives the figure a box, and the root this class.
INTO_BOX = """([width, height]) => {
    stage.root.classList.add("reading");
    const figure = document.querySelector("article > .body");
    figure.style.cssText = `display: block; flex: none; width: ${width}px; height: ${height}px`;
}"""
FAULTS = """(figure) => [figure, ...figure.querySelectorAll("*")].filter((x) => {
    const hasText = [...x.childNodes].some((child) => child.data?.trim());
    const isBox = x.matches(".Flow, .Heads, .way, .content");
    const scrolls = isBox && x.scrollHeight > x.clientHeight + 1;
    const isSmall = hasText && parseFloat(getComputedStyle(x).fontSize) < 12;
    return x.getBoundingClientRect().height && (scrolls || isSmall);
}).map((x) => x.outerHTML.slice(0, 80))"""


def weights_of(run, node, layer, head):
    return gatviz.attention(run, node, layer, head).set_index("source")["weight"]


def assert_prints(star, weights):
    read = "all => all.map(x => [x.parentNode.dataset.id, x.textContent])"
    printed = dict(star.locator("[data-id] .weight").evaluate_all(read))
    assert printed == {id_: fixed(weight, 2) for id_, weight in weights.items() if weight}


def assert_shows_network(bench, run, id_, layer=1):
    node, page = run.graph.index(id_), bench.page
    stars = page.locator(".several .star").all()
    assert len(stars) == run.trace.layers[layer - 1].heads
    widths, weights = [], []
    for head, star in enumerate(stars, start=1):
        drawn, expected = star.evaluate(SPOKES), weights_of(run, id_, layer, head)
        assert {x for x in drawn if drawn[x]} == set(expected.index[expected > 0])
        widths += [drawn[x] for x in drawn if drawn[x]]
        weights += [expected[x] for x in drawn if drawn[x]]
    assert np.corrcoef(widths, weights)[0, 1] > 0.999  # All heads share one scale.
    hidden = run.trace.layers[layer - 1].hidden[node]
    for css in (".output i", ".head .cells i"):
        heats = page.locator(css).evaluate_all(HEATS)
        assert heats == pytest.approx(100 * hidden / abs(hidden).max(), abs=0.6)
    assert_prints(page.locator(".content > .star"), weights_of(run, id_, layer + 1, "mean"))
    assert bench.texts(".way .probability") == [percent(x) for x in run.trace.probabilities[node]]


@pytest.mark.parametrize("is_in_page", [True, False])
def test_every_part_has_pythons_numbers(bench, monkeypatch, is_in_page):
    if not is_in_page:
        monkeypatch.setattr(networks, "MAX_PRODUCTS", 0)
    run = quick_run(worded_graph(1), layers=5, top_k=2, epochs=10, output_heads=2)
    bench.open(run, "home", "node=7")
    assert ("parameters" in bench.subject("(x) => x.parts")) == is_in_page
    assert_shows_network(bench, run, "7")
    assert bench.texts(".fold") == ["Layers 3 to 5"]
    assert_shows_network(bench.click(".fold"), run, "7", layer=2)
    assert bench.texts(".fold") == ["Layer 1", "Layers 4 to 5"]
    assert_shows_network(bench.go("layer=5"), run, "7", layer=4)
    if not is_in_page:  # Until Python answers, another node's features are not known.
        assert not bench.go("node=2").page.locator(".cells").count()
    bench.go("node=7&layer=1&k=1&edit=head,1,2")
    changed = gatviz.what_if(run, top_k=1, drop_heads=[(1, 2)])
    probabilities = changed.trace.probabilities[7]
    shown = bench if is_in_page else bench.ask_python()
    assert shown.texts(".way .probability") == [percent(x) for x in probabilities]
    assert "K=1" in bench.answer and bench.texts(".star .off") == ["off"]


def test_a_click_on_a_part_opens_its_arithmetic(bench):
    run = run_of("cgat")
    source = next(x for x in weights_of(run, "7", 2, "mean").index if x != "7")
    for css, wanted in {
        ".head:nth-child(2) .star": "view=arithmetic&layer=1&head=2",
        ".output .cells:nth-child(2)": "view=arithmetic&layer=1&head=2&list=true",
        f".content > .star [data-id='{source}'] line": f"view=arithmetic&layer=2&source={source}",
        ".classes .class": "view=arithmetic&layer=2&list=true",
        ".chip": "view=explore&at=words",
    }.items():
        bench.open(run, "home", "node=7").page.locator(css).first.dispatch_event("click")
        assert parse_qs(f"{wanted}&node=7").items() <= parse_qs(bench.query).items()


def test_heads_opens_on_a_neighbourhood_for_each_head(bench):
    run = run_of("cgat")
    stars = bench.open(run, "heads", "node=7&layer=2").page.locator(".star").all()
    assert len(stars) == 2 and not bench.texts("table.heads")
    for head, star in enumerate(stars, start=1):
        assert_prints(star, weights_of(run, "7", 2, head))
    assert bench.click(".Toggle button", "Table").texts("table.heads")


def test_a_hubs_weights_still_sum_to_one(bench, gat_run):
    bench.open(gat_run, "home", "node=35")
    weights = bench.numbers(".star .weight")
    assert len(weights) == 11 and weights.sum() == pytest.approx(1, abs=0.056)
    assert "159 more, together" in bench.texts(".Flow > .legend")[0]


def test_a_cell_of_the_confusion_matrix_leads_to_its_papers(bench, gat_run):
    table = gatviz.predictions(gat_run).query("split == 'test'")
    truth, guess = table.query("label != predicted")[["label", "predicted"]].iloc[0]
    cell = "-".join(str(gat_run.graph.classes.index(name) + 1) for name in (truth, guess))
    bench.open(gat_run, "home").click(f"[data-cell='{cell}']")
    changes = bench.page.locator(".members button").evaluate_all("x => x.map(y => y.dataset.go)")
    ids = list(table.query("label == @truth and predicted == @guess")["node"])
    assert [parse_qs(change)["node"][0] for change in changes] == ids
    assert f"test paper {ids[0]}" in bench.click(".members button").texts(".card .facts")[0]
    assert bench.texts(".best .label") == [guess]
    assert not bench.go("hide=true").texts(".members button")


def test_test_labels_do_not_decide_which_test_paper_is_found(gat_run):
    is_test, labels = gat_run.split == TEST, gat_run.graph.labels
    relabelled = replace(gat_run.graph, labels=np.where(is_test, (labels + 1) % 7, labels))
    found, again = (
        find_nodes("is a test {noun}", run, 1, "mean")
        for run in (gat_run, replace(gat_run, graph=relabelled))
    )
    assert found == again and is_test[found].all()


@pytest.mark.parametrize("view", ["home", "heads"])
def test_the_figure_fits_a_storys_box(bench, cgat_run, view):
    bench.open(cgat_run, view)
    for window, box in (1366, (700, 650)), (390, (390, 400)):
        bench.page.set_viewport_size({"width": window, "height": 800})
        bench.page.evaluate(INTO_BOX, box)
        assert bench.page.locator("article > .body > .block").evaluate(FAULTS) == []
        assert not bench.page.locator(".aside, .ranking-of-heads").is_visible()
        assert min(x.bounding_box()["height"] for x in bench.page.locator(".star svg").all()) > 35
