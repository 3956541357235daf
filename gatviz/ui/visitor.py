"""Telling browsers apart, by a random cookie. It guards uploads and outlives a reload."""

import hashlib
import re
import secrets

import streamlit as st

COOKIE = "gatviz_visitor"


def visitor() -> str:
    """This browser's name. It may stand in a URL, since the cookie does not follow from it."""
    return hashlib.sha256(_secret().encode()).hexdigest()[:16]


def cookie_to_set() -> str | None:
    if st.context.cookies.get(COOKIE) == _secret():
        return None
    return f"{COOKIE}={_secret()}; path=/; max-age=31536000; SameSite=Lax"


def _secret() -> str:
    if COOKIE not in st.session_state:
        sent = str(st.context.cookies.get(COOKIE))
        is_ours = re.fullmatch("[0-9a-f]{32}", sent)
        st.session_state[COOKIE] = sent if is_ours else secrets.token_hex(16)
    return str(st.session_state[COOKIE])
