"""Questions about a stored run that need torch, shaped as tasks for a worker."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from gatviz.analysis.edits import Edits, what_if
from gatviz.runs.file import load_run
from gatviz.runs.run import Run, Trace
from gatviz.training.jobs import Report

_open = lru_cache(maxsize=4)(load_run)


def ask(
    path: Path, question: Callable[..., Any], arguments: tuple[Any, ...], report: Report
) -> Any:
    return question(_open(path), *arguments)


def edited_trace(run: Run, edits: Edits) -> Trace:
    """Only the trace travels back: the server has the rest of the run."""
    return what_if(run, edits.top_k, edits.dropped, edits.added).trace
