"""Whatever goes wrong, a finished run stays whole."""

import errno
import io
import os
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import gatviz
from gatviz.data import archive, disk, unwritten
from gatviz.store import datasets, uploads
from gatviz.store import runs as store
from gatviz.store import stopped as stopped_runs
from gatviz.store.cache import RunCache
from gatviz.store.summaries import stored_summary
from gatviz.store.work import Request
from scripts.driver import ROOT
from tests.graphs import assert_same_run, messy_graph, quick_run

KEEPS_FOR_EVER = """
import dataclasses, itertools, sys, gatviz
from gatviz.store import runs as store
run = gatviz.load_run(sys.argv[1])
for n in itertools.count():
    store.keep(dataclasses.replace(run, config=dataclasses.replace(run.config, seed=n % 3)))
    print(flush=True)
"""


@pytest.fixture(scope="module")
def run():
    return quick_run(messy_graph(0))


def under_seed(run, seed, **changes):
    return replace(run, config=replace(run.config, seed=seed), **changes)


@pytest.mark.parametrize("delay", [0, 0.003, 0.011, 0.029])
def test_a_writer_that_is_killed_leaves_only_whole_runs(cgat_run, home, tmp_path, delay):
    cgat_run.save(source := tmp_path / "run.gatviz")
    command = [sys.executable, "-c", KEEPS_FOR_EVER, source]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as writer:
        for _ in range(3):  # from here on it writes over finished runs
            writer.stdout.readline()
        time.sleep(delay)
        writer.kill()
    files = list(home.rglob("*.gatviz"))
    assert len(files) == 3
    for file in files:
        np.testing.assert_array_equal(gatviz.load_run(file).trace.logits, cgat_run.trace.logits)


def test_what_a_killed_writer_left_is_cleared_once_it_is_old(run):
    folder = store.keep(run).parent
    (old := folder / ".old.partial").touch()
    (fresh := folder / ".fresh.partial").touch()
    os.utime(old, (0, 0))
    store.keep(under_seed(run, 1))
    assert fresh.exists() and not old.exists()


def test_a_full_disk_is_named_and_harms_no_run(run, monkeypatch):
    def half_written(file, savez=np.savez, **arrays):
        if isinstance(file, io.BytesIO):
            return savez(file, **arrays)
        file.write(b"PK half")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    path = store.keep(run)
    monkeypatch.setattr(np, "savez", half_written)
    for each in (run, under_seed(run, 1)):
        assert_same_run(gatviz.load_run(store.keep(each)), each)
    assert os.strerror(errno.ENOSPC) in store.why_unwritten()
    assert list(path.parent.iterdir()) == [path]
    unwritten.FILES.discard(path)
    assert_same_run(gatviz.load_run(path), run)


def test_a_read_only_store_is_named_and_can_still_be_read(run, monkeypatch):
    def refuse(*args, **kwargs):  # permissions would not stop root, which CI often is
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    path, opened = store.keep(run), Path.open
    monkeypatch.setattr(os, "mkdir", refuse)
    monkeypatch.setattr(os, "utime", refuse)
    monkeypatch.setattr(Path, "open", lambda p, mode: opened(p, mode) if "r" in mode else refuse())
    for each in (under_seed(run, 1), replace(run, graph=messy_graph(1))):
        assert unwritten.FILES.reason(store.keep(each)) == os.strerror(errno.EROFS)
    with pytest.raises(gatviz.InputError, match=os.strerror(errno.EROFS)):
        uploads.keep("0" * 16, run.graph)
    store.mark_used(path)
    assert_same_run(gatviz.load_run(path), run)


def test_the_store_evicts_the_least_used_of_what_it_can_train_again(run, monkeypatch):
    stopped = stopped_runs.keep(under_seed(run, 0, stopped=True))
    pinned, used, stale = (store.keep(under_seed(run, seed)) for seed in (1, 2, 3))
    store.pin(run.graph, replace(run.config, seed=1))
    upload = uploads.run_file(uploads.keep("0" * 16, run.graph, run))
    for age, path in enumerate((upload, stopped, pinned, used, stale)):
        os.utime(path, (age, age))
    store.mark_used(used)
    monkeypatch.setenv("GATVIZ_STORE_GB", str(3.5 * stale.stat().st_size / 1e9))
    newest = store.keep(under_seed(run, 4))
    assert set(newest.parent.glob("*.gatviz")) == {pinned, used, newest}
    assert upload.exists() and stopped.exists()


def test_a_mistyped_limit_is_named(monkeypatch):
    monkeypatch.setenv("GATVIZ_STORE_GB", "lots")
    with pytest.raises(gatviz.InputError, match="GATVIZ_STORE_GB must be a number"):
        store.size_limit()


def test_a_gpus_run_never_answers_for_the_cpu_and_neither_replaces_the_other(run):
    graph, config = run.graph, run.config
    on_gpu = store.keep(replace(run, device="cuda:1"))
    assert store.path_for(graph, config) == store.path_for(graph, config, "cuda") == on_gpu
    assert not store.path_for(graph, config, "cpu").exists()
    assert stored_summary(graph, config) and not stored_summary(graph, config, "cpu")

    on_cpu = store.keep(run)
    assert {store.path_for(graph, config, x) for x in ("auto", "cpu", "cuda")} == {on_cpu}
    assert [gatviz.load_run(path).device for path in (on_cpu, on_gpu)] == ["cpu", "cuda:1"]
    assert store.configs_for(graph) == [config]


def test_a_run_that_was_prepared_on_a_gpu_is_never_evicted(run, monkeypatch):
    store.pin(run.graph, run.config)
    prepared = store.keep(replace(run, device="cuda"))
    other = store.keep(under_seed(run, 1, device="cuda"))
    monkeypatch.setenv("GATVIZ_STORE_GB", "1e-9")
    store.keep(under_seed(run, 2))
    assert prepared.exists() and not other.exists()


def test_a_gpus_run_is_the_last_to_be_evicted(run, monkeypatch):
    os.utime(on_gpu := store.keep(under_seed(run, 1, device="cuda")), (0, 0))
    on_cpu = store.keep(under_seed(run, 2))
    monkeypatch.setenv("GATVIZ_STORE_GB", str(2.5 * on_cpu.stat().st_size / 1e9))
    store.keep(under_seed(run, 3))
    assert on_gpu.exists() and not on_cpu.exists()


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("run.gatviz", lambda run: run),
        ("explorer.html", gatviz.explore),
        ("figure.svg", lambda run: gatviz.show(run, "0")),
    ],
)
def test_saving_on_a_full_disk_leaves_the_earlier_file(run, tmp_path, monkeypatch, name, make):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (folder := tmp_path / "mine").mkdir()
    (folder / name).write_text("earlier")
    saved = make(run)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(gatviz.InputError, match=os.strerror(errno.ENOSPC)):
        saved.save(folder / name)
    assert {path.name: path.read_text() for path in folder.iterdir()} == {name: "earlier"}


@pytest.fixture
def kept():
    """A request, and the file of its run."""
    run = quick_run(gatviz.load("blackboard"))
    return Request("blackboard", run.config), store.keep(run)


@pytest.mark.parametrize("step", ["open", "read"])
@pytest.mark.parametrize("code", [errno.EACCES, errno.EIO, errno.EMFILE, errno.ESTALE])
def test_a_run_that_cannot_be_read_is_kept(kept, monkeypatch, code, step):
    (request, path), opened = kept, Path.open

    def refuse(*args):
        raise OSError(code, os.strerror(code))

    class Failing(io.FileIO):
        read = refuse

    failing = refuse if step == "open" else Failing
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", lambda p, mode: failing(p) if p == path else opened(p, mode))
        with pytest.raises(gatviz.InputError, match=f"{os.strerror(code)}. Nothing was removed"):
            RunCache().run(request)
        assert not archive.is_damaged(path)
    assert RunCache().run(request).config == request.config


def test_an_upload_that_cannot_be_read_is_not_called_damaged(run, monkeypatch):
    def refuse(*args):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))

    name = uploads.keep("0" * 16, run.graph, run)
    monkeypatch.setattr(Path, "open", refuse)
    for read in (
        lambda: datasets.open_graph(name),
        lambda: datasets.run_path(Request(name, run.config), run.graph),
        lambda: gatviz.load("cora"),
    ):
        with pytest.raises(gatviz.InputError, match="Nothing was removed"):
            read()


def test_a_whole_file_with_a_setting_of_a_later_version_is_kept(kept):
    request, path = kept
    facts, arrays = archive.read(path)
    archive.write(path, (facts | {"config": facts["config"] | {"later": 1}}, arrays))
    with pytest.raises(gatviz.InputError):
        RunCache().run(request)
    assert path.exists()


@pytest.mark.parametrize("damage", [lambda x: b"", lambda x: x[:-99], lambda x: x[99:]])
def test_a_run_that_is_proven_damaged_makes_way(kept, damage):
    request, path = kept
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(gatviz.InputError, match="Train it again"):
        RunCache().run(request)
    assert not path.exists()


@pytest.mark.parametrize("refusals", [3, 100])
def test_a_file_that_another_process_has_open_is_replaced_once_it_is_free(
    run, monkeypatch, refusals
):
    path, replace_file, pauses = store.keep(run), Path.replace, []

    def as_on_windows(new, old):
        if len(pauses) < refusals:
            raise PermissionError(errno.EACCES, "The file is being used by another process")
        replace_file(new, old)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr(disk.time, "sleep", pauses.append)
    later = replace(run, best_epoch=99)
    if refusals == 3:
        assert gatviz.load_run(store.keep(later)).best_epoch == 99
    else:
        with pytest.raises(gatviz.InputError, match="used by another process"):
            later.save(path)
        assert gatviz.load_run(path).best_epoch == run.best_epoch
    assert list(path.parent.iterdir()) == [path]
