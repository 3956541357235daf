"""In a saved explorer, a control works or is not there, whatever kind of run it holds."""

import pickle
from dataclasses import replace
from pathlib import Path

import pytest
import torch
from playwright.sync_api import expect
from torch_geometric.nn import GAT, GCN

import gatviz
from gatviz.analysis.stale_cut import cut_layer_by_layer
from scripts.driver import settle, visit
from tests.browser.helpers import weights, weights_of
from tests.page.bench import run_of, worded_graph

DEAD_CONTROLS = (Path(__file__).parent / "dead_controls.js").read_text(encoding="utf-8")
NODE = "8"


def recorded(kind=GAT, width=3, **settings):
    torch.manual_seed(0)
    return gatviz.from_model(kind(12, 4, 2, width, **settings), worded_graph(1).to_pyg())


def with_own_score(**settings):
    def score(source, target):
        return (source * target).sum(-1)

    config = gatviz.preset("cgat", epochs=3, heads=2, hidden=4, output_heads=2, **settings)
    return gatviz.train(worded_graph(1), config, "cpu", score=score)


def without_code(run):
    return pickle.loads(pickle.dumps(run))


RUNS = {
    "ours": lambda: run_of("cgat"),
    "GCN": lambda: run_of("gcn"),
    "too large for the page": lambda: replace(run_of("cgat")),
    "edited": lambda: gatviz.what_if(run_of("gat"), top_k=3, drop_heads=[(1, 2)]),
    "own score": with_own_score,
    "own score, not renormalised": lambda: with_own_score(renormalize=False),
    "own score, from a file": lambda: without_code(with_own_score()),
    "recorded": lambda: recorded(heads=2),
    "recorded, from a file": lambda: without_code(recorded(heads=2)),
    "recorded and cut": lambda: gatviz.what_if(recorded(heads=2), top_k=3),
    "recorded GCN": lambda: recorded(GCN),
    "recorded embedding": lambda: recorded(width=2),
}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """These need none of the runs that the app's store is prepared with."""
    monkeypatch.setenv("GATVIZ_HOME", str(tmp_path / "home"))


@pytest.fixture
def opened(request, new_page, tmp_path, monkeypatch):
    if "too large" in request.param:
        monkeypatch.setattr("gatviz.draw.networks.MAX_PRODUCTS", 0)
    run = RUNS[request.param]()
    gatviz.explore(run, NODE).save(file := tmp_path / "run.html")
    return run, visit(new_page(offline=True, reduced_motion="reduce"), file.as_uri())


@pytest.mark.parametrize("opened", RUNS, indirect=True)
def test_every_control_changes_the_picture(opened):
    run, page = opened
    found = page.evaluate(DEAD_CONTROLS)
    same = () if run.trace.has_scores else ("Layer",)  # a GCN has the same weights in each
    assert [name for name in found["dead"] if not name.startswith(same)] == []
    assert {"Heads", "List", "The second hop"} <= set(found["pressed"])
    assert ("Top-K" in found["pressed"]) == run.trace.has_scores


@pytest.mark.parametrize(
    "opened", [x for x in RUNS if x not in ("ours", "edited") and "GCN" not in x], indirect=True
)
def test_where_the_network_cannot_run_each_k_cuts_the_layer_and_hides_the_prediction(opened):
    run, page = opened
    slider = page.get_by_role("slider", name="Top-K")
    for stop in (0, 1, int(slider.get_attribute("max"))):
        slider.fill(str(stop))
        settle(page)
        text = slider.get_attribute("aria-valuetext")
        cut = cut_layer_by_layer(run, None if text == "all" else int(text))
        assert weights(page) == weights_of(cut, NODE, 1, "mean")
        assert ("did not run again" in page.inner_text(".main .drawn")) == (cut is not run)
        assert page.locator(".card .probability").count() == (cut is run and run.has_classes)


@pytest.mark.parametrize(
    ("kind", "view"),
    [("own score", "margins"), ("own score", "trust"), ("recorded", "trust"), ("recorded", "home")],
)
def test_the_controls_of_the_other_views_change_the_picture_too(new_page, tmp_path, kind, view):
    gatviz.explore(RUNS[kind](), NODE, view).save(file := tmp_path / "run.html")
    found = visit(new_page(offline=True), file.as_uri()).evaluate(DEAD_CONTROLS, True)
    assert found["pressed"] and found["dead"] == []


@pytest.mark.parametrize("opened", ["too large for the page"], indirect=True)
def test_a_file_says_which_sums_it_lacks(opened):
    _, page = opened
    page.evaluate("gatviz.stage.go('view=arithmetic&list=true&node=7')")
    expect(page.locator(".Arithmetic")).to_contain_text("only for the node and layer")
