"""Background jobs in a spawned process, which keeps torch's start-up and crashes out of ours."""

import os
import threading
import traceback
from collections.abc import Iterable, Iterator
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any

import psutil

from gatviz.errors import InputError
from gatviz.jobs.job import Job, Preview, Status, Task
from gatviz.jobs.queue import FairQueue

STOP_GRACE_SECONDS = 5.0  # a task that has not ended as asked by then loses its process
_STARTING = threading.Lock()  # two threads that import joblib at once can each get half of it


class _Cancelled(BaseException):
    """Unwinds a task, past any handler of its own."""


class Pool:
    """Runs jobs, a lane at a time in turn, on long-lived processes that start when needed."""

    def __init__(self, processes: int = 1, *, polite: bool = False) -> None:
        """Polite processes run at low priority, so that clicks come first."""
        self._jobs: FairQueue[Job] = FairQueue()
        self._workers = [_Worker(self._jobs, polite) for _ in range(processes)]

    def submit(self, task: Task, lane: str = "") -> Job:
        self._jobs.put(job := Job(task), lane)
        return job

    def waiting(self) -> list[Job]:
        return [job for job in self._jobs.in_order() if not job.has_ended]

    def close(self) -> None:
        """End the processes once the jobs already submitted are done."""
        self._jobs.close()
        for worker in self._workers:
            worker.dispatcher.join()


def as_completed(jobs: Iterable[Job]) -> Iterator[Job]:
    pending = list(jobs)
    while pending:
        pending[0].ended.wait(0.1)
        for job in [job for job in pending if job.has_ended]:
            pending.remove(job)
            yield job


class _Worker:
    """A thread that feeds jobs to one process, and replaces that process if it dies."""

    def __init__(self, jobs: FairQueue[Job], polite: bool) -> None:
        self._jobs, self._polite = jobs, polite
        self._process: BaseProcess | None = None
        self.dispatcher = threading.Thread(target=self._dispatch, daemon=True)
        self.dispatcher.start()

    def _dispatch(self) -> None:
        while job := self._jobs.get():
            try:
                if job.move(Status.RUNNING):
                    self._run(job)
            except (EOFError, OSError):
                self._end_process()
                job.fail(
                    "The background process ended without a word, most often for lack of "
                    "memory. Try again, with a smaller model if it happens twice."
                )
            except Exception as error:  # a job that never ends would hang every later one
                job.fail(_unexpected(error))
        self._end_process()

    def _run(self, job: Job) -> None:
        if self._process is None or not self._process.is_alive():
            with _STARTING:
                self._start_process()
        self._pipe.send(job.task)
        told = Status.RUNNING
        while not job.has_ended:
            if job.status is not told:
                self._pipe.send(told := job.status)
            if told is not Status.RUNNING and job.seconds > STOP_GRACE_SECONDS:
                self._end_process()
                job.move(Status.CANCELLED)
            elif self._pipe.poll(0.05):
                _take(job, *self._pipe.recv())

    def _start_process(self) -> None:
        # Unlike multiprocessing's, this context does not run the caller's script a second time.
        from joblib.externals.loky.backend import get_context

        context = get_context("loky")
        self._pipe, far_end = context.Pipe()
        process = context.Process(target=_serve, args=(far_end,), daemon=True)
        process.start()
        far_end.close()  # so that the pipe breaks when the process dies
        self._process = process
        if self._polite:
            with suppress(psutil.Error):
                psutil.Process(process.pid).nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 15))

    def _end_process(self) -> None:
        if self._process is not None:
            with suppress(psutil.Error):
                psutil.Process(self._process.pid).kill()
            self._process.join()
            self._pipe.close()
            self._process = None


def _take(job: Job, kind: str, value: Any) -> None:
    if kind == "result":
        job.finish(value)
    elif kind == "error":
        job.fail(value)
    elif isinstance(value, Preview):
        job.preview = value.value
    else:
        job.progress.append(value)


def _serve(pipe: Any) -> None:
    os.environ["OMP_NUM_THREADS"] = "1"  # read when a task first imports torch
    with suppress(EOFError, OSError, KeyboardInterrupt):  # the server has gone
        while True:
            if not isinstance(task := pipe.recv(), Status):  # or it came too late for the last job
                _carry_out(task, pipe)


def _carry_out(task: Task, pipe: Any) -> None:
    status = Status.RUNNING

    def report(progress: Any) -> bool:
        nonlocal status
        pipe.send(("progress", progress))
        if pipe.poll():
            status = pipe.recv()
        if status is Status.CANCELLING:
            raise _Cancelled
        return status is Status.RUNNING

    try:
        pipe.send(("result", task(report)))
    except _Cancelled:
        pipe.send(("result", None))
    except InputError as error:
        pipe.send(("error", str(error)))
    except ConnectionError:
        raise
    except Exception as error:
        pipe.send(("error", _unexpected(error)))


def _unexpected(error: Exception) -> str:
    traceback.print_exception(error)
    return f"The job failed with {type(error).__name__}: {error}. The terminal has the details."
