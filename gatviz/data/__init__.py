"""Graphs: the catalogue, edges, splits and layout."""
