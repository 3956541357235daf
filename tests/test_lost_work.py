"""The command and `sweep` keep their results on a full disk, and after Ctrl-C."""

import errno
import json
import os
import signal
from dataclasses import replace
from pathlib import Path

import pytest

import gatviz
from gatviz.cli import main
from gatviz.data import disk, unwritten
from gatviz.jobs import sweeps
from gatviz.store import runs as store
from gatviz.store import stopped
from gatviz.training.trainer import Trainer
from tests.graphs import assert_same_run, messy_graph, quick_run

TRAIN = ["train", "--data", "blackboard", "--device", "cpu", "--epochs", "9"]
FULL = os.strerror(errno.ENOSPC)


@pytest.fixture(autouse=True)
def as_in_a_terminal():
    """The tests may run as a shell's background job, which ignores Ctrl-C."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def in_epoch(monkeypatch):
    """Have something happen while that epoch is being trained."""

    def arrange(number, event):
        epoch, done = Trainer.epoch, []

        def eventful(trainer, see):
            done.append(None)
            if len(done) == number:
                event()
            return epoch(trainer, see)

        monkeypatch.setattr(Trainer, "epoch", eventful)

    return arrange


def full_disk(*_):
    raise OSError(errno.ENOSPC, FULL)


def ctrl_c():
    signal.raise_signal(signal.SIGINT)


def test_a_place_that_cannot_take_the_run_is_refused_before_training(
    tmp_path, in_epoch, monkeypatch, capsys
):
    in_epoch(1, pytest.fail)
    assert main([*TRAIN, "--save", str(tmp_path)]) == 2
    assert "it is a folder" in capsys.readouterr().err
    monkeypatch.setattr(os, "fsync", full_disk)
    assert main([*TRAIN, "--save", str(tmp_path / "run.gatviz")]) == 2
    assert FULL in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_a_run_whose_place_is_lost_in_training_is_saved_elsewhere(tmp_path, home, in_epoch, capsys):
    (folder := tmp_path / "stick").mkdir()
    in_epoch(2, folder.rmdir)
    assert main([*TRAIN, "--json", "--save", str(folder / "run.gatviz")]) == 2
    (saved,), printed = home.glob("run-*.gatviz"), capsys.readouterr()
    assert f"saved as {saved} instead" in printed.err
    assert gatviz.load_run(saved).accuracy == json.loads(printed.out)["accuracy"]


def test_the_accuracy_is_printed_when_no_place_is_left(tmp_path, in_epoch, monkeypatch, capsys):
    in_epoch(2, lambda: monkeypatch.setattr(os, "fsync", full_disk))
    assert main([*TRAIN, "--save", str(tmp_path / "run.gatviz")]) == 2
    printed = capsys.readouterr()
    assert "Accuracy: train" in printed.out and FULL in printed.err and "instead" not in printed.err


@pytest.mark.parametrize("is_taken", [False, True])
def test_ctrl_c_keeps_the_run_so_far_and_any_earlier_file(is_taken, tmp_path, in_epoch, capsys):
    if is_taken:
        (tmp_path / "run.gatviz").write_text("earlier")
    in_epoch(4, ctrl_c)
    assert main([*TRAIN, "--save", str(tmp_path / "run.gatviz")]) == 130
    (saved,) = tmp_path.glob("run-*.gatviz" if is_taken else "run.gatviz")
    run, printed = gatviz.load_run(saved), capsys.readouterr()
    assert (run.stopped, run.epochs) == (True, 4) and "stopped at epoch 4" in printed.out
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if is_taken:
        assert (tmp_path / "run.gatviz").read_text() == "earlier" and str(saved) in printed.err


def test_a_second_ctrl_c_waits_for_nothing(tmp_path, in_epoch):
    in_epoch(4, lambda: (ctrl_c(), ctrl_c()))
    assert main([*TRAIN, "--save", str(tmp_path / "run.gatviz")]) == 130
    assert not list(tmp_path.iterdir())


def test_a_sweep_without_a_store_prints_what_finished_before_ctrl_c(home, monkeypatch, capsys):
    def interrupted(jobs, as_completed=sweeps.as_completed):
        yield next(as_completed(jobs))
        ctrl_c()

    home.touch()  # no folder can be made in a file, even by root
    monkeypatch.setattr(sweeps, "as_completed", interrupted)
    words = "sweep --data blackboard --epochs 3,100000 --workers 1 --json"
    assert main(words.split()) == 130
    printed, graph = capsys.readouterr(), gatviz.load("blackboard")
    first, second = json.loads(printed.out)
    run = gatviz.train(graph, "cgat", "cpu", epochs=3)
    assert first["train_accuracy"] == pytest.approx(run.accuracy["train"]) and not first["error"]
    assert "interrupted" in second["error"] and not stopped.files()
    assert "The runs were not stored" in printed.err
    with pytest.warns(gatviz.InputWarning, match="The runs were not stored"):
        assert gatviz.sweep(graph, [run.config])["train_accuracy"][0] == run.accuracy["train"]


def test_prepare_refuses_a_cache_that_it_cannot_fill(home, capsys):
    home.touch()
    assert main(["prepare"]) == 2
    assert f"Nothing can be stored in {home}" in capsys.readouterr().err


def test_memory_evicts_only_finished_runs_that_nobody_has_used_for_longest(home, monkeypatch):
    def keep(seed):
        return store.keep(replace(run, config=replace(run.config, seed=seed)))

    home.touch()
    run = quick_run(replace(messy_graph(0), catalogue="messy"))
    monkeypatch.setattr(unwritten, "FILES", unwritten.UnwrittenFiles())
    store.pin(run.graph, replace(run.config, seed=1))
    paths = [stopped.keep(replace(run, stopped=True)), *map(keep, (1, 2, 3))]
    size = len(unwritten.FILES.get(paths[-1]).content)
    monkeypatch.setattr(unwritten, "MAX_EVICTABLE_BYTES", 2.5 * size)
    store.mark_used(paths[2])
    assert [disk.exists(path) for path in (*paths, keep(4))] == [True, True, True, False, True]
    assert_same_run(gatviz.load_run(paths[0]), run)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes here")
def test_saving_never_replaces_what_is_no_ordinary_file(tmp_path):
    os.mkfifo(pipe := Path(tmp_path, "pipe"))
    with pytest.raises(gatviz.InputError, match="not an ordinary file"):
        quick_run(messy_graph(0)).save(pipe)
    assert pipe.is_fifo()
