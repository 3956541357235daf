"""What surrounds every page: navigation, the sidebar, notices and the URL."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from gatviz.config import SETTINGS, differences, spell
from gatviz.errors import InputError
from gatviz.figures.sentences.runs import cautions
from gatviz.ui.components import WEB
from gatviz.ui.lessons.card import lesson_card
from gatviz.ui.links import follow_url, write_url
from gatviz.ui.session import Session, current_session
from gatviz.ui.sidebar import sidebar
from gatviz.ui.url import PAGES
from gatviz.ui.visitor import remember_visitor
from gatviz.ui.widgets import as_markdown


def run_app() -> None:
    st.set_page_config("gatviz", WEB / "icon.svg", layout="wide", initial_sidebar_state=250)
    page = _navigation()
    st.html(WEB / "app.css")
    session = current_session()
    follow_url(session)
    session.settle()
    if wanted := session.page:
        session.page = None
        if PAGES[wanted] != page.title:
            st.switch_page(Path("pages", f"{wanted}.py"))
    with st.sidebar:
        st.header("gatviz", anchor=False)
        lesson_card(session)
        sidebar(session)
        remember_visitor()
    st.session_state.in_sidebar = _in_sidebar(session)
    st.session_state.has_shell = True
    page.run()


def show_page(draw: Callable[[Session], None]) -> None:
    """Every page ends with this."""
    if not st.session_state.pop("has_shell", False):
        # Until navigation has been called once, Streamlit runs files in pages/ without app.py.
        _navigation()
        st.rerun()
    _page(draw)


def _navigation() -> "st.Page":
    # There are no icons: Streamlit would fetch the open page's from Google, as a favicon.
    pages = [st.Page(Path("pages", f"{path}.py"), title=title) for path, title in PAGES.items()]
    return st.navigation(pages, position="top")


@st.fragment
def _page(draw: Callable[[Session], None]) -> None:
    """A fragment, so that a click on the page does not redraw the sidebar."""
    session = current_session()
    if st.session_state.in_sidebar != _in_sidebar(session):  # a click on the page asked for a run
        st.rerun()
    notices = st.container()  # always there, so that a notice does not remount the page under it
    with session.reporting():
        session.fit_focus()
        draw(session)
    with notices:
        _notices(session)
    write_url(session)


def _in_sidebar(session: Session) -> tuple[object, ...]:
    return session.asked, session.job, session.data, session.page


def _notices(session: Session) -> None:
    if session.problems:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.error("  \n".join(map(as_markdown, session.problems)))
            st.button("Dismiss", on_click=session.problems.clear)
    run = session.run
    if warnings := [*_mismatch(session), *(cautions(run) if run else ())]:
        st.warning(as_markdown(" ".join(warnings)))


def _mismatch(session: Session) -> list[str]:
    if session.shown is None:
        return []
    try:
        draft, shown = session.draft(), session.shown.request
    except InputError:
        return ["The sidebar no longer matches the run on show."]
    if draft == shown:
        return []
    changes = ["data set"] * (draft.data != shown.data) + [
        f"{SETTINGS[name].label} {spell(getattr(draft.config, name))}"
        for name in differences(draft.config, shown.config)
    ]
    listed = ", ".join(changes[:3]) + (f" and {len(changes) - 3} more" if len(changes) > 3 else "")
    cure = "The new run is training." if session.job and session.asked == draft else "Press Train."
    return [f"The sidebar no longer matches the run on show ({listed}). {cure}"]
