import re
import shutil
from dataclasses import replace
from urllib.parse import urlencode

import pytest

import gatviz
from gatviz.draw.blocks import Explorer, Training
from gatviz.lessons.card import Reading, lesson_card, slides
from gatviz.lessons.numbers import NUMBERS
from gatviz.lessons.plan import read_lesson
from gatviz.screens.oversmoothing import lanes
from gatviz.state.state import State
from gatviz.store import datasets, stopped
from gatviz.store.cache import RunCache
from gatviz.store.work import DEFAULT
from tests.compatibility.conftest import FACTS, RELEASE, SECOND, THIRD
from tests.compatibility.test_stored import assert_whole
from tests.screens.pages import BOARD, RUNS, Shown, heard, state_of, train

# By page and view in a lesson file: today's view, and the section or tool in it.
VIEWS = {
    "": {"": "home"},
    "attention": {
        "": "explore",
        "weights": "explore",
        "arithmetic": "arithmetic",
        "heads": "heads",
        "influence": "trust",
        "seeds": "trust seeds",
        "replay": "training",
        "overall": "heads overall",
        "what-if": "explore what-if",
    },
    "top-k": {
        "": "kept",
        "kept": "kept",
        "every-k": "kept every-k",
        "margins": "margins",
        "ranking": "models ranking",
    },
    "depth": {
        "": "diffusion",
        "repeated-attention": "diffusion",
        "inside-the-network": "layers",
        "cost-of-depth": "cost-of-depth",
    },
    "compare": {
        "": "two-runs",
        "side-by-side": "two-runs maps",
        "difference": "two-runs",
        "errors": "two-runs errors",
        "training": "two-runs training",
        "ladder": "ladder",
    },
    "data": {"": "data"},
}


@pytest.fixture
def step_at(tmp_path):
    """What a lesson file's step shows, given its link."""

    def show(link):
        text = f"title = 'T'\n[[step]]\nlink = '{link}&{BOARD[1:]}'\nask = ''\nsay = ''"
        (path := tmp_path / "lesson.toml").write_text(text)
        state = read_lesson(path).steps[0].before
        train(state.run)
        return Shown(state)

    return show


@pytest.mark.parametrize("name", FACTS["presets"])
def test_a_link_that_the_app_wrote_names_the_same_run_and_place(name):
    settings = urlencode({key: str(x).lower() for key, x in FACTS["presets"][name].items()})
    state = state_of(f"/?node=7&node=3&layer=1&head=2&k=none&data=citeseer&{settings}")
    run = datasets.request_for("citeseer", name)
    assert state == State(run=run, nodes=("7", "3"), layer=1, head=2, k=None)


def test_a_setting_that_is_left_out_is_cgats():
    assert state_of("/").run == DEFAULT == datasets.request_for("cora", "cgat")
    state = state_of("/?data=synthetic-0.8-1-400&layers=3&top_k=none&head=mean&k=2")
    run = datasets.request_for("synthetic-0.8-1-400", "cgat", layers=3, top_k=None)
    assert state == State(run=run, head="mean", k=2)


@pytest.mark.parametrize("page", VIEWS)
def test_a_lessons_link_opens_where_its_views_content_went(page, step_at):
    train(state_of(BOARD, "?preset=gat").run)
    for former, place in VIEWS[page].items():
        shown = step_at(f"/{page}?view={former}")
        view, _, at = place.partition(" ")
        assert (shown.state.view, shown.state.at, shown.state.nodes) == (view, at, ("Gull",))
        assert shown.page.sheet.body or view == "data"
        if at == "what-if":
            assert shown.blocks(Explorer)[0].facts["canEditLinks"]
        elif at:
            assert at in [section.name for section in shown.page.sheet.sections]


def test_the_replay_and_the_network_on_show_are_what_those_links_still_open(monkeypatch, step_at):
    monkeypatch.setattr(lanes, "UNTRAINED_LAYERS", None)  # no other network may be built
    (replay,) = step_at("/attention?view=replay").blocks(Training)
    assert replay.epoch == "0" and replay.lanes[0]["weights"]
    assert step_at("/?at=training").state.view == "training"
    shown = step_at("/depth?view=inside-the-network&layers=4&layer=2")
    assert shown.state.depth == 2
    ranks = list(gatviz.collapse(shown.run)["effective_rank"])
    assert shown.chart("Effective rank")["C-GAT, 4 layers, 20 epochs"]["y"] == pytest.approx(ranks)


def test_a_view_of_another_page_is_passed_over_as_it_was(step_at):
    assert step_at("/depth?view=what-if").state.view == "diffusion"
    assert step_at("/attention?view=What+If").state.at == "what-if"


def test_the_second_releases_lesson_opens_diffusion_on_a_bare_depth():
    steps = read_lesson(SECOND.folder / "lesson.toml").steps
    views = [state.view for step in steps for state in (step.before, step.after)]
    assert views == ["diffusion", "diffusion", "explore", "diffusion"]
    assert NUMBERS.keys() >= set(SECOND.facts["lesson_numbers"])


def test_the_third_releases_lesson_on_depth_keeps_its_numbers(home):
    shutil.copytree(THIRD.folder / "store", home)
    runs, said = RunCache(), []
    for step in read_lesson(THIRD.folder / "lesson.toml").steps:
        assert all(map(runs.path, step.requests))  # its prepared run stays in use
        said += [Reading(step, runs).worded(text) for text in (step.ask, step.say)]
    # The accuracy is the same, but on two nodes it is now worded as a count.
    assert said == [text.replace("100.0%", "2 of 2") for text in THIRD.facts["lesson_says"]]
    assert NUMBERS.keys() >= set(THIRD.facts["lesson_numbers"])


def test_a_teachers_lesson_runs(tmp_path, monkeypatch):
    assert NUMBERS.keys() >= set(FACTS["lesson_numbers"])
    monkeypatch.setenv("GATVIZ_LESSONS", str(tmp_path))
    steps = read_lesson(shutil.copy(RELEASE / "lesson.toml", tmp_path / "old.toml")).steps
    train(*(request for step in steps for request in step.requests))
    states = slides("own-old")
    assert [Shown(state).state.view for state in states] == ["kept", "kept", "heads", "layers"]
    first, second = (lesson_card(state, RUNS) for state in states[1::2])
    run, deeper = (RUNS.run(state.run) for state in states[1::2])
    before, after = (x.accuracy["val"] for x in (run, gatviz.what_if(run, top_k=1)))
    assert first.ask.startswith(f"Gull hears {len(heard(run, 'Gull', 1))} edges.")
    assert first.say == f"It keeps 1. Accuracy goes from {2 * before:g} of 2 to {2 * after:g} of 2."
    ranks = [f"{rank:.1f}" for rank in gatviz.collapse(deeper)["effective_rank"]]
    assert re.findall(r"\d+\.\d", second.say) == ranks and not first.remark + second.remark


def test_a_stopped_run_is_listed_opens_by_its_address_and_can_be_removed(released_store):
    (request,) = datasets.stopped_runs("a" * 16, is_shared=False)
    shown = Shown(State(run=request))
    assert_whole(shown.go("page=attention&view=heads").run, "stopped")
    assert "was stopped" in shown.notices
    assert Shown(replace(shown.state, run=request._replace(stopped=""))).page.wants_run
    stopped.remove(datasets.stopped_file(request))
    assert not list(released_store.glob("stopped/*/*"))


@pytest.mark.parametrize("upload", FACTS["uploads"].values())
def test_a_link_to_an_upload_opens_its_run(released_store, upload):
    state = state_of(f"/attention?data={upload}&epochs=5&heads=2&output_heads=1&hidden=2")
    assert Shown(state).blocks(Explorer)
