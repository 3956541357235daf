from xml.etree import ElementTree

import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

import gatviz
from gatviz.screens.registry import SCREENS
from scripts.driver import go_to, press, scene, settle, visit
from tests.browser.helpers import download


def saved(page, label, folder):
    page.get_by_role("button", name="Save ▾").click()
    return download(page, page.get_by_role("button", name=label), folder)


def words_in(svg):
    return "".join("".join(ElementTree.parse(svg).getroot().itertext()).split())


def test_every_view_saves_its_figure_alone_with_its_legend(page, address, tmp_path):
    visit(page, f"{address}/?node=6213&colour=error")
    for screen in [x for x in SCREENS.values() if x.page != "data"]:
        page.evaluate("x => gatviz.stage.go(x)", f"page={screen.page}&view={screen.view}")
        expect(page.locator(".gatviz")).to_have_attribute("data-view", screen.view)
        settle(page)
        words = words_in(saved(page, "This picture as SVG", tmp_path))
        assert "".join(page.inner_text("article h1").split()) not in words
        assert len(words) > 40, screen.view
        for line in page.locator("article .legend > span:not(.unsaved):visible").all_inner_texts():
            assert "".join(line.split()) in words, screen.view
        for buttons in ("NeighbourhoodWholegraph", "mean1234", "Play", "✂"):
            assert buttons not in words, screen.view


def test_two_saves_in_a_row_both_arrive(page, address):
    names = []
    visit(page, f"{address}/attention?node=6213").on("download", lambda x: names.append(x))
    page.evaluate("for (const x of ['run.gatviz', 'attention.csv']) gatviz.stage.act(['save', x])")
    while len(names) < 2:
        page.wait_for_event("download")
    assert {x.suggested_filename for x in names} == {"run.gatviz", "attention.csv"}
    assert all(x.path().stat().st_size > 1_000_000 for x in names)


def test_files_hold_what_is_on_show(page, address, stored, tmp_path):
    visit(page, f"{address}/attention?node=6213&k=2")
    with Image.open(saved(page, "This picture as PNG", tmp_path)) as image:
        assert image.width > 1000 and len(image.getcolors(10**6)) > 100
    press(page, "Whole graph")
    scene(page).hover()
    assert "Theory" in words_in(download(page, page.get_by_label("Save as SVG"), tmp_path))

    run = gatviz.what_if(stored("cgat"), top_k=2)
    table = pd.read_csv(saved(page, "All attention weights", tmp_path))
    assert table["weight"].to_numpy() == pytest.approx(gatviz.attention(run)["weight"], abs=1e-6)
    assert saved(page, "as PDF", tmp_path).read_bytes().startswith(b"%PDF")

    go_to(page, "Faithfulness")
    page.locator(".Chart").first.scroll_into_view_if_needed()
    expect(page.locator(".Chart").first).to_have_attribute("data-drawn", "")
    chart = download(page, page.get_by_label("Save this chart as SVG").first, tmp_path)
    assert "Influence,byattention" in words_in(chart) and "<image" not in chart.read_text()
