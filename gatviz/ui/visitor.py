"""Telling browsers apart, by a random secret. It guards uploads and outlives a reload.

It comes in a cookie. Where a host strips that, or embeds the app in another site, the page sends
it from the browser's local storage in its first message.
"""

import hashlib
import re
import secrets

import streamlit as st

COOKIE = "gatviz_visitor"


def visitor() -> str:
    """This browser's name. It may stand in a URL, since the secret does not follow from it."""
    return hashlib.sha256(_secret().encode()).hexdigest()[:16]


def secret_to_keep() -> str | None:
    return None if st.context.cookies.get(COOKIE) == _secret() else _secret()


def recognise(secret: object) -> str:
    """The browser's name, given a secret that it has kept."""
    if re.fullmatch("[0-9a-f]{32}", str(secret)):
        st.session_state[COOKIE] = str(secret)
    return visitor()


def _secret() -> str:
    if COOKIE not in st.session_state:
        st.session_state[COOKIE] = secrets.token_hex(16)
        recognise(st.context.cookies.get(COOKIE))
    return str(st.session_state[COOKIE])
