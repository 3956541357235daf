import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

import gatviz
from gatviz.cli import main

ROOT = Path(__file__).parents[1]


def modules_after(code):
    script = f"import sys, gatviz\n{code}\nprint(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0, done.stderr
    return set(done.stdout.split())


def test_every_public_name_resolves():
    assert all(callable(getattr(gatviz, name)) for name in gatviz.__all__)


def test_importing_loads_nothing_heavy():
    assert not modules_after("") & {"numpy", "torch", "streamlit"}


def test_a_saved_run_is_read_without_torch(cgat_run, tmp_path):
    cgat_run.save(path := tmp_path / "run.gatviz")
    code = f"run = gatviz.load_run({str(path)!r}); gatviz.attention(run); gatviz.diffuse(run)"
    assert "torch" not in modules_after(code)


def test_training_needs_no_drawing_library():
    code = "gatviz.what_if(gatviz.train(gatviz.load('cora'), gatviz.preset('cgat', epochs=1)))"
    drawing = {"streamlit", "plotly", "pyvis", "openTSNE", "platformdirs"}
    assert not modules_after(code) & drawing


def test_the_command_gives_what_the_library_gives(cgat_run, capsys, tmp_path):
    saved = tmp_path / "run.gatviz"
    words = "train --data cora --preset cgat --seed 0 --epochs 30 --device cpu --json --save"
    assert main([*words.split(), str(saved)]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["accuracy"] == cgat_run.accuracy
    assert printed.err == ""  # no bar when nobody is watching
    assert gatviz.load_run(saved).accuracy == cgat_run.accuracy


def test_a_terminal_gets_a_progress_bar(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["train", "--epochs", "2"]) == 0
    assert "0/2" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--data corra", "Did you mean 'cora'"),
        ("--preset nope", "no preset 'nope'"),
        ("--top-k many", "top_k must be"),
        ("--device tpu", "device must be"),
        ("--save nowhere/run.gatviz", "no folder nowhere"),
    ],
)
def test_the_command_names_the_cause(words, cause, capsys):
    assert main(["train", *words.split()]) == 2
    assert cause in capsys.readouterr().err


def test_a_console_that_lacks_a_letter_loses_no_run(monkeypatch, tmp_path):
    (edges := tmp_path / "граф.csv").write_text("source,target\na,b\nb,c\nc,d\nd,a\n")
    (nodes := tmp_path / "узлы.csv").write_text("id,label,x\na,0,1\nb,1,2\nc,0,3\nd,1,4\n")
    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    words = ["train", "--epochs", "1", "--data", edges, nodes, "--save", tmp_path / "run.gatviz"]
    assert main(list(map(str, words))) == 0
    title = gatviz.load_run(tmp_path / "run.gatviz").graph.title
    console.seek(0)
    assert not title.isascii() and ascii(title).strip("'") in console.read()
