"""Functions of runs."""
