import os
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

import gatviz
from gatviz import cores
from gatviz.jobs import pool
from gatviz.jobs.tasks import train_in_foreground
from gatviz.store import runs as store
from gatviz.store.work import Request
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
    first = worker.submit(partial(train_in_foreground, Request("cora", endless), "cpu"))
    never_started = worker.submit(partial(train_in_foreground, Request("cora", endless), "cpu"))
    last = worker.submit(partial(train_in_foreground, Request("cora", config), "cpu"))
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
        (tiny_tasks.crash, "ended unexpectedly"),
        (tiny_tasks.divide_by_zero, "ZeroDivisionError"),
        (lambda report: None, "pickle"),
    ],
)
def test_a_failure_is_reported_and_the_next_job_runs(worker, task, message):
    with pytest.raises(gatviz.InputError, match=message):
        worker.submit(task).wait()
    assert worker.submit(tiny_tasks.process_id).wait() != os.getpid()


def test_a_stopped_task_may_take_its_time_over_its_epoch(worker, monkeypatch):
    monkeypatch.setattr(pool, "CANCEL_GRACE_SECONDS", 0.01)
    wait_for_progress(job := worker.submit(tiny_tasks.slow_epochs))
    job.stop()
    assert job.wait() == "kept"


def test_a_task_that_ignores_being_cancelled_loses_its_process(worker, monkeypatch):
    monkeypatch.setattr(pool, "CANCEL_GRACE_SECONDS", 0.1)
    before = worker.submit(tiny_tasks.process_id).wait()
    assert worker.submit(tiny_tasks.process_id).wait() == before
    wait_for_progress(job := worker.submit(tiny_tasks.hang))
    job.cancel()
    assert job.wait() is None
    assert worker.submit(tiny_tasks.process_id).wait() != before


def test_a_process_is_replaced_after_a_device_error_and_kept_after_a_refusal(worker):
    before = worker.submit(tiny_tasks.process_id).wait()
    worker.submit(tiny_tasks.refuse)
    assert worker.submit(tiny_tasks.process_id).wait() == before
    with pytest.raises(gatviz.InputError, match="The card has failed"):
        worker.submit(tiny_tasks.meet_a_device_error).wait()
    second = worker.submit(tiny_tasks.retire).wait()
    third, again = (worker.submit(tiny_tasks.process_id).wait() for _ in range(2))
    assert len({before, second, third}) == 3 and again == third
    assert not psutil.pid_exists(before)


def test_jobs_on_a_gpu_take_turns_in_one_process_and_others_pass_them():
    several = pool.Pool(3)
    wait_for_progress(first := several.submit(tiny_tasks.tell_cores, on_gpu=True))
    later = [several.submit(tiny_tasks.process_id, on_gpu=True) for _ in range(4)]
    on_cpu = several.submit(tiny_tasks.process_id).wait()
    assert several.waiting() == later
    first.stop()
    several.close()
    (on_gpu,) = {job.wait() for job in later}
    assert on_gpu != on_cpu


def test_a_lone_job_has_all_the_cores_and_jobs_of_any_pool_share_them(worker, monkeypatch):
    def wait_for(job, threads):
        while job.progress[-1:] != [threads]:
            assert not job.ended.wait(0.01)

    monkeypatch.setattr(cores, "count", lambda: 5)
    other = pool.Pool()
    wait_for_progress(first := worker.submit(tiny_tasks.tell_cores))
    second = other.submit(tiny_tasks.tell_cores)
    wait_for(first, 3)
    wait_for(second, 2)
    first.stop()
    wait_for(second, 5)
    second.stop()
    other.close()
    assert [list(dict.fromkeys(job.progress)) for job in (first, second)] == [[5, 3], [2, 5]]


@pytest.mark.skipif(os.name == "nt", reason="Windows has classes, not numbers")
def test_a_polite_process_has_a_low_priority():
    low_priority = pool.Pool(low_priority=True)
    assert low_priority.submit(tiny_tasks.priority).wait() >= 15
    low_priority.close()


def test_the_devices_are_described_to_a_process_without_torch():
    code = (
        "import sys; from gatviz.jobs.helper import HelpedCache; runs = HelpedCache(1);"
        "found = runs.devices.wait(); runs.close();"
        "assert 'torch' not in sys.modules and found.auto in found.usable;"
        "assert runs.is_gpu('auto') == (found.why_cpu is None) == (found.auto != 'cpu')"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
