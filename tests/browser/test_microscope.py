import re

import pytest
from playwright.sync_api import expect

import gatviz
from scripts.driver import choose, click_node, place_of, scene
from tests.browser.helpers import weights
from tests.ui.visitor import shown_weights

pytestmark = pytest.mark.browser


def test_a_click_in_the_grid_picks_its_layer_and_head(page, address, stored):
    page.goto(f"{address}/attention?view=heads&node=6213")
    page.get_by_title("Layer 1, head 5").click()
    expect(page).to_have_url(re.compile("layer=1&head=5&"))
    choose(page, "View", "Weights")
    expect(weights(page)).to_have_text(
        shown_weights(gatviz.attention(stored("cgat"), "6213", 1, 5))
    )


def test_shift_click_compares_nodes(page, address):
    page.goto(f"{address}/attention?node=35")
    expect(weights(page)).to_have_count(169)
    page.keyboard.down("Shift")
    click_node(page, "6213")
    expect(page.locator(".st-key-weights .title")).to_have_text(["Paper 6213", "Paper 35"])


def test_cutting_a_link_shows_what_if_and_undo_takes_it_back(page, address, stored):
    page.goto(f"{address}/attention?view=what-if&node=6213")
    probability = page.locator(".st-key-card .probability").first
    before = probability.inner_text()
    page.locator("[data-cut]").first.wait_for()

    def after(cut):
        link = cut.get_attribute("data-cut"), "6213"
        edited = gatviz.what_if(stored("cgat"), drop_links=[link])
        return f"{gatviz.predictions(edited).set_index('node').confidence['6213']:.1%}"

    cut = next(cut for cut in page.locator("[data-cut]:enabled").all() if after(cut) != before)
    expected = after(cut)
    cut.click()
    expect(probability).to_have_text(expected)
    page.get_by_role("button", name="Undo").click()
    expect(probability).to_have_text(before)


def test_two_maps_share_their_camera_and_selection(page, address):
    def offset(key):
        box = scene(page, key).bounding_box()
        x, y = place_of(page, "6213", key)
        return x - box["x"], y - box["y"]

    page.goto(f"{address}/compare?node=35")
    first = offset("mapB")
    click_node(page, "6213", "mapA")
    expect(page.locator(".st-key-cardB .title")).to_have_text("Paper 6213")
    scene(page, "mapA").get_by_label("Zoom in").click()
    for key in ("mapA", "mapB"):
        expect(scene(page, key).locator(".stage > .sheet")).to_have_css("transform", "none")
    assert offset("mapB") != pytest.approx(first, abs=5)
    assert offset("mapB") == pytest.approx(offset("mapA"), abs=1)


def test_a_point_of_the_sweep_opens_its_run(page, address):
    page.goto(f"{address}/depth?view=cost-of-depth&data=blackboard&epochs=3")
    page.get_by_role("button", name="the sweep").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_count(0)
    points = page.locator(".st-key-depth-1 .scatterlayer .trace").first.locator(".point")
    points.last.click(force=True)
    expect(page.get_by_text(re.compile("^On show: .* 32 layers"))).to_be_visible()
    expect(page).to_have_url(re.compile("layers=32&"))
