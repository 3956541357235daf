"""A story: a lesson that is one scrolling article, beside a figure that follows the text."""

import re

from gatviz.draw.blocks import Button, Story
from gatviz.draw.html import change
from gatviz.errors import InputError
from gatviz.lessons.plan import LessonStep, lesson_files, read_lesson, slides
from gatviz.lessons.reading import NOT_BORNE_OUT, NOT_READY, Reading
from gatviz.lessons.text import as_html
from gatviz.screens.context import NoRunError
from gatviz.state import address
from gatviz.state.state import State
from gatviz.state.views import PAGE_OF, STORY
from gatviz.store.cache import NotReadyError, RunCache


def story_card(state: State, runs: RunCache) -> Story:
    """Return the whole article. The page takes from the address which step is being read."""
    story = read_lesson(lesson_files()[state.lesson])
    steps, before = [], None
    for step, figure in zip(story.steps_on_offer, slides(state.lesson), strict=True):
        way = {"change": address.jump(figure), "view": figure.view}
        steps.append(_passage(step, runs) | way | {"has_new_figure": step.after != before})
        before = step.after
    closed = {"lesson": "", "slide": "", "hide": ""}
    leave = {view: change(page=page, **closed) for view, page in PAGE_OF.items()}
    remark = NOT_READY if any(step["remark"] == NOT_READY for step in steps) else ""
    return Story(story.title, steps, leave, address.jump(State()), remark)


def start_here() -> Button:
    about = "An introduction of about 15 minutes, with live figures."
    return Button("Start here", [address.jump(slides(STORY, steps=1)[0])], about, is_primary=True)


def opened(state: State) -> State:
    """Give an address that names only the story, and perhaps a step, that step's figure."""
    if state != State(lesson=STORY, slide=state.slide, is_presenting=state.is_presenting):
        return state
    figures = slides(STORY)
    return figures[min(state.slide, len(figures)) - 1]


def _passage(step: LessonStep, runs: RunCache) -> dict[str, object]:
    """Return a step's paragraphs as HTML. Until its numbers are ready, dots stand in for them."""
    reading, paragraphs = Reading(step, runs), re.split(r"\n\s*\n", step.say.strip())
    try:
        html = [reading.worded(paragraph) for paragraph in paragraphs]
        remark = "" if all(map(reading.holds, step.claims)) else NOT_BORNE_OUT
    except (NoRunError, NotReadyError, InputError) as error:
        html = [as_html(paragraph, lambda when, name: "…") for paragraph in paragraphs]
        remark = f"{step.place}: {error}" if isinstance(error, InputError) else NOT_READY
    return {"heading": step.heading, "html": html, "remark": remark, "controls": step.controls}
