"""The lesson card: a step's text with its numbers filled in, and the buttons to move on."""

from contextlib import suppress
from dataclasses import replace

from gatviz.draw.blocks import Button, Controls, LessonCard, Menu, Story
from gatviz.errors import InputError, unknown
from gatviz.lessons.plan import LessonStep, lesson_files, read_lesson, slides
from gatviz.lessons.reading import NOT_BORNE_OUT, NOT_READY, Reading
from gatviz.lessons.story import story_card
from gatviz.screens.context import NoRunError
from gatviz.state import address
from gatviz.state.state import USUAL, State
from gatviz.store.cache import NotReadyError, RunCache

CLOSE = "lesson=&slide=&answer=&hide="


def step_of(state: State) -> LessonStep:
    files = lesson_files()
    if state.lesson not in files:
        raise unknown("lesson", state.lesson, files)
    steps = read_lesson(files[state.lesson]).steps_on_offer
    if state.slide > len(steps):
        raise InputError(f"That lesson has no step {state.slide}.")
    return steps[state.slide - 1]


def lessons_menu() -> Menu:
    buttons = []
    for number, (name, path) in enumerate(lesson_files().items()):  # The story is number 0.
        try:
            title, first = read_lesson(path).title, slides(name, steps=1)[:1]
        except InputError as error:
            buttons.append(Button(f"{number} · {path.name}", help=str(error)))
        else:
            about = "" if first else "Its graph has not been downloaded."
            buttons.append(
                Button(f"{number or 'Start here'} · {title}", [*map(address.jump, first)], about)
            )
    return Menu("Lessons", buttons)


def lesson_card(state: State, runs: RunCache) -> LessonCard | Story:
    step = step_of(state)
    if read_lesson(lesson_files()[state.lesson]).is_story:
        return story_card(state, runs)
    ask, say, remark = _words(Reading(step, runs), state.shows_answer)
    states = slides(state.lesson)
    places = [(each.slide, each.shows_answer) for each in states]
    place = places.index((state.slide, state.shows_answer))
    back = address.jump(states[place - 1]) if place else _neighbour(state.lesson, -1)
    if place + 1 < len(states):
        label = "Next" if state.shows_answer else "Show"
        onward = address.jump(states[place + 1])
    else:
        label, onward = "Next lesson", _neighbour(state.lesson, 1)
    buttons = [Button("Back", [back] if back else []), Button("Close", [CLOSE])]
    if onward:
        buttons.insert(0, Button(label, [onward], is_primary=True))
    title = f"{read_lesson(lesson_files()[state.lesson]).title} ({state.slide}/{states[-1].slide})"
    here = address.jump(states[place])
    card = LessonCard(title, ask, say, remark, Controls(buttons), here, USUAL, onward, back)
    # Which guess is right stays out of the page until the answer is shown.
    right = step.right if state.shows_answer else None
    return replace(card, controls=step.controls, guesses=step.guesses, right=right)


def check_lessons(runs: RunCache) -> None:
    """Check every step against its stored runs, and raise InputError at the first problem."""
    for path in lesson_files().values():
        for step in read_lesson(path).steps_on_offer:
            reading = Reading(step, runs)
            try:
                for when, text in (("before", step.ask), ("after", step.say)):
                    reading.context(when)
                    reading.worded(text)
                list(map(reading.holds, step.claims))
            except NoRunError:
                raise InputError(f"{step.place}: its run could not be trained.") from None
            except InputError as error:
                raise InputError(f"{step.place}: {error}") from error


def _words(reading: Reading, shows_answer: bool) -> tuple[str, str, str]:
    """Return the question, the answer and a remark. Text whose numbers are not ready is empty."""
    step, ask, say = reading.step, "", ""
    try:
        reading.context("after" if shows_answer else "before")
        ask = reading.worded(step.ask)
        if not shows_answer:
            return ask, "", ""
        say = reading.worded(step.say)
        return ask, say, "" if all(map(reading.holds, step.claims)) else NOT_BORNE_OUT
    except (NoRunError, NotReadyError):
        return ask, say, NOT_READY
    except InputError as error:
        return ask, say, f"{step.place}: {error}"


def _neighbour(name: str, direction: int) -> str:
    """Return the change that opens the next lesson's start (1) or the previous one's end (-1)."""
    names = list(lesson_files())[::direction]
    for each in names[names.index(name) + 1 :]:
        with suppress(InputError, IndexError):  # the menu reports a faulty file
            if not read_lesson(lesson_files()[each]).is_story:
                return address.jump(slides(each)[::direction][0])
    return ""
