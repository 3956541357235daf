"""What the app adds to a page, and how it handles the page's actions. No Streamlit here."""

from contextlib import suppress
from dataclasses import replace

from gatviz.config import differences
from gatviz.data import disk, unwritten
from gatviz.draw.blocks import Block, Button, Controls, Sentence
from gatviz.draw.words import count
from gatviz.errors import InputError
from gatviz.export.menu import save_menu
from gatviz.lessons.card import lesson_card, lessons_menu, step_of
from gatviz.lessons.plan import LessonStep, lesson_files, read_lesson
from gatviz.lessons.reading import NOT_READY
from gatviz.lessons.story import start_here
from gatviz.runs.names import trait
from gatviz.screens import links_helped
from gatviz.screens.actions import ACTIONS
from gatviz.screens.context import Context, NoRunError
from gatviz.screens.page import PRESENT, Page, compose, frame
from gatviz.screens.registry import SCREENS
from gatviz.screens.screen import Sheet
from gatviz.state import address
from gatviz.state.state import State
from gatviz.store import datasets
from gatviz.store.cache import NotReadyError
from gatviz.store.work import COMPANION, DEFAULT, Request
from gatviz.ui import progress
from gatviz.ui.session import Session

CHANGES_NAMED = 3


def page_for(session: Session) -> tuple[Page, Context | None]:
    """Return the page for the session's State, and start any training that it needs."""
    session.settle()
    step = _lesson_step(session)
    if not SCREENS[session.state.view].needs_run:
        return _page_without_run(session, step)
    page, context = _composed(session)
    if page.wants_run:
        session.train_if_quick()
        if session.state.run != page.state.run:  # it was refused
            page, context = _composed(session)
    if context and not session.job:
        _train_ahead(session, _wanted_next(context, step, page.wants_run))
        if quick := [x for x in links_helped.quick_work(context) if x not in session.ordered]:
            session.ordered.update(quick)
            with session.reporting():
                _order(session, quick)

    for offer in page.offers:
        if offer.starts_if_quick:
            _train_ahead(session, [work for work in offer.work if session.is_quick(work)])
        progress.fill_in(session, offer)
    if session.job or page.wants_run:
        page.notices.append(_progress_line(session))
    page.notices += _other_runs(session)
    if context and context.found:
        page.notices += _not_on_disk(session)
    _add_tools(session, page, context, step)
    page.notices[:0] = [*_problems(session), *_about_sidebar(session)]
    return page, context


def _page_without_run(session: Session, step: LessonStep | None) -> tuple[Page, Context]:
    context = Context.without_run(session.state, session.runs)
    page = compose(context)
    _add_tools(session, page, context, step)
    page.notices += _problems(session)
    return page, context


def _add_tools(
    session: Session, page: Page, context: Context | None, step: LessonStep | None
) -> None:
    """Give the page its menus, and its lesson's card."""
    page.tools = [lessons_menu(), PRESENT]
    if page.state.view == "home":
        page.views = start_here()
    if context and page.sheet.body:
        page.tools.insert(1, save_menu(context, page, session.is_guest))
    if step:
        page.lesson = card = lesson_card(session.state, session.runs)
        if context and card.remark == NOT_READY:
            context.is_waiting = True


def act(session: Session, name: str, argument: str) -> None:
    """Carry out a button's action. Every action also dismisses the error messages on screen."""
    session.problems.clear()
    others = {progress.label_of(request): request for request in session.jobs}
    with session.reporting():
        if (name, argument) == ("order", progress.TRAIN):
            session.train()
        elif (name, argument) == ("withdraw", progress.TRAIN):
            session.stop(session.state.run)
        elif name == "withdraw" and argument in others:
            session.stop(others[argument])
        elif (name, argument) == ("dismiss", "finished"):
            session.finished = None
        elif name == "store" and not session.is_guest:
            disk.write_unwritten()
        elif name == "order":
            _order(session, _offered(session, argument))
        elif name == "withdraw":
            session.board.stop(session.tab.visitor, _offered(session, argument))
        elif name in ACTIONS and (context := session.context()):
            try:
                session.move(ACTIONS[name](context, argument))
            except (NoRunError, NotReadyError):
                raise InputError("The run is not ready yet. Try again in a moment.") from None


def _offered(session: Session, label: str) -> list[Request]:
    """Return the runs behind the page's offer that has this label."""
    page, _ = _composed(session)
    return [work for offer in page.offers if offer.label == label for work in offer.work]


def _order(session: Session, works: list[Request]) -> None:
    """Queue these runs. If some are refused, the others still start."""
    refusals = []
    for work in works:
        try:
            session.board.order(session.tab.visitor, work, session.device)
        except InputError as error:
            refusals.append(error)
    if refusals:
        runs = count(len(works), "run")
        raise InputError(f"{len(refusals)} of {runs} did not start. {refusals[0]}")


def _lesson_step(session: Session) -> LessonStep | None:
    """Return the State's lesson step. A lesson that cannot be read is reported and closed."""
    if session.state.lesson:
        with session.reporting():
            return step_of(session.state)
        session.state = replace(session.state, lesson="", slide=1, shows_answer=False)
    return None


def _composed(session: Session) -> tuple[Page, Context | None]:
    if context := session.context():
        return compose(context), context
    page = frame(session.state, Sheet("", None))
    return replace(page, wants_run=session.state.view != "data"), None


def _wanted_next(context: Context, step: LessonStep | None, wants_run: bool) -> list[Request]:
    """Return the runs to train before they are needed.

    In a lesson, those are the runs of the step's answer, and in a story those of every step.
    Otherwise it is the run that the default run is compared with.
    """
    if step:  # a page that wants its run has its own way of asking
        lesson = read_lesson(lesson_files()[context.state.lesson])
        steps = [step, *lesson.steps_on_offer] if lesson.is_story else [step]
        requests = [request for each in steps for request in each.requests]
        return [x for x in requests if not (wants_run and x == context.state.run)]
    return [COMPANION] if context.found and context.state.run == DEFAULT else []


def _train_ahead(session: Session, wanted: list[Request]) -> None:
    for request in wanted:
        if request not in session.ordered and not request.stopped:
            session.ordered.add(request)
            with session.reporting():
                if session.may_open(request) and session.runs.path(request) is None:
                    session.board.order(session.tab.visitor, request, session.device)


def _progress_line(session: Session) -> Block:
    """Return the progress of the run on show, with a way to the page that shows it learn."""
    line = progress.training(session, session.state.run)
    if session.job is None or session.state.view == "training":
        return line
    return Controls(
        [line, Button("Watch it learn", ["page=training&view=training&epoch=&at=play"])]
    )


def _other_runs(session: Session) -> list[Block]:
    """Return notices about runs that are not on screen, so that they can be shown or stopped."""

    def show(request: Request) -> Button:
        state = State() if session.state.view == "data" else session.state
        return Button("Show it", [address.jump(state.showing(request))])

    others = [request for request in session.jobs if request != session.state.run]
    found: list[Block] = [Controls([progress.training(session, x), show(x)]) for x in others]
    if (request := session.finished) and _is_still_there(session, request):
        name = datasets.name_of(request).on(datasets.title_of(request.data))
        news = Sentence(f"{'Kept under Data' if request.stopped else 'Ready'}: {name}.")
        dismiss = Button("Dismiss", action=["dismiss", "finished"])
        found.append(Controls([news, show(request), dismiss]))
    return found


def _not_on_disk(session: Session) -> list[Block]:
    """Warn that the run on show is only in memory, if the disk would not take it."""
    path = session.runs.path(session.state.run)
    if path is None or not (reason := unwritten.FILES.reason(path)):
        return []
    text = "This run is only in memory, and will be lost when the app closes. Save downloads it."
    if session.is_guest:
        return [Sentence(text, "warning")]
    warning = Sentence(f"{text} {disk.cannot_store(path.parents[1], reason)}", "warning")
    return [Controls([warning, Button("Try again", action=["store", ""])])]


def _is_still_there(session: Session, request: Request) -> bool:
    with suppress(InputError):  # its upload has been removed
        return session.runs.path(request) is not None
    return False


def _problems(session: Session) -> list[Block]:
    if not session.problems:
        return []
    problem = Sentence(" ".join(dict.fromkeys(session.problems)), "error")
    return [Controls([problem, Button("Dismiss", action=["dismiss", ""])])]


def _about_sidebar(session: Session) -> list[Block]:
    if session.draft.describes(session.state.run):
        return []
    text = f"The sidebar no longer matches the run on show{_changes(session)}. Press Train."
    return [Sentence(text, "warning")]


def _changes(session: Session) -> str:
    """Return how the sidebar differs from the run on screen, such as " (4 layers, PairNorm)"."""
    try:
        draft, shown = session.draft.request(), session.state.run
    except InputError:
        return ""
    changes = [trait(x, getattr(draft.config, x)) for x in differences(draft.config, shown.config)]
    if draft.data != shown.data:
        changes.insert(0, "data set")
    more = f" and {len(changes) - CHANGES_NAMED} more" if len(changes) > CHANGES_NAMED else ""
    return f" ({', '.join(changes[:CHANGES_NAMED])}{more})"
