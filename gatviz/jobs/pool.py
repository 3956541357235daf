"""A pool of worker processes. They keep torch's slow start and its crashes out of the server."""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess
from typing import Any

import psutil
from joblib.externals.loky.backend import get_context

from gatviz import cores
from gatviz.data import unwritten
from gatviz.jobs.job import Began, Job, Preview, Status, Task
from gatviz.jobs.queue import FairQueue
from gatviz.jobs.worker import CoreShare, Reply, Start, serve, unexpected

# A cancelled task's process is killed after this long. A stopped task has no time limit.
CANCEL_GRACE_SECONDS = 5.0


class Pool:
    """Runs jobs on long-lived processes, which start when they are needed. Lanes take turns."""

    def __init__(self, processes: int = 1, *, low_priority: bool = False) -> None:
        """With `low_priority`, the processes give way to the server, so clicks stay quick."""
        self._jobs: FairQueue[Job] = FairQueue()
        self._workers = [
            _Worker(self._jobs, low_priority, may_use_gpu=n == 0) for n in range(processes)
        ]

    def submit(self, task: Task, lane: str = "", *, on_gpu: bool = False) -> Job:
        """Queue a task in a lane, and return its Job.

        All GPU jobs go to one process, because each process that used the GPU would hold memory
        there.
        """
        job = Job(task, on_gpu)
        self._jobs.put(job, lane)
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


class _Cores:
    """The machine's cores, shared out among the jobs that are running."""

    def __init__(self) -> None:
        self._jobs: list[Job] = []

    @contextmanager
    def used_by(self, job: Job) -> Iterator[None]:
        self._jobs.append(job)
        try:
            yield
        finally:
            self._jobs.remove(job)

    def share_of(self, job: Job) -> int:
        """Return the job's share of the cores: at least one. The oldest jobs get any left over."""
        jobs = [each for each in self._jobs.copy() if each is job or not each.has_ended]
        share, left_over = divmod(cores.count(), len(jobs))
        return share + 1 if jobs.index(job) < left_over else max(share, 1)


_CORES = _Cores()  # one for all pools


class _Worker:
    """A thread that feeds jobs to one process, and replaces that process if it dies or retires."""

    def __init__(self, jobs: FairQueue[Job], low_priority: bool, may_use_gpu: bool) -> None:
        self._jobs, self._low_priority, self._may_use_gpu = jobs, low_priority, may_use_gpu
        self._process: BaseProcess | None = None
        self._is_retiring = False
        self.dispatcher = threading.Thread(target=self._dispatch, daemon=True)
        self.dispatcher.start()

    def _dispatch(self) -> None:
        while job := self._jobs.get(lambda job: self._may_use_gpu or not job.on_gpu):
            try:
                if job.move(Status.RUNNING):
                    with _CORES.used_by(job):
                        self._run(job)
            except (EOFError, OSError):
                self._end_process()
                job.fail(
                    "The background process ended unexpectedly, most likely because it ran out "
                    "of memory. Try again, and use a smaller model if it happens twice."
                )
            except Exception as error:  # a job that never ends would hang every later one
                job.fail(unexpected(error))
            if self._is_retiring:
                self._end_process()
        self._end_process()

    def _run(self, job: Job) -> None:
        if self._process is None or not self._process.is_alive():
            self._start_process()
        told, threads = Status.RUNNING, _CORES.share_of(job)
        self._pipe.send(Start(job.task, threads))
        while not job.has_ended:
            if job.status is not told:
                told = job.status
                self._pipe.send(told)
            if told is Status.CANCELLING and job.seconds > CANCEL_GRACE_SECONDS:
                self._end_process()
                job.move(Status.CANCELLED)
            elif self._pipe.poll(0.05):
                self._take(job, *self._pipe.recv())
                # The share is sent only in reply to a report. A task that never reports never reads
                # its pipe, which would otherwise fill up.
                share = _CORES.share_of(job)
                if not job.has_ended and share != threads:
                    threads = share
                    self._pipe.send(CoreShare(threads))

    def _take(self, job: Job, kind: str, value: Any) -> None:
        """Handle one message from the worker process."""
        if kind == "result":
            job.finish(value)
        elif kind == "error":
            job.fail(value)
        elif kind == "unwritten":
            method, arguments = value
            self._pipe.send(Reply(getattr(unwritten.FILES, method)(*arguments)))
        elif kind == "retire":
            self._is_retiring = True
        elif isinstance(value, Began):
            job.began = time.monotonic()
        elif isinstance(value, Preview):
            job.preview = value.value
        else:
            job.progress.append(value)

    def _start_process(self) -> None:
        # Unlike multiprocessing's, this context does not run the caller's script a second time.
        context = get_context("loky")
        self._pipe, far_end = context.Pipe()
        process = context.Process(target=serve, args=(far_end,), daemon=True)
        process.start()
        far_end.close()  # so that the pipe breaks when the process dies
        self._process = process
        if self._low_priority:  # the threads that it starts later inherit this
            with suppress(psutil.Error):
                psutil.Process(process.pid).nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 15))

    def _end_process(self) -> None:
        if self._process is not None:
            with suppress(psutil.Error):
                psutil.Process(self._process.pid).kill()
            self._process.join()
            self._pipe.close()
            self._process, self._is_retiring = None, False
