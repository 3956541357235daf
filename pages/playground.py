"""Gives Streamlit the path /playground. Its views are in gatviz/screens/registry.py."""

from gatviz.ui.shell import show_page

show_page()
