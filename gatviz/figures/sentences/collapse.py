"""About depth."""

from collections.abc import Sequence

import numpy as np

from gatviz.analysis.collapse import Collapse
from gatviz.analysis.studies import DepthPoint
from gatviz.figures.sentences.words import count, percent
from gatviz.runs.run import Run


def describe_collapse(measures: list[Collapse], width: int) -> str:
    first, last = measures[0], measures[-1]
    if len(measures) == 1:
        return (
            f"The one hidden layer has an effective rank of {first.effective_rank:.1f} out of "
            f"{width}. A trend needs a deeper network."
        )
    return (
        f"From layer 1 to layer {len(measures)}, effective rank goes from "
        f"{first.effective_rank:.1f} to {last.effective_rank:.1f} out of {width}, and the distance "
        f"between neighbours from {first.neighbour_distance:.2f} to {last.neighbour_distance:.2f}."
    )


def describe_field(run: Run, layer: int, within: np.ndarray, heard: np.ndarray) -> str:
    text = f"After {count(layer, 'layer')} it depends on {count(heard.sum(), run.graph.noun)}"
    text += f", {heard.mean():.1%} of all"
    return text + (f" ({within.sum():,} without top-K)." if (within != heard).any() else ".")


def describe_depth(points: Sequence[DepthPoint]) -> str:
    how = "Bars are one standard deviation over seeds. Click a point to open its run on every page."
    if not points:
        return (
            "The sweep trains GAT, GAT with residuals and C-GAT at 1 to 32 layers, with dropout "
            "0.2."
        )
    deepest = {point.model: point for point in points}.values()
    parts = [
        f"{point.model} reaches {percent(point.mean('test_accuracy'), 0)} at "
        f"{count(point.config.layers, 'layer')} ({percent(point.mean('train_accuracy'), 0)} in "
        "training)"
        for point in deepest
    ]
    return (
        f"{'; '.join(parts)}. Where training accuracy falls too, the network failed to fit. {how}"
    )
