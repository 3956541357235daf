import os
import time
from functools import partial

import pytest

import gatviz
from gatviz.runs import store
from gatviz.training import jobs
from gatviz.training.tasks import train_and_store
from tests.graphs import assert_same_run
from tests.training import tiny_tasks


@pytest.fixture
def worker():
    yield (worker := jobs.Pool())
    worker.close()


def wait_for_progress(job):
    while not job.progress and not job.done:
        time.sleep(0.01)


def test_a_job_trains_stores_and_can_be_stopped(worker, cora):
    graph, config = cora, gatviz.preset("cgat", epochs=4)
    endless = gatviz.preset("cgat", epochs=100_000)
    first = worker.submit(partial(train_and_store, "cora", endless, "cpu"))
    never_started = worker.submit(partial(train_and_store, "cora", endless, "cpu"))
    last = worker.submit(partial(train_and_store, "cora", config, "cpu"))
    wait_for_progress(first)
    never_started.stop()
    assert never_started.wait() is None
    first.stop()
    assert gatviz.load_run(first.wait()).stopped
    assert not store.path_for(graph, endless).exists()
    assert last.wait() == store.path_for(graph, config)
    assert len(last.progress) == 4
    assert_same_run(gatviz.load_run(last.result), gatviz.train(graph, config, device="cpu"))


@pytest.mark.parametrize(
    ("task", "message"),
    [
        (tiny_tasks.refuse, "^No, thank you.$"),
        (tiny_tasks.crash, "ended without a word"),
        (tiny_tasks.divide_by_zero, "ZeroDivisionError"),
        (lambda report: None, "pickle"),
    ],
)
def test_a_failure_is_reported_and_the_next_job_runs(worker, task, message):
    with pytest.raises(gatviz.InputError, match=message):
        worker.submit(task).wait()
    assert worker.submit(tiny_tasks.process_id).wait() != os.getpid()


def test_a_task_that_ignores_stop_loses_its_process(worker, monkeypatch):
    monkeypatch.setattr(jobs, "STOP_GRACE_SECONDS", 0.1)
    before = worker.submit(tiny_tasks.process_id).wait()
    assert worker.submit(tiny_tasks.process_id).wait() == before
    wait_for_progress(job := worker.submit(tiny_tasks.hang))
    job.stop()
    assert job.wait() is None
    assert worker.submit(tiny_tasks.process_id).wait() != before
