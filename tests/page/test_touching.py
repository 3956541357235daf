"""What a hand does to the picture, with no Python behind it."""

from dataclasses import replace
from itertools import combinations

import pytest
from playwright.sync_api import expect

import gatviz
from gatviz.draw.words import fixed, percent
from tests.graphs import quick_run
from tests.page.bench import run_of, worded_graph
from tests.screens.odd_runs import MARKUP


def assert_shows(bench, run, node):
    table = gatviz.attention(run, node, 1, "mean").query("kept")
    assert bench.by_id(".pill.kept", ".weight") == dict(
        zip(table["source"], map(fixed, table["weight"]), strict=True)
    )
    best = run.trace.probabilities[run.graph.index(node)].max()
    assert bench.texts(".card .probability") == [percent(best)]


def middle_of(bench, css):
    bench.page.wait_for_selector(".picture[data-still=true]")
    box = bench.page.locator(css).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(bench, start, end):
    bench.page.mouse.move(*start)
    bench.page.mouse.down()
    bench.page.mouse.move(*end, steps=4)
    bench.page.mouse.up()
    bench.settle()


def test_an_edge_is_cut_where_it_is_drawn_and_comes_back(bench, gat_run):
    bench.open(gat_run, change="node=415693").click('.pill[data-id="35"]').click(".scissors")
    cut = gatviz.what_if(gat_run, drop_links=[("35", "415693")])
    assert_shows(bench, cut, "415693")
    assert len(bench.texts(".pill .change")) == 4 and bench.texts(".card .change")
    assert "1 link cut" in bench.texts(".question p")[0]
    assert_shows(bench.go("k=2"), gatviz.what_if(cut, top_k=2), "415693")
    assert_shows(bench.click(".act", "Undo"), gatviz.what_if(gat_run, top_k=2), "415693")
    assert_shows(bench.click(".act", "Reset"), gat_run, "415693")


def test_a_link_is_added_by_find_or_by_dragging_from_the_second_hop(bench, gat_run):
    bench.open(gat_run, change="node=415693&at=what-if")
    bench.page.get_by_role("textbox", name="Add a link from").fill("6213")
    bench.page.keyboard.press("Enter")
    added = gatviz.what_if(gat_run, add_links=[("6213", "415693")])
    assert_shows(bench.settle(), added, "415693")
    assert f"to {percent(added.accuracy['val'])}." in bench.texts(".panel .reason")[0]

    bench.go("edit=&hops=2")
    near = gatviz.attention(gat_run, "415693")["source"]
    far = bench.page.locator(".far").evaluate_all("x => x.map(y => y.dataset.far)")
    far = next(id_ for id_ in far if id_ not in set(near))
    start = middle_of(bench, f'.far[data-far="{far}"] circle')
    drag(bench, start, middle_of(bench, ".node.target"))
    assert_shows(bench, gatviz.what_if(gat_run, add_links=[(far, "415693")]), "415693")


def test_a_dragged_node_moves_and_a_clicked_one_becomes_the_target(bench, gat_run):
    bench.open(gat_run, change="node=415693")
    x, y = middle_of(bench, book := '.node[data-id="35"] circle')
    drag(bench, (x, y), (x - 40, y + 30))
    assert middle_of(bench, book) == pytest.approx((x - 40, y + 30), abs=1.5)
    assert "415693" in bench.texts(".card .facts")[0]
    bench.page.mouse.click(x - 40, y + 30)
    assert "paper 35" in bench.settle().texts(".card .facts")[0]


def test_a_prediction_rests_on_the_words_whose_removal_moves_it(bench):
    run = run_of("cgat")
    bench.open(run, change="node=7&at=words")
    words, label = bench.texts(".panel .word"), run.trace.predicted[7]
    others = [[each for each in words if each != word] for word in words]
    without = [gatviz.what_if(run, features={"7": " ".join(rest)}) for rest in others]
    falls = [100 * (run.trace.probabilities - x.trace.probabilities)[7, label] for x in without]
    assert bench.numbers(".panel .share") == pytest.approx(falls, abs=0.051)
    assert len(words) > 1 and falls == sorted(falls, reverse=True)
    assert_shows(bench.click(".switch"), without[0], "7")


def test_a_written_paper_is_text_and_its_abstract_stays_out_of_the_address(bench, gat_run):
    page = bench.open(gat_run, change="at=write").page
    page.get_by_label("Title").fill(MARKUP)
    page.get_by_label("Abstract").fill("Secretive genetic networks")
    expect(page.locator(".known .chip")).to_have_text(["network", "genetic"])
    assert bench.texts(".card .title") == [MARKUP] and not page.locator("#mine").count()
    assert "ecretive" not in page.evaluate("String(stage.query)")
    bench.click(".suggested .act").click(".act", "Add a false citation")
    assert len(bench.texts(".node.source")) == 2
    assert_shows(bench, bench.ask_python().context.run, "yours")
    bench.click(".act", "Try another false citation")
    assert len(bench.texts(".node.source")) == 2
    assert page.get_by_label("Abstract").input_value() == "Secretive genetic networks"


def test_no_example_undo_or_reset_replaces_a_paper_of_ones_own(bench, gat_run):
    page = bench.open(gat_run, change="at=write").click(".examples button", "Beliefs").page
    expect(page.locator(".examples")).to_be_visible()
    page.get_by_label("Title").fill("Mine")
    expect(page.locator(".examples")).to_be_hidden()
    for label in ("Undo", "Reset"):
        bench.click(".act", "Add a false citation").click(".act", label)
        assert bench.texts(".card .title") == ["Mine"] and not bench.texts(".card .act")
    assert "edit" not in bench.click(".plain", "Discard").page.evaluate("String(stage.query)")


@pytest.mark.parametrize("view", ["home", "explore", "arithmetic", "heads", "kept", "layers"])
def test_names_stay_text(bench, view):
    graph = worded_graph(1)
    marked = {
        name: tuple(MARKUP + each for each in getattr(graph, name))
        for name in ("names", "classes", "feature_names")
    }
    bench.open(quick_run(replace(graph, title=MARKUP, **marked)), view, "node=7")
    for change in ("at=words", "at=what-if", "at=equation", "list=true"):
        assert not bench.go(change).page.locator("#mine").count()
    assert view == "layers" or bench.texts(".card .title") == [f"{MARKUP}Paper 7"]


def test_a_hidden_answer_is_nowhere_to_be_read(bench, cgat_run):
    bench.open(cgat_run, change="node=415693")
    weights = [text for text in bench.texts(".pill .weight") if text]
    for view in ("home", "explore", "arithmetic", "heads"):
        for mode in ("", "true"):
            bench.open(cgat_run, view, f"node=415693&hide=true&list={mode}")
            text = bench.page.inner_text("article")
            assert "?" in text and not any(weight in text for weight in weights)


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768), (390, 844)])
def test_no_label_covers_another_or_leaves_the_picture(bench, gat_run, size):
    bench.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    bench.page.emulate_media(reduced_motion="reduce")
    bench.open(gat_run)
    degrees = gat_run.trace.edges.in_degree.tolist()
    read = "all => all.map(x => x.getBoundingClientRect().toJSON()).filter(x => x.width)"
    for degree in (2, 3, 4, 5, 7, 9, 11, 12, 13, 169):
        bench.go(f"node={gat_run.graph.ids[degrees.index(degree)]}")
        boxes = bench.page.locator(".world > div, .fringe-label").evaluate_all(read)
        (frame,) = bench.page.locator(".frame").evaluate_all(read)
        for box in boxes:
            assert all(box[side] > frame[side] - 1 for side in ("left", "top")), degree
            assert all(box[side] < frame[side] + 1 for side in ("right", "bottom")), degree
        for one, other in combinations(boxes, 2):
            across = min(one["right"], other["right"]) - max(one["left"], other["left"])
            down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
            assert min(across, down) < 2, degree


def write(bench, title, abstract):
    bench.page.get_by_label("Title").fill(title)
    bench.page.get_by_label("Abstract").fill(abstract)
    expect(bench.page.locator(".card .title")).to_have_text(title)
    return bench.settle().page


def cited(bench):
    return set(
        bench.page.locator(".node.source.kept").evaluate_all("x => x.map(y => y.dataset.id)")
    )


def test_a_typed_abstract_outlives_a_visit_to_another_tab(bench, gat_run):
    page = write(bench.open(gat_run, change="at=write"), "Mine", "Secretive genetic networks")
    bench.click(".tabs button", "Words").click(".tabs button", "Write your own")
    assert page.get_by_label("Abstract").input_value() == "Secretive genetic networks"


def test_a_false_citation_never_replaces_one_of_ones_own(bench, gat_run):
    write(bench.open(gat_run, change="at=write"), "Mine", "Genetic crossover and mutation")
    (own,) = cited(bench.click(".act", "Add a false citation"))
    bench.click(".act", "Undo").page.get_by_role("textbox", name="Cite").fill(own)
    bench.page.keyboard.press("Enter")
    assert cited(bench.settle()) == {own}
    tried = set()
    for _ in range(len(gat_run.graph.classes)):
        now = cited(bench.click(".act", "false citation"))
        assert own in now and len(now) == 2
        tried |= now
    assert len(tried) == len(gat_run.graph.classes) - 1
    assert cited(bench.click(".act", "Undo")) == {own}


def test_a_word_that_is_off_is_not_listed_and_stays_off(bench, gat_run):
    page = write(bench.open(gat_run, change="at=write"), "Mine", "genetic network")
    bench.click(".tabs button", "Words").click(".switch", "genetic")
    write(bench.click(".tabs button", "Write your own"), "Mine again", "genetic network")
    assert bench.texts(".known .chip") == ["network"]
    assert_shows(bench, run := bench.ask_python().context.run, "yours")
    assert list(run.graph.words(run.graph.index("yours"))) == ["network"]
    assert bench.go("page=home&view=home").ask_python().texts(".Flow .chip") == ["network"]

    first, *others = bench.open(gat_run, "home", "node=35").texts(".Flow .chip")
    expect(page.locator(".Flow .chip").first).to_have_text(first)
    assert bench.go(f"edit=off,35,{first}").texts(".Flow .chip")[: len(others)] == others


def test_nothing_moves_while_one_writes_and_cites(bench, gat_run):
    page = write(bench.open(gat_run, change="at=write"), "Mine", "genetic")
    page.evaluate(
        """() => {
            window.tops = new Set();
            const note = () => tops.add(document.querySelector(".citations").offsetTop);
            const changes = { subtree: true, childList: true };
            new MutationObserver(note).observe(document.querySelector(".write"), changes);
        }"""
    )
    write(bench, "Mine too", "genetic " + " ".join(gat_run.graph.words(0)))
    page.locator(".suggested .act").first.dblclick()
    assert len(cited(bench.settle())) == 1
    assert page.evaluate("tops.size") == 1


def test_the_papers_that_cite_finds_are_in_sight(bench, gat_run):
    bench.page.set_viewport_size({"width": 1024, "height": 620})
    page = write(bench.open(gat_run, change="at=write"), "Mine", "genetic")
    page.get_by_role("textbox", name="Cite").fill("learning")
    for option in page.locator(".write [role=option]").first, page.locator(".write .popup"):
        expect(option).to_be_in_viewport(ratio=0.95)


def test_switching_back_and_forth_uses_up_no_edits(bench):
    bench.open(run_of("gat"), "heads", "node=7")
    for _ in range(21):
        for head in (1, 2, 1, 2):
            bench.page.locator(".switch", has_text=f"Head {head}").dispatch_event("click")
    assert bench.query.count("edit=") <= 2 and "off" not in bench.settle().texts(".question p")[0]
    assert "1 head off" in bench.click(".act", "Undo").texts(".question p")[0]
