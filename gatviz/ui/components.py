"""The browser-side views in web/, mounted as Streamlit components."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st

from gatviz.figures.scenes import Part, Scene

WEB = Path(__file__).parent / "web"
_FILES = {
    "delivery": ("parts.js", "delivery.js"),
    "scene": ("parts.js", "painter.js", "scene.js", "base.css", "scene.css"),
    "panel": ("panel.js", "base.css", "panel.css"),
    "player": ("parts.js", "player.js", "base.css", "player.css"),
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
    on_pick: OnPick | None = None,
) -> None:
    """A graph on a canvas. `height` is CSS, and `label` is what a screen reader says."""
    shape, parts = drawn.shape, (drawn.outline, drawn.paint)
    assert shape.graph.positions is not None
    marks = []
    for node, place in zip(selected, shape.place_of(np.array(selected, int)).tolist(), strict=True):
        if shape.is_map or place >= 0:
            x, y = shape.graph.positions[node] if shape.is_map else shape.positions[place]
            marks.append({"place": place, "x": float(x), "y": float(y)})
    if shape.is_map:
        references = _deliver(key, parts)
    else:
        references = [{"digest": part.digest, "text": part.text} for part in parts]
    data = {"parts": references, "selected": marks, "label": label, "height": height}
    _mount("scene", key, data | {"legend": legend}, on_pick)


def panel(html: str, key: str, *, height: str = "", on_pick: OnPick | None = None) -> None:
    """HTML from `figures.panels`, which scrolls past `height`."""
    _mount("panel", key, {"html": html, "height": height}, on_pick)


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
