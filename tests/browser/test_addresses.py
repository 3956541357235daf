"""The address holds all that decides the picture."""

import re

import pytest
from playwright.sync_api import expect

from gatviz.screens.registry import SCREENS
from scripts.driver import choose, go_to, press, settle, visit
from tests.browser.helpers import assert_shows, find, text_of, weights
from tests.screens.pages import OF_A_RUN

# These lead to another run or start training. Each such control has a test of its own.
LEAVES_THE_RUN = re.compile(
    "Train|Start|Resume|Run the|Where GAT|With false|Clean|C-GAT against|Play|Add false"
)
CHOSEN = "[aria-checked=true], [aria-pressed=true]"
SMALL = "data=blackboard&preset=gat"


@pytest.fixture
def second(new_page):
    return new_page()


def assert_same_elsewhere(page, second):
    settle(page)
    assert text_of(visit(second, page.url)) == text_of(page)


def use_each_control(page):
    """Yields after each, having chosen something that was not chosen."""
    controls = page.locator("article :is(.Choice, .Slider, .Toggle, .Button):visible")
    for number in range(controls.count()):
        if number >= controls.count() or LEAVES_THE_RUN.match(
            (control := controls.nth(number)).inner_text()
        ):
            continue
        if control.locator("input").count():
            slider = control.locator("input")
            slider.press("ArrowLeft" if int(slider.input_value()) else "ArrowRight")
        elif control.locator("select").count():
            control.locator("select").select_option(index=1)
        elif (others := control.locator(f"button:enabled:not({CHOSEN})")).count():
            others.last.click()
        else:
            continue
        yield


@pytest.mark.parametrize("view", OF_A_RUN)
def test_a_second_browser_shows_the_same_after_every_control(page, second, address, view):
    path = SCREENS[view].page.replace("home", "")
    visit(page, f"{address}/{path}?view={view}")
    addresses = [page.url]
    for _ in use_each_control(page):
        settle(page)
        addresses.append(page.url)
    if SCREENS[view].selects_nodes:
        find(page, "6213")
        settle(page)
        if (edges := page.locator("article .name.source:visible")).count():
            edges.last.click()
    assert_same_elsewhere(page, second)
    assert len(set(addresses)) == len(addresses) and page.url != addresses[0]


def test_edits_are_in_the_address(page, second, address):
    visit(page, f"{address}/attention?{SMALL}&node=Gull&at=what-if")
    press(page, "Cut this edge")
    page.get_by_role("textbox", name="Add a link from").fill("Seal")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("edit=cut.*edit=add"))
    assert_same_elsewhere(page, second)
    assert "Seal" in weights(second)


def test_a_short_link_opens_its_run_on_its_node(page, address, stored):
    visit(page, f"{address}/attention?preset=gat&noise=1&node=35&epochs=3")
    assert_shows(page, stored("gat", noise=1, epochs=3), "35", 1, "mean")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_back_undoes_one_change_of_page_view_run_or_node(page, address):
    def select_model():
        page.get_by_role("combobox", name="Model").click()
        page.get_by_role("option", name="GAT", exact=True).click()
        expect(page.locator(".question")).to_contain_text(re.compile(r"(?<!-)GAT on Cora"))

    visit(page, address)
    seen = []
    for change in (
        lambda: go_to(page, "Attention"),
        lambda: (find(page, "6213"), choose(page, "Head", 3)),
        lambda: go_to(page, "Heads"),
        select_model,
        lambda: go_to(page, "Top-K"),
    ):
        seen.append((page.url, text_of(page)))
        change()
        settle(page)
    for url, text in reversed(seen):
        page.go_back()
        expect(page).to_have_url(url)
        settle(page)
        assert text_of(page) == text
    page.go_forward()
    expect(page.locator("h1")).to_contain_text("Which neighbours")


def test_playing_writes_the_address_once_when_it_stops(page, address):
    visit(page, f"{address}/depth?view=diffusion&step=256")
    page.evaluate(
        """() => {
            window.writes = 0;
            for (const name of ["pushState", "replaceState"]) {
                const write = history[name].bind(history);
                history[name] = (...all) => (window.writes++, write(...all));
            }
        }"""
    )
    press(page, "Play")
    expect(page).to_have_url(re.compile("step=limit"))
    expect(page.locator(".answer")).to_contain_text("In the limit")
    settle(page)
    assert page.evaluate("writes") == 1


def test_k_follows_to_another_view_and_is_named_there(page, address):
    visit(page, f"{address}/top-k?node=35&k=1")
    expect(page.locator(".answer")).to_contain_text("It keeps 1 of its 169")
    go_to(page, "Margins")
    expect(page.locator(".Margins .legend")).to_contain_text("K=1")
    expect(page.locator(".rows .hollow")).to_have_count(168)
    expect(page.locator(".question")).to_contain_text("K=1 after training")
