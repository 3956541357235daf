"""A pool of helper threads that works well when other processes are using the cores too.

The helpers sleep between calls, and the caller of `run` never waits for one to start. So if the
cores are busy, the caller simply does all the work itself, where OpenMP's threads would spin at a
barrier. A helper that loses its core in the middle of a task does delay the caller. When that
happens, the helpers are not used for a while.
"""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from queue import SimpleQueue

from gatviz import cores

Chunk = Callable[[], object]

PATIENCE = 0.0005  # seconds by which the wait for helpers may outlast the caller's own work
REST = 30  # after a longer wait, the caller works alone for this many times the excess
LONGEST_WAIT = 0.1  # a longer one is a compilation or a sleeping laptop, not a busy core


class Team:
    def __init__(self, size: int) -> None:
        self.size = size  # threads, the caller among them
        self._resting_until = 0.0
        self.forget_helpers()

    @property
    def can_help(self) -> bool:
        return self.size > 1 and time.perf_counter() >= self._resting_until

    def forget_helpers(self) -> None:
        """Start again with no helpers. A forked process has none of its parent's threads."""
        self._requests: SimpleQueue[tuple[Future[None], deque[Chunk]]] = SimpleQueue()
        self._helpers, self._starting = 0, threading.Lock()

    def run(self, tasks: Iterable[Chunk]) -> None:
        """Do every task, each in whichever thread is free first."""
        waiting = deque(tasks)
        requests: list[Future[None]] = [Future() for _ in range(min(self.size, len(waiting)) - 1)]
        self._start_helpers(len(requests))
        for request in requests:
            self._requests.put((request, waiting))
        began = time.perf_counter()
        _run_tasks(waiting)
        worked = time.perf_counter() - began
        for request in requests:
            if not request.cancel():
                request.result()
        now = time.perf_counter()
        lost = now - began - 2 * worked  # by waiting for longer than it worked
        if lost > PATIENCE:
            self._resting_until = now + REST * min(lost, LONGEST_WAIT)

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
        with torch.inference_mode():  # in which it may write to tensors made in any mode
            while True:
                _help_with(*self._requests.get())


def _help_with(request: Future[None], waiting: deque[Chunk]) -> None:
    if request.set_running_or_notify_cancel():
        try:
            _run_tasks(waiting)
            request.set_result(None)
        except Exception as error:
            request.set_exception(error)


def _run_tasks(waiting: deque[Chunk]) -> None:
    while True:
        try:
            task = waiting.popleft()
        except IndexError:
            return
        task()


TEAM = Team(cores.count())
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=TEAM.forget_helpers)
