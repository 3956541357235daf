"""Reading lesson files. docs/teaching.md describes their format."""

import os
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from gatviz.errors import InputError, quoted, refuse_unknown, unknown
from gatviz.lessons.migration import VERSION, migrated
from gatviz.lessons.numbers import NAMES, NUMBERS
from gatviz.lessons.text import QUOTED, as_html
from gatviz.screens.registry import SCREENS
from gatviz.state import address
from gatviz.state.state import State
from gatviz.store import datasets
from gatviz.store.work import Request

MAX_STEPS = 64  # The address counts no further.
_QUOTE = r"(before|after)\.(\w+)"
_CLAIM = re.compile(rf"{_QUOTE} *([<>]) *(?:{_QUOTE})? *([-+]? *\d*\.?\d+)?")
_PARTS = {
    "lesson": ("link", "ask", "guesses", "right", "reveal", "say", "claims", "hide", "controls"),
    "story": ("heading", "link", "say", "claims", "controls"),
}


class Claim(NamedTuple):
    """A claim that one number is above (sign 1) or below (sign -1) another plus an offset."""

    number: tuple[str, str]  # "before" or "after", and a name in NUMBERS
    sign: int
    other: tuple[str, str] | None
    offset: float


@dataclass(frozen=True)
class LessonStep:
    before: State  # on show while the student predicts
    ask: str
    after: State
    say: str
    claims: tuple[Claim, ...]
    place: str  # its file and number, for a message
    controls: tuple[str, ...] = ()  # the labels of the view's controls that the step needs
    guesses: tuple[str, ...] = ()  # answers that a student can tap
    right: int | None = None  # which of those is right, counted from 1
    heading: str = ""  # in a story

    @property
    def requests(self) -> list[Request]:
        """The runs that the step shows or takes a number from."""
        found = [x for state in (self.before, self.after) for x in SCREENS[state.view].runs(state)]
        for when, name in self._quotes:
            state = self.state(when)
            found += NUMBERS[name].runs(state) if name in NUMBERS else [state.run]
        return list(dict.fromkeys(found))

    def state(self, when: str) -> State:
        return self.before if when == "before" else self.after

    @property
    def _quotes(self) -> list[tuple[str, str]]:
        claimed = [quote for x in self.claims for quote in (x.number, x.other) if quote]
        return [*QUOTED.findall(f"{self.ask} {self.say}"), *claimed]


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[LessonStep, ...]
    is_story: bool = False

    @property
    def steps_on_offer(self) -> list[LessonStep]:
        """The steps that can be shown, which are those whose graphs have been downloaded."""
        graphs = [{step.before.run.data, step.after.run.data} for step in self.steps]
        present = set(filter(datasets.is_downloaded, set[str]().union(*graphs)))
        return [step for step, needed in zip(self.steps, graphs, strict=True) if needed <= present]


def lesson_files() -> dict[str, Path]:
    """Return the lesson files by their names in an address. A teacher's own lessons come last."""
    files = dict(_bundled_files())
    if folder := os.environ.get("GATVIZ_LESSONS"):
        files |= {f"own-{path.stem}": path for path in sorted(Path(folder).glob("*.toml"))}
    return files


@cache
def _bundled_files() -> dict[str, Path]:
    paths = sorted(Path(__file__).parent.glob("*.toml"), key=lambda x: int(x.stem.split("-")[0]))
    return {path.stem.partition("-")[2]: path for path in paths}


def slides(name: str, steps: int = MAX_STEPS) -> list[State]:
    """Return a lesson's States in order: each step's question, and then its answer.

    A story asks nothing, so it has one State for each step. With `steps`, only so many count.
    """
    lesson = read_lesson(lesson_files()[name])
    return [
        replace(
            step.after if is_answer else step.before,
            lesson=name,
            slide=number,
            shows_answer=is_answer,
        )
        for number, step in enumerate(lesson.steps_on_offer[:steps], start=1)
        for is_answer in ([False] if lesson.is_story else [False, True])
    ]


def read_lesson(path: Path) -> Lesson:
    place = f"The lesson {quoted(path.name)}"
    try:
        return _lesson(path.read_text(encoding="utf-8-sig"), place)
    except OSError as error:
        raise InputError(f"{place} cannot be read: {error.strerror}.") from error
    except (UnicodeError, tomllib.TOMLDecodeError) as error:
        raise InputError(f"{place} is not TOML in UTF-8: {error}.") from error
    except RecursionError:
        raise InputError(f"{place} has lists or tables that are nested too deeply.") from None


@lru_cache(maxsize=64)
def _lesson(text: str, place: str) -> Lesson:
    content = tomllib.loads(text)
    title, entries = content.get("title"), content.get("step")
    if not (isinstance(title, str) and isinstance(entries, list) and entries):
        raise InputError(f"{place} needs a title and at least one [[step]].")
    version = content.get("version", 1)
    if version not in range(1, VERSION + 1):
        raise InputError(
            f"{place} has version {quoted(version)}, and this gatviz reads 1 to {VERSION}. "
            "Correct the version, or upgrade gatviz."
        )
    if (kind := str(content.get("kind", "lesson"))) not in _PARTS:
        raise InputError(f'{place} has the kind {quoted(kind)}. Write "lesson" or "story".')
    if len(entries) > MAX_STEPS:
        raise InputError(f"{place} has more than {MAX_STEPS} steps. Split it in two.")
    steps, implied = [], {"ask": ""} if kind == "story" else {}
    for number, entry in enumerate(entries, start=1):
        try:
            if not isinstance(entry, dict):
                raise InputError("Start each step with [[step]].")
            refuse_unknown("part of a step", entry, _PARTS[kind])
            steps.append(_step(implied | entry, f"{place}, step {number}", version))
            if kind == "story" and "link" in entry:  # A step without a link keeps the last figure.
                implied["link"] = entry["link"]
        except InputError as error:
            raise InputError(f"{place}, step {number}: {error}") from error
    return Lesson(title, tuple(steps), is_story=kind == "story")


def _step(entry: dict[str, Any], place: str, version: int) -> LessonStep:
    link, ask, say = entry.get("link"), entry.get("ask"), entry.get("say")
    reveal, claims = entry.get("reveal", ""), entry.get("claims", [])
    if not (isinstance(link, str) and isinstance(ask, str) and isinstance(say, str)):
        raise InputError("It needs link, ask and say, each as text in quotes.")
    if not (isinstance(reveal, str) and isinstance(claims, list)):
        raise InputError("reveal is text in quotes, and claims is a list.")
    if "{after." in ask:
        raise InputError("ask comes before the reveal, so it can use only {before...} numbers.")
    for _, name in QUOTED.findall(f"{ask} {say}"):
        _checked(name, NUMBERS | NAMES)
    if not isinstance(entry.get("hide", False), bool):
        raise InputError("hide is true or false.")
    as_html(f"{ask} {say}", lambda when, name: name)  # which refuses faulty maths
    before = _state(version, link)
    # A story's step asks nothing, so its one picture is just as its link says.
    after = replace(_state(version, link, reveal), hides_answer=before.hides_answer and not ask)
    before = replace(before, hides_answer=entry.get("hide", before.hides_answer))
    controls, guesses, right = (
        _texts(entry, "controls"),
        _texts(entry, "guesses"),
        entry.get("right"),
    )
    if (guesses or right is not None) and (
        type(right) is not int or not 1 <= right <= len(guesses)
    ):
        raise InputError("guesses come with right, the number of the right one, counted from 1.")
    step = LessonStep(before, ask, after, say, tuple(map(_claim, claims)), place)
    heading = str(entry.get("heading", ""))
    return replace(step, controls=controls, guesses=guesses, right=right, heading=heading)


def _texts(entry: dict[str, Any], name: str) -> tuple[str, ...]:
    texts = entry.get(name, [])
    if not (isinstance(texts, list) and all(isinstance(text, str) for text in texts)):
        raise InputError(f'{name} is a list of texts in quotes, such as ["One", "Another"].')
    return tuple(texts)


def _state(version: int, *links: str) -> State:
    """Return the State that the links describe. Unless they name a layer, it shows the last one."""
    query = address.query_in(*links)
    query = query if version == VERSION else migrated(query)
    state, problems = address.read(query)
    if problems:
        raise InputError(problems[0])
    return state if "layer" in query else replace(state, layer=state.run.config.layers)


def _claim(text: object) -> Claim:
    if not (found := _CLAIM.fullmatch(str(text).strip())) or not (found[4] or found[6]):
        raise InputError(
            f"{quoted(text)} is not a claim such as 'after.accuracy > before.accuracy + 0.02'."
        )
    return Claim(
        (found[1], _checked(found[2], NUMBERS)),
        1 if found[3] == ">" else -1,
        (found[4], _checked(found[5], NUMBERS)) if found[4] else None,
        float((found[6] or "0").replace(" ", "")),
    )


def _checked(name: str, known: Iterable[str]) -> str:
    if name not in known:
        raise unknown("number", name, known)
    return name
