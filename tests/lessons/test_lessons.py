import re
import shutil

import pytest

from gatviz import InputError
from gatviz.cli import main
from gatviz.data.layout import ensure_positions
from gatviz.jobs import datasets, store
from gatviz.ui import prepare
from gatviz.ui.lessons.plan import lesson_files, read_lesson
from gatviz.ui.lessons.reading import holds, subject_of, worded
from gatviz.ui.library import library
from tests.ui.visitor import Visitor

OWN = """title = "Mine"
[[step]]
link = "/?preset=gat&data=blackboard&node=Gull&epochs=7"
ask = "Gull has {before.edges} edges."
reveal = "/top-k?k=2"
say = "It keeps {after.kept}."
claims = ["after.kept > before.kept"]
"""


def assert_claims_hold(step):
    requests = {step.before.request, step.after.request}
    for job in [library().train(request, "cpu", "tests", in_bulk=True) for request in requests]:
        job.wait()
    subjects = {"before": subject_of(step.before), "after": subject_of(step.after)}
    words = worded(f"{step.ask} {step.say}", subjects)
    assert step.claims and all(holds(claim, subjects) for claim in step.claims), words
    assert not re.search(r"[{}]|\bnan\b", words)


@pytest.mark.parametrize("path", lesson_files(), ids=lambda path: path.stem)
def test_a_lessons_claims_hold_on_its_runs(path):
    steps = read_lesson(path).steps_at_hand
    assert len(steps) >= 2
    for step in steps:
        assert_claims_hold(step)


def test_the_claim_about_wisconsin_holds(real_data, home):
    shutil.copytree(real_data / "pyg/WebKB", home / "graphs/WebKB")
    ensure_positions(datasets.open_graph("wisconsin"))
    assert_claims_hold(read_lesson(lesson_files()[3]).steps_at_hand[2])


def test_a_teachers_lesson_asks_then_shows_and_owns_up_to_a_false_claim(tmp_path, monkeypatch):
    (tmp_path / "mine.toml").write_text(OWN)
    monkeypatch.setenv("GATVIZ_LESSONS", str(tmp_path))
    visitor = Visitor()
    visitor.app.session_state["lessons"] = True
    visitor.run().app.session_state["lessons"] = True
    visitor.press("6 · Mine").wait()
    edges = visitor.session.run.trace.edges.in_degree[visitor.session.nodes[0]]
    assert f"Gull has {edges} edges." in visitor.text and "It keeps" not in visitor.text
    visitor.press("Show")
    assert "It keeps" in visitor.text
    assert visitor.cells("weights", "weight").count("dropped") == edges - 2
    assert "does not bear the lesson out" in visitor.notices


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"Mine"', "Mine", "is not TOML"),
        ("reveal", "reveel", "step 1: .*Did you mean 'reveal'"),
        ("before.edges", "before.edgez", "Did you mean 'edges'"),
        ("before.edges", "after.edges", "before the reveal"),
        ("/top-k", "/topk", "Did you mean 'top-k'"),
        ("k=2", "k=two", "k must be"),
        ("> before.kept", "is high", "is not a claim"),
    ],
)
def test_a_faulty_lesson_names_the_cause(tmp_path, old, new, cause):
    (path := tmp_path / "mine.toml").write_text(OWN.replace(old, new))
    with pytest.raises(InputError, match=cause):
        read_lesson(path)


def test_prepare_covers_every_step_and_its_runs_are_never_evicted(tmp_path, monkeypatch, capsys):
    (tmp_path / "mine.toml").write_text(OWN)
    monkeypatch.setenv("GATVIZ_LESSONS", str(tmp_path))
    monkeypatch.setenv("GATVIZ_HOME", str(tmp_path / "home"))
    needed = prepare.needed()
    steps = [step for path in lesson_files() for step in read_lesson(path).steps]
    assert {request for step in steps for request in step.requests} < set(needed)

    small = [request for request in needed if request.data == "blackboard"]
    monkeypatch.setattr(prepare, "needed", lambda: small)
    monkeypatch.setenv("GATVIZ_STORE_GB", "1e-9")
    assert main(["prepare"]) == 0
    assert "2 runs are ready" in capsys.readouterr().out
    assert set(store.configs_for(datasets.open_graph("blackboard"))) == {x.config for x in small}


def test_a_lesson_ends_with_the_way_to_the_next(tmp_path, monkeypatch):
    for title in ("Mine", "Yours"):
        (tmp_path / f"{title}.toml").write_text(OWN.replace("Mine", title))
    monkeypatch.setenv("GATVIZ_LESSONS", str(tmp_path))
    visitor = Visitor()
    visitor.app.session_state["lessons"] = True
    visitor.run().app.session_state["lessons"] = True
    visitor.press("6 · Mine").wait().press("Show").press("Next lesson").press("Show")
    assert visitor.app.session_state["place"].lesson.title == "Yours"
    assert "Next lesson" not in [button.label for button in visitor.app.button]
