"""Pairs of scores held against a margin. They are counted by sorting, as a hub has billions."""

from typing import NamedTuple

import numpy as np


class MarginPairs(NamedTuple):
    total: int
    missed: int  # whose better side leads by less than the margin
    shown: np.ndarray  # [few, 2] an even sample of those, as places among the better and the worse

    @property
    def met(self) -> int:
        return self.total - self.missed


def pairs_of(better: np.ndarray, worse: np.ndarray, margin: float, most_shown: int) -> MarginPairs:
    ascending = np.argsort(worse, kind="stable")
    bars = better.astype(float) - margin
    misses = len(worse) - np.searchsorted(worse[ascending].astype(float), bars, "right")
    ends, missed = misses.cumsum(), int(misses.sum())

    # Number the missed pairs by their better side. Each one's partners are the highest of `worse`.
    numbers = np.linspace(0, missed, min(missed, most_shown), endpoint=False).astype(int)
    one = np.searchsorted(ends, numbers, "right")
    other = ascending[len(worse) - (ends[one] - numbers)]
    return MarginPairs(len(better) * len(worse), missed, np.stack([one, other], axis=1))
