"""Work in the background: the board, its queue, the worker processes, their tasks, and sweeps."""
