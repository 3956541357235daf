import re
import sys
from xml.etree import ElementTree

import networkx as nx
import pandas as pd
import pytest
import torch
from PIL import Image
from playwright.sync_api import expect
from torch_geometric.datasets import KarateClub
from torch_geometric.nn import GAT

import gatviz
from scripts.driver import choose, go_to, scene, serve
from tests.browser.helpers import download, weights
from tests.ui.visitor import shown_weights

pytestmark = pytest.mark.browser

NAME = "<img src=x onerror=alert(1)> **Ada**"


def upload(page, *paths):
    page.locator("input[type=file]").set_input_files(paths)


def test_the_sample_files_upload_and_train_with_names_as_text(page, address, tmp_path):
    page.goto(f"{address}/data")
    nodes, edges = (
        download(page, page.get_by_role("button", name=f"sample-{x}.csv"), tmp_path)
        for x in ("nodes", "edges")
    )
    table = pd.read_csv(nodes)
    table["name"] = [NAME, *table["id"][1:]]
    table.to_csv(nodes, sep=";", decimal=",", index=False, encoding="utf-8-sig")
    upload(page, edges, nodes)
    expect(page.get_by_text(re.compile(r"8 nodes, \d+ links, 2 features and 2"))).to_be_visible()
    page.get_by_role("button", name="Train on this graph").click()
    expect(page.get_by_text("On show: C-GAT on")).to_contain_text("sample")
    expect(scene(page)).to_have_attribute("data-drawn", "8")
    page.get_by_role("textbox", name="Find").fill("Ada")
    page.keyboard.press("Enter")
    expect(page.locator(".st-key-card .title")).to_contain_text(NAME)
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_a_failed_upload_leaves_the_run_on_show(page, address, tmp_path):
    (bad := tmp_path / "edges.csv").write_text("source,target\na,b\nb,c\n")
    page.goto(f"{address}/data")
    expect(page.get_by_text("On show: C-GAT on Cora")).to_be_visible()
    upload(page, bad)
    expect(page.get_by_text("The graph has no classes")).to_be_visible()
    go_to(page, "Home")
    expect(scene(page)).to_have_attribute("data-drawn", "2708")


def test_what_is_saved_is_what_is_on_show(page, address, stored, tmp_path):
    def saved(label):
        return download(page, page.get_by_role("button", name=label), tmp_path)

    page.goto(f"{address}/attention?node=6213")
    expect(weights(page).first).to_be_visible()
    scene(page).hover()
    png, svg = (
        download(page, scene(page).get_by_label(f"Save as {kind}"), tmp_path)
        for kind in ("PNG", "SVG")
    )
    with Image.open(png) as image:
        assert image.width > 1000 and len(image.getcolors(10**6)) > 100
    assert {"6213", "Theory"} <= set(ElementTree.parse(svg).getroot().itertext())

    page.get_by_role("button", name="Save", exact=True).click()
    run = stored("cgat")
    assert gatviz.load_run(saved(re.compile("^The run"))).accuracy == run.accuracy
    table = pd.read_csv(saved("All attention weights"))
    assert table["weight"].to_numpy() == pytest.approx(gatviz.attention(run)["weight"], abs=1e-6)
    assert nx.read_graphml(saved("for Gephi")).number_of_edges() == len(run.trace.edges)
    assert saved("as PDF").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("way", ["open", "upload"])
def test_a_users_own_model_opens_in_the_app(page, address, app_home, tmp_path, way):
    def check():
        expect(scene(page)).to_have_attribute("data-drawn", "34")
        go_to(page, "Attention")
        expect(weights(page).first).to_be_visible()
        page.get_by_role("textbox", name="Find").fill("8")
        page.keyboard.press("Enter")
        expect(weights(page)).to_have_text(shown_weights(gatviz.attention(run, "8", 2, "mean")))
        choose(page, "View", "What if")
        expect(page.get_by_text("needs gatviz's own network")).to_be_visible()
        page.goto("about:blank")

    torch.manual_seed(0)
    run = gatviz.from_model(GAT(34, 8, 2, 4, heads=2), KarateClub()[0])
    run.save(file := tmp_path / "mine.gatviz")
    if way == "open":
        with serve(app_home, command=[sys.executable, "-m", "gatviz", "open", file]) as (own, _):
            page.goto(own)
            check()
    else:
        page.goto(f"{address}/data")
        upload(page, file)
        page.get_by_role("button", name="Open this run").click()
        check()
