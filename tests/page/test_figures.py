"""Nothing in a picture covers anything else, on screen or in a saved file."""

from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import pytest

from gatviz.draw.blocks import Comparison, Stack
from gatviz.draw.parts import Part
from tests.browser.helpers import download
from tests.graphs import make_graph, quick_run
from tests.page.bench import run_of

BOXES = """(all) => all.filter((x) => x.offsetParent !== null)
    .map((x) => ({ ...x.getBoundingClientRect().toJSON(), text: x.textContent }))"""
TITLE = "A title that goes on and on, " * 10


@pytest.fixture(scope="module")
def hub():
    links = [[0, n] for n in range(1, 20)] + [[n, n + 19] for n in range(1, 5)]
    graph = make_graph(links, [n % 3 for n in range(25)])  # no link reaches the last node
    return quick_run(replace(graph, names=tuple(f"{TITLE}{n}" for n in range(25))), "gat")


def assert_apart(bench, css):
    boxes = bench.page.locator(css).evaluate_all(BOXES)
    assert len(boxes) > 5
    for one, other in combinations(boxes, 2):
        across = min(one["right"], other["right"]) - max(one["left"], other["left"])
        down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
        assert across < 1 or down < 1, (one, other)


def resize(bench, width, height):
    bench.page.emulate_media(reduced_motion="reduce")
    bench.page.set_viewport_size({"width": width, "height": height})


@pytest.mark.parametrize("change", ["", "present=true"])
def test_the_weights_of_five_models_keep_apart_on_a_small_projector(bench, hub, change):
    resize(bench, 1024, 768)
    bench.open(hub, "two-runs", f"node=0&{change}", versus=hub.named("Other"))
    page = bench.composed
    card, two = page.sheet.body.blocks
    page.sheet.body = Stack([card, Comparison(two.neighbourhoods[:1] * 5, two.headings[:1] * 5)])
    bench.show({}, Part("", page.as_json).text())
    bench.page.wait_for_function("document.querySelectorAll('.numbered').length === 5")
    bench.page.evaluate("new Promise((done) => setTimeout(() => requestAnimationFrame(done), 50))")
    assert_apart(bench, ".pill, .fringe-label")


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (390, 844)])
def test_the_labels_of_faithfulness_keep_apart(bench, hub, width, height):
    resize(bench, width, height)
    for node in (0, 1):
        bench.open(hub, "trust", f"node={node}&present=true")
        assert_apart(bench, ".Dependence :is(.tag, .rest, .legend)")
        assert bench.page.locator("article").evaluate("(x) => x.scrollWidth") <= width


def test_faithfulness_hides_only_the_sensitivity_while_a_class_guesses(bench, hub):
    text = bench.open(hub, "trust", "node=1&hide=true").page.locator("article").inner_text()
    assert "influence" in text and "ensitivity" not in text and "depends most" not in text
    assert not bench.page.locator("circle.sensitivity:visible").count()


def test_a_dropped_node_is_a_ring_in_its_own_colour(bench):
    bench.open(run_of("cgat"), "explore", "node=7&head=1&k=1")
    dropped = bench.page.locator(".node.source.dropped circle").first
    look = dropped.evaluate(
        "(x) => [x.style.color, getComputedStyle(x).stroke, getComputedStyle(x.parentNode).opacity]"
    )
    assert look[0] == look[1] != "" and look[2] == "1"


def test_a_self_loop_of_weight_1_has_a_hole(bench, hub):
    resize(bench, 1366, 768)
    loop = bench.open(hub, "explore", "node=24").page.locator(".arrow.target path")
    assert bench.texts(".pill.target .weight") == ["1.000"]
    assert loop.evaluate("(x) => x.getBBox().width / x.getAttribute('stroke-width')") > 3.5


@pytest.mark.parametrize("view", ["explore", "trust"])
def test_a_saved_picture_is_the_figure_alone_and_marks_each_cut_title(bench, hub, view, tmp_path):
    bench.open(hub.named("epoch 50"), view, "node=0")
    bench.page.evaluate(
        """document.body.appendChild(Object.assign(document.createElement("button"),
        { id: "save", textContent: "Save", style: "position: fixed; top: 0",
          onclick: () => stage.act(["picture", "svg"]) }))"""
    )
    root = ElementTree.parse(download(bench.page, bench.page.locator("#save"), tmp_path)).getroot()
    lines = [x for x in root.findall(".//{*}text") if x.get("font-size")]
    texts = [line.text for line in lines]
    assert sum(text.endswith("…") for text in texts) == 12 + 1  # the sources and the target
    assert set(hub.graph.classes) <= {text.removeprefix("Class ") for text in texts}
    assert bench.composed.question not in texts and bench.answer[:20] not in " ".join(texts)
    assert root.find("{*}title").text.startswith("epoch 50")
    assert float(root.get("width")) < 65 * min(float(x.get("font-size")[:-2]) for x in lines)
    assert not bench.page.locator(".saved-figure").count()
