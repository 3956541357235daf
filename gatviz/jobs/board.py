"""The job board, which holds every visitor's training. Equal requests share one job.

A job belongs to the visitors who want it, not to their tabs. So reloading, following a link or
closing a tab never ends a job. Only `stop` does, and the Stop and Train buttons call it.
"""

import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import NamedTuple

from gatviz.errors import InputError
from gatviz.jobs import limits
from gatviz.jobs.helper import HelpedCache
from gatviz.jobs.job import Job, Status
from gatviz.jobs.pool import Pool
from gatviz.jobs.tasks import train_in_background, train_in_foreground
from gatviz.store import datasets, stopped, uploads
from gatviz.store.work import Request
from gatviz.training.cost import check_memory, runs_at_once

MAX_BULK_PROCESSES = 4
FAILURES_KEPT = 500
WORTH_KEEPING_SECONDS = 3  # a run that Train replaces is kept if it has trained for longer
ABSENCE_SECONDS = 20  # a guest who is away for longer loses the jobs that have not started


class Tab(NamedTuple):
    visitor: str  # a browser, which takes turns with the others
    name: str
    is_from_outside: bool = False  # by way of a proxy


class Cause(Enum):
    TRAIN = auto()  # the visitor pressed Train
    LINK = auto()  # a link or a lesson needs the run
    BULK = auto()  # a sweep, or a run ahead of need


@dataclass
class _Order:
    job: Job
    wanted_by: dict[str, Cause] = field(default_factory=dict)  # by visitor


class JobBoard:
    def __init__(
        self,
        runs: HelpedCache,
        is_shared: bool = False,
        is_open: Callable[[Tab], bool] = lambda tab: True,
    ) -> None:
        self.runs, self.is_shared, self._is_open = runs, is_shared, is_open
        # There are two pools, so that Train never waits behind a sweep.
        self._foreground = Pool(1, low_priority=True)
        self.bulk_processes = min(runs_at_once(limits.MAX_GIGABYTES), MAX_BULK_PROCESSES)
        self._bulk = Pool(self.bulk_processes, low_priority=True)
        self._orders: dict[Request, _Order] = {}
        self._last_seen: dict[Tab, float] = {}
        self._outsiders: set[str] = set()
        self._lock, self._closed = threading.RLock(), threading.Event()
        threading.Thread(target=self._watch_tabs, daemon=True).start()

    def greet(self, tab: Tab) -> None:
        """Record that this tab is open now."""
        with self._lock:
            self._last_seen[tab] = time.monotonic()
            if tab.is_from_outside:
                self._outsiders.add(tab.visitor)

    def is_guest(self, visitor: str) -> bool:
        """Return whether the limits apply to this visitor. They never apply to the host.

        The host is whoever opened the link that the app prints in its terminal.
        """
        return (self.is_shared or visitor in self._outsiders) and not uploads.is_host(visitor)

    def train(self, visitor: str, request: Request, device: str) -> Job:
        """Start a run for the Train button.

        The visitor's other runs stop, but their sweeps go on.
        """
        with self._lock:
            self._check(visitor, request, device)
            others = [work for work in self.runs_of(visitor) if work != request]
            job = self.job_for(request)
            if self.is_guest(visitor) and job is None:  # before anything is stopped for it
                own = sum(self._orders[work].job.status is Status.WAITING for work in others)
                limits.check_queue(len(self._foreground.waiting()) - own, 0, in_bulk=False)
            self.stop(visitor, others, WORTH_KEEPING_SECONDS)
            return self._start_with_previews(
                visitor, request, device, Cause.TRAIN, self._foreground
            )

    def train_for_link(self, visitor: str, request: Request, device: str) -> Job:
        """Start a run that a link or a lesson needs.

        This stops no job that has started, and does not wait behind a run that the visitor started
        with Train.
        """
        with self._lock:
            self._check(visitor, request, device)
            own = self._wanted(visitor, Cause.LINK)
            self.stop(visitor, [x for x in own if x != request and own[x].status is Status.WAITING])
            pool = self._bulk if self._wanted(visitor, Cause.TRAIN) else self._foreground
            if self.is_guest(visitor) and self.job_for(request) is None:
                limits.check_queue(len(pool.waiting()), len(self.runs_of(visitor)), in_bulk=False)
            return self._start_with_previews(visitor, request, device, Cause.LINK, pool)

    def order(self, visitor: str, work: Request, device: str) -> Job:
        """Queue a run in the background, as part of a sweep or before anyone needs it."""
        with self._lock:
            self._check(visitor, work, device)
            if self.job_for(work) is None:
                if self.is_guest(visitor):
                    own = len(self._wanted(visitor, Cause.BULK))
                    limits.check_queue(len(self._bulk.waiting()), own, in_bulk=True)
                task = partial(train_in_background, work, device)
                self._post(work, self._bulk.submit(task, visitor, on_gpu=self.runs.is_gpu(device)))
            self._orders[work].wanted_by.setdefault(visitor, Cause.BULK)
            return self._orders[work].job

    def stop(self, visitor: str, works: Iterable[Request], keep_after: float = 0) -> None:
        """Withdraw the visitor from these jobs, and end those that nobody else wants.

        A job that has trained for more than `keep_after` seconds is kept as a stopped run. A
        sweep's job is not, because its half-trained runs would only clutter the Data page.
        """
        with self._lock:
            orders = [self._orders[work] for work in works if self.job_for(work, visitor)]
            ending = [order.job for order in orders if len(order.wanted_by) == 1]
            own = self.runs_of(visitor).values()
            kept = [job for job in ending if job in own and job.training_seconds > keep_after]
            if kept and self.is_guest(visitor):
                limits.check_stopped(stopped.count_of(visitor))
            for order in orders:
                del order.wanted_by[visitor]
            for job in reversed(ending):  # from the back, so that none starts meanwhile
                if job in kept:
                    _stop_for(visitor, job)
                else:
                    job.cancel()

    def runs_of(self, visitor: str) -> dict[Request, Job]:
        """Return the unfinished jobs that the visitor started with Train or by following a link."""
        return self._wanted(visitor, Cause.TRAIN, Cause.LINK)

    def job_for(self, work: Request, visitor: str | None = None) -> Job | None:
        """Return the unfinished job for this request.

        With `visitor`, only if that visitor wants it.
        """
        order = self._orders.get(work)
        if order and order.job.will_finish and (visitor is None or visitor in order.wanted_by):
            return order.job
        return None

    def failure(self, work: Request) -> str | None:
        """Return the error message if this request's last job failed, or else None."""
        order = self._orders.get(work)
        return order.job.error if order and order.job.status is Status.FAILED else None

    def place(self, job: Job) -> int:
        """Return the job's position in its queue, counted from 1."""
        queues = self._foreground.waiting(), self._bulk.waiting()
        return next((queue.index(job) + 1 for queue in queues if job in queue), 1)

    def unfinished(self) -> list[Job]:
        with self._lock:
            return [order.job for order in self._orders.values() if not order.job.has_ended]

    def adopt(self, host: str) -> None:
        """Give the host the jobs of their own closed browsers, so that the host can stop them."""
        with self._lock:
            present = {tab.visitor for tab in self._last_seen if self._is_open(tab)}
            wanting = {visitor for order in self._orders.values() for visitor in order.wanted_by}
            for visitor in wanting - present - {host}:
                if not self.is_guest(visitor):
                    self.hand_over(visitor, host)

    def hand_over(self, visitor: str, new_owner: str) -> None:
        """Transfer all of one visitor's jobs to another visitor."""
        with self._lock:
            for order in self._orders.values():
                if visitor in order.wanted_by:
                    order.wanted_by.setdefault(new_owner, order.wanted_by.pop(visitor))

    def drop_absent_visitors(self, now: float) -> None:
        """Cancel the waiting jobs of guests who have been away for more than ABSENCE_SECONDS."""
        with self._lock:
            seen = {tab: now if self._is_open(tab) else at for tab, at in self._last_seen.items()}
            self._last_seen = {tab: at for tab, at in seen.items() if now - at <= ABSENCE_SECONDS}
            gone = {tab.visitor for tab in seen} - {tab.visitor for tab in self._last_seen}
            for visitor in filter(self.is_guest, gone):
                own = self._wanted(visitor, *Cause)
                self.stop(visitor, [work for work in own if own[work].status is Status.WAITING])

    def stop_all(self) -> list[Job]:
        """End every job as Stop would, and return those that are about to store a stopped run."""
        with self._lock:
            for order in reversed(self._orders.values()):  # so that none starts meanwhile
                owners = [x for x, cause in order.wanted_by.items() if cause is not Cause.BULK]
                if owners and order.job.will_finish and order.job.began is not None:
                    _stop_for(owners[0], order.job)
                else:
                    order.job.cancel()
            return [job for job in self.unfinished() if job.status is Status.STOPPING]

    def close(self) -> None:
        self._closed.set()
        self.stop_all()
        self._foreground.close()
        self._bulk.close()
        self.runs.close()

    def _check(self, visitor: str, work: Request, device: str) -> None:
        """Raise InputError if the run needs too much memory, or exceeds a guest's limits."""
        if not datasets.is_downloaded(work.data):
            if self.is_guest(visitor):
                raise InputError(
                    f"{datasets.title_of(work.data)} is not on this server, and visitors cannot "
                    f"start a download. Its host can fetch it with: gatviz train --data {work.data}"
                )
            return
        graph = self.runs.graph(work.data)
        if not datasets.is_stored(work, graph, device):
            check_memory(graph, work.config)
            if self.is_guest(visitor):
                limits.check_size(graph, work.config)

    def _start_with_previews(
        self, visitor: str, request: Request, device: str, cause: Cause, pool: Pool
    ) -> Job:
        """Return a job for the request, and start one with previews if there is none.

        If the job is waiting in a sweep, it moves to the foreground with all the visitors who want
        it.
        """
        job = self.job_for(request)
        if job is None or (pool is self._foreground and job in self._bulk.waiting()):
            wanted_by = self._orders[request].wanted_by if job else {}
            if job:
                job.cancel()
            task, on_gpu = partial(train_in_foreground, request, device), self.runs.is_gpu(device)
            self._post(request, pool.submit(task, f"{visitor} on show", on_gpu=on_gpu))
            self._orders[request].wanted_by = wanted_by
        order = self._orders[request]
        if order.wanted_by.get(visitor) is not Cause.TRAIN:
            order.wanted_by[visitor] = cause
        return order.job

    def _post(self, work: Request, job: Job) -> None:
        """Add a job, and forget the jobs that have ended, except the latest failures."""
        failed = [key for key, x in self._orders.items() if x.job.status is Status.FAILED]
        kept = set(failed[-FAILURES_KEPT:])
        others = {k: x for k, x in self._orders.items() if not x.job.has_ended or k in kept}
        self._orders = others | {work: _Order(job)}

    def _wanted(self, visitor: str, *causes: Cause) -> dict[Request, Job]:
        """Return the unfinished jobs that the visitor wants for any of these causes."""
        with self._lock:
            return {
                work: order.job
                for work, order in self._orders.items()
                if order.job.will_finish and order.wanted_by.get(visitor) in causes
            }

    def _watch_tabs(self) -> None:
        while not self._closed.wait(2):
            self.drop_absent_visitors(time.monotonic())


def _stop_for(visitor: str, job: Job) -> None:
    """Stop a job, and record the visitor as the owner of the stopped run."""
    job.on_result = partial(_note_owner, visitor)
    job.stop()


def _note_owner(visitor: str, result: Path | None) -> None:
    if result and stopped.name_of(result):
        stopped.note_owner(result, visitor)
