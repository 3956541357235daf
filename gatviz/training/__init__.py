"""The training loop and the background jobs that run it."""
