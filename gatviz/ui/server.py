"""What all visitors share. The `gatviz` command passes its flags on through the environment."""

import os
import secrets

import streamlit as st
from streamlit import runtime

from gatviz.errors import InputError
from gatviz.jobs.board import JobBoard, Tab
from gatviz.jobs.helper import HelpedCache
from gatviz.store.migration import migrate

LOOPBACK = ("127.0.0.1", "localhost", "::1")
PATIENCE_SECONDS = 0.15  # for an answer from the helper, before the page goes out without it


@st.cache_resource(show_spinner=False, on_release=JobBoard.close)
def board() -> JobBoard:
    return JobBoard(HelpedCache(PATIENCE_SECONDS), is_shared(), _is_open)


@st.cache_resource(show_spinner="Bringing the store up to date…")
def store_problem() -> str:
    """Migrates the store, once. What could not be moved stays where it was."""
    try:
        migrate()
    except InputError as error:
        return f"Earlier uploads and stopped runs could not be moved to their new place. {error}"
    return ""


@st.cache_resource(show_spinner=False)
def host_token() -> str:
    """Only whoever can read this process's terminal knows it."""
    token, address = secrets.token_hex(24), st.get_option("server.address")
    host = "127.0.0.1" if address in (None, "0.0.0.0", "::") else address
    host = f"[{host}]" if ":" in host else host
    path = f"/{st.get_option('server.baseUrlPath')}/data".replace("//", "/")
    link = f"http://{host}:{st.get_option('server.port')}{path}?token={token}"
    print(
        f"  To see all your uploads in any browser, open this private link:\n  {link}\n", flush=True
    )
    return token


def is_host_token(text: str) -> bool:
    return secrets.compare_digest(text.encode(), host_token().encode())


def is_shared() -> bool:
    return bool(os.environ.get("GATVIZ_SHARED")) or st.get_option("server.address") not in LOOPBACK


def allows_uploads() -> bool:
    return not os.environ.get("GATVIZ_NO_UPLOADS")


def opened() -> str | None:
    """The name of the run that `gatviz open` was given."""
    return os.environ.get("GATVIZ_OPENED")


def _is_open(tab: Tab) -> bool:
    return not runtime.exists() or bool(runtime.get_instance().is_active_session(tab.name))
