"""Lesson files, and the runs that they need. docs/teaching.md describes the format."""

import os
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlsplit

from gatviz.config import PRESETS, counterpart
from gatviz.errors import InputError, quoted, unknown
from gatviz.jobs import datasets
from gatviz.ui import url
from gatviz.ui.focus import Focus
from gatviz.ui.lessons.numbers import NUMBERS
from gatviz.ui.library import Request

NUMBER = r"(before|after)\.(\w+)"
_CLAIM = re.compile(rf"{NUMBER} *([<>]) *(?:{NUMBER})? *([-+]? *\d*\.?\d+)?")
_PARTS = ("link", "ask", "reveal", "say", "claims")


class Scene(NamedTuple):
    page: str
    request: Request
    focus: Focus


class Claim(NamedTuple):
    """That one number lies above (sign 1) or below (sign -1) another plus an offset."""

    number: tuple[str, str]  # "before" or "after", and a name in NUMBERS
    sign: int
    other: tuple[str, str] | None
    offset: float


@dataclass(frozen=True)
class Step:
    before: Scene  # on show while the student predicts
    ask: str
    after: Scene
    say: str
    claims: tuple[Claim, ...]

    @property
    def requests(self) -> list[Request]:
        """Depth and Compare show the other kind of model too."""
        scenes = self.before, self.after
        paired = [scene.request for scene in scenes if scene.page in ("depth", "compare")]
        others = [Request(data, counterpart(config)) for data, config in paired]
        return list(dict.fromkeys([scene.request for scene in scenes] + others))


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]

    @property
    def steps_at_hand(self) -> list[Step]:
        """Without those on a graph that has not been downloaded."""
        return [
            x for x in self.steps if all(datasets.is_downloaded(data) for data, _ in x.requests)
        ]


def lesson_files() -> list[Path]:
    folders = filter(None, [Path(__file__).parent, os.environ.get("GATVIZ_LESSONS")])
    return [path for folder in folders for path in sorted(Path(folder).glob("*.toml"))]


def read_lesson(path: Path) -> Lesson:
    place = f"The lesson {quoted(path.name)}"
    try:
        content = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f"{place} is not TOML in UTF-8: {error}.") from error
    title, entries = content.get("title"), content.get("step")
    if not (isinstance(title, str) and isinstance(entries, list) and entries):
        raise InputError(f"{place} needs a title and at least one [[step]].")
    steps = []
    for number, entry in enumerate(entries, start=1):
        try:
            steps.append(_step(entry))
        except InputError as error:
            raise InputError(f"{place}, step {number}: {error}") from error
    return Lesson(title, tuple(steps))


def _step(entry: Any) -> Step:
    if not isinstance(entry, dict):
        raise InputError("Start each step with [[step]].")
    for name in entry.keys() - set(_PARTS):
        raise unknown("part of a step", name, _PARTS)
    link, ask, reveal, say, claims = map(({"reveal": "", "claims": []} | entry).get, _PARTS)
    if not (isinstance(link, str) and isinstance(ask, str) and isinstance(say, str)):
        raise InputError("It needs link, ask and say, each as text in quotes.")
    if not (isinstance(reveal, str) and isinstance(claims, list)):
        raise InputError("reveal is text in quotes, and claims is a list.")
    if "{after." in ask:
        raise InputError("ask comes before the reveal, so it can use only {before...} numbers.")
    for _, name in re.findall(rf"\{{{NUMBER}\}}", ask + say):
        _check_number(name)
    return Step(_scene(link), ask, _scene(link, reveal), say, tuple(map(_claim, claims)))


def _scene(*links: str) -> Scene:
    """Each link changes what it names and leaves the rest."""
    page, query = "home", url.Query()
    for link in links:
        try:
            parts = urlsplit(link.strip())
        except ValueError:
            raise InputError(f"{quoted(link)} is not a link.") from None
        page = (parts.path.strip("/") or "home") if parts.path else page
        query |= parse_qs(parts.query)
    if page not in url.PAGES:
        raise unknown("page", page, url.PAGES)
    if (name := query.pop("preset", [url.DEFAULT_PRESET])[-1]) not in PRESETS:
        raise unknown("preset", name, PRESETS)
    address = url.read(query, name)
    if address.problems:
        raise InputError(address.problems[0])
    return Scene(page, Request(address.data, address.config), address.focus)


def _claim(text: object) -> Claim:
    if not (found := _CLAIM.fullmatch(str(text).strip())) or not (found[4] or found[6]):
        raise InputError(
            f"{quoted(text)} is not a claim such as 'after.accuracy > before.accuracy + 0.02'."
        )
    return Claim(
        (found[1], _check_number(found[2])),
        1 if found[3] == ">" else -1,
        (found[4], _check_number(found[5])) if found[4] else None,
        float((found[6] or "0").replace(" ", "")),
    )


def _check_number(name: str) -> str:
    if name not in NUMBERS:
        raise unknown("number", name, NUMBERS)
    return name
