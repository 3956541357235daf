"""How many threads training uses on the CPU. The number never changes a run's bits."""

from gatviz import cores
from gatviz.errors import InputError, quoted
from gatviz.model.team import TEAM


def set_threads(count: int | None) -> None:
    """For the whole process, from any thread and at any time. None, the default, is every core."""
    if count is not None and (not isinstance(count, int) or count < 1):
        raise InputError(f"threads must be a whole number from 1, or None, not {quoted(count)}.")
    TEAM.size = count or cores.count()
