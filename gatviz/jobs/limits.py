"""The limits on guests. On a server that others can reach, everyone but the host is a guest."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from gatviz.config import Config
from gatviz.data.graph import Graph
from gatviz.errors import InputError
from gatviz.training.cost import cost_of, duration

MAX_SECONDS, MAX_GIGABYTES = 180, 0.8  # for one run, as `cost_of` guesses them
# For one pass through an untrained network, which needs about a quarter of what training would.
MAX_PASS_GIGABYTES, MAX_PASS_WIDTH = 0.4, 256
MAX_WAITING, MAX_WAITING_EACH = 60, 3  # runs on show: in all, and for one visitor
MAX_BULK, MAX_BULK_EACH = 400, 100  # the runs of sweeps, ladders and seeds
MAX_STOPPED_EACH = 10
MAX_UPLOADS_EACH, MAX_UPLOAD_MEGABYTES = 20, 20
MAX_READING, READING_WAIT_SECONDS = 2, 5
MAX_EXPORTED_WEIGHTS = 2_000_000  # edges x heads x layers of a run whose files are offered


_reading = threading.BoundedSemaphore(MAX_READING)


@contextmanager
def reading_turn() -> Iterator[None]:
    """Wait for a turn to read an upload.

    The server itself reads them, so only a few run at once.
    """
    if not _reading.acquire(timeout=READING_WAIT_SECONDS):
        raise InputError("The server is busy with other uploads. Try again in a minute.")
    try:
        yield
    finally:
        _reading.release()


def check_size(graph: Graph, config: Config) -> None:
    """Raise InputError if training would take more time or memory than a guest may use."""
    seconds, gigabytes = cost_of(graph, config)
    if seconds > MAX_SECONDS or gigabytes > MAX_GIGABYTES:
        raise InputError(
            f"This run would take {duration(seconds)} and {gigabytes:.1f} GB. A shared server "
            f"allows {MAX_SECONDS // 60} minutes and {MAX_GIGABYTES} GB. Use fewer epochs, layers "
            "or heads."
        )


def check_pass(graph: Graph, config: Config) -> None:
    """Raise InputError if one pass through an untrained network is too large for a guest."""
    gigabytes, width = cost_of(graph, config).gigabytes / 4, config.heads * config.hidden
    if gigabytes > MAX_PASS_GIGABYTES or width > MAX_PASS_WIDTH:
        raise InputError(
            f"A pass through {config.layers} layers, {width} wide, would take {gigabytes:.1f} GB "
            f"on {graph.title}. A shared server allows {MAX_PASS_GIGABYTES} GB and a width of "
            f"{MAX_PASS_WIDTH}. Use fewer heads or features per head, or a smaller graph."
        )


def check_uploads(own: int) -> None:
    if own >= MAX_UPLOADS_EACH:
        raise InputError(f"You have {own} uploads, which is the limit. Delete one for good first.")


def check_stopped(own: int) -> None:
    if own >= MAX_STOPPED_EACH:
        raise InputError(
            f"You have {own} stopped runs, which is the limit, so this one goes on. Let it "
            "finish, or remove one under Data."
        )


def check_queue(waiting: int, own: int, in_bulk: bool) -> None:
    """Raise InputError if the queue is full, or the visitor has too many runs of their `own`."""
    most, most_each = (MAX_BULK, MAX_BULK_EACH) if in_bulk else (MAX_WAITING, MAX_WAITING_EACH)
    if own >= most_each:
        raise InputError(f"You have {own} runs waiting or training. Let one of them finish first.")
    if waiting >= most:
        raise InputError(f"The queue is full, with {waiting} runs waiting. Try again in a minute.")
