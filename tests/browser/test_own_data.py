import re
import sys

import pandas as pd
import pytest
import torch
from playwright.sync_api import expect
from torch_geometric.datasets import KarateClub
from torch_geometric.nn import GAT

import gatviz
from scripts.driver import go_to, scene, serve, settle, visit
from tests.browser.helpers import assert_shows, download, find
from tests.reading.test_exports import NEW_SCOPUS, scopus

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
    expect(page.locator(".question")).to_contain_text(re.compile("C-GAT on .*sample"))
    expect(scene(page)).to_have_attribute("data-drawn", "8")
    find(page, "Ada")
    expect(page.locator(".card .title")).to_contain_text(NAME)
    expect(page.locator("img[src=x]")).to_have_count(0)


def pick(page, label, option):
    page.get_by_role("combobox", name=label, exact=True).click()
    page.get_by_role("option", name=option, exact=True).click()


def test_an_export_is_asked_for_its_class_and_told_whether_its_links_helped(
    page, address, tmp_path
):
    scopus(NEW_SCOPUS).rename(columns={"Document Type": NAME}).to_csv(file := tmp_path / "s.csv")
    visit(page, f"{address}/data")
    upload(page, file)
    expect(page.get_by_text("The graph has no classes")).to_be_visible()
    pick(page, "Class", NAME)
    expect(page.get_by_text(re.compile(r"4 papers, 4 links, \d+ features and 2"))).to_be_visible()
    expect(page.locator("img[src=x]")).to_have_count(0)
    pick(page, "Edges to unknown ids", "Keep, as unlabelled nodes")
    expect(page.get_by_text("6 papers, 12 links")).to_be_visible()
    page.get_by_role("button", name="Train on this graph").click()
    expect(page.get_by_text("for an MLP, which sees no links")).to_be_visible(timeout=120_000)


def test_a_guess_in_doubt_can_be_confirmed_and_undone(page, address, tmp_path):
    (nodes := tmp_path / "n.csv").write_text("id,class\na,-1\nb,0\nc,1\n")
    (edges := tmp_path / "e.csv").write_text("source,target\na,b\n")
    visit(page, f"{address}/data")
    upload(page, nodes, edges)
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_text("and 2 classes")).to_be_visible()
    page.get_by_role("button", name="Undo my choices").click()
    expect(page.get_by_text("-1 may be a class")).to_be_visible()
    page.get_by_role("combobox", name="No class").press("Backspace")
    expect(page.get_by_text("and 3 classes")).to_be_visible()


def test_the_previews_two_tables_lie_one_under_the_other(page, address, tmp_path):
    scopus(NEW_SCOPUS).rename(columns={"Document Type": "class"}).to_csv(file := tmp_path / "s.csv")
    visit(page, f"{address}/data")
    upload(page, file)
    expect(tables := page.get_by_test_id("stDataFrame")).to_have_count(2)
    heading = page.get_by_text("The size of each class").bounding_box()
    first, second = (table.bounding_box() for table in tables.all())
    assert first["y"] + first["height"] <= heading["y"] < second["y"]


def test_a_failed_upload_leaves_the_run_on_show(page, address, tmp_path):
    (bad := tmp_path / "edges.csv").write_text("source,target\na,b\nb,c\n")
    visit(page, f"{address}/data")
    upload(page, bad)
    expect(page.get_by_text("The graph has no classes")).to_be_visible()
    go_to(page, "Home")
    expect(scene(page)).to_have_attribute("data-drawn", "2708")


@pytest.mark.parametrize("way", ["open", "upload"])
def test_a_users_own_model_opens_in_the_app(page, address, app_home, tmp_path, way):
    def check():
        expect(scene(page)).to_have_attribute("data-drawn", "34")
        go_to(page, "Attention")
        expect(page.locator(".Explorer .picture")).to_be_visible()
        find(page, "8")
        settle(page)
        assert_shows(page, run, "8", 1, "mean")
        go_to(page, "Arithmetic")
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
