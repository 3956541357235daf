"""Start with `streamlit run app.py`."""

from gatviz.ui.shell import run_app

run_app()
