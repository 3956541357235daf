"""Everyone's training jobs. Equal requests share one, which goes on while anyone wants it."""

import os
import threading
from collections.abc import Hashable
from typing import NamedTuple

from gatviz.training.jobs import Job, Pool, Task
from gatviz.ui import policy

MAX_BULK_PROCESSES = 4
FAILURES_KEPT = 500


class _Order(NamedTuple):
    job: Job
    wanted_by: set[str]


class Workshop:
    def __init__(self) -> None:
        many = min(os.cpu_count() or 1, MAX_BULK_PROCESSES)
        self._pools = {  # apart, so that Train never waits behind a sweep
            in_bulk: Pool(many if in_bulk else 1, polite=True) for in_bulk in (False, True)
        }
        self._orders: dict[tuple[Hashable, bool], _Order] = {}
        self._lock = threading.Lock()

    def order(self, key: Hashable, task: Task, visitor: str, in_bulk: bool = False) -> Job:
        with self._lock:
            self._forget_ended()
            order = self._orders.get((key, in_bulk))
            if order is None or order.job.done or order.job.stop_asked_at:
                pool = self._pools[in_bulk]
                own = sum(
                    kind == in_bulk and visitor in each.wanted_by and not each.job.done
                    for (_, kind), each in self._orders.items()
                )
                policy.check_queue(len(pool.waiting()), own, in_bulk)
                order = self._orders[key, in_bulk] = _Order(pool.submit(task, visitor), set())
            order.wanted_by.add(visitor)
            return order.job

    def job_for(self, key: Hashable, visitor: str | None = None) -> Job | None:
        """The unfinished job, if there is one that this visitor, or anyone, wants."""
        for job, wanted_by in self._orders_for(key):
            if not job.done and (visitor is None or visitor in wanted_by):
                return job
        return None

    def failure(self, key: Hashable) -> str | None:
        return next((job.error for job, _ in self._orders_for(key) if job.error), None)

    def leave(self, job: Job, visitor: str) -> bool:
        """A visitor's Stop. True if nobody else wanted the job, which therefore ends."""
        with self._lock:
            wanted_by = next((x.wanted_by for x in self._orders.values() if x.job is job), set())
            wanted_by.discard(visitor)
            if not wanted_by:
                job.stop()
            return not wanted_by

    def place(self, job: Job) -> int:
        """In its queue, from 1."""
        queues = (pool.waiting() for pool in self._pools.values())
        return next((queue.index(job) + 1 for queue in queues if job in queue), 1)

    def unfinished(self) -> list[Job]:
        with self._lock:
            return [job for job, _ in self._orders.values() if not job.done]

    def close(self) -> None:
        for job in self.unfinished():
            job.stop()
        for pool in self._pools.values():
            pool.close()

    def _orders_for(self, key: Hashable) -> list[_Order]:
        return [order for kind in self._pools if (order := self._orders.get((key, kind)))]

    def _forget_ended(self) -> None:
        failed = [key for key, (job, _) in self._orders.items() if job.error][-FAILURES_KEPT:]
        self._orders = {k: x for k, x in self._orders.items() if not x.job.done or k in failed}
