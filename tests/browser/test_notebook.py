import os
import re
import sys
from dataclasses import replace

import nbformat
import pytest
from playwright.sync_api import expect

import gatviz
from gatviz.export.notebook import NEED_TRAINING
from gatviz.screens.registry import SCREENS
from gatviz.store import runs as store
from scripts.driver import ROOT, choose, serve, visit
from tests.browser.helpers import assert_shows, find, pills, weights
from tests.graphs import messy_graph, quick_run
from tests.screens.pages import OF_A_RUN

HOSTILE = "</script><img src=x onerror=alert(1)> ' \" href"


def test_the_saved_explorer_is_small_and_opens_offline(new_page, stored, tmp_path):
    gatviz.explore(run := stored("cgat"), "35").save(file := tmp_path / "cora.html")
    assert file.stat().st_size < 5e6
    page = visit(new_page(offline=True), file.as_uri())
    expect(page.locator(".card .title")).to_contain_text("Genetic Algorithms in Search")
    choose(page, "Layer", 2)
    find(page, "6213")
    assert_shows(page, run, "6213", 2, "mean")


@pytest.mark.parametrize("view", [name for name in OF_A_RUN if name not in NEED_TRAINING])
def test_any_view_opens_in_a_file_with_no_server(new_page, tmp_path, view):
    run = quick_run(messy_graph(1), layers=3)
    versus = quick_run(run.graph, "gat", layers=3) if view == "two-runs" else None
    (explorer := gatviz.explore(run, "7", view, versus)).save(file := tmp_path / "view.html")
    page = visit(new_page(offline=True), file.as_uri())
    expect(page.locator("h1")).to_have_text(SCREENS[view].question.format(noun="node"))
    expect(page.locator(".answer")).to_contain_text(re.compile(r"\d"))
    assert not page.locator("article :is([data-tone=warning], .Offer:visible)").count()
    assert page.locator(".Comparison .picture").count() == (2 if versus else 0)
    assert "<img src='data:image/png" in explorer._repr_html_()


def test_names_stay_text_in_both_kinds_of_saved_page(page, tmp_path):
    run = quick_run(replace(messy_graph(0), names=(HOSTILE,) * 24, title=HOSTILE))
    pages = {".card .title": gatviz.explore(run), "h1": gatviz.show(run, ["2", "5"], hops=2)}
    for number, (title, saved) in enumerate(pages.items()):
        saved.save(file := tmp_path / f"{number}.html")
        page.goto(file.as_uri())
        expect(page.locator(":is(.picture, canvas):visible").first).to_be_visible()
        expect(page.locator(title)).to_contain_text(HOSTILE)
        expect(page.locator("img")).to_have_count(0)


def test_two_in_jupyterlab_keep_apart_and_survive_reopening(
    browser, stored, cora, home, tmp_path, monkeypatch
):
    small = quick_run(messy_graph(1))
    small.save(tmp_path / "small.gatviz")
    cells = [
        f"import gatviz\ngatviz.explore(gatviz.load_run({str(file)!r}), {node!r})"
        for file, node in (
            (store.path_for(cora, gatviz.preset("cgat")), "35"),
            ("small.gatviz", "7"),
        )
    ]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, file := tmp_path / "two.ipynb")
    for name in ("CONFIG_DIR", "DATA_DIR", "RUNTIME_DIR"):
        monkeypatch.setenv(f"JUPYTER_{name}", str(tmp_path / "jupyter"))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)  # noqa: PTH120
    command = [sys.executable, "-m", "jupyterlab", "--allow-root", "--no-browser", "--ip=127.0.0.1"]
    command += ["--IdentityProvider.token=test", "--expose-app-in-browser", "--log-level=ERROR"]
    command += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]

    with (
        serve(home, command=command, cwd=tmp_path) as (address, _),
        browser.new_context(viewport={"width": 1400, "height": 2000}) as context,
    ):
        page = context.new_page()
        page.goto(f"{address}/lab/tree/two.ipynb?token=test")
        expect(page.get_by_text("| Idle")).to_be_visible()
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        first, second = (page.locator("iframe[title=gatviz]").nth(n).content_frame for n in (0, 1))
        expect(pills(second).first).to_be_visible()
        untouched = weights(second)
        choose(first, "Head", 2)
        assert_shows(first, stored("cgat"), "35", 1, 2)
        assert weights(second) == untouched
        page.evaluate("jupyterapp.commands.execute('docmanager:save').then(() => null)")
        assert "srcdoc" in file.read_text(encoding="utf-8")

        page.evaluate("jupyterapp.commands.execute('kernelmenu:shutdown')")
        page.reload()
        assert_shows(second, small, "7", 1, "mean")
        assert_shows(first, stored("cgat"), "35", 1, "mean")
