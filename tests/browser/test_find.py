"""Find, in a saved explorer."""

from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

import gatviz
from gatviz.draw import graphs, networks
from tests.graphs import make_graph, quick_run

NAMES = ("Empirical", "Systems", "A study of the EM-algorithm", "García", "Łoś Straße")
COUNT = 120


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """These need none of the app's stored runs."""
    monkeypatch.setenv("GATVIZ_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="module")
def run():
    names = (*NAMES, *(f"Link no{n}" for n in range(len(NAMES), COUNT)))
    chain = make_graph([[n, n + 1] for n in range(COUNT - 1)], np.arange(COUNT) % 2, names=names)
    positions = np.random.default_rng(0).random((COUNT, 2), "f4")
    return quick_run(replace(chain, positions=positions))


def opened(page, run, folder):
    gatviz.explore(run, "3").save(file := folder / "explorer.html")
    page.goto(file.as_uri())
    return page.get_by_role("textbox", name="Find"), page.locator(".Search [role=option]")


def test_it_ranks_as_python_does_and_every_result_can_be_reached(page, run, tmp_path):
    box, options = opened(page, run, tmp_path)
    for text in ("EM", "garcia", "los strasse"):
        box.fill(text)
        expect(options).to_have_text([NAMES[node] for node in run.graph.search(text)])

    box.fill("link")
    for _ in range(6):
        box.press("PageDown")
    box.press("ArrowDown")
    active = page.locator(".Search [aria-selected=true]")
    expect(active).to_have_text("Link no54")
    expect(active).to_be_in_viewport()
    while options.count() < COUNT - len(NAMES):
        last = options.count()
        options.last.scroll_into_view_if_needed()
        expect(options).not_to_have_count(last)
    box.press("Enter")
    expect(page.locator(".card .title").first).to_have_text("Link no54")


def test_a_large_graphs_file_says_which_nodes_it_holds(page, run, tmp_path, monkeypatch):
    monkeypatch.setattr(graphs, "MAX_NODES", 20)
    monkeypatch.setattr(networks, "MAX_NODES", 20)
    box, options = opened(page, run, tmp_path)
    box.fill("no77")
    box.press("Enter")
    expect(page.locator(".Search .tally")).to_contain_text("only 3 of 120 nodes, and none")
    expect(options).to_have_text(list(NAMES[2:]))
    expect(page.locator(".card .title").first).to_have_text("García")
    box.fill("los")
    box.press("Enter")
    expect(page.locator(".card .title").first).to_have_text(NAMES[4])
