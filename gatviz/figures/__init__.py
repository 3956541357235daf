"""Runs and arrays in; plotly charts, graph scenes and HTML out."""
