"""Gives Streamlit the path /story. Its text is gatviz/lessons/0-story.toml."""

from gatviz.ui.shell import show_page

show_page()
