"""Streamlit's own elements, fitted to this app."""

import re
from collections import Counter
from collections.abc import Callable
from html import escape
from typing import Any

import streamlit as st

_UNSET = object()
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
    """Draw a widget that shows `value` and passes changes to `store`. The Session owns the value.

    When Python changes the value, a new widget replaces the old one, with that value as its
    default. A value put in `session_state` would reach the browser only once. A busy browser can
    miss it, fall back on the widget's first option, and report that as the user's choice.
    """
    turns = st.session_state.setdefault("widgets", Counter())
    if st.session_state.get(f"{key}-{turns[key]}", _UNSET) != value:
        turns[key] += 1
    own = f"{key}-{turns[key]}"

    def on_change() -> None:
        if own == f"{key}-{turns[key]}":  # Streamlit may yet call one that has been replaced
            store(st.session_state[own])

    is_list = "options" in options
    default = {"index": options["options"].index(value)} if is_list else {"value": value}
    widget(label, key=own, on_change=on_change, **default, **options)


def sentence(text: str) -> None:
    st.html(f'<p class="sentence">{escape(text)}</p>')


def as_markdown(message: str) -> str:
    """Escape a message so that Markdown shows it as written. Quoted values become code spans."""

    def protect(number: int, part: str) -> str:
        if number % 2 == 0:
            return re.sub(r"([\\`*_\[\]<>$~#&]|:(?=\w))", r"\\\1", part)
        fence = "`" * (1 + max(map(len, re.findall("`+", part)), default=0))
        return f"{fence}{part}{fence}"

    return "".join(protect(*each) for each in enumerate(_QUOTED.split(message)))
