"""A worker process, which receives tasks from its pool through a pipe and runs them in turn."""

import os
import signal
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, cast

from gatviz.data import unwritten
from gatviz.errors import DeviceError, InputError
from gatviz.jobs.job import Status, Task
from gatviz.training.threads import set_threads


class Start(NamedTuple):
    task: Task
    cores: int


class CoreShare(NamedTuple):
    """A task's new share of the cores."""

    cores: int


class Reply(NamedTuple):
    """What a method of the pool's `UnwrittenFiles` returned."""

    value: Any


class _Cancelled(BaseException):
    """Ends a cancelled task. It is not an Exception, so the task's own handlers do not catch it."""


class _Report:
    def __init__(self, pipe: Any) -> None:
        self._pipe, self._status = pipe, Status.RUNNING

    def __call__(self, progress: Any) -> bool:
        self._pipe.send(("progress", progress))
        while self._pipe.poll():
            self._take(self._pipe.recv())
        if self._status is Status.CANCELLING:
            raise _Cancelled
        return self._status is Status.RUNNING

    def retire(self) -> None:
        self._pipe.send(("retire", None))

    def ask(self, method: str, *arguments: Any) -> Any:
        """Call a method of `UnwrittenFiles` in the pool's process, and return its result."""
        self._pipe.send(("unwritten", (method, arguments)))
        try:
            while not isinstance(message := self._pipe.recv(), Reply):
                self._take(message)
        except EOFError:  # the server has gone
            raise _Cancelled from None
        return message.value

    def _take(self, message: CoreShare | Status) -> None:
        if isinstance(message, CoreShare):
            set_threads(message.cores)
        else:
            self._status = message


class _PoolsFiles:
    """Forwards `UnwrittenFiles` calls to the pool, so the files are shared and outlive a worker."""

    def __init__(self, report: _Report) -> None:
        self._report = report

    def __getattr__(self, method: str) -> Callable[..., Any]:
        return partial(self._report.ask, method)


def serve(pipe: Any) -> None:
    """Run the tasks that arrive on the pipe, until the pool closes it."""
    os.environ["OMP_NUM_THREADS"] = "1"  # read when a task first imports torch
    # Ctrl-C reaches every process of a terminal, but the pool decides what becomes of a task.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):  # the server has gone
        while True:
            start = pipe.recv()
            if isinstance(start, Start):  # any other message came too late for the previous job
                _run_task(start, pipe)


def unexpected(error: Exception) -> str:
    """Print the traceback of an unexpected error, and return a message for the user."""
    traceback.print_exception(error)
    return f"The job failed with {type(error).__name__}: {error}. The terminal has the details."


def _run_task(start: Start, pipe: Any) -> None:
    set_threads(start.cores)
    report = _Report(pipe)
    unwritten.FILES = cast(unwritten.UnwrittenFiles, _PoolsFiles(report))
    try:
        pipe.send(("result", start.task(report)))
    except _Cancelled:
        pipe.send(("result", None))
    except DeviceError as error:
        report.retire()
        pipe.send(("error", str(error)))
    except InputError as error:
        pipe.send(("error", str(error)))
    except ConnectionError:
        raise
    except Exception as error:
        pipe.send(("error", unexpected(error)))
