"""Streamlit's own elements, fitted to this app."""

import re
from collections import Counter
from collections.abc import Callable
from html import escape
from typing import Any

import streamlit as st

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
    """A widget that shows `value` and hands changes to `store`, so the Session stays the truth.

    Where Python has changed the value, a new widget takes over. The browser may still send the old
    one's value, which would pass for the user's choice and undo the change.
    """
    turns = st.session_state.setdefault("widgets", Counter())
    own = f"{key}-{turns[key]}"
    if own not in st.session_state or st.session_state[own] != value:
        turns[key] += 1
        own = f"{key}-{turns[key]}"
        st.session_state[own] = value

    def on_change() -> None:
        if own == f"{key}-{turns[key]}":  # Streamlit may yet call one that has been replaced
            store(st.session_state[own])

    widget(label, key=own, on_change=on_change, **options)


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
