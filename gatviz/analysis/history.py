"""How a run's training went, and whether its attention overfits."""

from dataclasses import replace
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from gatviz.analysis.measures import class_crossings
from gatviz.analysis.weights import uniform_weights
from gatviz.data.derived import derived
from gatviz.data.splits import SPLIT_NAMES, TRAIN, VAL
from gatviz.errors import InputError
from gatviz.runs.run import Run, require_run

if TYPE_CHECKING:
    import pandas as pd

# Attention has learnt something if it takes this much off the share that uniform weights would give
# to another class. It overfits if less than the second figure of that gain holds for validation.
LEARNT_FROM, CARRIES_OVER_FROM = 0.1, 0.5
NO_HISTORY = (
    "This run has no training to show: it is untrained, or was recorded from another model."
)


class Shares(NamedTuple):
    """The share of the last layer's attention that comes from another class."""

    by_frame: np.ndarray  # [T] NaN if no edge joins two nodes whose classes are known
    uniform: float  # what uniform weights would give

    @property
    def gain(self) -> float:
        return float(self.uniform - self.by_frame[-1])


def history(run: Run) -> "pd.DataFrame":
    """Return a row for each epoch of a run's training.

    The columns are epoch, the losses, train_accuracy, val_accuracy, train_cross_share and
    val_cross_share. The last two are the share of the last layer's attention that goes to another
    class. They are NaN in the epochs that have no frame.

    Args:
        run: From `train` or `load_run`.
    """
    import pandas as pd

    require_run(run, "history")
    if not run.epochs:
        raise InputError(NO_HISTORY)
    table = pd.DataFrame({"epoch": np.arange(run.epochs) + 1} | run.history)
    epochs = run.frames.epochs if run.frames else None
    for part in (TRAIN, VAL):
        shares = pd.Series(cross_shares(run, part).by_frame, epochs)
        table[f"{SPLIT_NAMES[part]}_cross_share"] = table["epoch"].map(shares).astype(float)
    return table


@derived
def cross_shares(run: Run, part: int) -> Shares:
    """Return the cross-class share in each frame, over the edges into one part of the split.

    It is worked out after training, and reads no test label.
    """
    if run.frames is None:
        return Shares(np.empty(0), np.nan)
    edges = run.trace.edges
    rows = edges.into_all(run.frames.targets)
    counted, crossing = (mask[rows] for mask in class_crossings(run, part))
    weights = np.vstack([run.frames.weights[:, -1], uniform_weights(edges)[rows]]).astype(float)
    totals = weights[:, counted].sum(axis=1)
    shares = weights[:, crossing].sum(axis=1) / np.where(totals > 0, totals, np.nan)
    return Shares(shares[:-1], float(shares[-1]))


def overfitting(run: Run) -> Literal["unknown", "learns nothing", "overfits", "carries over"]:
    """Judge the attention of the run's last frame, as docs/method.md describes."""
    train, val = cross_shares(run, TRAIN), cross_shares(run, VAL)
    if run.frames is None or np.isnan(train.gain + val.gain):
        return "unknown"
    if train.gain <= LEARNT_FROM * train.uniform:
        return "learns nothing"
    return "overfits" if val.gain < CARRIES_OVER_FROM * train.gain else "carries over"


@derived
def at_epoch(run: Run, epoch: int) -> Run:
    """Return the run with one frame's attention, for display only.

    Each layer has one head, which holds the mean of the heads, and no scores. The frames must hold
    every node's edges.
    """
    assert run.frames is not None
    by_layer = run.frames.weights[run.frames.nearest(epoch), ..., None].astype("f4")
    layers = tuple(
        replace(layer, weights=weights, kept=weights > 0, scores=weights * np.nan, root=None)
        for layer, weights in zip(run.trace.layers, by_layer, strict=True)
    )
    return replace(run, trace=replace(run.trace, layers=layers, bypasses={}))
