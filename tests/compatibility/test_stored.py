import pytest

import gatviz
from gatviz.jobs import datasets, store
from tests.compatibility.conftest import FACTS, RELEASE, SECOND

PREPARED = gatviz.preset("cgat", epochs=5, heads=2, output_heads=1, hidden=2)


def assert_whole(run, name):
    assert list(gatviz.attention(run)["weight"]) == pytest.approx(FACTS["weights"][name], abs=1e-6)


@pytest.mark.parametrize("name", ["cgat", "keras-tutorial", "recorded"])
def test_a_run_file_opens_whole(name):
    run = gatviz.load_run(RELEASE / f"{name}.gatviz")
    assert_whole(run, name)
    if name != "recorded":
        assert_whole(gatviz.what_if(run), name)  # from its parameters alone
        assert len(run.history["loss"]) == 4 and run.snapshots


@pytest.mark.parametrize("name", FACTS["fingerprints"])
def test_a_graph_keeps_the_fingerprint_that_its_runs_are_stored_under(name):
    assert gatviz.load(name).fingerprint == FACTS["fingerprints"][name]


def test_a_run_on_cora_is_looked_for_where_it_was_put(cora, home):
    assert store.path_for(cora, gatviz.preset("cgat")) == home / FACTS["cora_run"]


def test_a_prepared_and_a_stopped_run_are_found_and_outlast_a_full_store(
    released_store, monkeypatch
):
    board = gatviz.load("blackboard")
    monkeypatch.setenv("GATVIZ_STORE_GB", "1e-9")
    store.keep(gatviz.load_run(RELEASE / "cgat.gatviz"))
    assert gatviz.load_run(store.path_for(board, PREPARED)).config == PREPARED
    (stopped,) = released_store.rglob("stopped-*")
    assert_whole(gatviz.load_run(stopped), "stopped")


def test_uploads_and_their_runs_are_found(released_store):
    graph, run = FACTS["uploads"].values()
    assert set(datasets.uploads_of(graph.split("-")[1])) == {graph, run}
    assert datasets.open_graph(graph).names[0] == "Ada"
    assert store.configs_for(datasets.open_graph(graph)) == [PREPARED]
    assert_whole(gatviz.load_run(datasets.run_file(run)), "recorded")


@pytest.mark.parametrize("file", sorted(SECOND.folder.glob("*.gatviz")), ids=lambda x: x.stem)
def test_a_run_file_of_the_second_release_opens_whole(file):
    SECOND.assert_whole(run := gatviz.load_run(file), file.stem)
    if run.config:
        SECOND.assert_whole(gatviz.what_if(run), file.stem)


def test_the_second_releases_store_opens_whole(second_store):
    uploads, owner = SECOND.facts["uploads"], SECOND.facts["owner"]
    assert set(datasets.uploads_of(owner)) == {uploads["graph"], uploads["recorded"]}
    for name in ("recorded", "edited"):
        SECOND.assert_whole(gatviz.load_run(datasets.run_file(uploads[name])), name)
    stopped = datasets.stopped_runs(owner, is_shared=True)
    assert {each.stopped: each.data for each in stopped} == SECOND.facts["stopped"]
