"""Building a whole page from a State: its screen, with the navigation and notices around it."""

from dataclasses import dataclass, field, replace
from urllib.parse import urlencode

from gatviz.data.splits import VAL
from gatviz.draw import blocks
from gatviz.draw.blocks import (
    Block,
    Controls,
    Links,
    NavLink,
    NodeView,
    Offer,
    Pending,
    Sentence,
    Stack,
    Toggle,
)
from gatviz.draw.graphs import bare_map, graph_part
from gatviz.draw.html import change
from gatviz.draw.parts import Part
from gatviz.draw.words import run_accuracy
from gatviz.errors import InputError
from gatviz.runs.names import full_name
from gatviz.screens import actions, notices
from gatviz.screens.context import Context, NoRunError
from gatviz.screens.registry import SCREENS, screens_on
from gatviz.screens.screen import Screen, Sheet
from gatviz.state import address
from gatviz.state.state import PARAMETERS, State
from gatviz.state.views import PAGES, VIEWS
from gatviz.store.cache import NotReadyError

MINOR = ["at", *(each.name for each in PARAMETERS.values() if each.is_minor)]
# Under `hide`, these leave out their weights and outcomes. Any other picture is covered whole.
SELF_MASKING = (
    NodeView,
    blocks.Comparison,
    blocks.Dependence,
    blocks.DiffusionPlayer,
    blocks.Training,
)
PRESENT = Toggle("Present", "present=true", "present=", "Larger type, with the controls hidden.")


@dataclass
class Page:
    """A screen's sheet with its navigation. A host then adds tools, notices and the lesson card."""

    state: State
    question: str
    sheet: Sheet
    pages: Links | None
    views: Block | None
    finders: list[Block] = field(default_factory=list)
    tools: list[Block] = field(default_factory=list)
    notices: list[Block] = field(default_factory=list)
    lesson: Block | None = None
    wants_run: bool = False  # whether it waits for the run on show to be trained

    @property
    def slots(self) -> dict[str, Block | None]:
        sheet = self.sheet
        answer = Sentence(sheet.answer) if isinstance(sheet.answer, str) else sheet.answer
        return {
            "pages": self.pages,
            "views": self.views,
            "finders": Controls(self.finders),
            "tools": Controls(self.tools),
            "lesson": self.lesson,
            "notices": Stack(self.notices),
            "answer": answer,
            "controls": Controls(sheet.controls) if sheet.controls else None,
            "body": sheet.body,
            "sections": Stack(sheet.sections),
        }

    @property
    def in_browser(self) -> tuple[str, ...]:
        return (*SCREENS[self.state.view].in_browser, *self.sheet.in_browser)

    @property
    def parts(self) -> dict[str, Part]:
        found = [x for x in blocks.within(self.slots) if isinstance(x, Part)]
        # One that any block needs at once is not lazy.
        return {x.name: x for x in found} | {x.name: x for x in found if not x.is_lazy}

    @property
    def offers(self) -> list[Offer]:
        return [x for x in blocks.within(self.slots) if isinstance(x, Offer)]

    def as_json(self) -> dict:
        """Return the page in the form that `Stage.show` takes in the browser."""
        state, body = self.state, blocks.within(self.sheet.body)
        return blocks.as_json(self.slots) | {
            "query": urlencode(address.write(state), doseq=True),
            "view": state.view,
            "at": state.at,
            "is_presenting": state.is_presenting,
            "question": self.question,
            "drawn": self.sheet.drawn,
            "masks_itself": any(isinstance(block, SELF_MASKING) for block in body),
            "minor": MINOR,
            "in_browser": self.in_browser,
            "needed": [name for name, part in self.parts.items() if not part.is_lazy],
        }


def compose(context: Context) -> Page:
    """Return the page for this Context. If its run is missing, the page says that it wants it."""
    state, screen = context.state, SCREENS[context.state.view]
    try:
        page = frame(state, _sheet(context, screen), context)
    except NoRunError:
        page = replace(frame(state, _before_training(context), context), wants_run=True)
    names_itself = isinstance(page.sheet.body, NodeView)
    shows_run = context.found is not None and (names_itself or not page.sheet.drawn)
    if shows_run and not names_itself:
        page.sheet.drawn = _run_on_show(context, screen)
    if screen.needs_run:
        page.notices += notices.about(context, screen, shows_run, "k" in page.in_browser)
    if screen.selects_nodes:
        page.finders.append(blocks.Search("Find", graph_part(context.graph)))
        if context.found and context.has_python:
            page.finders.append(actions.finder_menu(context))
    if state.lesson:
        _keep_to_one_picture(page)
    return page


def frame(state: State, sheet: Sheet, context: Context | None = None) -> Page:
    """Return a page that holds this sheet, under its question and the navigation."""
    screen, run = SCREENS[state.view], context.found if context else None
    kept = {"node": sheet.node} if sheet.node and not state.nodes else {}
    pages = [
        NavLink(
            title,
            change(page=page, view=VIEWS[page][0], at="", epoch="", **kept),
            page == screen.page,
        )
        for page, title in PAGES.items()
    ]
    views = [
        NavLink(each.title, change(view=each.view, at="", **kept), each is screen, each.lacks(run))
        for each in screens_on(screen.page)
    ]
    question = screen.question.format(noun=context.graph.noun if context else "node")
    tabs = Links("Views", views) if len(views) > 1 else None
    return Page(state, question, sheet, Links("Pages", pages), tabs)


def _sheet(context: Context, screen: Screen) -> Sheet:
    """Draw the screen, or a placeholder or warning if it cannot be drawn."""
    if reason := screen.lacks(context.found):
        return Sheet("", Sentence(reason, "warning"))
    try:
        if context.is_live and not screen.is_live:
            return screen.draw(replace(context, found=None, is_live=False))
        return screen.draw(context)
    except NotReadyError:
        context.is_waiting = True
        return Sheet(Pending(), Pending(), [Pending()])
    except InputError as error:
        return Sheet("", Sentence(str(error), "warning"))


def _before_training(context: Context) -> Sheet:
    graph = context.graph
    answer = (
        f"This needs a trained network. Meanwhile, here is {graph.title}: click a {graph.noun}."
    )
    return Sheet(answer, bare_map(graph, context.chosen_nodes), drawn=" ")


def _run_on_show(context: Context, screen: Screen) -> str:
    """Return the line that names the run on screen, with its validation accuracy."""
    run = context.trained
    if screen.follows_what_if:
        try:
            run = context.run
        except NotReadyError:
            context.is_waiting = True
        except InputError:
            pass  # the page's notice gives the context's `problem`
        if context.is_cut_recording:
            return full_name(run)
    if not run.num_nodes_in(VAL) or not run.has_classes:
        return full_name(run)
    # Training shows every epoch, so it says which one this accuracy and the other pages are from.
    when = f" in its best epoch, {run.best_epoch}" if screen.view == "training" else ""
    return f"{full_name(run)} · validation accuracy {run_accuracy(run)}{when}"


def _keep_to_one_picture(page: Page) -> None:
    """Leave only one picture on the page, because a lesson's card must fit on screen with it."""
    for section in page.sheet.sections:
        if section.name == page.state.at:
            page.question = section.title
            page.sheet = replace(page.sheet, answer=section.answer or "", body=section.body)
    page.sheet.sections = ()
