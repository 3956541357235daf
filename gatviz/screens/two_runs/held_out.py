"""The nodes on which two runs are compared. They must be held out by both runs."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gatviz.analysis.comparison import held_out_by_both
from gatviz.data.splits import NONE, SPLIT_NAMES, TEST, VAL
from gatviz.draw.words import count
from gatviz.runs.run import Run

TITLES = {VAL: "validation", TEST: "test"}


class HeldOut(NamedTuple):
    part: int  # VAL, or TEST where the runs share no validation node
    nodes: int  # 0 without classes
    splits_differ: bool
    noun: str

    @classmethod
    def by_both(cls, run: Run, other: Run) -> "HeldOut":
        if not (run.has_classes and other.has_classes):
            return cls(VAL, 0, False, run.graph.noun)
        part = VAL if held_out_by_both(run, other, VAL).any() else TEST
        nodes = int(held_out_by_both(run, other, part).sum())
        return cls(part, nodes, not np.array_equal(run.split, other.split), run.graph.noun)

    @property
    def opening(self) -> str:
        """The first words of a sentence about these nodes, such as "On validation"."""
        if not self.splits_differ:
            return f"On {TITLES[self.part]}"
        nodes = count(self.nodes, f"{TITLES[self.part]} {self.noun}")
        return f"On the {nodes} that both held out"

    @property
    def caution(self) -> str:
        if not self.splits_differ:
            return ""
        if not self.nodes:
            return (
                f"Their splits differ, and no {self.noun} is in both validation sets or both test "
                "sets, so accuracy is not compared. Train both on one split."
            )
        return (
            f"Their splits differ, so the accuracies below count only the {self.noun}s that both "
            "held out."
        )

    @property
    def python(self) -> str:
        """The Python lines that print the accuracies of `run` and `other`."""
        if not self.splits_differ or not self.nodes:
            return "print(other.accuracy)\n"
        part = SPLIT_NAMES[self.part]
        return (
            "one, two = gatviz.predictions(run), gatviz.predictions(other)\n"
            f'both = (one["split"] == "{part}") & (two["split"] == "{part}")\n'
            "for table in (one[both], two[both]):\n"
            '    print((table["label"] == table["predicted"]).mean())\n'
        )


def on_shared_split(run: Run, other: Run) -> Run:
    """Return `run` with only the part of its split that it shares with `other`."""
    return replace(run, split=np.where(run.split == other.split, run.split, NONE))
