"""Everyone's training. Equal work shares one job, which goes on only while some tab wants it."""

import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from gatviz.errors import InputError
from gatviz.jobs import datasets, limits
from gatviz.jobs.cache import RunCache
from gatviz.jobs.job import Job, Status, Task
from gatviz.jobs.pool import Pool
from gatviz.jobs.tasks import train_in_bulk, train_on_show
from gatviz.jobs.work import Request, Work
from gatviz.training.cost import check_memory, runs_at_once

MAX_BULK_PROCESSES = 4
FAILURES_KEPT = 500
ABSENCE_SECONDS = 20  # a tab that is gone for longer has abandoned its jobs; a reload is quicker


class Tab(NamedTuple):
    visitor: str  # a browser, which takes turns with the others
    name: str


@dataclass
class _Order:
    job: Job
    wanted_by: set[Tab] = field(default_factory=set)


class JobBoard:
    """A tab awaits at most one run to show, and may order any work in bulk besides."""

    def __init__(
        self,
        runs: RunCache,
        is_shared: bool = False,
        is_open: Callable[[Tab], bool] = lambda tab: True,
    ) -> None:
        self.runs, self.is_shared, self._is_open = runs, is_shared, is_open
        # Apart, so that Train never waits behind a sweep.
        self._on_show = Pool(1, polite=True)
        self.bulk_processes = min(runs_at_once(limits.MAX_GIGABYTES), MAX_BULK_PROCESSES)
        self._bulk = Pool(self.bulk_processes, polite=True)
        self._orders: dict[tuple[Work, Pool], _Order] = {}
        self._gone_since: dict[Tab, float] = {}
        self._lock, self._closed = threading.RLock(), threading.Event()
        threading.Thread(target=self._watch_tabs, daemon=True).start()

    def await_run(self, tab: Tab, request: Request, device: str) -> Job:
        """In place of whatever the tab awaited before."""
        with self._lock:
            self._check(request)
            self.give_up(tab, but=request)
            ahead = self._orders.get((request, self._bulk))
            if ahead and ahead.job.status is Status.WAITING:  # or it would be trained twice
                self._leave(ahead, {tab})
            return self._join(tab, request, self._on_show, partial(train_on_show, request, device))

    def give_up(self, tab: Tab, but: Request | None = None) -> None:
        """The tab no longer awaits a run."""
        with self._lock:
            for (work, pool), order in self._orders.items():
                if pool is self._on_show and work != but:
                    self._leave(order, {tab})

    def stop(self, tab: Tab, request: Request) -> bool:
        """End a run early and keep its best epoch. False if it goes on for another visitor."""
        with self._lock:
            order = self._orders.get((request, self._on_show))
            if order is None:
                return True
            order.wanted_by = {other for other in order.wanted_by if other.visitor != tab.visitor}
            if not order.wanted_by:
                order.job.stop()
            return not order.wanted_by

    def order(self, tab: Tab, work: Work, device: str) -> Job:
        with self._lock:
            self._check(work)
            task = partial(train_in_bulk, work, device)
            return self._join(tab, work, self._bulk, task, self.runs.is_gpu(device))

    def withdraw(self, tab: Tab, works: Iterable[Work]) -> None:
        with self._lock:
            for work in reversed(list(works)):  # from the back, so that none starts meanwhile
                if order := self._orders.get((work, self._bulk)):
                    self._leave(order, {x for x in order.wanted_by if x.visitor == tab.visitor})

    def take_over(self, tab: Tab) -> None:
        """After a reload or a new link, a tab gets its forerunner's bulk work, and no more."""
        with self._lock:
            for (_, pool), order in self._orders.items():
                gone = {x for x in order.wanted_by if x.visitor == tab.visitor and x != tab}
                gone = {x for x in gone if not self._is_open(x)}
                if gone and pool is self._bulk:
                    order.wanted_by.add(tab)
                self._leave(order, gone)

    def job_for(self, work: Work, visitor: str | None = None) -> Job | None:
        """The job that will finish this work, if that visitor, or anyone, wants one."""
        for order in self._orders_for(work):
            is_wanted = visitor is None or any(x.visitor == visitor for x in order.wanted_by)
            if order.job.will_finish and is_wanted:
                return order.job
        return None

    def failure(self, work: Work) -> str | None:
        jobs = (order.job for order in self._orders_for(work))
        return next((job.error for job in jobs if job.status is Status.FAILED), None)

    def place(self, job: Job) -> int:
        """In its queue, from 1."""
        queues = self._on_show.waiting(), self._bulk.waiting()
        return next((queue.index(job) + 1 for queue in queues if job in queue), 1)

    def unfinished(self) -> list[Job]:
        with self._lock:
            return [order.job for order in self._orders.values() if not order.job.has_ended]

    def drop_absent_tabs(self, now: float) -> None:
        with self._lock:
            tabs = {tab for order in self._orders.values() for tab in order.wanted_by}
            self._gone_since = {
                tab: self._gone_since.get(tab, now) for tab in tabs if not self._is_open(tab)
            }
            gone = {tab for tab, since in self._gone_since.items() if now - since > ABSENCE_SECONDS}
            for order in reversed(self._orders.values()):
                self._leave(order, gone)

    def close(self) -> None:
        self._closed.set()
        for job in reversed(self.unfinished()):
            job.cancel()
        self._on_show.close()
        self._bulk.close()
        self.runs.close()

    def _check(self, work: Work) -> None:
        if not datasets.is_downloaded(work.data):
            if self.is_shared:
                raise InputError(
                    f"{datasets.title_of(work.data)} is not on this server, and visitors cannot "
                    f"start a download. Its host can fetch it with: gatviz train --data {work.data}"
                )
            return
        graph = self.runs.graph(work.data)
        if not datasets.run_path(Request(work.data, work.config), graph).exists():
            check_memory(graph, work.config)
            if self.is_shared:
                limits.check_size(graph, work.config)

    def _join(self, tab: Tab, work: Work, pool: Pool, task: Task, on_gpu: bool = False) -> Job:
        self._forget_ended()
        order = self._orders.get((work, pool))
        if order is None or not order.job.will_finish:
            if self.is_shared:
                limits.check_queue(len(pool.waiting()), self._count(tab, pool), pool is self._bulk)
            order = self._orders[work, pool] = _Order(pool.submit(task, tab.visitor, on_gpu=on_gpu))
        order.wanted_by.add(tab)
        return order.job

    def _count(self, tab: Tab, pool: Pool) -> int:
        orders = [x for (_, its), x in self._orders.items() if its is pool and x.job.will_finish]
        return sum(any(x.visitor == tab.visitor for x in order.wanted_by) for order in orders)

    def _leave(self, order: _Order, tabs: set[Tab]) -> None:
        order.wanted_by -= tabs
        if not order.wanted_by:
            order.job.cancel()

    def _orders_for(self, work: Work) -> list[_Order]:
        pools = self._on_show, self._bulk
        return [order for pool in pools if (order := self._orders.get((work, pool)))]

    def _forget_ended(self) -> None:
        failed = [key for key, x in self._orders.items() if x.job.status is Status.FAILED]
        kept = set(failed[-FAILURES_KEPT:])
        self._orders = {k: x for k, x in self._orders.items() if not x.job.has_ended or k in kept}

    def _watch_tabs(self) -> None:
        while not self._closed.wait(2):
            self.drop_absent_tabs(time.monotonic())
