"""What every K would do to one trained network."""

from typing import NamedTuple

import numpy as np

from gatviz.analysis.edits import Edits, edited_run
from gatviz.analysis.measures import ratio
from gatviz.analysis.neighbours import false_links
from gatviz.data.derived import derived
from gatviz.data.pairs import class_relations
from gatviz.data.splits import TRAIN, VAL
from gatviz.runs.run import Run

USUAL_KS = (*range(1, 11), 12, 16, 24, 32)
FEW_KS, MANY_WEIGHTS = (1, 2, 4, 8), 5_000_000  # a larger run tries only these few Ks


class KEffect(NamedTuple):
    """What one K does. Each field is a share from 0 to 1, over the heads that are switched on."""

    val_accuracy: float
    edges_kept: float
    within_class: float  # of the kept edges between different nodes of known class
    nodes_affected: float
    added_removed: float


@derived
def k_effect(run: Run) -> KEffect:
    edges = run.trace.edges
    layers = run.trace.layers
    heads_on = set(run.trace.heads) - set(run.trace.dropped_heads)
    chances = sum(layers[layer - 1].present.astype(int) for layer, _ in heads_on)  # [E]
    kept = sum(layer.kept.sum(axis=1) for layer in layers) / np.maximum(chances, 1)  # [E]
    same, other = class_relations(edges, run.labels_in(TRAIN, VAL))
    within, across = (kept[mask & ~edges.is_loop].sum() for mask in (same, other))
    return KEffect(
        float("nan") if run.trace.is_stale else run.accuracy["val"],
        ratio(kept.sum(), len(edges)),
        ratio(within, within + across),
        float((edges.sum_by_target(kept < 1) > 0).mean()),
        1 - ratio(kept[false_links(run)].sum(), false_links(run).sum()),
    )


def every_k(run: Run) -> dict[int | None, KEffect]:
    """Return the effect of each usual K, and of None, with one forward pass for each.

    A K from the largest in-degree on is left out, since it is the same as None.

    A run that cannot predict under another K has no accuracy there.
    """
    is_large = sum(layer.weights.size for layer in run.trace.layers) > MANY_WEIGHTS
    ks = [k for k in (FEW_KS if is_large else USUAL_KS) if k < run.trace.edges.in_degree.max()]
    ks = sorted({*ks, run.header.own_k or 1})
    return {k: k_effect(edited_run(run, Edits(k))) for k in (*ks, None)}
