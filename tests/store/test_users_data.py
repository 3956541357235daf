"""Uploads and stopped runs: only the user removes them, and only the user opens them."""

import stat
from dataclasses import replace

import pytest

import gatviz
from gatviz import cli
from gatviz.jobs import limits
from gatviz.store import datasets, runs, stopped, uploads
from gatviz.store.cache import RunCache
from gatviz.store.work import Request
from tests.graphs import messy_graph, quick_run

ANN, BOB, CAT = ("a" * 16, "b" * 16, "c" * 16)


@pytest.fixture(scope="module")
def run():
    return quick_run(gatviz.load("blackboard"))


def test_the_command_opens_any_number_of_files_and_deletes_none(run, tmp_path, monkeypatch):
    monkeypatch.setattr("streamlit.web.cli.main", lambda arguments: None)
    monkeypatch.setenv("GATVIZ_OPENED", "")
    for epoch in range(limits.MAX_UPLOADS_EACH + 2):
        replace(run, best_epoch=epoch).save(file := tmp_path / "run.gatviz")
        assert cli.main(["open", str(file)]) == 0
    assert len(uploads.owned_by(uploads.COMMAND)) == limits.MAX_UPLOADS_EACH + 2


def test_a_new_algorithm_hides_no_stopped_run(run, monkeypatch):
    stopped.note_owner(stopped.keep(replace(run, stopped=True)), ANN)
    monkeypatch.setattr(runs, "ALGORITHM", runs.ALGORITHM + 1)
    (request,) = datasets.stopped_runs(ANN, is_shared=False)
    assert RunCache().run(request).stopped


def test_an_upload_is_named_after_all_of_its_content(run):
    graph, recorded = messy_graph(0), replace(run, config=None)
    renamed = replace(graph, feature_names=tuple("abcdefghijkl"))
    cut = recorded.with_trace(replace(recorded.trace, top_k=1))
    contents = [(graph,), (renamed,), (run.graph, recorded), (run.graph, cut)]
    names = [uploads.keep(ANN, *content) for content in contents]
    assert len(set(names)) == 4
    assert [uploads.keep(ANN, *content) for content in contents] == names
    assert datasets.open_graph(names[1]).feature_names[0] == "a"


@pytest.mark.parametrize("edit", [{"top_k": 2}, {"add_links": [("Gull", "Gull")], "top_k": None}])
def test_an_uploaded_run_that_was_edited_does_not_stand_in_for_training(run, edit):
    as_trained, edited = (
        uploads.keep(ANN, run.graph, x) for x in (run, gatviz.what_if(run, **edit))
    )
    assert datasets.request_to_train(as_trained, run.config) == Request(as_trained, run.config)
    request = datasets.request_to_train(edited, run.config)
    assert RunCache().run(request) is None


def test_the_host_opens_all_that_was_uploaded_locally_and_nothing_of_a_shared_server():
    local, in_class = uploads.keep(ANN, messy_graph(0)), []
    for owner in (ANN, BOB):
        in_class.append(uploads.keep(owner, messy_graph(1), is_shared=True))
    uploads.note_local(BOB)
    with pytest.raises(gatviz.InputError, match="the link in its terminal"):
        datasets.check_access(local, CAT)
    uploads.admit_host(CAT)
    assert uploads.open_to(CAT) == [local] and uploads.open_to(BOB) == in_class[1:]
    for name in in_class:
        with pytest.raises(gatviz.InputError):
            datasets.check_access(name, CAT)


def test_a_stopped_run_is_listed_for_its_owner_and_the_host(run):
    stopped.note_owner(stopped.keep(replace(run, stopped=True)), ANN)
    uploads.admit_host(CAT)
    assert [len(datasets.stopped_runs(x, is_shared=False)) for x in (ANN, BOB, CAT)] == [1, 0, 1]


def test_other_accounts_cannot_read_an_upload_or_its_runs():
    name = uploads.keep(ANN, messy_graph(0))
    run = quick_run(datasets.open_graph(name))
    for file in (uploads.graph_file(name), runs.keep(run), stopped.keep(run)):
        assert stat.S_IMODE(file.parent.stat().st_mode) == 0o700


def test_a_damaged_stopped_run_is_not_removed_for_the_user(run):
    path = stopped.keep(replace(run, stopped=True))
    path.write_bytes(path.read_bytes()[:-99])
    with pytest.raises(gatviz.InputError, match="damaged"):
        RunCache().run(Request("blackboard", run.config, path.stem))
    assert path.exists()
