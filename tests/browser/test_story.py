"""The story, as it is read in the app on a laptop and on a phone."""

import re

import pytest
from playwright.sync_api import expect

from gatviz.lessons.plan import slides
from scripts.driver import press, settle, visit


def scroll_to(page, number):
    page.locator(".passage").nth(number - 1).evaluate("passage => passage.scrollIntoView()")
    expect(page.locator(".passage").nth(number - 1)).to_have_class(re.compile("current"))
    settle(page)


def assert_each_passage_has_its_figure_in_sight(page):
    for number, figure in enumerate(slides("story"), start=1):
        scroll_to(page, number)
        expect(page.locator(".gatviz.reading")).to_have_attribute("data-view", figure.view)
        expect(page.locator("article")).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".restore")).to_have_count(0)
        spare = page.locator("article").evaluate("x => x.scrollHeight - x.clientHeight")
        assert spare <= 1, f"Figure {number} needs scrolling."
        assert page.locator("article > .body").bounding_box()["height"] > 250
    expect(page.locator(".passage .remark")).to_have_count(0)


@pytest.mark.parametrize("size", [(1366, 768), (390, 750)])
def test_the_figure_follows_the_text_and_every_claim_holds(new_page, address, size):
    page = visit(new_page(*size, reduced_motion="reduce"), f"{address}/story")
    assert_each_passage_has_its_figure_in_sight(page)


def test_a_reader_leaves_for_the_full_view_and_comes_back_to_the_passage(page, address):
    visit(page, address)
    press(page, "Start here")
    number = 1 + [figure.view for figure in slides("story")].index("kept")
    scroll_to(page, number)
    expect(page.locator("article").get_by_role("slider")).to_have_count(1)
    page.get_by_role("link", name="Open the full view").click()
    expect(page.locator(".Story")).to_have_count(0)
    expect(page.locator(".card .facts")).to_contain_text("787016")
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.locator(".passage.current h2")).to_have_text("Top-K")
        expect(page.locator(".passage.current h2")).to_be_in_viewport()


def test_a_changed_figure_offers_the_one_that_the_text_describes(new_page, address):
    page = visit(new_page(390, 750, reduced_motion="reduce"), f"{address}/story")
    for number, control in ((3, ".node.source circle"), (5, ".Heads [data-go*='head=2']")):
        scroll_to(page, number)
        described = page.locator("article > .body").inner_text()
        page.locator(control).first.click()
        expect(page.locator("article > .body")).not_to_have_text(described, use_inner_text=True)
        expect(page.locator(".restore")).to_be_in_viewport(ratio=1)
        page.locator(".restore").click()
        expect(page.locator("article > .body")).to_have_text(described, use_inner_text=True)
        expect(page.locator(".restore")).to_have_count(0)


@pytest.mark.parametrize("size", [(1366, 768), (390, 750)])
def test_the_contents_lead_to_a_passage_and_its_figure(new_page, address, size):
    page = visit(new_page(*size, reduced_motion="reduce"), f"{address}/story")
    for heading, view in (("The task", "explore"), ("Top-K", "kept"), ("Heads", "heads")):
        page.locator("main.Story h1").evaluate("title => title.scrollIntoView({block: 'end'})")
        expect(page.locator(".passage.current h2")).to_have_text("The task")
        page.get_by_text("Contents", exact=True).click()
        page.get_by_role("link", name=heading, exact=True).click()
        expect(page.locator(".passage.current h2")).to_have_text(heading)
        expect(page.locator(".passage.current h2")).to_be_in_viewport()
        expect(page.locator(".gatviz.reading")).to_have_attribute("data-view", view)


def test_turning_the_phone_keeps_the_passage(new_page, address):
    page = visit(new_page(375, 700, reduced_motion="reduce"), f"{address}/story")
    scroll_to(page, 1 + [figure.view for figure in slides("story")].index("kept"))
    for width, height in ((700, 375), (375, 700)):
        page.set_viewport_size({"width": width, "height": height})
        expect(page.get_by_role("heading", name="Top-K", exact=True)).to_be_in_viewport()
        page.wait_for_timeout(400)  # A scroll takes effect only once it has come to rest.
        expect(page.locator(".passage.current h2")).to_have_text("Top-K")


@pytest.mark.parametrize("size", [(1366, 768), (375, 700)])
def test_a_figure_names_the_paper_that_the_reader_moves_to(new_page, address, cora, size):
    page = visit(new_page(*size, reduced_motion="reduce"), f"{address}/story")
    scroll_to(page, 3)
    neighbour = page.locator(".node.source").first
    title = cora.label(cora.ids.index(neighbour.get_attribute("data-id")))
    neighbour.locator("circle").first.click()
    expect(page.locator(".card .title")).to_have_text(title)
    expect(page.locator(".card .title")).to_be_in_viewport()
