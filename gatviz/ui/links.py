"""Keeping a session and the browser's URL in step."""

import streamlit as st

from gatviz.errors import InputError
from gatviz.runs import shelf
from gatviz.training.cost import cost_of
from gatviz.ui import policy, url
from gatviz.ui.library import Request, library
from gatviz.ui.session import COMPANION, DEFAULT, Session


def follow_url(session: Session) -> None:
    """Act on a new link, or on Back. A change of page empties the query and changes nothing."""
    query = _query()
    if session.query is not None and query in ({}, session.query):
        return None
    address, session.query = url.read(query), query
    session.focus, session.problems = address.focus, address.problems
    session.focus_is_from_url = True
    request = Request(address.data, address.config)
    if not query and (opened := policy.opened()):
        session.propose(request)
        return session.open_data(opened)
    if address.data != policy.opened():
        try:
            shelf.check_access(address.data, session.visitor)
        except InputError as error:
            session.problems.append(str(error))
            request, session.focus = DEFAULT, url.Focus()
    if not session.shown or session.shown.request != request:
        session.shown = None
        session.propose(request)
        with session.reporting():
            if _may_start(request):
                session.request(request)
    if request == DEFAULT and not library().find(COMPANION):
        with session.reporting():
            session.order(COMPANION)
    return None


def write_url(session: Session) -> None:
    session.query = url.write(*session.asked, session.focus)
    if _query() != session.query:
        st.query_params.from_dict(session.query)


def _may_start(request: Request) -> bool:
    """A link starts only a short job by itself. Otherwise the page asks."""
    if library().workshop.job_for(request) or library().find(request):
        return True
    if not shelf.is_at_hand(request.data):
        return False
    return cost_of(library().unplaced(request.data), request.config).seconds <= policy.LINK_SECONDS


def _query() -> url.Query:
    return {name: st.query_params.get_all(name) for name in st.query_params}
