"""Guided lessons: plain files that set the app up, ask, and then show."""
