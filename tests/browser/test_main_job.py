import re
import subprocess
import sys
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import gatviz
from scripts.driver import ROOT, choose, click_node, go_to, place_of, scene, serve
from tests.browser.helpers import weights
from tests.graphs import messy_graph, quick_run
from tests.ui.visitor import shown_weights

pytestmark = pytest.mark.browser


def set_number(page, label, value):
    box = page.get_by_role("spinbutton", name=label, exact=True)
    box.fill(str(value))
    box.press("Enter")


def test_train_from_the_sidebar_then_click_a_paper(page, address, stored):
    page.goto(address)
    expect(scene(page)).to_have_attribute("data-drawn", "2708")
    expect(page.get_by_text("On show: C-GAT on Cora, 2 layers")).to_be_visible()

    set_number(page, "Depth", 3)
    expect(page.get_by_text("no longer matches the run on show")).to_be_visible()
    page.get_by_role("button", name="Train", exact=True).click()
    expect(page.get_by_text("On show: C-GAT on Cora, 3 layers")).to_be_visible()
    run = stored("cgat", layers=3)
    assert stored("gat").accuracy["val"] > 0.8  # the first visit started this one too

    go_to(page, "Attention")
    choose(page, "Layer", 1)
    expect(page).to_have_url(re.compile("layer=1&"))
    choose(page, "Head", 2)
    expect(page).to_have_url(re.compile("head=2&"))
    click_node(page, "6213")
    expect(weights(page)).to_have_text(shown_weights(gatviz.attention(run, "6213", 1, 2)))
    expect(page).to_have_url(re.compile(r"/attention\?.*node=6213"))
    confidence = gatviz.predictions(run).set_index("node")["confidence"]["6213"]
    expect(page.locator(".st-key-card .probability").first).to_have_text(f"{confidence:.1%}")

    go_to(page, "Top-K")
    page.get_by_role("slider", name="K after training").press("Home")
    cut = gatviz.what_if(run, top_k=1)
    expect(weights(page)).to_have_text(shown_weights(gatviz.attention(cut, "6213", 1, 2)))
    page.reload()
    expect(weights(page)).to_have_text(shown_weights(gatviz.attention(cut, "6213", 1, 2)))


def test_training_survives_clicks_pages_and_a_reload_until_stop(page, address):
    page.goto(f"{address}/?epochs=100000")
    page.get_by_role("button", name="Start training").click()
    progress = page.get_by_text(re.compile(r"epoch \d+ of 100000"))

    def epoch():
        return int(re.search(r"epoch (\d+)", progress.inner_text())[1])

    expect(page.get_by_text("class margin", exact=True)).to_be_visible()  # a live curve
    click_node(page, "35")
    expect(page).to_have_url(re.compile("node=35&"))
    go_to(page, "Depth")
    expect(page).to_have_url(re.compile(r"/depth\?.*epochs=100000"))
    before = epoch()
    page.reload()
    assert epoch() >= before
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_text("This run was stopped after epoch")).to_be_visible()


def test_the_camera_stays_put_and_hover_needs_no_server(page, address):
    page.goto(f"{address}/attention?node=35&layer=1")
    expect(weights(page)).to_have_count(169)
    first = place_of(page, "6213")
    page.mouse.move(*place_of(page, "35"))
    expect(scene(page).locator(".tooltip")).to_contain_text("True class: Genetic Algorithms")
    page.mouse.wheel(0, -300)
    page.mouse.down()
    page.mouse.move(600, 300, steps=4)
    page.mouse.up()
    expect(scene(page).locator(".stage > .sheet")).to_have_css("transform", "none")
    moved = place_of(page, "6213")
    assert moved != first
    old = weights(page).first.inner_text()
    choose(page, "Head", 4)
    expect(weights(page).first).not_to_have_text(old)
    assert place_of(page, "6213") == moved


def test_diffusion_plays_in_the_browser(page, address, stored):
    page.goto(f"{address}/depth")
    captions = page.locator(".st-key-diffusion .caption")
    expect(captions).to_have_count(2)
    page.get_by_role("slider", name="Diffusion steps").fill("14")
    expect(page.get_by_text("Step 128")).to_be_visible()
    for caption, name in zip(captions.all(), ("gat", "cgat"), strict=True):
        last = gatviz.diffuse(stored(name), 128).iloc[-1]
        expect(caption).to_have_text(
            f"{last.val_accuracy:.1%} right on validation, spread {last.spread:.2f}"
        )
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_text("The limit")).to_be_visible()


def test_the_saved_page_draws_offline_and_keeps_names_as_text(page, tmp_path):
    name = "</script><img src=x onerror=alert(1)> href"
    run = quick_run(replace(messy_graph(0), names=(name,) * 24))
    gatviz.show(run, ["2", "5"], head=1, hops=2).save(file := tmp_path / "page.html")
    page.goto(file.as_uri())
    expect(page.locator("canvas")).to_be_visible()
    expect(page.locator("h1")).to_contain_text(name)
    expect(page.locator("img")).to_have_count(0)


def test_the_wheel_opens_a_deep_link_from_any_folder(
    page, address, app_home, tmp_path, monkeypatch
):
    def run(*words):
        subprocess.run([sys.executable, "-m", *map(str, words)], check=True, cwd=ROOT)

    run("hatchling", "build", "--target", "wheel", "--directory", tmp_path)
    run("zipfile", "--extract", next(tmp_path.glob("*.whl")), tmp_path / "site")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    with serve(app_home, command=[sys.executable, "-m", "gatviz"], cwd=tmp_path) as (cold, _):
        page.goto(f"{cold}/top-k?node=35")
        expect(weights(page)).to_have_count(169)
        expect(page.get_by_role("button", name="Train", exact=True)).to_be_visible()
        page.goto("about:blank")
