import re

import pytest
from playwright.sync_api import expect

import gatviz
from gatviz.draw.words import fixed, signed
from scripts.driver import choose, click_node, place_of, press, scene, settle, visit
from tests.browser.helpers import MEASURE, assert_shows, find, weights_of


def test_clicks_show_the_runs_numbers_and_the_words_behind_them(page, address, stored):
    run = stored("cgat")
    visit(page, f"{address}/attention?layer=1")
    choose(page, "Head", 2)
    press(page, "Whole graph")
    click_node(page, "6213")
    press(page, "Neighbourhood")
    assert_shows(page, run, "6213", 1, 2)
    source = (title := page.locator(".name.source").nth(3)).get_attribute("data-id")
    title.click()
    settle(page)
    terms = gatviz.explain_edge(run, source, "6213", 2)
    named = terms[(terms.node == source) & ~terms.feature.str.startswith("feature ")][:6]
    named = named.sort_values("contribution", ascending=False)
    expect(page.locator(".shares .word")).to_have_text(list(named.feature))
    expect(page.locator(".shares .share")).to_have_text([signed(x, 2) for x in named.contribution])
    expect(page.locator(".why")).to_contain_text(f"score is {fixed(terms.contribution.sum(), 2)}")

    choose(page, "Layer", 2)
    page.get_by_role("slider", name="K").press("Home")
    settle(page)
    assert_shows(page, gatviz.what_if(run, top_k=1), "6213", 2, 2)
    expect(page.locator(".why")).to_contain_text("only in layer 1")


def test_a_click_needs_no_server_and_is_not_drawn_again(page, address, stored):
    visit(page, f"{address}/attention?layer=1")
    drawn = page.evaluate_handle(
        """() => {
            gatviz.stage.go("node=35&head=4");
            return document.querySelector(".pill.target .weight");
        }"""
    )
    at_once = drawn.evaluate("x => x.textContent")
    settle(page)
    assert drawn.evaluate("x => x.isConnected")
    assert at_once == weights_of(stored("cgat"), "35", 1, 4)["35"]


def test_the_camera_stays_put(page, address):
    visit(page, f"{address}/attention?node=35&layer=1&map=true")
    first = place_of(page, "6213")
    page.mouse.move(*place_of(page, "35"))
    expect(scene(page).locator(".tooltip")).to_contain_text("True class: Genetic Algorithms")
    page.mouse.wheel(0, -300)
    scene(page).locator(".stage").press("ArrowLeft")
    expect(scene(page).locator(".stage > .sheet")).to_have_css("transform", "none")
    moved, before = place_of(page, "6213"), page.inner_text(".answer")
    choose(page, "Head", 4)
    settle(page)
    assert page.inner_text(".answer") != before and place_of(page, "6213") == moved != first


def test_search_the_keyboard_and_shift_click_select_nodes(page, address, cora):
    visit(page, f"{address}/attention")
    find(page, "genetic algorithms in search")
    expect(page).to_have_url(re.compile("node=35&"))
    press(page, "List")
    neighbour = (row := page.locator(".fan .edge").nth(1)).get_attribute("data-id")
    row.locator(".visit").press("Enter")
    expect(page.locator(".card .title")).to_have_text(cora.label(cora.index(neighbour)))
    press(page, "Whole graph")
    page.keyboard.down("Shift")
    click_node(page, "6213")
    page.keyboard.up("Shift")
    press(page, "Neighbourhood")
    expect(page.locator(".picture")).to_have_count(2)


def test_the_finders_lead_to_false_links(page, address):
    visit(page, f"{address}/attention?noise=1&layer=1")
    for label, is_resisted in (("A false link it resists", True), ("One that fools it", False)):
        press(page, "More ▾")
        press(page, label)
        expect(page.locator(".name.chosen")).to_contain_text("false")
        assert page.locator(".name.chosen.dropped").count() == is_resisted


def test_each_part_of_home_opens_its_view(page, address):
    for part, question in (
        ("Words", "Which neighbours"),
        ("Layer 1", "Where does"),
        ("Joined", "Where does"),
    ):
        visit(page, f"{address}/?node=6213")
        page.get_by_role("button", name=part, exact=True).click()
        expect(page.locator("h1")).to_contain_text(question)
        expect(page.locator(".card .facts")).to_contain_text("6213")


def test_two_maps_share_their_camera(page, address):
    visit(page, f"{address}/depth?view=layers&picture=likeness&depth=1")
    expect(maps := page.locator("article .scene[data-drawn]")).to_have_count(2)
    zooms = "scenes => scenes.map(x => x.view.painter.camera.zoom)"
    assert maps.evaluate_all(zooms) == [1, 1]
    page.get_by_role("button", name="Zoom in").first.click()
    page.wait_for_function("document.querySelector('.scene').view.painter.camera.zoom > 1")
    expect(maps.last.locator(".stage > .sheet")).to_have_css("transform", "none")
    assert maps.evaluate_all(zooms) == [1.6, 1.6]


def test_a_point_of_the_sweep_opens_its_run(page, address):
    visit(page, f"{address}/depth?view=cost-of-depth")
    expect(page.locator(".question")).to_contain_text("shipped")
    page.locator("article .scatterlayer .trace").first.locator(".point").last.click(force=True)
    expect(page.locator("article .Sentences")).to_contain_text("GAT, 32 layers:")
    page.get_by_role("button", name=re.compile("Open this run|Show its features")).click()
    expect(page).to_have_url(re.compile(r"(?=.*view=layers)(?=.*[?&]layers=32)"))


@pytest.mark.parametrize("size", [(1024, 768), (390, 844)])
def test_a_hub_fits_its_screen(new_page, address, size):
    page = visit(new_page(*size), f"{address}/attention?node=35")
    found = page.evaluate(MEASURE)
    assert found["smallest"] >= 12 and not found["isTooWide"]
    assert "156 more" in found["picture"] and (size[0] < 1024 or not found["hidden"])
