"""Cutting a kernel's work into chunks for the team's threads."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

import torch

from gatviz.model.team import TEAM, Chunk

LEAST_STEPS = 16_000  # for a chunk to be worth waking a thread. A step is about one edge's work


def in_chunks(
    work: Callable[..., object], count: int, steps: int, *arguments: Any, each: int = 2
) -> list[Chunk]:
    """Return calls of work(start, stop, *arguments) that together cover range(count).

    There are `each` chunks for every thread. With more than one, a thread that starts late or meets
    a hub does not hold up the others.
    """
    number = min(steps // LEAST_STEPS, count, TEAM.size * each) if _is_shared(steps) else 1
    bounds = [count * k // number for k in range(number + 1)]
    return [partial(work, start, stop, *arguments) for start, stop in pairwise(bounds)]


def run(steps: int, *tasks: Chunk) -> None:
    """Run the tasks, on several threads if there are enough `steps` of work."""
    if _is_shared(steps):
        TEAM.run(tasks)
    else:
        for task in tasks:
            task()


def share(work: Callable[..., object], count: int, steps: int, *arguments: Any) -> None:
    """Call work(start, stop, *arguments) over range(count), on several threads if that pays."""
    if _is_shared(steps):
        TEAM.run(in_chunks(work, count, steps, *arguments))
    else:
        work(0, count, *arguments)


def _is_shared(steps: int) -> bool:
    """Return whether to use our threads. They are not used while torch has threads of its own."""
    return steps >= 2 * LEAST_STEPS and TEAM.can_help and torch.get_num_threads() == 1
