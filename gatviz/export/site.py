"""`gatviz export`: which pages the course site holds."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from urllib.parse import urlencode

from tqdm import tqdm

from gatviz.analysis.depth import NO_LINKS, RIVALS
from gatviz.draw.blocks import Block, Button, Controls, Menu, Sentence, Stack, as_json
from gatviz.errors import InputError
from gatviz.export import folder
from gatviz.export.menu import PICTURES
from gatviz.export.static import RUN, Catalogue, fixed_on
from gatviz.jobs.prepare import prepare
from gatviz.lessons.card import check_lessons, lesson_card, lessons_menu
from gatviz.lessons.needs import USUAL_RUNS, needed
from gatviz.lessons.plan import lesson_files, read_lesson, slides
from gatviz.lessons.story import start_here
from gatviz.screens import oversmoothing
from gatviz.screens.context import Context
from gatviz.screens.page import PRESENT, Page, compose, frame
from gatviz.screens.registry import SCREENS
from gatviz.screens.screen import Sheet
from gatviz.screens.training.examples import EXAMPLES
from gatviz.state import address, query
from gatviz.state.state import CONTROLS, PARAMETERS, State
from gatviz.state.views import STORY
from gatviz.store.cache import RunCache

# For each view, the fields of State that vary on the site. Every combination of these values gets a
# page, and the site ignores the other fields.
VIEWS: dict[str, dict[str, tuple]] = {
    "home": {},
    "explore": {"layer": (1, 2)},
    "arithmetic": {},
    "heads": {"layer": (1, 2)},
    "kept": {},
    "margins": {"layer": (1, 2)},
    "layers": {
        "cure": tuple(RIVALS),
        "network": (None, "orthogonal", "untrained"),
        "picture": tuple(oversmoothing.PICTURES),
    },
    "diffusion": {"control": CONTROLS},
    "cost-of-depth": {"sweep_noise": (0, 1), "shows_remedies": (False, True), "shipped": (True,)},
    "ladder": {"shipped": (True,)},
}
NEEDS_PYTHON = "This needs Python."
HOW = "The site has no such page. Install gatviz, start it with the command gatviz, and open:"
APP = "http://localhost:8501{link}"  # static.js fills it in


def export_site(path: Path) -> int:
    """Write the course site to a folder, and return its size in bytes."""
    folder.check(path)
    prepare(needed(), "auto")
    runs, catalogue = RunCache(), Catalogue()
    check_lessons(runs)
    lessons = [state for name in lesson_files() for state in slides(name)]
    pages = [*((state, None) for state in lessons), *usual_pages()]
    for state, fixed in tqdm(pages, "Drawing", disable=None):
        context = Context.of(state, runs, has_python=False)
        context.is_frugal = state.run not in USUAL_RUNS.values()
        page = compose(context)
        if page.wants_run:
            raise InputError(f"A run of the site could not be trained: {address.link(state)}")
        if not state.lesson and state.view == "cost-of-depth" and page.offers:  # it does not ship
            continue
        if not state.lesson and SCREENS[state.view].needs_run and state.run in USUAL_RUNS.values():
            page.finders[:0] = _run_buttons(context)
        catalogue.add(_with_tools(page), fixed or fixed_on(page))
    for state in lessons:
        key = f"{state.lesson}/{state.slide}/{str(state.shows_answer).lower()}"
        if read_lesson(lesson_files()[state.lesson]).is_story:  # One card holds all its steps.
            key = state.lesson
        if key not in catalogue.cards:
            catalogue.cards[key] = as_json(lesson_card(state, runs))
    ways = {"home": address.jump(State()), "elsewhere": _to_the_usual_run()}
    lacking = catalogue.keep(_with_tools(_missing_page()))
    return folder.write(path, catalogue, lacking=lacking, start=f"/{STORY}", **ways)


def usual_pages() -> Iterator[tuple[State, list[str]]]:
    """Yield each page outside the lessons: its State, and the parameters that identify it."""
    yield State(view="playground"), ["view"]  # It is the same page under every run.
    for request, (view, choices) in product(USUAL_RUNS.values(), VIEWS.items()):
        for values in product(*choices.values()):
            state = State(view=view, run=request, **dict(zip(choices, values, strict=True)))
            if _is_worth_its_size(state):
                yield state, [*RUN, *(PARAMETERS[name].name for name in choices)]
    for run, versus in [*((x, None) for x in USUAL_RUNS.values()), *EXAMPLES.values()]:
        fixed = [*RUN, "versus", "layer", *([] if run in USUAL_RUNS.values() else ["node"])]
        yield State(view="training", run=run, versus=versus), fixed


def _is_worth_its_size(state: State) -> bool:
    """Return whether to include this page.

    A cloud takes 0.4 MB, and a film of diffusion 0.2 MB. Likeness needs an untrained network's
    parameters, which take 1.7 MB. So only the views that one meets first get every choice.
    """
    is_clean, is_glorot = not state.run.config.noise, state.network == "untrained"
    if state.picture == "likeness" and (is_glorot or state.cure == "residual"):
        return False  # These two start from parameters of their own.
    if is_clean:
        return not is_glorot or state.cure in (NO_LINKS, "pair-norm")
    return not is_glorot and state.cure in (NO_LINKS, "pair-norm") and state.control == "gat"


def _to_the_usual_run() -> str:
    """Return the change that goes from a lesson's run to the default run, in the same view."""
    usual = query.write(State())
    kept = {"present", "lesson", "slide", "answer"}
    names = [name for name in query.KNOWN if name not in kept]
    return urlencode({name: usual.get(name, [""]) for name in names}, doseq=True)


def _run_buttons(context: Context) -> list[Block]:
    """Return the buttons that switch between the site's runs: the model, and the false links."""
    ((name, noise),) = (key for key, request in USUAL_RUNS.items() if request == context.state.run)
    state, choices = context.state, dict[str, tuple[str, int]]()
    shows_run = state.run in SCREENS[state.view].runs(state)
    if shows_run:
        choices |= {model: (model, noise) for model, _ in USUAL_RUNS}
    if shows_run or state.view == "layers":  # which has its own models, on the run's links
        choices |= {"Clean": (name, 0), "False links": (name, 1)}
    return [
        Button(label, [context.settings_of(USUAL_RUNS[key])], is_pressed=key == (name, noise))
        for label, key in choices.items()
    ]


def _with_tools(page: Page) -> Page:
    page.tools = [lessons_menu(), Menu("Save", [*PICTURES, *page.sheet.saves]), PRESENT]
    if page.state.view == "home":
        page.views = start_here()
    return page


def _missing_page() -> Page:
    """Return the page to show for an address that the site does not have."""
    home = Button("Back to the first page", [address.jump(State())])
    body = Stack([Sentence(HOW), Sentence(APP, "warning"), Controls([home])])
    return frame(State(), Sheet(NEEDS_PYTHON, body))
