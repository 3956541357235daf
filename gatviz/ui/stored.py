"""The Data page's lists of what cannot be made again: uploads and stopped runs."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

import streamlit as st

from gatviz.errors import InputError
from gatviz.runs.abilities import Ability
from gatviz.runs.names import name_from
from gatviz.state.state import State
from gatviz.store import datasets, stopped, uploads
from gatviz.store.work import DEFAULT, Request
from gatviz.ui.session import Session
from gatviz.ui.widgets import as_markdown, sentence

WAY_BACK = (
    "Each browser sees only its own uploads and stopped runs. If you started this app and cannot "
    "see yours, open the link that it printed in the terminal."
)


def upload_title(name: str) -> str:
    """Return an upload's title with its kind and date, since two may hold the same graph."""
    title = datasets.title_of(name)
    kind = f"{title} (uploaded graph)"
    with suppress(InputError):  # a damaged one is listed, so that it can be removed
        if header := datasets.uploaded_run(name):
            run = name_from(datasets.presets_for(name), header).on(title)
            kind = f"{run} ({'saved run' if header.can(Ability.TRAIN_AGAIN) else 'recording'})"
    if file_name := uploads.facts_about(name).file_name:
        kind = f"{file_name}: {kind}"
    return f"{kind}, {_date(uploads.graph_file(name))}"


def list_uploads(session: Session) -> None:
    def remove(name: str) -> None:
        for request in [x for x in session.jobs if x.data == name]:
            session.board.stop(session.tab.visitor, [request], keep_after=float("inf"))
        if session.state.run.data == name:
            session.move(session.state.showing(DEFAULT))
        if session.state.versus and session.state.versus.data == name:
            session.move(replace(session.state, versus=None))
        if session.draft.data == name:
            session.draft = session.draft.with_data(session.state.run.data)
        uploads.set_aside(name)

    own = uploads.open_to(session.tab.visitor)
    if names := sorted(session.uploads, key=lambda name: -_time(uploads.graph_file(name))):
        st.subheader("Your uploads", anchor=False)
    for name in names:
        with st.container(gap="xsmall"):
            with _row(name, upload_title(name), partial(session.open_data, name)):
                if name in own:
                    on_click = partial(_report, session, partial(remove, name))
                    st.button("Remove", f"remove {name}", on_click=on_click, type="tertiary")
            sentence(uploads.facts_about(name).summary)
    _list_removed(session)
    if not session.is_guest and not uploads.is_host(session.tab.visitor):
        st.caption(WAY_BACK)


def _list_removed(session: Session) -> None:
    if names := uploads.set_aside_for(session.tab.visitor):
        st.subheader("Removed uploads", anchor=False)
        st.caption("They keep their runs, and stay on the disk until you delete them.")
    for name in names:
        sentence(upload_title(name))
        with st.container(horizontal=True, vertical_alignment="center"):
            arguments = session, partial(uploads.restore, name)
            st.button("Restore", f"restore {name}", on_click=_report, args=arguments)
            loss = "This deletes the upload and every run on it, stopped ones too."
            _delete_button(session, name, loss, partial(uploads.remove, name))


def list_stopped_runs(session: Session) -> None:
    def remove(request: Request) -> None:
        if session.state.run == request:
            session.move(session.state.showing(DEFAULT))
        stopped.remove(datasets.stopped_file(request))

    if requests := session.stopped_runs():
        st.subheader("Stopped runs", anchor=False)
    for request in sorted(requests, key=lambda each: -_time(datasets.stopped_file(each))):
        name = datasets.name_of(request).on(datasets.title_of(request.data))
        title = f"{name}, {_date(datasets.stopped_file(request))}"
        with _row(request.stopped, title, partial(session.move, State(run=request))):
            loss = "This deletes the run. Training cannot give the same one again."
            _delete_button(session, request.stopped, loss, partial(remove, request))


def _row(key: str, title: str, show: Callable[[], None]) -> "st.delta_generator.DeltaGenerator":
    row = st.container(horizontal=True, wrap=False, vertical_alignment="center")
    row.button(as_markdown(title), f"open {key}", on_click=show, width="stretch", wrap=True)
    return row


def _delete_button(session: Session, key: str, loss: str, delete: Callable[[], None]) -> None:
    """Draw a button that asks before it deletes."""
    with st.popover("Delete", type="tertiary", key=f"ask {key}"):
        st.write(loss)
        arguments = session, delete
        st.button(
            "Delete for good", f"delete {key}", on_click=_report, args=arguments, type="primary"
        )


def _report(session: Session, change: Callable[[], None]) -> None:
    with session.reporting():
        change()


def _time(file: Path) -> float:
    with suppress(OSError):  # another tab has just removed it
        return file.stat().st_mtime
    return 0


def _date(file: Path) -> str:
    time = _time(file)
    return f"{datetime.fromtimestamp(time):%Y-%m-%d %H:%M}" if time else "not on the disk"
