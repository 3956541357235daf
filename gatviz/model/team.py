"""Threads that help whoever calls `run`, for as long as there are cores to give them.

They sleep between calls, and the caller never waits for one to start: where other processes have
the cores, it does all the work itself. OpenMP's threads would spin at a barrier instead.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from queue import SimpleQueue

Task = Callable[[], object]


class Team:
    def __init__(self) -> None:
        self.size = cores()  # threads, the caller among them
        self.forget_helpers()

    def forget_helpers(self) -> None:
        """A forked process has none of its parent's threads."""
        self._requests: SimpleQueue[tuple[Future[None], deque[Task]]] = SimpleQueue()
        self._helpers, self._starting = 0, threading.Lock()

    def run(self, tasks: Iterable[Task]) -> None:
        """Do every task, each in whichever thread is free first."""
        waiting = deque(tasks)
        requests: list[Future[None]] = [Future() for _ in range(min(self.size, len(waiting)) - 1)]
        self._start_helpers(len(requests))
        for request in requests:
            self._requests.put((request, waiting))
        _work_off(waiting)
        for request in requests:
            if not request.cancel():
                request.result()

    def _start_helpers(self, count: int) -> None:
        with self._starting:
            while self._helpers < count:
                ready = threading.Event()
                threading.Thread(target=self._help, args=[ready], daemon=True).start()
                ready.wait()  # it changes torch's default, which `one_thread` restores after us
                self._helpers += 1

    def _help(self, ready: threading.Event) -> None:
        import torch  # not above, so that a process can be given its share before it needs torch

        torch.get_num_threads()  # a thread's first call takes on the default, and would undo ours
        torch.set_num_threads(1)
        ready.set()
        while True:
            _answer(*self._requests.get())


def cores() -> int:
    """Those that this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _answer(request: Future[None], waiting: deque[Task]) -> None:
    if request.set_running_or_notify_cancel():
        try:
            _work_off(waiting)
            request.set_result(None)
        except Exception as error:
            request.set_exception(error)


def _work_off(waiting: deque[Task]) -> None:
    while True:
        try:
            task = waiting.popleft()
        except IndexError:
            return
        task()


TEAM = Team()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=TEAM.forget_helpers)
