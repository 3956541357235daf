"""The small facts that Python sends with every view of one node.

web/stage/types.d.ts declares the same names for the page, and a test holds the two equal. The names
are spelt as JavaScript spells them.
"""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from gatviz.analysis.weights import Head


class Facts(TypedDict, total=False):
    """All that the page knows of a run, apart from the large arrays in its parts."""

    # These describe the run, and no State changes them.
    name: str  # without K and edits, which the page adds
    model: str
    accuracy: float  # on the validation nodes
    valNodes: int
    edited: Mapping[str, Any]  # the edits that a saved run came with, as `Header` counts them
    heads: Sequence[int]  # for each layer
    features: int
    k: int | None
    trainedK: int | None
    wasTrainedHere: bool  # False for a recording of a user's own model
    hasScores: bool
    renormalize: bool
    direction: str
    hasWords: bool
    canWrite: bool  # whether a visitor can write a paper of their own
    whyNoSplit: str  # why a score cannot be split among the features, or ""
    network: Mapping[str, Any]  # the settings of the forward pass, if gatviz knows its arithmetic
    equations: Sequence[Mapping[str, Any]]

    # These depend on the State and the host.
    nodes: Sequence[str]  # the ids on show if the address names none
    usualHead: Head
    takesMean: bool  # whether the view can show the mean of the heads
    cutsToK: bool  # whether the page cuts each layer to K by itself, with no new forward pass
    isLive: bool
    canEditLinks: bool
    canDropHeads: bool
    before: Mapping[str, Any]  # the chosen node before K and edits, where Python applied those

    # Each of these belongs to one screen.
    examples: Sequence[Any]  # Explore: papers to start writing from
    rival: "Facts"  # Explore: the second model that reads a written paper
    change: str  # in `rival`: the change of the address that shows it
    scales: Sequence[float]  # Arithmetic: where each layer's colours end
    destinations: Sequence[str]  # Arithmetic: where each layer's output goes
    losses: Mapping[int, Sequence[float]]  # Heads: by layer, the accuracy lost without each head
    leadsWithK: bool  # Kept
    dropout: Mapping[str, Any]  # Kept: attention dropout's rate, and whether the run used it
    margins: Mapping[str, Any]  # Margins: each loss's margin and weight, and their equations
    effect: Any  # Kept: a `KEffect`, where the page cannot work it out
