"""The store: what gatviz keeps on disk and in memory.

Finished `runs` and their `summaries` are a cache. `uploads` and `stopped` runs cannot be made
again, so they are kept in the user's data folder, and only the user removes them.
"""
