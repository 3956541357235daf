"""The sentences of Cost of depth. Each is computed from the points that are drawn."""

from collections.abc import Sequence

from gatviz.analysis.depth import CONTROL, LEADING, DepthPoint, Verdict, point_at, verdict_on
from gatviz.draw.words import count, fixed, percent
from gatviz.presets import Presets
from gatviz.runs.names import config_name

CLEAR_LEAD = 0.05  # of validation accuracy; deep networks differ by a few points between seeds
HEADLINES = {
    Verdict.LEARNS: "At {depth}, GAT still learns, and gets {test} on the test.",
    Verdict.OVERSMOOTHING: (
        "At {depth}, oversmoothing leaves GAT with {test} on the test, while the same network "
        "without links still trains."
    ),
    Verdict.HARDER: (
        "At {depth}, GAT gets {test} on the test: the links make it harder to fit, but its "
        "features have not collapsed."
    ),
    Verdict.FAILURE: (
        "At {depth}, GAT gets {test} on the test, but it fails to train even without links, so "
        "that is no evidence of oversmoothing."
    ),
}


def headline(points: Sequence[DepthPoint], depths: Sequence[int]) -> str:
    """Give the verdict on the deepest GAT whose control is trained."""
    whole = [n for n in depths if all(point_at(points, model, n) for model in LEADING)]
    gat = point_at(points, "GAT", whole[-1]) if whole else None
    if gat is None or (verdict := verdict_on(gat, points)) is None:
        return f"The sweep trains GAT, C-GAT and {CONTROL}, at 1 to {depths[-1]} layers."
    return HEADLINES[verdict].format(depth=count(gat.config.layers, "layer"), test=_test(gat))


def explanation(presets: Presets, point: DepthPoint, points: Sequence[DepthPoint]) -> str:
    """Name a point's run, and give the figures from which its verdict follows."""
    text = f"{config_name(presets, point.config)}: {_test(point)} on the test. "
    text += f"Its best training accuracy is {percent(point.mean('best_train_accuracy'))}"
    control = point_at(points, CONTROL, point.config.layers)
    if control and control is not point:
        text += f", against {percent(control.mean('best_train_accuracy'))} for {CONTROL}"
    if point.config.layers > 2:  # with fewer, the first hidden layer is also the last
        first, last = (fixed(point.mean(name), 2) for name in ("first_spread", "spread"))
        text += f". Its spread goes from {first} to {last}"
    if (verdict := verdict_on(point, points)) is None:
        return f"{text}. It has no verdict until {CONTROL} is trained at this depth."
    return f"{text}. Verdict: {verdict.value}."


def clearest_lead(points: Sequence[DepthPoint]) -> str:
    """Return a sentence on the network with links that leads GAT by most, on validation nodes."""
    pairs = [
        (point, gat)
        for point in points
        if point.model != CONTROL and (gat := point_at(points, "GAT", point.config.layers))
    ]
    leads = [point.mean("val_accuracy") - gat.mean("val_accuracy") for point, gat in pairs]
    if max(leads, default=0) < CLEAR_LEAD:
        return ""
    best, gat = pairs[leads.index(max(leads))]
    return (
        f"The clearest lead is at {count(best.config.layers, 'layer')}, where {best.model} gets "
        f"{_test(best)} against GAT's {_test(gat)}."
    )


def _test(point: DepthPoint) -> str:
    return percent(point.mean("test_accuracy"))
