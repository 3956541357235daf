import io
import tracemalloc
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import gatviz
from gatviz.data import archive
from gatviz.store import runs as store
from tests.graphs import assert_same_run, messy_graph, quick_run


@pytest.fixture
def saved(tmp_path):
    quick_run(messy_graph(0)).save(path := tmp_path / "run.gatviz")
    return path


@pytest.mark.parametrize("seed", [0, 1])  # sparse and dense features
def test_a_run_comes_back_whole(tmp_path, seed):
    graph = replace(messy_graph(seed), names=tuple(f"naïve <{n}>\0" for n in range(24)))
    run = quick_run(graph, noise=1)
    run.save(str(tmp_path / "run.gatviz"))
    back = gatviz.load_run(str(tmp_path / "run.gatviz"))
    assert_same_run(back, run)
    assert (back.config, back.accuracy) == (run.config, run.accuracy)
    assert back.graph.fingerprint == graph.fingerprint
    np.testing.assert_equal(back.history, run.history)
    np.testing.assert_array_equal(back.trace.edges.added, run.trace.edges.added)
    assert_same_run(gatviz.what_if(back), run)


def test_a_damaged_file_is_refused_or_opens_unharmed(saved):
    whole, run = saved.read_bytes(), gatviz.load_run(saved)
    rng, refusals = np.random.default_rng(0), []
    for place in rng.integers(len(whole), size=150):
        flipped = whole[:place] + bytes([whole[place] ^ 1 << rng.integers(8)]) + whole[place + 1 :]
        for damaged in (whole[:place], flipped):
            saved.write_bytes(damaged)
            try:
                assert_same_run(gatviz.load_run(saved), run)
            except gatviz.InputError as error:
                refusals.append(str(error))
    assert len(refusals) > 200
    assert all(saved.name in message for message in refusals)


def test_a_pickle_is_never_loaded(saved):
    facts, arrays = archive.read(saved)
    archive.write(saved, (facts, arrays | {"nodes/split": np.array([{}], dtype=object)}))
    with pytest.raises(gatviz.InputError, match="damaged"):
        gatviz.load_run(saved)


def test_a_newer_version_is_refused_by_name(saved):
    facts, arrays = archive.read(saved)
    archive.write(saved, (facts | {"version": 99}, arrays))
    with pytest.raises(gatviz.InputError, match="version 99"):
        gatviz.load_run(saved)


def test_missing_files_and_folders_are_named(saved, tmp_path):
    with pytest.raises(gatviz.InputError, match="no file"):
        gatviz.load_run(tmp_path / "other.gatviz")
    with pytest.raises(gatviz.InputError, match="cannot be written"):
        gatviz.load_run(saved).save(tmp_path / "nowhere" / "run.gatviz")


def test_the_store_tells_graphs_and_settings_apart():
    graph, config = messy_graph(0), gatviz.Config()
    assert store.path_for(graph, config) == store.path_for(messy_graph(0), gatviz.preset("gat"))
    assert store.path_for(graph, config) != store.path_for(messy_graph(1), config)
    assert store.path_for(graph, config) != store.path_for(graph, replace(config, seed=1))


def test_a_file_of_version_1_opens_whole():
    """The file must never be written again: it stands for what users have stored."""
    run = gatviz.load_run(Path(__file__).with_name("version-1.gatviz"))
    assert (run.graph.title, run.graph.num_nodes, run.graph.num_links) == (
        "Blackboard (synthetic)",
        8,
        8,
    )
    assert (run.config.top_k, run.config.noise, run.best_epoch) == (2, 0.25, 10)
    assert len(run.history["loss"]) == 10
    assert list(run.frames.epochs) == [0, 2, 3, 4, 5, 6, 7, 9, 10] and run.frames.nodes is None
    assert run.trace.edges.added.sum() == 4
    heard = gatviz.attention(run, "Gull", 1, 2).set_index("source")["weight"].to_dict()
    assert heard == pytest.approx(
        {"Crab": 0.474024, "Seal": 0.525976, "Gull": 0.0, "Hawk": 0.0, "Owl": 0.0}, abs=1e-6
    )
    np.testing.assert_allclose(gatviz.what_if(run).trace.logits, run.trace.logits, atol=1e-5)


def with_member(path, name, content):
    """Deflated, in place of the file's own."""
    with zipfile.ZipFile(path) as packed:
        members = {each: packed.read(each) for each in packed.namelist()} | {name: content}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as packed:
        for each in members.items():
            packed.writestr(*each)


@pytest.mark.parametrize(
    ("claimed", "held", "cause"),
    [(10**12, 8, "claims more values than it holds"), (6 * 10**7, 6 * 10**7, "claim to unpack")],
)
def test_sizes_are_checked_before_any_memory_is_taken(saved, claimed, held, cause):
    header = {"descr": "|u1", "fortran_order": False, "shape": (claimed,)}
    np.lib.format.write_array_header_1_0(stream := io.BytesIO(), header)
    with_member(saved, "nodes/split.npy", stream.getvalue() + bytes(held))
    tracemalloc.start()
    with pytest.raises(gatviz.InputError, match=cause):
        gatviz.load_run(saved)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10**6


def test_a_run_that_was_zipped_again_opens(saved):
    run = gatviz.load_run(saved)
    with_member(saved, "nodes/split.npy", zipfile.ZipFile(saved).read("nodes/split.npy"))
    assert_same_run(gatviz.load_run(saved), run)


def test_a_claimed_number_of_features_is_held_to_the_limit(saved):
    facts, arrays = archive.read(saved)
    arrays["graph/feature_shape"][1] = 10**12
    archive.write(saved, (facts, arrays))
    with pytest.raises(gatviz.InputError, match="claims 1,000,000,000,000 features"):
        gatviz.load_run(saved)
