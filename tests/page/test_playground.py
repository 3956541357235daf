"""The Playground in a browser with no server, by touch, mouse and keyboard."""

from urllib.parse import parse_qs

import numpy as np
import pytest
from playwright.sync_api import expect

from gatviz.draw.words import fixed
from gatviz.export.site import _with_tools
from gatviz.export.static import Catalogue
from gatviz.model.scorings import SCORINGS
from gatviz.screens.context import Context
from gatviz.screens.page import compose
from gatviz.screens.playground import board_of
from gatviz.screens.playground.measures import apply_layers
from gatviz.state.state import State
from gatviz.store.cache import RunCache
from scripts import driver


@pytest.fixture
def open_page(browser, tmp_path):
    """Opens the page as the course site has it."""
    catalogue, pages, faults = Catalogue(), [], []
    context = Context.without_run(State(view="playground"), RunCache())
    catalogue.add(_with_tools(compose(context)), ["view"])
    html = catalogue.html("Playground", start="/playground", texts=catalogue.texts)
    (file := tmp_path / "index.html").write_text(html, encoding="utf-8")

    def open_(query="", *size, **options):
        pages.append(page := driver.new_page(browser, *size, **options))
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        return driver.visit(page, f"{file.as_uri()}#/playground?{query}")

    yield open_
    for page in pages:
        page.close()
    assert not faults


def board_in(page):
    query = {name: texts[-1] for name, texts in parse_qs(page.url.partition("?")[2]).items()}
    return board_of(State(scene=query.get("scene", ""), board=query.get("board", "")))


def assert_shows_its_address(page):
    weights = apply_layers(board_in(page))[-1].weights
    expect(page.locator(".pair.edge")).to_have_text([fixed(x, 2) for x in weights[weights > 0]])


def node(page, panel, name):
    return page.locator(f"[data-panel={panel}] [data-node={name}]")


def entry(page, label):
    return page.locator(".entry", has=page.get_by_label(label))


def middle(locator):
    box = locator.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def swipe(page, locator, shift):
    """Drag with a finger, so that the browser may scroll instead if the page lets it."""
    locator.evaluate("(x) => x.scrollIntoView({ block: 'center' })")
    start, screen = middle(locator), page.context.new_cdp_session(page)
    for kind, share in [("touchStart", 0), *(("touchMove", x) for x in (0.3, 0.6, 1))]:
        x, y = start + share * np.array(shift)
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_timeout(100)  # A finger that lifts while it moves would fling the page.
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_phone_finishes_every_challenge(open_page):
    page = open_page("", 390, 844, has_touch=True, is_mobile=True)

    def tap(label, role="button"):
        page.get_by_role(role, name=label, exact=True).tap()

    def type_in(label, text):
        entry(page, label).tap()
        page.keyboard.type(f"{text}\n")

    def go_on():
        expect(page.locator(".challenge.met")).to_be_in_viewport(timeout=30_000)
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        page.locator(".challenge button").tap()
        expect(page.locator(".challenge.met")).to_have_count(0)

    swipe(page, entry(page, "The source's a, entry 2"), [40, 0])
    swipe(page, entry(page, "The source's a, entry 2"), [40, 0])
    go_on()
    type_in("W, row 1, column 2", -1)
    go_on()

    tap("off", "radio")
    go_on()
    for name in "DF":
        page.locator(f".weight[data-source={name}]").tap()
        tap(f"Cut A–{name}")
    go_on()

    type_in("The source's a, entry 2", 1)
    go_on()
    tap("GATv2", "radio")
    type_in("a, entry 2", 1)
    go_on()

    tap("Play")
    go_on()
    tap("Cosine", "radio")
    tap("2", "radio")
    go_on()

    tap("Learn")
    go_on()
    tap("3", "radio")
    go_on()

    swipe(page, node(page, "plane", "G"), [0, 140])
    go_on()
    ends = [node(page, "graph", name) for name in "AG"]
    swipe(page, ends[0], middle(ends[1]) - middle(ends[0]))
    go_on()

    tap("Dot product", "radio")
    tap("every node", "radio")
    go_on()
    for label in ("Hint", "Show me"):
        page.wait_for_timeout(600)  # A tap that comes sooner on this button is a double tap.
        tap(label)
    page.wait_for_timeout(600)
    go_on()
    expect(page.locator(".scenes .solved")).to_have_count(7)


def test_everything_follows_a_drag_and_one_undo_takes_it_back(open_page):
    page = open_page()
    first, (x, y) = board_in(page), middle(node(page, "plane", "B"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 150, y, steps=4)
    for css in ("[data-edge=CB]", ".weight[data-source=B]", ".equations"):
        expect(page.locator(css)).not_to_contain_text("0.46")
    expect(page.locator(".answer")).not_to_contain_text("2.08")
    assert board_in(page) == first
    page.mouse.up()
    assert board_in(page).features[1][0] < 1 and board_in(page).target == first.target
    assert_shows_its_address(page)
    driver.press(page, "Undo")
    assert board_in(page) == first

    page.locator("[data-panel=graph] svg").click(position={"x": 200, "y": 20})
    node(page, "graph", "H").drag_to(node(page, "graph", "E"))
    node(page, "graph", "C").drag_to(node(page, "graph", "D"))
    assert set(board_in(page).links) ^ set(first.links) == {(4, 7), (2, 3)}
    page.reload()
    assert_shows_its_address(page)


def test_the_keyboard_can_make_every_edit(open_page):
    page = open_page("scene=own")
    for label in ("Add node", "Class"):
        page.get_by_role("button", name=label, exact=True).press("Enter")
    page.get_by_label("Link C to").select_option("A")
    node(page, "plane", "A").press("ArrowUp")
    page.get_by_label("W, row 1, column 2").press("ArrowUp")
    page.get_by_label("The target's a, entry 1").fill("1e9")
    page.keyboard.press("Enter")
    board = board_in(page)
    assert (board.labels, board.links, board.features[0]) == (
        [0, 1, 1],
        [(0, 1), (0, 2)],
        [-2, 1.5],
    )
    assert (board.parameters["w"], board.parameters["a_target"]) == ([1, 0.1, 0, 1], [9.9, 0])
    assert_shows_its_address(page)
    page.locator(".pair.chosen").press("ArrowUp")
    expect(page.locator("[data-edge=BA]")).to_be_focused()
    for label in ("Cut B–A", "Remove B"):
        page.get_by_role("button", name=label).press("Enter")
    assert (len(board_in(page).labels), board_in(page).links) == (2, [(0, 1)])
    page.keyboard.press("Control+z")
    assert len(board_in(page).labels) == 3


def test_typing_outlasts_a_redraw_and_a_drag(open_page):
    page = open_page()
    entry(page, "W, row 1, column 1").click()
    for key in "-0.25":
        page.keyboard.type(key)
        page.evaluate("gatviz.stage.follow()")  # as when the app's reply to an earlier change comes
    node(page, "plane", "F").drag_to(node(page, "plane", "E"))
    assert (board_in(page).parameters["w"][0], board_in(page).features[5]) == (-0.25, [1, 3])


def test_an_animation_ends_with_its_scene(open_page):
    page = open_page()
    page.get_by_role("button", name="Oversmoothing").click()
    driver.press(page, "Play")
    page.go_back()
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    expect(page.locator(".depth")).to_have_text("1 layer")


def test_odd_boards_are_drawn_or_get_a_message(open_page):
    page = open_page("board=M:1,1,1,5,5")
    expect(page.locator(".Playground [role=alert]")).to_contain_text("Its 12 nodes are A to L")
    alone = "B:none/links:none/source:A"
    for scene, board in [("own", alone), ("by-hand", "softmax:off/layers:30/w:9,9,-9,9/k:2")]:
        for scoring in SCORINGS:
            change = f"scene={scene}&board={board}/scoring:{scoring}"
            page.evaluate("(change) => gatviz.stage.go(change)", change)
            drawn = page.locator("article").inner_html()
            assert not [x for x in ("NaN", "undefined", "Infinity", "n/a", "alert") if x in drawn]


def test_a_hidden_board_shows_no_weight(open_page):
    page = open_page("hide=true")
    assert not {"0.46", "0.28", "1.00", "2.08"} & set(page.locator("article").inner_text().split())
    assert (
        len(
            set(
                page.locator(".weighted line").evaluate_all(
                    "x => x.map(y => y.getAttribute('stroke-width'))"
                )
            )
        )
        == 1
    )


def test_save_gives_the_picture_and_lines_of_pyg(open_page):
    page = open_page("board=w:1,0.37,0,1")
    for label, text in (("as SVG", ">0.37<"), ("Lines of PyG", "[1, 0.37, 0, 1]")):
        driver.press(page, "Save ▾")
        with page.expect_download() as download:
            page.get_by_role("button", name=label).click()
        assert text in download.value.path().read_text(encoding="utf-8")
    driver.choose(page, "Top-K", 2)
    driver.press(page, "Save ▾")
    expect(page.get_by_role("button", name="PyG's layers have no top-K")).to_be_disabled()


def test_ones_own_graph_survives_a_visit_to_another_scene(open_page):
    page = open_page("scene=own")
    nodes = page.locator("[data-panel=graph] .disc")
    driver.press(page, "Add node")
    for scene, count in (("By hand", 7), ("Your own", 3)):
        driver.press(page, scene)
        expect(nodes).to_have_count(count)
    driver.press(page, "Reset")
    expect(nodes).to_have_count(2)


def test_a_challenge_keeps_its_step_its_board_and_its_tick(open_page):
    page = open_page("scene=softmax")
    driver.choose(page, "Softmax", "off")
    driver.press(page, "Next")
    for leave_and_return in (
        lambda: [driver.press(page, scene) for scene in ("By hand", "Why softmax?")],
        page.reload,
        lambda: [driver.press(page, label) for label in ("Reset", "Undo")],
    ):
        leave_and_return()
        expect(page.locator(".challenge")).to_contain_text("Step 2 of 2")
        assert "softmax%3Aoff" in page.url
    for label in ("Hint", "Show me", "Next scene"):
        driver.press(page, label)
    page.reload()
    driver.press(page, "Why softmax?, solved")
    expect(page.locator(".challenge.met")).to_be_visible()


def test_a_second_press_does_not_land_on_another_control(open_page):
    page = open_page("scene=softmax", 390, 844)
    page.get_by_role("button", name="Hint").dblclick()
    expect(page.locator(".challenge button")).to_have_text("Show me")
    beside = page.get_by_role("button", name="Class", exact=True)
    left = beside.bounding_box()["x"]
    driver.press(page, "Cut A–D")
    assert beside.bounding_box()["x"] == left
