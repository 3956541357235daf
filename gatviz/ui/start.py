"""What the server does before its first visitor, and after its last."""

import signal
import socket
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from threading import Thread

import psutil
import streamlit as st
from streamlit import net_util

from gatviz.data import disk, unwritten
from gatviz.draw.words import count
from gatviz.store import stopped
from gatviz.ui import server

EVERY_ADDRESS = (None, "0.0.0.0", "::")


@asynccontextmanager
async def serving(app: st.App) -> AsyncIterator[None]:
    """Print the app's links as the server starts, and store unfinished work as it ends.

    This also stops Streamlit from looking up this machine's addresses, for the whole process.
    Streamlit would ask an outside service whenever a socket's Origin differs from its Host, and no
    setting turns that off. Its greeting asks too, so config.toml hides the greeting.
    """
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    address = st.get_option("server.address")
    own = _url("127.0.0.1" if address in EVERY_ADDRESS else address)
    lines = [f"gatviz is at {own}"]
    if address in EVERY_ADDRESS:
        lines += [f"Others on the network open {_url(each)}" for each in _network_addresses()]
    lines += [
        "This private link shows all your uploads in any browser, and lifts the caps on visitors:",
        f"{own}/data?token={server.HOST_TOKEN}",
    ]
    print("", *lines, sep="\n  ", end="\n\n", flush=True)
    if not st.get_option("server.headless"):
        Thread(target=webbrowser.open, args=[own], daemon=True).start()
    _close_quietly_on_ctrl_c()
    yield
    _keep_the_work()


def _close_quietly_on_ctrl_c() -> None:
    """Take Ctrl-C over from uvicorn, which raises it again at the end and so prints "Aborted!"."""
    uvicorn = getattr(signal.getsignal(signal.SIGINT), "__self__", None)

    def close(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # so a second Ctrl-C waits for nothing
        setattr(uvicorn, "should_exit", True)  # noqa: B010

    if hasattr(uvicorn, "should_exit"):
        signal.signal(signal.SIGINT, close)


def _keep_the_work() -> None:
    """Stop all training as Stop would, and try once more to write what is only in memory."""
    if jobs := server.board().stop_all():
        print("\n  Stopping after this epoch. Press Ctrl-C again to lose the run.", flush=True)
    for job in jobs:
        job.ended.wait()
    disk.write_unwritten()
    if lost := [path for path in unwritten.FILES.paths() if path.suffix == ".gatviz"]:
        problem = disk.cannot_store(lost[-1].parents[1], unwritten.FILES.reason(lost[-1]))
        print(f"  {count(len(lost), 'run')} could not be kept. {problem}", flush=True)
    if kept := [x for x in jobs if x.result and stopped.name_of(x.result) and x.result not in lost]:
        print(f"  Kept under Data: {count(len(kept), 'stopped run')}.", flush=True)


def _url(host: str) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    host = f"[{host}]" if ":" in host else host
    path = st.get_option("server.baseUrlPath").strip("/")
    return f"{scheme}://{host}:{st.get_option('server.port')}/{path}".rstrip("/")


def _network_addresses() -> list[str]:
    found = (each for interface in psutil.net_if_addrs().values() for each in interface)
    addresses = [each.address for each in found if each.family == socket.AF_INET]
    return [address for address in addresses if not server.is_loopback(address)]
