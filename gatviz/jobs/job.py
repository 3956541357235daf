"""One piece of background work, and the states of its life."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

from gatviz.errors import InputError


class Report(Protocol):
    """How a running task reports to its pool. Each report also updates its share of the cores."""

    def __call__(self, progress: Any) -> bool:
        """Send progress, and return False if the task should stop early and keep what it has.

        If the task was cancelled, this call does not return.
        """

    def retire(self) -> None:
        """Ask for this process to end when the task ends."""


Task = Callable[[Report], Any]  # must pickle, as a partial of a module's function does


class Preview(NamedTuple):
    """A progress report that replaces the previous preview, instead of being added to a list."""

    value: Any


class Began:
    """A progress report that says training has begun, so a stop now has something to keep."""


class Status(Enum):
    WAITING = auto()
    RUNNING = auto()
    STOPPING = auto()  # to end early, with a result
    CANCELLING = auto()  # to end early, with nothing
    DONE = auto()
    FAILED = auto()
    CANCELLED = auto()


_NEXT = {
    Status.WAITING: {Status.RUNNING, Status.CANCELLED},
    Status.RUNNING: {Status.STOPPING, Status.CANCELLING, Status.DONE, Status.FAILED},
    Status.STOPPING: {Status.DONE, Status.FAILED, Status.CANCELLED},
    Status.CANCELLING: {Status.CANCELLED},
}


@dataclass(eq=False)
class Job:
    task: Task
    on_gpu: bool = False
    status: Status = Status.WAITING
    since: float = field(default_factory=time.monotonic)  # when it got that status
    began: float | None = None  # when it reported `Began`
    progress: list[Any] = field(default_factory=list)
    preview: Any = None
    result: Any = None
    on_result: Callable[[Any], None] | None = None  # called before anyone sees the job end
    error: str | None = None
    ended: threading.Event = field(default_factory=threading.Event)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def has_ended(self) -> bool:
        return self.status not in _NEXT

    @property
    def will_finish(self) -> bool:
        return self.status in (Status.WAITING, Status.RUNNING)

    @property
    def seconds(self) -> float:
        """How long the job has had its present status."""
        return time.monotonic() - self.since

    @property
    def training_seconds(self) -> float:
        return 0 if self.began is None else time.monotonic() - self.began

    def move(self, *choices: Status) -> bool:
        """Move to the first of these statuses that may come next. Return False if none may."""
        with self._lock:
            allowed = [status for status in choices if status in _NEXT.get(self.status, ())]
            if allowed:
                self.status, self.since = allowed[0], time.monotonic()
            if self.has_ended:
                self.preview = None
                self.ended.set()
            return bool(allowed)

    def stop(self) -> None:
        """End the job early and keep its result. A job that has not started is cancelled."""
        if self.will_finish:
            self.move(Status.STOPPING, Status.CANCELLED)

    def cancel(self) -> None:
        """End the job early and discard its result."""
        if self.will_finish:
            self.move(Status.CANCELLING, Status.CANCELLED)

    def finish(self, result: Any) -> None:
        if self.on_result:
            self.on_result(result)
        self.result = result
        self.move(Status.DONE, Status.CANCELLED)

    def fail(self, error: str) -> None:
        self.error = error
        self.move(Status.FAILED, Status.CANCELLED)

    def wait(self) -> Any:
        """Wait for the job to end, and return its result, or None if it was cancelled."""
        self.ended.wait()
        if self.status is Status.FAILED:
            raise InputError(self.error)
        return self.result if self.status is Status.DONE else None
