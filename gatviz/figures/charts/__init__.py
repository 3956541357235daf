"""Plotly charts. None uses WebGL."""
