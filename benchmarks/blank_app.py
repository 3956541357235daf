"""The least that a Streamlit app can be: the yardstick for `benchmarks.app`."""

import streamlit as st

st.session_state.clicks = st.session_state.get("clicks", 0) + st.button("Click")
st.text(f"clicks: {st.session_state.clicks}")
