"""Pages that were composed ahead of time, for a host with no Python, hosts/static.js."""

import base64
import hashlib
import json
import zlib
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from gatviz.config import SETTINGS, serialize
from gatviz.draw import bundle
from gatviz.draw.blocks import Chart, within
from gatviz.draw.html import Templates
from gatviz.draw.parts import Part
from gatviz.presets import PRESETS, Presets
from gatviz.screens.page import Page
from gatviz.screens.registry import SCREENS
from gatviz.state import address, query
from gatviz.state.state import USUAL
from gatviz.state.views import VIEWS

WEB = Path(__file__).parent / "web"
NEVER_FIXED = {"present", "lesson", "slide", "answer", "hide"}
RUN = ("data", "stopped", *SETTINGS)


@dataclass
class Catalogue:
    """Pages, and the addresses that each answers for."""

    entries: list[dict[str, Any]] = field(default_factory=list)
    cards: dict[str, Any] = field(default_factory=dict)  # of lessons, by "lesson/slide/answer"
    texts: dict[str, str] = field(default_factory=dict)  # deflated pages and parts, by name

    def add(self, page: Page, fixed: Iterable[str]) -> None:
        """Keep a page for every address that has its view and its values of the `fixed` names."""
        own = address.write(page.state)
        names = {*fixed, "view"} - NEVER_FIXED
        agreed = {name: own.get(name, []) for name in sorted(names)}
        entry = {"page": self.keep(page), "fixed": agreed, "isLesson": bool(page.state.lesson)}
        if entry not in self.entries:
            self.entries.append(entry)

    def keep(self, page: Page) -> str:
        for name, part in page.parts.items():
            if name not in self.texts:
                self.texts[name] = _deflated(part.text())
        if any(isinstance(block, Chart) for block in within(page.slots)):
            self.texts.setdefault("plotly", _plotly())
        # The host puts the address in, so pages that differ only in that are kept once.
        text = Part("", lambda: page.as_json() | {"query": ""}).text()
        name = name_of(text)
        self.texts[name] = _deflated(text)
        return name

    def html(self, title: str, **manifest: Any) -> str:
        manifest |= {
            "contents": _deflated(json.dumps({"entries": self.entries, "cards": self.cards})),
            "usual": USUAL,
            "views": VIEWS,
            "presets": {name: _spelt(name) for name in PRESETS},
            "usualPreset": query.DEFAULT_PRESET,
        }
        return Templates(__file__).render(
            "templates/static",
            title=title,
            manifest=manifest,
            script=bundle.script("page.startStatic();"),
            style=bundle.style(WEB / "static.css"),
        )


def fixed_on(page: Page) -> list[str]:
    """Return the parameters that a page cannot follow without Python."""
    follows = SCREENS[page.state.view].follows_what_if
    free = {*page.in_browser, *(() if follows else ("k", "edit"))}
    return [name for name in query.KNOWN if name not in free]


def name_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _deflated(text: str) -> str:
    """Compress a text, because a disk, unlike a web server, does not do that by itself."""
    return base64.b64encode(zlib.compress(text.encode())).decode()


@cache
def _plotly() -> str:
    return _deflated(bundle.plotly_script().read_text(encoding="utf-8"))


def _spelt(name: str) -> dict[str, str]:
    return {key: serialize(value) for key, value in asdict(Presets().config(name)).items()}
