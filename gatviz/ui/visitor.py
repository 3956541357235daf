"""Telling browsers apart by a random secret, which protects uploads and survives a reload.

The secret comes in a cookie. If the hosting service strips cookies, or embeds the app in another
site, the page sends the secret from local storage in its first message.
"""

import hashlib
import re
import secrets

import streamlit as st

COOKIE = "gatviz_visitor"


def visitor() -> str:
    """Return this browser's name.

    It is safe in a URL, since the secret cannot be derived from it.
    """
    return hashlib.sha256(_secret().encode()).hexdigest()[:16]


def secret_to_keep() -> str | None:
    """Return the secret if the browser has yet to store it, or else None."""
    return None if st.context.cookies.get(COOKIE) == _secret() else _secret()


def recognise(secret: object) -> str:
    """Adopt a secret that the browser has stored, and return the browser's name."""
    if re.fullmatch("[0-9a-f]{32}", str(secret)):
        st.session_state[COOKIE] = str(secret)
    return visitor()


def _secret() -> str:
    if COOKIE not in st.session_state:
        st.session_state[COOKIE] = secrets.token_hex(16)
        recognise(st.context.cookies.get(COOKIE))
    return str(st.session_state[COOKIE])
