"""The number of threads that training uses on the CPU. It never changes the result."""

from gatviz import cores
from gatviz.errors import InputError, quoted
from gatviz.model.team import TEAM


def set_threads(count: int | None) -> None:
    """Set the number of threads for the whole process. None, the default, means one for each core.

    It is safe to call this from any thread and at any time.
    """
    if count is not None and (not isinstance(count, int) or count < 1):
        raise InputError(f"threads must be a whole number from 1, or None, not {quoted(count)}.")
    TEAM.size = count or cores.count()
