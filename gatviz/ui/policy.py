"""What this server allows. The `gatviz` command passes its flags on through the environment."""

import os

import streamlit as st

from gatviz.config import Config
from gatviz.data.graph import Graph
from gatviz.errors import InputError
from gatviz.training.cost import check_memory, cost_of, duration

LOOPBACK = ("127.0.0.1", "localhost", "::1")
LINK_SECONDS = 20  # a link that would train for longer asks first

# The caps of a shared server.
MAX_SECONDS, MAX_GIGABYTES = 180, 0.8  # for one run, as `cost_of` guesses them
MAX_WAITING, MAX_WAITING_EACH = 60, 3  # single runs: in all, and for one visitor
MAX_BULK, MAX_BULK_EACH = 400, 100  # the runs of sweeps, ladders and seeds
MAX_UPLOAD_MEGABYTES = 20


def is_shared() -> bool:
    return bool(os.environ.get("GATVIZ_SHARED")) or st.get_option("server.address") not in LOOPBACK


def allows_uploads() -> bool:
    return not os.environ.get("GATVIZ_NO_UPLOADS")


def opened() -> str | None:
    """The name of the run that `gatviz open` was given."""
    return os.environ.get("GATVIZ_OPENED")


def check_size(graph: Graph, config: Config) -> None:
    check_memory(graph, config)
    seconds, gigabytes = cost_of(graph, config)
    if is_shared() and (seconds > MAX_SECONDS or gigabytes > MAX_GIGABYTES):
        raise InputError(
            f"This run would take {duration(seconds)} and {gigabytes:.1f} GB. A shared server "
            f"allows {MAX_SECONDS // 60} minutes and {MAX_GIGABYTES} GB. Use fewer epochs, layers "
            "or heads."
        )


def check_queue(waiting: int, own: int, in_bulk: bool) -> None:
    most, most_each = (MAX_BULK, MAX_BULK_EACH) if in_bulk else (MAX_WAITING, MAX_WAITING_EACH)
    if is_shared() and own >= most_each:
        raise InputError(f"You have {own} runs waiting or training. Let one of them finish first.")
    if is_shared() and waiting >= most:
        raise InputError(f"The queue is full, with {waiting} runs waiting. Try again in a minute.")
