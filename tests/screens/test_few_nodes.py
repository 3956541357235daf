"""An accuracy on fewer than twenty nodes is a count, wherever it is printed."""

import re

import pytest

from gatviz.cli import main
from gatviz.data.splits import TRAIN, VAL
from gatviz.draw.blocks import Comparison
from gatviz.draw.words import accuracy_text
from gatviz.lessons.card import Reading
from gatviz.lessons.plan import LessonStep
from tests.screens.pages import BOARD, RUNS, in_view, state_of, train, visit


@pytest.mark.parametrize(
    ("share", "nodes", "text"),
    [(0, 1, "0 of 1"), (17 / 19, 19, "17 of 19"), (0.85, 20, "85.0%"), (float("nan"), 0, "n/a")],
)
def test_the_wording_changes_at_twenty_nodes(share, nodes, text):
    assert accuracy_text(share, nodes) == text


def counted(run, part):
    right = (run.trace.predicted == run.graph.labels)[run.split == part]
    return f"{right.sum()} of {len(right)}"


@pytest.mark.parametrize("view", ["home", "diffusion", "two-runs", "models"])
@pytest.mark.parametrize("as_list", ["false", "true"])
def test_a_view_prints_the_count(view, as_list):
    train(state_of(BOARD, "?preset=gat").run)
    shown = visit(in_view(view), BOARD, f"?list={as_list}")
    headings = [x for block in shown.blocks(Comparison) for x in block.headings]
    text = " ".join([shown.text, *(re.sub("<.*?>", "", each) for each in headings)])
    assert counted(shown.run, VAL) in text
    assert not re.search(r"(accuracy|validation|gets|with|level at|is) \(?[\d.]+%", text)


def test_top_k_prints_the_count():
    assert re.search(r"validation \(\d of 2\)", visit(in_view("kept"), BOARD).answer("every-k"))


def test_a_lesson_prints_the_count():
    train(state_of(BOARD, "?preset=gat").run, (state := state_of(BOARD)).run)
    reading, run = Reading(LessonStep(state, "", state, "", (), ""), RUNS), RUNS.run(state.run)
    said = reading.worded("{after.accuracy}, {after.train_accuracy}, {after.other_accuracy}")
    other = RUNS.run(state_of(BOARD, "?preset=gat").run)
    assert said == f"{counted(run, VAL)}, {counted(run, TRAIN)}, {counted(other, VAL)}"


def test_the_command_prints_the_count(capsys):
    assert main(["train", "--data", "blackboard", "--epochs", "20", "--device", "cpu"]) == 0
    run = visit(BOARD).run
    assert f"train {counted(run, TRAIN)}, val {counted(run, VAL)}," in capsys.readouterr().out
