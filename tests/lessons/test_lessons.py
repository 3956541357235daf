"""Lesson files and their cards. The browser's tests hold the bundled claims to their runs."""

import re

import pytest

import gatviz
from gatviz import InputError
from gatviz.cli import main
from gatviz.lessons import needs
from gatviz.lessons.card import check_lessons, lesson_card, lessons_menu
from gatviz.lessons.numbers import NAMES, NUMBERS
from gatviz.lessons.plan import lesson_files, read_lesson, slides
from gatviz.lessons.reading import NOT_BORNE_OUT, NOT_READY
from gatviz.lessons.text import as_html
from gatviz.screens.oversmoothing import lanes
from gatviz.store import datasets
from gatviz.store import runs as store
from tests.screens.pages import BOARD, CORA, RUNS, heard, state_of, train
from tests.ui.visitor import Visitor

BUNDLED = lesson_files()
OWN = """title = "Mine"
[[step]]
link = "/?preset=gat&data=blackboard&node=Gull&epochs=7"
ask = "Gull has {before.edges} edges."
reveal = "/top-k?k=2&head=1"
say = "It keeps {after.kept}."
claims = ["after.kept > before.kept"]
"""
OWN_STORY = """version = 2
kind = "story"
title = "A gull"
[[step]]
link = "/?preset=gat&data=blackboard&node=Gull&epochs=7"
say = "Gull has {after.edges} edges.\\n\\nA <b> stays text."
[[step]]
link = "/top-k?preset=gat&data=blackboard&node=Gull&epochs=7&k=2&head=1"
say = "It keeps {after.kept}."
claims = ["after.kept > 2"]
[[step]]
say = "It keeps {after.kept}."
"""


@pytest.fixture
def teach(tmp_path, monkeypatch):
    monkeypatch.setenv("GATVIZ_LESSONS", str(tmp_path))
    return lambda name, text: (tmp_path / f"{name}.toml").write_text(text, encoding="utf-8")


def in_lesson(board, title):
    train(state_of(BOARD).run)
    return Visitor(board, BOARD).press(f"{len(BUNDLED)} · {title}").wait()


@pytest.mark.parametrize("name", [name for name in BUNDLED if name != "story"])
def test_every_bundled_step_changes_the_view_and_makes_a_claim(name):
    for step in read_lesson(BUNDLED[name]).steps:
        assert step.claims and step.before != step.after
        assert not re.search(r"[{$*]", as_html(step.ask + step.say, lambda when, name: name))


def test_a_teachers_lesson_asks_then_shows_and_owns_up_to_a_false_claim(board, teach):
    teach("mine", OWN)
    visitor = in_lesson(board, "Mine")
    card, edges = visitor.page.lesson, len(heard(visitor.run, "Gull", 1))
    assert (card.ask, card.say, card.remark) == (f"Gull has {edges} edges.", "", "")
    card = visitor.press("Show").page.lesson
    assert (card.say, card.remark) == ("It keeps 2.", NOT_BORNE_OUT)
    assert (visitor.state.view, visitor.state.k) == ("kept", 2)
    assert Visitor(board, visitor.link).page.lesson == card

    step = visitor.state
    assert visitor.go("k=1&node=Hawk").page.lesson.say == card.say
    assert visitor.go(card.here).state == step
    assert visitor.press("Back").state == slides("own-mine")[0]
    assert visitor.press("Close").page.lesson is None


def test_the_right_guess_stays_out_of_the_page_until_the_answer(board, teach):
    teach("mine", OWN.replace("reveal", 'guesses = ["One", "Two"]\nright = 2\nreveal'))
    visitor = in_lesson(board, "Mine")
    assert (visitor.page.lesson.guesses, visitor.page.lesson.right) == (("One", "Two"), None)
    assert visitor.press("Show").page.lesson.right == 2


def test_a_teachers_story_has_its_runs_numbers_and_owns_up_to_a_false_claim(board, teach):
    teach("mine", OWN_STORY)
    visitor = in_lesson(board, "A gull")
    first, second, third = visitor.page.lesson.steps
    edges = len(heard(visitor.run, "Gull", 1))
    assert first["html"] == [f"Gull has {edges} edges.", "A &lt;b&gt; stays text."]
    assert (first["remark"], second["remark"]) == ("", NOT_BORNE_OUT)
    assert second["html"] == third["html"] == ["It keeps 2."]
    visitor.go(third["change"])
    assert (visitor.state.view, visitor.state.k, visitor.state.slide) == ("kept", 2, 3)
    assert visitor.go(visitor.page.lesson.leave["kept"]).page.lesson is None
    assert (visitor.state.view, visitor.state.k) == ("kept", 2)


def test_a_step_trains_its_answer_while_the_student_thinks(board, teach):
    teach("mine", OWN.replace("k=2", "top_k=2&seed=41").replace(" > ", " < "))
    answer = slides("own-mine")[1]
    assert lesson_card(answer, RUNS).remark == NOT_READY
    visitor = in_lesson(board, "Mine").press("Show")
    assert visitor.session.job is None and visitor.page.lesson.remark == ""


def test_a_lesson_ends_with_the_way_to_the_next(board, teach):
    teach("a", OWN)
    teach("b", "a faulty one is passed over")
    teach("c", OWN.replace("Mine", "Yours"))
    visitor = in_lesson(board, "Mine").press("Show").press("Next lesson").press("Show")
    assert visitor.page.lesson.title == "Yours (1/1)" and not visitor.page.lesson.onward
    faulty = lessons_menu().buttons[-2]
    assert not faulty.changes and "is not TOML" in faulty.help


@pytest.mark.parametrize(
    ("change", "cause"),
    [("lesson=topk", "Did you mean 'top-k'"), ("lesson=top-k&slide=9", "no step 9")],
)
def test_a_link_to_no_lesson_says_so_and_shows_the_rest(board, change, cause):
    train(state_of(BOARD).run)
    visitor = Visitor(board, f"/?{change}", BOARD)
    assert cause in visitor.notices and visitor.run and visitor.page.lesson is None


def test_every_number_and_name_can_be_quoted(teach, monkeypatch):
    monkeypatch.setattr(lanes, "UNTRAINED_LAYERS", 4)
    monkeypatch.setattr("gatviz.lessons.numbers.SAMPLE_NODES", 10)
    names = sorted(name for name in {*NUMBERS, *NAMES} if not re.search("^board|deep_acc", name))
    quotes = "|".join(f"{{after.{name}}}" for name in names)
    link = f"/depth{CORA}&view=layers&node=49660&layer=1"
    teach("all", f'version=2\ntitle="All"\n[[step]]\nlink="{link}"\nask="?"\nsay="{quotes}"')
    train(*read_lesson(lesson_files()["own-all"]).steps[0].requests)
    card = lesson_card(state := slides("own-all")[1], RUNS)
    assert not card.remark
    said, run = dict(zip(names, card.say.split("|"), strict=True)), RUNS.run(state.run)
    assert not [text for text in said.values() if text in ("", "nan", "–")]
    weights = heard(run, "49660", 1)
    assert (said["edges"], said["top_weight"]) == (str(len(weights)), f"{weights.max():.3f}")
    assert said["accuracy"] == f"{run.accuracy['val']:.1%}"
    assert said["diffused_accuracy"] == f"{gatviz.diffuse(run)['val_accuracy'][128]:.1%}"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"Mine"', "Mine", "is not TOML"),
        ("title =", "version = 3\ntitle =", "has version 3"),
        ("[[step]]", "[step]", r"at least one \[\[step"),
        ("reveal", "reveel", "step 1: .*Did you mean 'reveal'"),
        ("before.edges", "before.edgez", "Did you mean 'edges'"),
        ("before.edges", "after.edges", "before the reveal"),
        ("/top-k", "/topk", "Did you mean 'top-k'"),
        ("k=2", "k=two", "k must be"),
        ("reveal", 'guesses = ["One"]\nright = 2\nreveal', "guesses come with right"),
        ("reveal", 'guesses = ["One"]\nreveal', "guesses come with right"),
        ("title =", 'kind = "story"\ntitle =', "'ask'"),
        ("> before.kept", "is high", "is not a claim"),
        ("> before.kept", "> before.title", "no number 'title'"),
        pytest.param("title =", f"a = {'[' * 2000}{']' * 2000}\ntitle =", "too deep", id="lists"),
        pytest.param("title =", f"version{'.a' * 2000} = 1\ntitle =", "too deep", id="keys"),
    ],
)
def test_a_faulty_lesson_names_the_cause(tmp_path, old, new, cause):
    (path := tmp_path / "mine.toml").write_text(OWN.replace(old, new))
    with pytest.raises(InputError, match=cause):
        read_lesson(path)


def test_prepare_covers_every_step_and_its_runs_are_never_evicted(
    teach, tmp_path, monkeypatch, capsys
):
    teach("mine", OWN.replace("k=2", "top_k=2"))
    monkeypatch.setenv("GATVIZ_HOME", str(tmp_path / "home"))
    needed = needs.needed()
    steps = [step for path in lesson_files().values() for step in read_lesson(path).steps]
    five = {datasets.request_for("cora", x) for x in ("gcn", "gat", "gatv2", "cosine", "cgat")}
    usual = {*needs.USUAL_RUNS.values(), *five, *(run for run, _ in needs.EXAMPLES.values())}
    assert {x for step in steps for x in step.requests} | usual == {*needed}

    small = [request for request in needed if request.data == "blackboard"]
    monkeypatch.setattr(needs, "needed", lambda: small)
    own = {"own-mine": lesson_files()["own-mine"]}
    monkeypatch.setattr("gatviz.lessons.card.lesson_files", lambda: own)
    monkeypatch.setattr("gatviz.jobs.sweeps.runs_at_once", lambda gigabytes: 1)
    monkeypatch.setenv("GATVIZ_STORE_GB", "1e-9")
    assert main(["prepare"]) == 0
    assert "2 runs are ready" in capsys.readouterr().out
    assert set(store.configs_for(datasets.open_graph("blackboard"))) == {x.config for x in small}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("node=Gull", "node=Gul", "no node 'Gul'"),
        ("k=2", "layer=5", "layer must be"),
        ("head=1", "head=5", "head must be"),
        ("k=2", "edit=cut,Gull,Seal", "no link from 'Gull' to 'Seal'"),
    ],
)
def test_a_lesson_is_held_to_its_run_with_its_file_and_step(teach, monkeypatch, old, new, cause):
    teach("mine", OWN + OWN.partition("\n")[2].replace(old, new))
    own = {"own-mine": lesson_files()["own-mine"]}
    monkeypatch.setattr("gatviz.lessons.card.lesson_files", lambda: own)
    train(*read_lesson(own["own-mine"]).steps[0].requests)
    with pytest.raises(InputError, match=rf"'mine\.toml', step 2: .*{cause}"):
        check_lessons(RUNS)


def test_a_step_hides_its_answer_only_while_it_asks(teach):
    teach("mine", OWN + "hide = true")
    assert [state.hides_answer for state in slides("own-mine")] == [True, False]


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("*a* and **b**", "<em>a</em> and <strong>b</strong>"),
        ("<b>x</b> [a](b) _c_", "&lt;b&gt;x&lt;/b&gt; [a](b) _c_"),
        (r"$5 or $6, 2 * 3 * 4, \*x\*", "$5 or $6, 2 * 3 * 4, *x*"),
        ("*{after.title}*", "<em>&lt;i&gt; *$x$*</em>"),
    ],
)
def test_a_lessons_text_takes_emphasis_and_all_else_stays_text(text, html):
    assert as_html(text, lambda when, name: "<i> *$x$*") == html


def test_maths_is_typeset_with_no_link_or_markup_of_its_own():
    html = as_html(r"$\alpha_{ij} \href{javascript:x}{y} \text{<img src=x>}$", str)
    assert "<msub>" in html and "α" in html
    assert "href=" not in html and "<img" not in html
    with pytest.raises(InputError, match="not LaTeX"):
        as_html("$x^$", str)


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\begin{aligned} a &= b \\ c &= d \end{aligned}", "the environment 'aligned'"),
        (r"\begin{gather} a \\ b \end{gather}", "outside a table"),
        ("a & b", "outside a table"),
        (r"\softmax_j e", r"the command \softmax."),
        (r"\text{the \alpha}", r"the command \alpha inside text"),
        (r"\cancel{x} y", r"cannot draw \cancel"),
        (r"\frac{a}", "lacks a part"),
        pytest.param("{" * 400 + "x" + "}" * 400, "nested too deeply", id="braces"),
    ],
)
def test_maths_that_would_be_set_wrongly_is_refused_by_name(latex, cause):
    with pytest.raises(InputError) as refusal:
        as_html(f"${latex}$", str)
    assert cause in str(refusal.value)


@pytest.mark.parametrize("environment", ["align*", "cases", "pmatrix", "split"])
def test_the_environments_that_a_refusal_suggests_make_rows(environment):
    html = as_html(rf"$\begin{{{environment}}} a & \& \\ c & d \end{{{environment}}}$", str)
    assert html.count("<mtr>") == 2 and html.count("&amp;") == 1


def test_a_number_in_maths_reads_as_it_does_in_text():
    assert "<mtext>81.5%</mtext>" in as_html("$a = {after.accuracy}$", lambda *_: "81.5%")
