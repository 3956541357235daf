"""What all visitors share. The `gatviz` command passes its flags on through the environment."""

import os

import streamlit as st
from streamlit import runtime

from gatviz.jobs.board import JobBoard, Tab
from gatviz.jobs.cache import RunCache

LOOPBACK = ("127.0.0.1", "localhost", "::1")
PATIENCE_SECONDS = 0.15  # for an answer from the helper, before the page goes out without it


@st.cache_resource(show_spinner=False, on_release=JobBoard.close)
def board() -> JobBoard:
    return JobBoard(RunCache(patience=PATIENCE_SECONDS), is_shared(), _is_open)


def is_shared() -> bool:
    return bool(os.environ.get("GATVIZ_SHARED")) or st.get_option("server.address") not in LOOPBACK


def allows_uploads() -> bool:
    return not os.environ.get("GATVIZ_NO_UPLOADS")


def opened() -> str | None:
    """The name of the run that `gatviz open` was given."""
    return os.environ.get("GATVIZ_OPENED")


def _is_open(tab: Tab) -> bool:
    return not runtime.exists() or bool(runtime.get_instance().is_active_session(tab.name))
