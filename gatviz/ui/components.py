"""The browser-side views in web/, mounted as Streamlit components."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st

from gatviz.figures.panels.html import Panel
from gatviz.figures.scenes import Part, Scene

WEB = Path(__file__).parent / "web"
_FILES = {
    "cookie": ("cookie.js",),
    "delivery": ("parts.js", "delivery.js"),
    "scene": ("parts.js", "painter.js", "saving.js", "scene.js", "base.css", "scene.css"),
    "panel": ("panel.js", "base.css", "panel.css"),
    "player": ("parts.js", "saving.js", "player.js", "base.css", "player.css"),
}

OnPick = Callable[[Any], None]


def scene(
    drawn: Scene,
    key: str,
    *,
    label: str,
    height: str,
    selected: Sequence[int] = (),
    legend: bool = True,
    sentence: str = "",
    on_pick: OnPick | None = None,
) -> None:
    """A graph on a canvas. `height` is CSS, and `label` is what a screen reader says."""
    shape, parts = drawn.shape, (drawn.outline, drawn.paint)
    assert shape.graph.positions is not None
    marks = []
    for node, place in zip(selected, shape.place_of(np.array(selected, int)).tolist(), strict=True):
        if place >= 0 or shape.name == shape.graph.fingerprint:  # a map marks unsampled nodes too
            x, y = shape.positions[place] if place >= 0 else shape.graph.positions[node]
            marks.append({"place": place, "x": float(x), "y": float(y)})
    if shape.is_map:
        references = _deliver(key, parts)
    else:
        references = [{"digest": part.digest, "text": part.text} for part in parts]
    data = {"parts": references, "selected": marks, "label": label, "height": height}
    _mount("scene", key, data | {"legend": legend, "sentence": sentence}, on_pick)


def panel(
    content: Panel, key: str, *, height: str = "", about: str = "", on_pick: OnPick | None = None
) -> None:
    """It scrolls past `height`, and back to the top when what it is `about` changes."""
    _mount("panel", key, content._asdict() | {"height": height, "about": about}, on_pick)


def cookie(name: str, value: str) -> None:
    _component("cookie")(key="delivery-cookie", data={"name": name, "value": value})


def player(frames: Part, key: str) -> None:
    _mount("player", key, {"parts": _deliver(key, [frames])}, None)


def _deliver(key: str, parts: Sequence[Part]) -> list[dict[str, str]]:
    """Send each part as an element of its own: Streamlit resends an unchanged one as a hash."""
    for number, part in enumerate(parts):
        _component("delivery")(key=f"delivery-{key}-{number}", data=_parcel(part))
    return [{"digest": part.digest} for part in parts]


@lru_cache(maxsize=16)
def _parcel(part: Part) -> bytes:
    return (part.digest + part.text).encode()


def _mount(name: str, key: str, data: dict[str, Any], on_pick: OnPick | None) -> None:
    def picked() -> None:
        if on_pick and (pick := st.session_state[key].get("pick")):
            on_pick(pick)

    _component(name)(key=key, data=data, on_pick_change=picked)


@cache
def _component(name: str) -> Any:
    """A component's scripts cannot import each other, so they are joined in the order listed."""

    def joined(suffix: str) -> str | None:
        files = [WEB / file for file in _FILES[name] if file.endswith(suffix)]
        return "\n".join(file.read_text(encoding="utf-8") for file in files) or None

    return st.components.v2.component(
        f"gatviz_{name}", html='<div class="root"></div>', js=joined(".js"), css=joined(".css")
    )
