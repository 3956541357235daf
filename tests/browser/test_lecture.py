import re

import psutil
import pytest
from playwright.sync_api import expect

import gatviz
from scripts import driver
from scripts.driver import place_of, scene, serve
from tests.browser.helpers import weights
from tests.ui.visitor import shown_weights

pytestmark = pytest.mark.browser


def test_a_lesson_asks_then_shows_the_numbers_on_the_page(page, address):
    page.goto(address)
    expect(page.get_by_text("On show:")).to_be_visible()
    page.get_by_role("button", name="Lessons").click()
    page.get_by_role("button", name="How a node listens").click()
    card = page.locator(".st-key-lesson .sentence")
    expect(card).to_contain_text("What will the weights add up to?")
    expect(scene(page)).to_have_attribute("data-drawn", "8")
    page.get_by_role("button", name="Show", exact=True).click()
    expect(page).to_have_url(re.compile(r"/attention\?.*node=Gull"))
    expect(card).to_contain_text(f"the largest here is {weights(page).first.inner_text()}")

    size = card.evaluate("e => parseFloat(getComputedStyle(e).fontSize)")
    page.get_by_text("Presentation mode").click()
    expect(page.get_by_role("button", name="Train", exact=True)).to_be_hidden()
    expect(page.get_by_role("radiogroup", name="Layer")).to_be_hidden()
    expect(card).to_have_css("font-size", f"{1.25 * size:g}px")

    page.get_by_role("button", name="Back").click()  # to a step on another page
    expect(page).not_to_have_url(re.compile("/attention"))
    expect(card).to_contain_text("What will the weights add up to?")
    expect(scene(page)).to_be_visible()
    expect(page.get_by_role("button", name="Train", exact=True)).to_be_hidden()
    expect(card).to_have_css("font-size", f"{1.25 * size:g}px")


def test_the_keyboard_alone_finds_follows_and_pans(page, address, stored):
    page.set_viewport_size({"width": 1024, "height": 768})
    page.goto(f"{address}/attention?node=35")
    expect(weights(page)).to_have_count(169)
    page.get_by_role("textbox", name="Find").focus()
    page.keyboard.type("6213\n")
    heard = gatviz.attention(stored("cgat"), "6213", 2, "mean")
    expect(weights(page)).to_have_text(shown_weights(heard))

    neighbour = heard.query("source != '6213'").nlargest(1, "weight")["source"].item()
    button = page.locator(f".st-key-weights [data-node='{neighbour}']")
    for _ in range(60):
        page.keyboard.press("Tab")
        if button.evaluate("e => e.matches(':focus')"):
            break
    page.keyboard.press("Enter")
    expect(page.locator(".st-key-card .title")).to_have_text(f"Paper {neighbour}")

    x, y = place_of(page, "35")
    scene(page).locator(".stage").press("ArrowLeft")
    expect(scene(page).locator(".stage > .sheet")).to_have_css("transform", "none")
    assert place_of(page, "35") == pytest.approx((x + 40, y), abs=1)
    assert page.get_by_test_id("stMain").evaluate("e => e.scrollWidth <= e.clientWidth")


def test_a_server_killed_in_training_loses_no_run_and_leaves_no_worker(browser, page, tmp_path):
    link = "/attention?data=blackboard&node=Gull&layer=1"
    with serve(tmp_path) as (address, server), driver.new_page(browser) as doomed:
        doomed.goto(address + link)
        expect(weights(doomed).first).to_be_visible()
        before = weights(doomed).all_inner_texts()
        doomed.goto(f"{address}{link}&epochs=100000")
        doomed.get_by_role("button", name="Start training").click()
        expect(doomed.get_by_text(re.compile(r"epoch \d+ of 100000"))).to_be_visible()
        workers = server.children(recursive=True)
        server.kill()
        assert workers and not still_running(workers)
    (file,) = tmp_path.glob("runs/*/*")
    content = file.read_bytes()
    with serve(tmp_path) as (address, _):
        page.goto(address + link)
        expect(weights(page)).to_have_text(before)
        page.goto("about:blank")
    assert list(tmp_path.glob("runs/*/*")) == [file] and file.read_bytes() == content


def still_running(processes):
    """An orphan that nobody reaps, as in a container, has ended all the same."""
    for _ in range(60):
        processes = [x for x in psutil.wait_procs(processes, 0.5)[1] if x.status() != "zombie"]
        if not processes:
            break
    return processes
