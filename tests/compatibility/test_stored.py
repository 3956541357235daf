import pytest

import gatviz
from gatviz.runs.names import full_name
from gatviz.store import datasets, uploads
from gatviz.store import runs as store
from tests.compatibility.conftest import FACTS, RELEASE, SECOND, THIRD

PREPARED = gatviz.preset("cgat", epochs=5, heads=2, output_heads=1, hidden=2, split="60/20/20")


def assert_whole(run, name):
    assert list(gatviz.attention(run)["weight"]) == pytest.approx(FACTS["weights"][name], abs=1e-6)


@pytest.mark.parametrize("name", ["cgat", "keras-tutorial", "recorded"])
def test_a_run_file_opens_whole(name):
    run = gatviz.load_run(RELEASE / f"{name}.gatviz")
    assert_whole(run, name)
    if name != "recorded":
        assert_whole(gatviz.what_if(run), name)  # from its parameters alone
        assert len(run.history["loss"]) == 4 and list(run.frames.epochs) == [0, 2, 3, 4]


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
    (stopped,) = released_store.glob("stopped/*/*.gatviz")
    assert_whole(gatviz.load_run(stopped), "stopped")


def test_uploads_and_their_runs_are_found(released_store):
    graph, run = FACTS["uploads"].values()
    assert set(uploads.owned_by(graph.split("-")[1])) == {graph, run}
    assert datasets.open_graph(graph).names[0] == "Ada"
    assert store.configs_for(datasets.open_graph(graph)) == [PREPARED]
    assert_whole(gatviz.load_run(uploads.run_file(run)), "recorded")


@pytest.mark.parametrize(
    ("release", "file"),
    [
        pytest.param(release, file, id=f"{release.folder.name}-{file.stem}")
        for release in (SECOND, THIRD)
        for file in sorted(release.folder.glob("*.gatviz"))
    ],
)
def test_a_run_file_of_a_later_release_opens_whole(release, file):
    release.assert_whole(run := gatviz.load_run(file), file.stem)
    if run.config and not run.score_name:
        release.assert_whole(gatviz.what_if(run), file.stem)


@pytest.mark.parametrize(
    ("file", "change"), [("k-moved", "K=2 after training"), ("edited", "1 link cut, 1 link added")]
)
def test_an_earlier_file_is_named_with_what_was_done_to_it(file, change):
    assert full_name(gatviz.load_run(SECOND.folder / f"{file}.gatviz")).endswith(change)
