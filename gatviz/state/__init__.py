"""The State, which decides the picture; its address; and its check against a run."""
