"""The app as a host of pages: what it adds to them, and what it does when they ask. No Streamlit."""

from contextlib import suppress
from dataclasses import replace

from gatviz.config import SETTINGS, differences, spell
from gatviz.draw.blocks import Block, Button, Controls, Sentence
from gatviz.errors import InputError
from gatviz.export.menu import save_menu
from gatviz.jobs import datasets
from gatviz.jobs.cache import NotReadyError
from gatviz.jobs.work import COMPANION, DEFAULT, Request
from gatviz.lessons.card import NOT_READY, lesson_card, lessons_menu, step_of
from gatviz.screens.actions import ACTIONS
from gatviz.screens.context import Context, NoRunError
from gatviz.screens.page import PRESENT, Page, compose, frame
from gatviz.screens.screen import Sheet
from gatviz.ui import progress
from gatviz.ui.session import Session

CHANGES_NAMED = 3


def page_for(session: Session) -> tuple[Page, Context | None]:
    session.settle()
    page, context = _composed(session)
    if page.wants_run:
        session.train_if_quick()
        if session.state.run != page.state.run:  # it was refused
            page, context = _composed(session)
    _train_ahead(session, context)

    for offer in page.offers:
        progress.fill_in(session, offer)
    if session.job or page.wants_run:
        page.notices.append(progress.training(session))
    page.tools = [lessons_menu(), PRESENT]
    if context and page.sheet.body:
        page.tools.insert(1, save_menu(context, page, session.board.is_shared))
    if session.state.lesson:
        with session.reporting():
            page.lesson = card = lesson_card(session.state, session.runs)
            if context and card.remark == NOT_READY:
                context.is_waiting = True
    page.notices[:0] = _notices(session)
    return page, context


def act(session: Session, name: str, argument: str) -> None:
    """Carry out a button's action."""
    session.problems.clear()
    with session.reporting():
        if argument == progress.TRAIN and name in ("order", "withdraw"):
            return session.train() if name == "order" else session.stop()
        page, context = _composed(session)
        works = [work for offer in page.offers if offer.label == argument for work in offer.work]
        if name == "order":
            for work in works:
                session.board.order(session.tab, work, session.device)
        elif name == "withdraw":
            session.board.withdraw(session.tab, works)
        elif name in ACTIONS and context:
            try:
                session.move(ACTIONS[name](context, argument))
            except (NoRunError, NotReadyError):
                raise InputError("The run is not ready yet. Try again in a moment.") from None
    return None


def _composed(session: Session) -> tuple[Page, Context | None]:
    if context := session.context():
        return compose(context), context
    page = frame(session.state, Sheet("", None))
    return replace(page, wants_run=session.state.view != "data"), None


def _train_ahead(session: Session, context: Context | None) -> None:
    """Once the run on show is there: a lesson's answer, while the student thinks."""
    if context is None or session.job:
        return
    wanted: list[Request] = []
    if session.state.lesson:
        with suppress(InputError):  # the card reports it
            wanted = step_of(session.state).requests
    elif session.state.run == DEFAULT and context.found:
        wanted = [COMPANION]
    for request in wanted:
        if request not in session.ordered and request != session.state.run:
            session.ordered.add(request)
            with suppress(InputError):
                datasets.check_access(request.data, session.tab.visitor)
                if session.runs.path(request) is None:
                    session.board.order(session.tab, request, session.device)


def _notices(session: Session) -> list[Block]:
    found: list[Block] = []
    if session.problems:
        problem = Sentence(" ".join(dict.fromkeys(session.problems)), "error")
        found.append(Controls([problem, Button("Dismiss", action=["dismiss", ""])]))
    if not session.draft.describes(session.state.run):
        found.append(
            Sentence(
                f"The sidebar no longer matches the run on show{_changes(session)}. Press Train.",
                "warning",
            )
        )
    return found


def _changes(session: Session) -> str:
    try:
        draft, shown = session.draft.request(), session.state.run
    except InputError:
        return ""
    changes = [
        f"{SETTINGS[name].label} {spell(getattr(draft.config, name))}"
        for name in differences(draft.config, shown.config)
    ]
    if draft.data != shown.data:
        changes.insert(0, "data set")
    more = f" and {len(changes) - CHANGES_NAMED} more" if len(changes) > CHANGES_NAMED else ""
    return f" ({', '.join(changes[:CHANGES_NAMED])}{more})"
