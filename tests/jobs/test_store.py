"""Whatever goes wrong, a finished run stays whole."""

import errno
import os
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import gatviz
from gatviz.jobs import datasets, store
from scripts.driver import ROOT
from tests.graphs import assert_same_run, messy_graph, quick_run

KEEPS_FOR_EVER = """
import dataclasses, itertools, sys, gatviz
from gatviz.jobs import store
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
    def half_written(file, **arrays):
        file.write(b"PK half")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    path = store.keep(run)
    monkeypatch.setattr(np, "savez", half_written)
    for each in (run, under_seed(run, 1)):
        with pytest.raises(gatviz.InputError, match=os.strerror(errno.ENOSPC)):
            store.keep(each)
    assert list(path.parent.iterdir()) == [path]
    assert_same_run(gatviz.load_run(path), run)


def test_a_read_only_store_is_named_and_can_still_be_read(run, monkeypatch):
    def refuse(*args, **kwargs):  # permissions would not stop root, which CI often is
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    path, opened = store.keep(run), Path.open
    monkeypatch.setattr(os, "mkdir", refuse)
    monkeypatch.setattr(os, "utime", refuse)
    monkeypatch.setattr(Path, "open", lambda p, mode: opened(p, mode) if "r" in mode else refuse())
    for write in (
        lambda: store.keep(under_seed(run, 1)),
        lambda: store.keep(replace(run, graph=messy_graph(1))),
        lambda: datasets.keep_upload("0" * 16, run.graph),
    ):
        with pytest.raises(gatviz.InputError, match=os.strerror(errno.EROFS)):
            write()
    store.mark_used(path)
    assert_same_run(gatviz.load_run(path), run)


def test_the_store_evicts_the_least_used_of_what_it_can_train_again(run, monkeypatch):
    stopped = store.keep(under_seed(run, 0, stopped=True))
    pinned, used, stale = (store.keep(under_seed(run, seed)) for seed in (1, 2, 3))
    store.pin(run.graph, replace(run.config, seed=1))
    upload = datasets.run_file(datasets.keep_upload("0" * 16, run.graph, run))
    for age, path in enumerate((upload, stopped, pinned, used, stale)):
        os.utime(path, (age, age))
    store.mark_used(used)
    monkeypatch.setenv("GATVIZ_STORE_GB", str(4.5 * stale.stat().st_size / 1e9))
    newest = store.keep(under_seed(run, 4))
    assert set(newest.parent.glob("*.gatviz")) == {stopped, pinned, used, newest}
    assert upload.exists()


def test_a_mistyped_limit_is_named(monkeypatch):
    monkeypatch.setenv("GATVIZ_STORE_GB", "lots")
    with pytest.raises(gatviz.InputError, match="GATVIZ_STORE_GB must be a number"):
        store.size_limit()
