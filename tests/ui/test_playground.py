"""The Playground in the app: it needs no run, and can be a lesson's step."""

import numpy as np
import pytest

from gatviz import InputError
from gatviz.lessons.card import check_lessons
from gatviz.lessons.plan import read_lesson
from gatviz.screens.playground import Playground
from gatviz.screens.playground.measures import Measures
from tests.screens.pages import RUNS
from tests.ui.visitor import Visitor

LESSON = """version = 2
title = "Hub"
[[step]]
link = "/playground?scene=softmax"
ask = "The weights add up to {before.board_weight_sum}."
reveal = "?board=softmax:off"
say = "SAID"
claims = ["after.board_length > before.board_length + 5"]
""".replace("SAID", " ".join(f"{{after.board_{name}}}" for name in Measures._fields))


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    monkeypatch.setenv("GATVIZ_LESSONS", str(tmp_path))
    (path := tmp_path / "hub.toml").write_text(LESSON)
    return path


@pytest.mark.parametrize("run", ["", "?data=pubmed&k=2&layers=3", "?data=blackboard&seed=97"])
def test_it_opens_without_a_run_trains_none_and_mentions_none(board, run):
    visitor = Visitor(board, "/playground", run)
    assert isinstance(visitor.page.sheet.body, Playground)
    assert not (board.unfinished() or visitor.page.notices or visitor.page.parts)
    assert not visitor.context.is_waiting


def test_a_lesson_quotes_the_boards_numbers_and_needs_no_run(board, lesson):
    assert read_lesson(lesson).steps[0].requests == []
    visitor = Visitor(board, "/playground?scene=softmax&lesson=own-hub")
    assert visitor.page.lesson.ask == "The weights add up to 1.00."
    card = visitor.press("Show").page.lesson
    lengths = (
        f"{np.hypot(7, 5):.2f} {np.hypot(7 - 3, 5 - 3):.2f}"  # A is at (7, 5), and D at (3, 3).
    )
    assert (card.say, card.remark) == (f"0.00 1.00 6.00 {lengths} 1.00 0.00", "")
    assert not board.unfinished()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("softmax:off", "softmax:of", "on or off"), ("=softmax", "=sofmax", "Did you mean 'softmax'")],
)
def test_a_lesson_with_a_malformed_board_is_refused(lesson, monkeypatch, old, new, cause):
    lesson.write_text(LESSON.replace(old, new, 1))
    monkeypatch.setattr("gatviz.lessons.card.lesson_files", lambda: {"own-hub": lesson})
    with pytest.raises(InputError, match=f"step 1: .*{cause}"):
        check_lessons(RUNS)
