"""The Streamlit script: the sidebar, and the stage."""

from pathlib import Path

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from gatviz.errors import InputError
from gatviz.jobs.board import Tab
from gatviz.screens.registry import SCREENS
from gatviz.state.views import PATHS
from gatviz.store import uploads
from gatviz.ui import host, server, stage
from gatviz.ui.data import data_page
from gatviz.ui.session import Session
from gatviz.ui.sidebar import sidebar
from gatviz.ui.visitor import visitor


def run_app() -> None:
    st.set_page_config("gatviz", stage.WEB / "icon.svg", layout="wide", initial_sidebar_state=240)
    page = _navigation()
    if "session" not in st.session_state:
        st.session_state.session = _new_session(page.url_path or "home")
        st.session_state.channel = stage.Channel()
    session: Session = st.session_state.session
    _catch_up(session)
    st.session_state.outside_stage = _outside_stage(session)
    stage.load_scripts()
    _stage(session)
    if session.state.view == "data":
        data_page(session)
    if SCREENS[session.state.view].needs_run:
        with st.sidebar:
            sidebar(session)


def show_page() -> None:
    """Do the work of a file in pages/. Each only gives Streamlit a path; the State does the rest.

    Until navigation has been called once, Streamlit runs such a file without app.py.
    """
    _navigation()
    st.rerun()


def _navigation() -> "st.Page":
    # There are no icons: Streamlit would fetch the open page's from Google, as a favicon.
    pages = [st.Page(Path("pages", f"{path}.py"), title=title) for path, title in PATHS.items()]
    return st.navigation(pages, position="hidden")


def _new_session(page: str) -> Session:
    """Start a session from the URL. After this, the browser tells Python about each change."""
    script = get_script_run_ctx()
    assert script is not None
    tab = Tab(visitor(), script.session_id, server.is_from_outside(st.context.headers))
    session = Session(server.board(), tab, server.opened())
    query = {name: st.query_params.get_all(name) for name in st.query_params}
    problems = [server.store_problem(), _admit(session, query.pop("token", [""])[-1])]
    session.follow(query | {"page": [page]}, is_link=True)
    session.problems += filter(None, problems)
    if session.opened and not query:
        session.open_data(session.opened)
    return session


def _admit(session: Session, token: str) -> str:
    """Make the visitor the host if the token is right. Return an error message, or ""."""
    name = session.tab.visitor
    if not session.is_guest:
        uploads.note_local(name)
    if not server.is_host_token(token):
        return token and "That link is from an earlier start. Use the one in the terminal now."
    try:
        uploads.admit_host(name)
    except InputError as error:
        return str(error)
    session.board.adopt(name)
    return ""


@st.fragment
def _stage(session: Session) -> None:
    """Draw the page. This is a fragment, so that a click on it does not redraw the sidebar."""
    _catch_up(session)
    page, context = host.page_for(session)
    if st.session_state.outside_stage != _outside_stage(session):
        st.rerun()
    stage.show(session, st.session_state.channel, page, context)


def _catch_up(session: Session) -> None:
    """Apply the browser's new messages, and the news of any jobs that have ended."""
    outbox = (st.session_state.get("stage") or {}).get("outbox")
    stage.take_messages(session, st.session_state.channel, outbox)
    session.settle()


def _outside_stage(session: Session) -> tuple[object, ...]:
    """Return all that is shown outside the stage. If it changes, the whole app must be redrawn."""
    view = session.state.view
    has_sidebar = SCREENS[view].needs_run
    return session.tab, session.state.run, tuple(session.jobs), view == "data", has_sidebar
