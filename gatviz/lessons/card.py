"""The lesson's card in the sidebar."""

from contextlib import suppress
from copy import deepcopy
from functools import partial
from itertools import dropwhile, islice
from typing import NamedTuple

import streamlit as st

from gatviz.errors import InputError
from gatviz.jobs import datasets
from gatviz.ui import progress
from gatviz.ui.lessons.plan import Lesson, Step, lesson_files, read_lesson
from gatviz.ui.lessons.reading import holds, subject_of, worded
from gatviz.ui.library import library
from gatviz.ui.session import Session
from gatviz.ui.widgets import as_markdown, sentence


class Place(NamedTuple):
    lesson: Lesson
    number: int = 0
    is_revealed: bool = False

    @property
    def step(self) -> Step:
        return self.lesson.steps_at_hand[self.number]


def lesson_card(session: Session) -> None:
    with st.container(key="lesson", border="place" in st.session_state):
        if "place" in st.session_state:
            _card(session, st.session_state.place)
        else:
            _menu(session)


def _menu(session: Session) -> None:
    menu = st.popover(
        "Lessons", key="lessons", on_change="rerun", width="stretch", help="Short guided tours."
    )
    if not menu.open:
        return
    for number, path in enumerate(lesson_files(), start=1):
        try:
            lesson = read_lesson(path)
        except InputError as error:
            menu.error(as_markdown(str(error)))
            continue
        menu.button(
            as_markdown(f"{number} · {lesson.title}"),
            type="tertiary",
            on_click=partial(_go, session, Place(lesson)),
            disabled=not lesson.steps_at_hand,
        )


def _go(session: Session, place: Place) -> None:
    scene = place.step.after if place.is_revealed else place.step.before
    st.session_state.place, st.session_state.lessons = place, False
    session.problems.clear()
    session.page, session.focus, session.rival = scene.page, deepcopy(scene.focus), None
    with session.reporting():
        datasets.check_access(scene.request.data, session.visitor)
        if not library().find(scene.request):
            session.shown = None  # or the lesson's node would be looked for in the old graph
        session.request(scene.request)
        for request in place.step.requests:  # the answer trains while the student thinks
            if not library().find(request):
                session.order(request)


def _card(session: Session, place: Place) -> None:
    lesson, number, is_revealed = place
    count = len(lesson.steps_at_hand)
    st.markdown(f"**{as_markdown(lesson.title)}** ({number + 1}/{count})")
    with st.container():
        try:
            _words(session, place)
        except InputError as error:
            st.error(as_markdown(str(error)))
    go, close = partial(_go, session), partial(st.session_state.pop, "place")
    back = Place(lesson, number - (not is_revealed), not is_revealed)
    onward = Place(lesson, number + is_revealed, not is_revealed)
    with st.container(horizontal=True, vertical_alignment="center"):
        if onward.number < count:
            label = "Next" if is_revealed else "Show"
            st.button(label, key="onward", type="primary", on_click=go, args=(onward,))
        elif following := _following(lesson):
            st.button("Next lesson", type="primary", on_click=go, args=(Place(following),))
        st.button("Back", type="tertiary", on_click=go, args=(back,), disabled=back.number < 0)
        st.button("Close", type="tertiary", on_click=close)


def _following(lesson: Lesson) -> Lesson | None:
    onward = dropwhile(lambda each: each.title != lesson.title, map(read_lesson, lesson_files()))
    with suppress(InputError):  # the menu reports a faulty file
        return next((each for each in islice(onward, 1, None) if each.steps_at_hand), None)
    return None


def _words(session: Session, place: Place) -> None:
    step = place.step
    scenes = {"before": step.before} | ({"after": step.after} if place.is_revealed else {})
    subjects = {}
    for name, scene in scenes.items():
        if (subject := subject_of(scene)) is None:
            st.caption("This step's run is not trained yet.")
            return progress.batch(session, [scene.request], "Train it")
        subjects[name] = subject
    sentence(worded(step.say if place.is_revealed else step.ask, subjects))
    if place.is_revealed and not all(holds(claim, subjects) for claim in step.claims):
        st.warning("This run does not bear the lesson out. Trust the numbers, not the words.")
    return None
