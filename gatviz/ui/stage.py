"""The one component that shows every page, and the messages that pass to and from the page.

draw/web/hosts/app.js is the other end, and docs/architecture.md describes the messages.

The browser numbers its messages, and repeats them until a page says that it has seen them. So a
rerun that Streamlit cuts short loses no click, and a page that is out of date is never shown.
"""

import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from gatviz.draw import bundle
from gatviz.draw.blocks import Sentence
from gatviz.errors import InputError
from gatviz.export.menu import LABELS, file_for, why_not
from gatviz.jobs.job import Status
from gatviz.screens.context import Context, NoRunError
from gatviz.screens.page import Page, compose
from gatviz.screens.registry import SCREENS
from gatviz.state import address
from gatviz.state.query import changed
from gatviz.state.state import State
from gatviz.state.views import PATHS
from gatviz.store.cache import NotReadyError
from gatviz.ui import host
from gatviz.ui.session import Session
from gatviz.ui.visitor import recognise, secret_to_keep

WEB = Path(__file__).parent / "web"
START = "export default page.startApp;"  # Streamlit calls a script's default export.
MAX_MESSAGES, MAX_CHARACTERS = 50, 20_000
MAX_FILES = 8  # being saved at once
MAX_PARTS_REMEMBERED = 2000
SOON, STEADILY, SELDOM = 0.1, 0.5, 2.0  # seconds until the browser asks again
EAGER_POLLS = 15  # most answers come within these


@dataclass
class Channel:
    name: str = field(default_factory=lambda: secrets.token_hex(4))
    turn: int = 0  # of the last message taken
    sent: set[str] = field(default_factory=set)  # the parts that the browser has
    wanted: set[str] = field(default_factory=set)
    saving: dict[int, tuple[str, State]] = field(default_factory=dict)  # by the turn that asked
    made: dict[int, tuple[str, bytes]] = field(default_factory=dict)  # until the browser has them
    waits: int = 0  # pages in a row that lacked something


def take_messages(session: Session, channel: Channel, outbox: Any) -> None:
    if not isinstance(outbox, Mapping) or outbox.get("channel") != channel.name:
        return
    for message in outbox["messages"][-MAX_MESSAGES:]:
        if message["turn"] <= channel.turn:
            continue
        channel.turn = message["turn"]
        if "secret" in message:
            session.become(recognise(message["secret"]))
        if "address" in message:
            session.follow(changed({}, message["address"][:MAX_CHARACTERS]), is_link=False)
        elif "change" in message:
            query = changed(address.write(session.state), message["change"][:MAX_CHARACTERS])
            session.follow(query, is_link=False)
        elif "need" in message:
            channel.wanted |= set(message["need"])
        elif "saved" in message:
            channel.made.pop(message["saved"], None)
        elif "action" in message:
            name, argument = (str(each)[:MAX_CHARACTERS] for each in message["action"])
            if name == "save" and argument in LABELS:
                _ask_for_file(session, channel, argument)
            else:
                host.act(session, name, argument)


def _ask_for_file(session: Session, channel: Channel, name: str) -> None:
    """Start making a file of what is on show now. The visitor may move on meanwhile."""
    if len(channel.saving) + len(channel.made) >= MAX_FILES:
        session.problems.append(f"{MAX_FILES} files are being saved. Let one of them finish first.")
    elif (name, session.state) not in channel.saving.values():
        channel.saving[channel.turn] = name, session.state


def show(session: Session, channel: Channel, page: Page, context: Context | None) -> None:
    make_files(session, channel, page)
    if len(channel.sent) > MAX_PARTS_REMEMBERED:
        channel.sent.clear()
    parts = {
        name: part.text()
        for name, part in page.parts.items()
        if name in channel.wanted or not (part.is_lazy or name in channel.sent)
    }
    channel.sent |= parts.keys()
    channel.wanted.clear()
    data = {
        "channel": channel.name,
        "turn": channel.turn,
        "moves": session.moves,
        "page": page.as_json(),
        "sidebar": SCREENS[session.state.view].needs_run,
        "parts": parts,
        "poll": _poll_seconds(session, channel, page, context),
        "saved": list(channel.made),
        "secret": secret_to_keep(),
        "plotly": _plotly_path(),
        "paths": list(PATHS),
    }
    _component()(key="stage", data=json.dumps(data).encode(), on_outbox_change=lambda: None)
    with st.container(key="downloads"):
        for turn, (name, content) in channel.made.items():
            st.download_button("Save", content, name, key=f"saved-{turn}", on_click="ignore")


def load_scripts() -> None:
    """Send the page's scripts in a component of their own, so that they travel only once."""
    _scripts()(key="scripts")


def make_files(session: Session, channel: Channel, page: Page) -> None:
    for turn, (name, state) in list(channel.saving.items()):
        try:
            channel.made[turn] = name, _file(session, name, state)
        except NotReadyError:
            page.notices.append(Sentence(f"Preparing {name}…", "faint"))
            continue
        except (InputError, NoRunError) as error:
            page.notices.append(Sentence(f"{name} could not be made. {error}", "error"))
        del channel.saving[turn]


def _file(session: Session, name: str, state: State) -> bytes:
    context = Context.of(state, session.runs)
    page = compose(context)
    if reason := why_not(name, context, page, session.is_guest):
        raise NotReadyError if context.is_waiting else InputError(reason)
    return file_for(name, context, page)


def _poll_seconds(
    session: Session, channel: Channel, page: Page, context: Context | None
) -> float | None:
    if channel.saving or (context and context.is_waiting and not session.job):
        channel.waits += 1
        if session.is_guest:
            return min(SOON * channel.waits, SELDOM)
        return SOON if channel.waits <= EAGER_POLLS else STEADILY
    channel.waits = 0
    if session.job:
        is_queued = session.job.status is Status.WAITING
        return SELDOM if is_queued and session.is_guest else STEADILY
    running = [offer for offer in page.offers if offer.progress]
    if any(offer.starts_if_quick for offer in running):
        return STEADILY
    return SELDOM if running else None


@cache
def _scripts() -> Any:
    js, css = bundle.script(START), bundle.style(WEB / "app.css")
    return st.components.v2.component("gatviz_scripts", js=js, css=css, isolate_styles=False)


@cache
def _component() -> Any:
    js = (WEB / "mount.js").read_text(encoding="utf-8")
    return st.components.v2.component("gatviz_stage", js=js, isolate_styles=False)


@cache
def _plotly_path() -> str:
    """Return the address of plotly.js. Streamlit serves its folder as an old-style component."""
    script = bundle.plotly_script()
    component = declare_component("plotly", path=script.parent)
    return f"component/{component.name}/{script.name}"
