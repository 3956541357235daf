"""Streamlit's own elements, fitted to this app."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from typing import Any

import streamlit as st

MAX_SEGMENTS = 9
_QUOTED = re.compile(r"""(?<!\w)('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")""")


def bound(
    widget: Callable[..., Any],
    label: str,
    key: str,
    value: Any,
    store: Callable[[Any], None],
    /,
    **options: Any,
) -> None:
    """A widget that shows `value` and hands changes to `store`, so the Session stays the truth."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    options["persist_state"] = "session"
    widget(label, key=key, on_change=lambda: store(st.session_state[key]), **options)


def choice(
    label: str, options: Sequence[Any], value: Any, store: Callable[[Any], None], **more: Any
) -> None:
    """Buttons side by side for a few options, and a menu for many."""
    if len(options) <= MAX_SEGMENTS:
        more |= {"required": True}
        bound(st.segmented_control, label, label, value, store, options=options, **more)
    else:
        bound(
            st.selectbox, label, f"{label} menu", value, store, options=options, width=170, **more
        )


def toggle(label: str, options: Sequence[Any], **more: Any) -> Any:
    """A choice of view that only this visitor's pages need to remember."""
    return st.segmented_control(
        label,
        options,
        default=options[0],
        required=True,
        key=label,
        persist_state="session",
        **more,
    )


def text_action(label: str, key: str, act: Callable[[str], None], **more: Any) -> None:
    """A box that acts on Enter, and empties itself."""

    def entered() -> None:
        text, st.session_state[key] = st.session_state[key], ""
        if text.strip():
            act(text)

    st.text_input(label, key=key, on_change=entered, **more)


def sentence(text: str) -> None:
    st.html(f'<p class="sentence">{escape(text)}</p>')


def as_markdown(message: str) -> str:
    """A message that shows as written. Users' values, which come quoted, become code spans."""

    def protect(number: int, part: str) -> str:
        if number % 2 == 0:
            return re.sub(r"([\\`*_\[\]<>$~#&]|:(?=\w))", r"\\\1", part)
        fence = "`" * (1 + max(map(len, re.findall("`+", part)), default=0))
        return f"{fence}{part}{fence}"

    return "".join(protect(*each) for each in enumerate(_QUOTED.split(message)))


def chart(figure: Any, key: str, on_select: Callable[[str], None] | None = None) -> None:
    """`on_select` gets the key, under which the session state holds the clicked points."""
    config = {
        "modeBarButtons": [["toImage"]],
        "displaylogo": False,
        "toImageButtonOptions": {"filename": key, "scale": 3},
    }
    clicks: Any = partial(on_select, key) if on_select else "ignore"
    title = figure.layout.title.text
    st.plotly_chart(
        figure, key=key, config=config, on_select=clicks, selection_mode="points", alt=title
    )


def chart_row(figures: Sequence[Any], key: str, **more: Any) -> None:
    for number, column in enumerate(st.columns(len(figures))):
        with column:
            chart(figures[number], f"{key} {number}", **more)
