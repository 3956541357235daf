"""The far end of a pool's pipe: a process that carries out one task after another."""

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
    """Unwinds a task, past any handler of its own."""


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
        self._pipe.send(("unwritten", (method, arguments)))
        try:
            while not isinstance(news := self._pipe.recv(), Reply):
                self._take(news)
        except EOFError:  # the server has gone
            raise _Cancelled from None
        return news.value

    def _take(self, news: CoreShare | Status) -> None:
        if isinstance(news, CoreShare):
            set_threads(news.cores)
        else:
            self._status = news


class _PoolsFiles:
    """Stands in for `UnwrittenFiles`, so that those files outlive a worker and all can see them."""

    def __init__(self, report: _Report) -> None:
        self._report = report

    def __getattr__(self, method: str) -> Callable[..., Any]:
        return partial(self._report.ask, method)


def serve(pipe: Any) -> None:
    os.environ["OMP_NUM_THREADS"] = "1"  # read when a task first imports torch
    # Ctrl-C reaches every process of a terminal, but the pool decides what becomes of a task.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):  # the server has gone
        while True:
            start = pipe.recv()
            if isinstance(start, Start):  # or it came too late for the last job
                _carry_out(start, pipe)


def unexpected(error: Exception) -> str:
    traceback.print_exception(error)
    return f"The job failed with {type(error).__name__}: {error}. The terminal has the details."


def _carry_out(start: Start, pipe: Any) -> None:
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
