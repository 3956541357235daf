import os
import time
from functools import partial

import pytest

import gatviz
from gatviz.jobs import pool, store
from gatviz.jobs.tasks import train_on_show
from gatviz.jobs.work import Request
from tests.graphs import assert_same_run
from tests.jobs import tiny_tasks


@pytest.fixture
def worker():
    yield (worker := pool.Pool())
    worker.close()


def wait_for_progress(job):
    while not job.progress and not job.has_ended:
        time.sleep(0.01)


def test_a_job_trains_stores_and_can_be_stopped(worker, cora):
    graph, config = cora, gatviz.preset("cgat", epochs=4)
    endless = gatviz.preset("cgat", epochs=100_000)
    first = worker.submit(partial(train_on_show, Request("cora", endless), "cpu"))
    never_started = worker.submit(partial(train_on_show, Request("cora", endless), "cpu"))
    last = worker.submit(partial(train_on_show, Request("cora", config), "cpu"))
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
    monkeypatch.setattr(pool, "STOP_GRACE_SECONDS", 0.1)
    before = worker.submit(tiny_tasks.process_id).wait()
    assert worker.submit(tiny_tasks.process_id).wait() == before
    wait_for_progress(job := worker.submit(tiny_tasks.hang))
    job.stop()
    assert job.wait() is None
    assert worker.submit(tiny_tasks.process_id).wait() != before
