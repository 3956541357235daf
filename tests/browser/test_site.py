"""The course site, from a disk and with no network."""

import re
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import gatviz
from gatviz.cli import main
from gatviz.draw.words import fixed, percent, signed
from gatviz.export import site as export
from gatviz.lessons.plan import lesson_files, slides
from gatviz.screens.explore.own_paper import EXAMPLES
from gatviz.state.address import link as link_to
from gatviz.store import datasets
from scripts.driver import choose, go_to, press, settle, visit
from tests.browser.engines import firefox, webkit
from tests.browser.helpers import assert_shows, find, text_of, weights_of
from tests.browser.test_lessons import LESSONS, assert_step_fits_and_is_borne_out, open_lesson
from tests.browser.test_story import assert_each_passage_has_its_figure_in_sight

HOSTILE = "</script><img src=x onerror=alert(1)> {link} **Ada**"


@pytest.fixture(scope="module")
def site(app_home, tmp_path_factory):
    folder, lessons = tmp_path_factory.mktemp("host") / "our course", tmp_path_factory.mktemp("own")
    step = f"link = '/top-k?node=35&head=1'\nask = '{HOSTILE}'\nreveal = '?k=1'\n"
    step += "say = '{after.kept} left'"
    (lessons / "mine.toml").write_text(f"title = '{HOSTILE}'\n[[step]]\n{step}\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GATVIZ_HOME", str(app_home))
        patch.setenv("GATVIZ_LESSONS", "")
        needed = [x for x in export.needed() if datasets.is_downloaded(x.data)]
        patch.setattr(export, "needed", lambda: needed)  # no test downloads
        assert main(["export", str(folder), "--lessons", str(lessons)]) == 0
    return folder


@pytest.fixture
def index(site):
    return (site / "index.html").as_uri()


@pytest.fixture
def page(new_page):
    return new_page(offline=True)


def test_it_is_small_and_so_is_its_first_picture(page, site, index):
    assert sum(file.stat().st_size for file in site.rglob("*")) < 20e6
    loaded = []
    page.on("request", lambda request: loaded.append(Path(urlsplit(request.url).path).name))
    expect(visit(page, index).locator(".reading .scene")).to_have_attribute("data-drawn", "2708")
    assert 0 < sum(next(site.rglob(name)).stat().st_size for name in loaded) < 2e6


def test_its_front_page_is_the_story(new_page, index):
    page = visit(new_page(390, 750, offline=True, reduced_motion="reduce"), index)
    assert_each_passage_has_its_figure_in_sight(page)
    page.get_by_role("link", name="Explore on your own").last.click()
    expect(page.locator(".Flow .best")).to_contain_text("%")


def test_the_explorer_has_pythons_numbers_for_four_runs(page, index, stored):
    visit(page, f"{index}#/")
    go_to(page, "Attention")
    find(page, "6213")
    for button, name, noise in (
        ("GAT", "gat", 0),
        ("False links", "gat", 1),
        ("C-GAT", "cgat", 1),
        ("Clean", "cgat", 0),
    ):
        press(page, button)
        settle(page)
        assert_shows(page, run := stored(name, noise=noise), "6213", 1, "mean")
    source = (title := page.locator(".name.source").nth(2)).get_attribute("data-id")
    title.click()
    terms = gatviz.explain_edge(run, source, "6213").query("node == @source")
    named = terms[~terms.feature.str.startswith("feature ")][:6].sort_values("contribution")[::-1]
    expect(page.locator(".shares .word")).to_have_text(list(named.feature))
    expect(page.locator(".shares .share")).to_have_text([signed(x, 2) for x in named.contribution])
    page.get_by_role("slider", name="K").press("Home")
    assert_shows(page, gatviz.what_if(run, top_k=1), "6213", 1, "mean")


def test_the_players_have_pythons_numbers(page, index, stored, cora):
    visit(page, f"{index}#/depth?view=diffusion&step=128")
    after = gatviz.diffuse(stored("gat"), 128).iloc[-1]
    expect(page.locator(".answer")).to_contain_text(f"{percent(after.val_accuracy)} under GAT")
    go_to(page, "Oversmoothing")
    page.get_by_label("Beside it").select_option(label="LayerNorm")
    expect(page.locator(".lanes .heading").last).to_contain_text("LayerNorm")
    page.get_by_role("slider", name="Layer").fill("1")
    run = gatviz.train(cora, "gat", layers=64, epochs=0, norm="layer", init="orthogonal")
    spread = gatviz.collapse(run).spread[1]
    expect(page.locator(".lanes .figure").last).to_have_text(f"spread {fixed(spread, 2)}")
    choose(page, "Show", "Likeness on the map")
    find(page, "6213")
    alike = (gatviz.similarity(run, "6213").query("layer == 2").cosine > 0.9).mean()
    expect(page.locator(".lanes .figure").last).to_have_text(f"{percent(alike, 0)} above 0.9")
    go_to(page, "Cost of depth")
    choose(page, "False links", "As many as true")
    page.locator("table.verdicts .oversmoothing").first.click()
    expect(page.locator("article .Sentences")).to_contain_text("GAT, 16 layers, noise 1:")


@pytest.fixture
def hosted(site):
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/our%20course/"
        server.shutdown()


def test_its_addresses_hold_the_state_under_any_path_of_a_host(new_page, hosted):
    page = visit(new_page(), f"{hosted}#/attention?preset=gat&noise=1&node=35")
    first = text_of(page)
    find(page, "6213")
    choose(page, "Head", 3)
    settle(page)
    assert text_of(visit(new_page(), page.url)) == text_of(page) != first
    page.go_back()
    expect(page.locator(".card .facts")).to_contain_text("paper 35")


def test_what_needs_python_gives_the_line_that_opens_it(new_page, page, index, address):
    visit(page, f"{index}#/attention?view=arithmetic&node=6213&epochs=3")  # typed by hand
    expect(page.locator(".answer")).to_have_text("This needs Python.")
    link = page.get_by_text("http://localhost:8501/").inner_text()
    app = visit(new_page(), link.replace("http://localhost:8501", address))
    expect(app.locator("article")).to_contain_text(
        re.compile("Where does an attention weight.*6213", re.DOTALL)
    )


def test_every_lesson_shows_its_numbers_and_its_text_stays_text(new_page, index):
    page = new_page(1024, 768, offline=True)
    open_lesson(page, f"{index}#/?present=true", "How a paper attends")
    for _ in range(sum(len(slides(name)) for name in LESSONS)):
        assert_step_fits_and_is_borne_out(page)
        expect(page.locator(".answer")).not_to_contain_text("needs Python")
        page.keyboard.press("PageDown")
        settle(page)
    expect(page.locator(".ask")).to_have_text(f"{HOSTILE} (1/1) {HOSTILE.replace('*', '')}")
    expect(page.locator(".ask strong")).to_have_text("Ada")
    press(page, "Show")
    expect(page.locator(".say")).to_have_text("1 left")
    expect(page.locator(".answer")).to_contain_text("It keeps 1 of")
    expect(page.locator("img")).to_have_count(0)


def test_no_control_of_any_page_leads_to_a_dead_end(page, index):
    page.emulate_media(reduced_motion="reduce")
    visit(page, index)
    links = [link_to(state) for name in lesson_files() for state in slides(name)]
    links += dict.fromkeys(link_to(state) for state, _ in export.usual_pages())
    found = page.evaluate((Path(__file__).parent / "press_all.js").read_text(), links)
    assert not found["deadEnds"]
    assert found["pressed"] > 10 * len(links)


def test_a_phone_writes_a_paper_and_is_told_truly_who_is_misled(new_page, index, stored):
    page = new_page(390, 844, has_touch=True, is_mobile=True, offline=True)
    visit(page, f"{index}#/attention")
    page.get_by_role("button", name="Write your own").tap()
    told = set()
    for example in EXAMPLES:
        page.get_by_role("button", name=example.label, exact=True).tap()
        page.get_by_role("button", name="Add a false citation").tap()
        settle(page)
        cited = page.locator(".node.source").get_attribute("data-id")
        paper = {"features": {"new": f"{example.title} {example.text}"}}
        for name, preset in (("C-GAT", "cgat"), ("GAT", "gat")):
            alone, citing = (
                gatviz.what_if(stored(preset), **paper, add_links=links).trace.predicted[-1]
                for links in ([], [("new", cited)])
            )
            told.add(verdict := f" {name} {'resists' if alone == citing else 'is misled'}")
            expect(page.locator(".verdict .reason")).to_contain_text(verdict)
    assert {" C-GAT resists", " GAT is misled"} <= told


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_walk_in_another_browser(engine, hosted, stored, tmp_path):
    def until(script):
        for _ in range(1200):
            if found := run(f"return {script}"):
                return found
            time.sleep(0.1)
        raise AssertionError(script)

    def click(css, text=""):
        found = f"[...document.querySelectorAll({css!r})]"
        found += f".find((each) => each.textContent.includes({text!r}))"
        until(f"Boolean({found})")
        run(f"{found}.click()")

    def says(css, text):
        until(f"document.querySelector({css!r})?.textContent.includes({text!r})")

    cut = gatviz.what_if(stored("cgat"), drop_links=[("35", "415693")])
    with engine(tmp_path) as (open_, run, _):
        open_(f"{hosted}#/attention?node=415693")
        run("window.faults = []; addEventListener('error', (x) => faults.push(x.message))")
        click(".scissors")
        says(".pill.target", weights_of(cut, "415693", 1, "mean")["415693"])
        says(".question p", percent(cut.accuracy["val"]))
        assert run("return document.querySelector('.frame').offsetHeight") > 300
        assert run("return document.querySelector('.answer').offsetHeight") > 0
        click(".tabs button", "Write your own")
        click(".examples button", "Evolution")
        click(".act", "Add a false citation")
        says(".verdict .reason", "GAT is misled")
        click("a", "Arithmetic")
        assert until("document.querySelector('mfrac')?.getBoundingClientRect().height") > 25
        run("for (let n = 0; n < 120; n++) gatviz.stage.go(`head=${1 + (n % 8)}`)")
        until("location.hash.includes('head=8')")  # WebKit refuses the 101st change at first
        click("a", "Depth")
        says(".answer", "After 1 layer the spread is 0.89 with links")
        run("gatviz.stage.go('depth=63')")
        says(".answer", "that is oversmoothing")
        says(".lanes .figure", "spread 0.27")
        until("document.querySelector('.scene[data-drawn=\"2708\"]') !== null")
        assert run("return window.faults") == []


def test_an_old_browser_is_told_so(page, index):
    page.add_init_script("delete window.DecompressionStream")
    page.goto(index)
    expect(page.get_by_text("This browser is too old")).to_be_visible()
