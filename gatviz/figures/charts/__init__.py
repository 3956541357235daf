"""Plotly charts. None uses WebGL."""

# plotly uses pandas if it is in sys.modules, even while another visitor's thread is importing it.
import pandas  # noqa: F401
