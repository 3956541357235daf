"""Background jobs in a spawned process, which keeps torch's start-up and crashes out of ours."""

import multiprocessing
import os
import queue
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.process import BaseProcess
from typing import Any

import psutil

from gatviz.errors import InputError

STOP_GRACE_SECONDS = 5.0  # a task that has not heeded Stop by then loses its process

Report = Callable[[Any], bool]  # sends progress; False means that the task should wind up
Task = Callable[[Report], Any]  # must pickle, as a partial of a module's function does


@dataclass(eq=False)
class Job:
    """A task's progress and outcome. One that was stopped may end with no result and no error."""

    task: Task
    progress: list[Any] = field(default_factory=list)
    started: bool = False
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


class Worker:
    """Runs jobs in turn in one long-lived process, and replaces that process if it dies."""

    def __init__(self, threads: int, *, polite: bool = False) -> None:
        """A polite worker runs at low priority, so that clicks come first."""
        self._threads, self._polite = threads, polite
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._process: BaseProcess | None = None
        self._dispatcher = threading.Thread(target=self._dispatch, daemon=True)
        self._dispatcher.start()

    def submit(self, task: Task) -> Job:
        self._jobs.put(job := Job(task))
        return job

    def close(self) -> None:
        """End the process once the jobs already submitted are done."""
        self._jobs.put(None)
        self._dispatcher.join()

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
            self._start_process()
        self._pipe.send(job.task)
        told_to_stop = False
        while True:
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
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        process = context.Process(target=_serve, args=(far_end, self._threads), daemon=True)
        process.start()
        far_end.close()  # so that the pipe breaks when the process dies
        self._process = process
        if self._polite:
            with suppress(psutil.Error):
                psutil.Process(process.pid).nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 15))

    def _end_process(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._process.join()
            self._pipe.close()
            self._process = None


def _serve(pipe: Any, threads: int) -> None:
    os.environ["OMP_NUM_THREADS"] = str(threads)  # read when a task first imports torch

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
