"""The result of training: a Run, its file and its name. Nothing here imports torch."""
