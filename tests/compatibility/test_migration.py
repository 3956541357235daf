"""The store of each release opens whole: under GATVIZ_HOME, in the usual folders, after a kill."""

import itertools
import os
import shutil
from dataclasses import replace
from pathlib import Path

import platformdirs
import pytest

import gatviz
from gatviz.data import disk
from gatviz.data.splits import TRAIN, VAL
from gatviz.store import datasets, runs, uploads
from gatviz.store.cache import RunCache
from gatviz.store.migration import migrate
from gatviz.store.summaries import MEASURES, note_summary, stored_summary
from tests.compatibility.conftest import FIRST, RELEASES, SECOND, THIRD
from tests.graphs import quick_run

OWNER = SECOND.facts["owner"]  # in every release
PREPARED = gatviz.preset("cgat", epochs=5, heads=2, output_heads=1, hidden=2, split="60/20/20")


class Killed(BaseException):
    pass


@pytest.fixture
def usual_folders(tmp_path, monkeypatch):
    monkeypatch.delenv("GATVIZ_HOME")
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *a, **k: tmp_path / "cache")
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *a, **k: tmp_path / "data")


def assert_users_data_is_whole(release):
    cache, names = RunCache(), release.facts["uploads"]
    uploads.admit_host(OWNER)
    assert set(uploads.open_to(OWNER)) == set(names.values())
    assert datasets.open_graph(names["graph"]).names[0] == "Ada"
    for key in names.keys() - {"graph"}:
        run = gatviz.load_run(uploads.run_file(names[key]))
        release.assert_whole(run, "recorded" if key == "run" else key)
    found = datasets.stopped_runs(OWNER, is_shared=False)
    if release is not FIRST:
        assert {each.stopped: each.data for each in found} == release.facts["stopped"]
        assert len(datasets.stopped_runs(OWNER, is_shared=True)) == 2  # with their owner
    assert found
    for each in found:
        run = gatviz.load_run(datasets.run_path(each, cache.graph(each.data)))
        release.assert_whole(run, "stopped" if release is FIRST else each.stopped)


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.folder.name)
def test_under_gatviz_home_everything_stays_there(release, home):
    shutil.copytree(release.folder / "store", home)
    migrate()
    assert_users_data_is_whole(release)
    prepared = runs.path_for(gatviz.load("blackboard"), PREPARED)
    assert gatviz.load_run(prepared).config == PREPARED and runs.pin_of(prepared).exists()


def test_a_store_of_version_2_opens_in_the_usual_folders(usual_folders):
    for folder in (THIRD.folder / "store").glob("*/"):
        is_cache = folder.name in ("runs", "layouts")
        root = disk.cache_folder() if is_cache else disk.data_folder()
        shutil.copytree(folder, root / folder.name)
    migrate()
    assert_users_data_is_whole(THIRD)
    board = gatviz.load("blackboard")
    THIRD.assert_whole(prepared := gatviz.load_run(runs.path_for(board, PREPARED)), "prepared")
    summary = stored_summary(board, PREPARED)
    assert summary.keys() >= set(MEASURES) and summary["val_accuracy"] == prepared.accuracy["val"]


@pytest.mark.parametrize("release", [FIRST, SECOND], ids=lambda release: release.folder.name)
def test_the_users_data_outlives_the_cache_folder_and_keeps_its_dates(release, usual_folders):
    shutil.copytree(release.folder / "store", disk.cache_folder())
    for file in disk.cache_folder().rglob("*.*"):
        os.utime(file, (1e9, 1e9))
    migrate()
    shutil.rmtree(disk.cache_folder())
    assert {file.stat().st_mtime for file in disk.data_folder().glob("*/*/*.*")} == {1e9}
    assert_users_data_is_whole(release)


def test_a_migration_that_is_killed_at_any_step_is_finished_by_the_next(usual_folders, monkeypatch):
    def dying(function, steps, last):
        def step(*arguments, **options):
            if next(steps) >= last:
                raise Killed
            return function(*arguments, **options)

        return step

    for last in itertools.count():
        for folder in (disk.cache_folder(), disk.data_folder()):
            shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(SECOND.folder / "store", disk.cache_folder())
        steps, has_finished = itertools.count(), False
        with monkeypatch.context() as patch:
            for place, name in ((os, "fsync"), (os, "utime"), (Path, "replace"), (Path, "unlink")):
                patch.setattr(place, name, dying(getattr(place, name), steps, last))
            try:
                migrate()
                has_finished = True
            except Killed:
                pass
        migrate()
        assert_users_data_is_whole(SECOND)
        if has_finished:
            break
    assert last > 30


def test_an_earlier_upload_of_unknown_origin_is_the_hosts_once_its_owner_has_come_locally(home):
    shutil.copytree(SECOND.folder / "store", home)
    uploads.admit_host(host := "f" * 16)
    assert uploads.open_to(host) == [SECOND.facts["uploads"]["edited"]]  # from `gatviz open`
    uploads.note_local(OWNER)
    assert set(uploads.open_to(host)) == set(SECOND.facts["uploads"].values())


def test_a_prepared_run_that_only_claimed_the_public_split_is_still_found(home):
    run = quick_run(gatviz.load("lookup"), "gat-paper")
    claimed = replace(run.config, split="public")
    old = runs.path_for(run.graph, run.config).with_stem(runs.digest(claimed))
    old.parent.mkdir(parents=True)
    replace(run, config=claimed).save(old)
    runs.pin_of(old).touch()
    migrate()
    found = runs.path_for(run.graph, claimed)
    assert gatviz.load_run(found).config.split == "per-class" and runs.pin_of(found).exists()


def test_a_cached_run_without_validation_nodes_makes_way_for_one_with_them(home):
    shutil.copytree(SECOND.folder / "store", home)
    graph = datasets.open_graph(SECOND.facts["uploads"]["graph"])
    (config,) = runs.configs_for(graph)
    migrate()
    assert not runs.path_for(graph, config).exists()
    with pytest.warns(gatviz.InputWarning, match="no validation nodes"):
        assert {TRAIN, VAL} <= set(gatviz.train(graph, config).split)


def test_a_gpus_run_that_was_filed_as_a_cpus_no_longer_answers_for_the_cpu(home):
    run = replace(quick_run(gatviz.load("blackboard")), device="cuda")
    old = runs.path_for(run.graph, run.config, "cpu")
    old.parent.mkdir(parents=True)
    run.save(old)
    summary = note_summary(run, old)
    migrate()
    assert gatviz.load_run(runs.path_for(run.graph, run.config)).device == "cuda"
    assert stored_summary(run.graph, run.config) == summary
    assert stored_summary(run.graph, run.config, "cpu") is None
