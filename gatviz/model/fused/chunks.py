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
    """Calls of work(start, stop, *arguments) that cover range(count).

    With more than one for each thread, one that starts late or meets a hub holds nobody up.
    """
    number = min(steps // LEAST_STEPS, count, TEAM.size * each) if _is_shared(steps) else 1
    bounds = [count * k // number for k in range(number + 1)]
    return [partial(work, start, stop, *arguments) for start, stop in pairwise(bounds)]


def run(steps: int, *tasks: Chunk) -> None:
    if _is_shared(steps):
        TEAM.run(tasks)
    else:
        for task in tasks:
            task()


def share(work: Callable[..., object], count: int, steps: int, *arguments: Any) -> None:
    if _is_shared(steps):
        TEAM.run(in_chunks(work, count, steps, *arguments))
    else:
        work(0, count, *arguments)


def _is_shared(steps: int) -> bool:
    """Where torch has threads of its own, as it has outside training, ours stay out of the way."""
    return steps >= 2 * LEAST_STEPS and TEAM.can_help and torch.get_num_threads() == 1
