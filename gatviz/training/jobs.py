"""Background jobs in a spawned process, which keeps torch's start-up and crashes out of ours."""

import os
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.process import BaseProcess
from typing import Any

import psutil

from gatviz.errors import InputError
from gatviz.training.turns import Turns

STOP_GRACE_SECONDS = 5.0  # a task that has not heeded Stop by then loses its process
_STARTING = threading.Lock()  # two threads that import joblib at once can each get half of it

Report = Callable[[Any], bool]  # sends progress; False means that the task should wind up
Task = Callable[[Report], Any]  # must pickle, as a partial of a module's function does


@dataclass(eq=False)
class Job:
    """A task's progress and outcome. One that was stopped may end with no result and no error."""

    task: Task
    progress: list[Any] = field(default_factory=list)
    started: bool = False
    seconds: float = 0.0  # since it started
    result: Any = None
    error: str | None = None
    stop_asked_at: float | None = None
    ended: threading.Event = field(default_factory=threading.Event)

    @property
    def done(self) -> bool:
        return self.ended.is_set()

    def stop(self) -> None:
        self.stop_asked_at = self.stop_asked_at or time.monotonic()
        if not self.started:
            self.ended.set()

    def wait(self) -> Any:
        self.ended.wait()
        if self.error is not None:
            raise InputError(self.error)
        return self.result


class Pool:
    """Runs jobs, a lane at a time in turn, on long-lived processes that start when needed."""

    def __init__(self, processes: int = 1, *, polite: bool = False) -> None:
        """Polite processes run at low priority, so that clicks come first."""
        self._jobs: Turns[Job] = Turns()
        self._workers = [_Worker(self._jobs, polite) for _ in range(processes)]

    def submit(self, task: Task, lane: str = "") -> Job:
        self._jobs.put(job := Job(task), lane)
        return job

    def waiting(self) -> list[Job]:
        return [job for job in self._jobs.in_order() if not job.done]

    def close(self) -> None:
        """End the processes once the jobs already submitted are done."""
        self._jobs.close()
        for worker in self._workers:
            worker.dispatcher.join()


def as_completed(jobs: Iterable[Job]) -> Iterator[Job]:
    pending = list(jobs)
    while pending:
        pending[0].ended.wait(0.1)
        for job in [job for job in pending if job.done]:
            pending.remove(job)
            yield job


class _Worker:
    """A thread that feeds jobs to one process, and replaces that process if it dies."""

    def __init__(self, jobs: Turns[Job], polite: bool) -> None:
        self._jobs, self._polite = jobs, polite
        self._process: BaseProcess | None = None
        self.dispatcher = threading.Thread(target=self._dispatch, daemon=True)
        self.dispatcher.start()

    def _dispatch(self) -> None:
        while job := self._jobs.get():
            job.started = True
            try:
                if job.stop_asked_at is None:
                    self._run(job)
            except (EOFError, OSError):
                self._end_process()
                job.error = (
                    "The background process ended without a word, most often for lack of "
                    "memory. Try again, with a smaller model if it happens twice."
                )
            except Exception as error:  # a job that never ends would hang every later one
                job.error = _unexpected(error)
            finally:
                job.ended.set()
        self._end_process()

    def _run(self, job: Job) -> None:
        if self._process is None or not self._process.is_alive():
            with _STARTING:
                self._start_process()
        self._pipe.send(job.task)
        began, told_to_stop = time.monotonic(), False
        while True:
            job.seconds = time.monotonic() - began
            if job.stop_asked_at is not None:
                if time.monotonic() - job.stop_asked_at > STOP_GRACE_SECONDS:
                    return self._end_process()
                if not told_to_stop:
                    self._pipe.send(None)
                    told_to_stop = True
            if self._pipe.poll(0.05):
                kind, value = self._pipe.recv()
                if kind != "progress":
                    return setattr(job, kind, value)
                job.progress.append(value)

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


def _serve(pipe: Any) -> None:
    os.environ["OMP_NUM_THREADS"] = "1"  # read when a task first imports torch

    def report(progress: Any) -> bool:
        pipe.send(("progress", progress))
        return not pipe.poll()

    with suppress(EOFError, OSError, KeyboardInterrupt):  # the server has gone
        while True:
            if (task := pipe.recv()) is None:  # the Stop for the last job
                continue
            try:
                pipe.send(("result", task(report)))
            except InputError as error:
                pipe.send(("error", str(error)))
            except ConnectionError:
                raise
            except Exception as error:
                pipe.send(("error", _unexpected(error)))


def _unexpected(error: Exception) -> str:
    traceback.print_exception(error)
    return f"The job failed with {type(error).__name__}: {error}. The terminal has the details."
