"""What all visitors share. The `gatviz` command passes its flags on through the environment."""

import os
import secrets
from collections.abc import Mapping
from ipaddress import ip_address
from urllib.parse import urlsplit

import streamlit as st
from streamlit import runtime

from gatviz.errors import InputError
from gatviz.jobs.board import JobBoard, Tab
from gatviz.jobs.helper import HelpedCache
from gatviz.store.migration import migrate

HOST_TOKEN = secrets.token_hex(24)  # only whoever can read this process's terminal knows it
FORWARDING_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via", "cf-connecting-ip")
PATIENCE_SECONDS = 0.15  # for an answer from the helper, before the page goes out without it


@st.cache_resource(show_spinner=False, on_release=JobBoard.close)
def board() -> JobBoard:
    return JobBoard(HelpedCache(PATIENCE_SECONDS), is_shared(), _is_open)


@st.cache_resource(show_spinner="Bringing the store up to date…")
def store_problem() -> str:
    """Upgrade the store once, and return an error message or "". What cannot be moved stays."""
    try:
        migrate()
    except InputError as error:
        return f"Earlier uploads and stopped runs could not be moved to their new place. {error}"
    return ""


def is_host_token(text: str) -> bool:
    return secrets.compare_digest(text.encode(), HOST_TOKEN.encode())


def is_shared() -> bool:
    """Return whether others can reach the server.

    If so, a session's headers are not used to decide that it is local, because anyone can forge
    them.
    """
    return bool(os.environ.get("GATVIZ_SHARED")) or not is_loopback(st.get_option("server.address"))


def is_from_outside(headers: Mapping[str, str]) -> bool:
    """Return whether the headers show that a session came through a proxy."""
    given = {name.lower(): value for name, value in headers.items()}
    if any(name.startswith(FORWARDING_HEADERS) for name in given):
        return True
    places = f"//{given.get('host', 'localhost')}", given.get("origin", "//localhost")
    try:
        return not all(is_loopback(urlsplit(place).hostname) for place in places)
    except ValueError:
        return True


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def allows_uploads() -> bool:
    return not os.environ.get("GATVIZ_NO_UPLOADS")


def opened() -> str | None:
    """Return the name of the run that `gatviz open` was given."""
    return os.environ.get("GATVIZ_OPENED")


def _is_open(tab: Tab) -> bool:
    return not runtime.exists() or bool(runtime.get_instance().is_active_session(tab.name))
