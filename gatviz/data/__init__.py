"""Graphs: the catalogue, users' own files, edges, splits and layout."""
