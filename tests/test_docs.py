import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import gatviz
from gatviz.lessons.numbers import NAMES, NUMBERS
from gatviz.lessons.plan import read_lesson
from gatviz.screens.context import Context
from gatviz.state.state import PARAMETERS, State
from gatviz.store.cache import RunCache

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language="python"):
    return re.findall(rf"```{language}\n(.*?)```", text_of(page), re.DOTALL)


def test_the_readmes_examples_run():
    notebook, own_model = blocks("README.md")
    exec(notebook, names := {})
    assert names["run"].accuracy["val"] > 0.7
    exec(own_model, {})
    run = gatviz.load_run("mine.gatviz")
    assert (run.has_classes, len(run.trace.layers), run.notes) == (True, 2, ())


def test_the_example_screen_draws(gat_run):
    exec(*blocks("docs/architecture.md"), names := {})
    context = Context(State(nodes=("35",)), RunCache(), gat_run.graph, gat_run)
    assert names["SCREEN"].draw(context).answer.endswith("has 169 edges.")


def test_every_url_parameter_is_listed():
    assert all(f"`{each.name}`" in text_of("docs/interface.md") for each in PARAMETERS.values())


def test_the_first_example_saves_a_run_and_a_figure():
    exec(blocks("docs/interface.md")[0], {})
    assert gatviz.load_run("demo.gatviz").accuracy["val"] > 0.7
    assert Path("figure.pdf").read_bytes().startswith(b"%PDF")


def test_the_example_of_the_layer_trains_a_model_that_keeps_k_edges():
    exec(blocks("docs/interface.md")[1], {})
    run = gatviz.load_run("karate.gatviz")
    assert run.accuracy["test"] > 0.7
    assert gatviz.attention(run, "0", layer=1, head=1)["kept"].sum() == 4


def test_the_example_lesson_reads_and_every_number_is_listed():
    for path, text in zip(("lesson", "story"), blocks("docs/teaching.md", "toml"), strict=True):
        Path(path).write_text(text)
    assert read_lesson(Path("lesson")).steps[0].after.k == 1 and read_lesson(Path("story")).is_story
    assert all(f"`{name}`" in text_of("docs/teaching.md") for name in NUMBERS | NAMES)


@pytest.mark.long
def test_the_notebook_runs(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    notebook = nbformat.read(ROOT / "examples" / "tour.ipynb", 4)
    NotebookClient(notebook).execute()
    assert "<iframe" in notebook.cells[3].outputs[-1].data["text/html"]
    assert gatviz.load_run("tour.gatviz").config == gatviz.preset("cgat", noise=1, split="60/20/20")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / (file or page.name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", x.lower()).replace(" ", "-") for x in headings]
