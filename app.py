"""Start with `streamlit run app.py`.

Streamlit imports this file once, for `app`, and then runs it as the main script for every page.
"""

import streamlit as st

from gatviz.ui.shell import run_app
from gatviz.ui.start import serving

if __name__ == "__main__":
    run_app()
else:
    app = st.App(__file__, lifespan=serving)
