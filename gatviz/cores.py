"""How many cores this process may use: in a container or a cluster's job, not all of them."""

from functools import cache

import joblib


@cache
def count() -> int:
    """By the process's affinity and the container's quota."""
    return int(joblib.cpu_count())
