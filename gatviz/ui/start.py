"""What the server does once, before its first visitor."""

import socket
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Thread

import psutil
import streamlit as st
from streamlit import net_util

from gatviz.ui import server

EVERY_ADDRESS = (None, "0.0.0.0", "::")


@asynccontextmanager
async def serving(app: st.App) -> AsyncIterator[None]:
    """For the whole process, it keeps Streamlit from looking up this machine's addresses.

    Streamlit would ask an outside service whenever a socket's Origin differs from its Host, and
    no setting turns that off. config.toml hides its greeting, which asks too.
    """
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    address = st.get_option("server.address")
    own = _url("127.0.0.1" if address in EVERY_ADDRESS else address)
    lines = [f"gatviz is at {own}"]
    if address in EVERY_ADDRESS:
        lines += [f"Others on the network open {_url(each)}" for each in _network_addresses()]
    lines += [
        "This private link shows all your uploads in any browser, and lifts a visitor's caps:",
        f"{own}/data?token={server.HOST_TOKEN}",
    ]
    print("", *lines, sep="\n  ", end="\n\n", flush=True)
    if not st.get_option("server.headless"):
        Thread(target=webbrowser.open, args=[own], daemon=True).start()
    yield


def _url(host: str) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    host = f"[{host}]" if ":" in host else host
    path = st.get_option("server.baseUrlPath").strip("/")
    return f"{scheme}://{host}:{st.get_option('server.port')}/{path}".rstrip("/")


def _network_addresses() -> list[str]:
    found = (each for interface in psutil.net_if_addrs().values() for each in interface)
    addresses = [each.address for each in found if each.family == socket.AF_INET]
    return [address for address in addresses if not server.is_loopback(address)]
