"""The homework, its solution and the researcher's notebook."""

import importlib.metadata
import importlib.util
import re
import subprocess
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import gatviz

ROOT = Path(__file__).parents[1]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("OMP_NUM_THREADS", "1")  # other tests share the cores


def read(name):
    return nbformat.read(ROOT / "examples" / f"{name}.ipynb", 4)


def is_tagged(cell, tag):
    return tag in cell.metadata.get("tags", ())


@pytest.mark.long
def test_the_solution_passes_every_exercise():
    notebook = NotebookClient(read("homework-solution")).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    printed = "".join(output.get("text", "") for output in outputs)
    assert re.findall(r"Exercise (\d) is right", printed) == list("1234")


def test_the_homework_is_the_solution_without_its_answers():
    pairs = zip(read("homework").cells[1:], read("homework-solution").cells[1:], strict=True)
    for task, solved in pairs:
        assert (task.source != solved.source) == is_tagged(task, "answer")


@pytest.mark.parametrize(
    ("right", "wrong", "hint"),
    [
        (", 0.2)", ")", "slope 0.2"),
        ("z * self.a_target", "z * self.a_source", "a_target the target"),
        (".flatten(1)", ".mean(1)", "side by side"),
        (".flatten(1)", "", "side by side"),
    ],
)
def test_an_attention_layer_that_is_not_gats_fails_the_homework(right, wrong, hint):
    cells = [cell.source for cell in read("homework-solution").cells if cell.cell_type == "code"]
    imports, layer, check = (
        next(cell for cell in cells if words in cell)
        for words in ("import gatviz", "class GATLayer", "check_layer(")
    )
    with pytest.raises(AssertionError, match=hint):
        exec("\n".join([imports, layer.replace(right, wrong), check]), {"STUDENT": "Ada"})


@pytest.mark.long
def test_the_researchers_notebook_makes_its_figures():
    NotebookClient(read("your-model")).execute()
    assert gatviz.load_run("your-model.gatviz").accuracy["val"] > 0.8
    for name in ("attention.pdf", "faithfulness.pdf"):
        assert Path(name).read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("name", ["homework-solution", "your-model"])
def test_only_public_names_are_used(name):
    code = "\n".join(cell.source for cell in read(name).cells if cell.cell_type == "code")
    assert set(re.findall(r"\bgatviz\.(\w+)", code)) <= set(gatviz.__all__)
    assert not re.search(r"from gatviz|\.trace\b", code)


def pip_arguments(monkeypatch, source, torch_version):
    """What the first cell would ask of pip on a machine without gatviz."""
    (cell,) = (cell for cell in read("homework").cells if is_tagged(cell, "install"))
    commands = []
    with monkeypatch.context() as patch:
        patch.setattr(importlib.util, "find_spec", lambda name: name == "torch" or None)
        patch.setattr(importlib.metadata, "version", lambda name: torch_version)
        patch.setattr(subprocess, "run", lambda command, check: commands.append(command))
        exec(cell.source.replace('SOURCE = ""', f"SOURCE = {source!r}"), {})
    return commands[0][5:]


def test_the_first_cell_keeps_a_new_enough_torch_and_takes_no_bare_name(monkeypatch):
    wheel = "gatviz-0.3.0-py3-none-any.whl"
    assert '"torch>=2.11"' in (ROOT / "pyproject.toml").read_text()
    assert pip_arguments(monkeypatch, wheel, "2.11.0+cu128") == [wheel, "torch==2.11.0+cu128"]
    assert pip_arguments(monkeypatch, wheel, "2.9.1") == [wheel]
    for source in ("", "gatviz"):
        with pytest.raises(ValueError, match="wheel or git URL"):
            pip_arguments(monkeypatch, source, "2.11.0")


def test_the_manuals_own_scores_train():
    (code,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/own-model.md").read_text("utf-8"), re.S
    )
    exec(code, names := {})
    assert min(run.accuracy["val"] for run in names["runs"]) > 0.6
