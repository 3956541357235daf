"""The runs that `gatviz prepare` trains."""
