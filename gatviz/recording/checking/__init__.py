"""Judge an attention layer by its behaviour, so that a right one passes however it is written."""

from collections.abc import Callable
from numbers import Integral
from typing import NamedTuple

import pandas as pd
import torch
from torch import nn

from gatviz.errors import InputError, quoted
from gatviz.recording.checking import checks
from gatviz.recording.checking.under_test import LayerError, LayerUnderTest
from gatviz.recording.model_state import left_as_it_was
from gatviz.training.defaults import repeatable_arithmetic


class Check(NamedTuple):
    name: str
    fault: Callable[[LayerUnderTest], str]
    is_basic: bool = False  # if it fails, later checks would fail for the same cause


_AS_GIVEN = (
    Check("runs", checks.runs, is_basic=True),
    Check("parameters are initialised", checks.is_initialised),
)
_WITH_FRESH_PARAMETERS = (
    Check("output is finite", checks.is_finite, is_basic=True),
    Check("no dropout in evaluation", checks.repeats, is_basic=True),
    Check("order of nodes and edges is irrelevant", checks.ignores_order, is_basic=True),
    Check("weights sum to 1 over a node's sources", checks.sums_to_one, is_basic=True),
    Check("messages flow from source to target", checks.follows_edges, is_basic=True),
    Check("non-neighbours are masked", checks.is_masked, is_basic=True),
    Check("scores depend on the source", checks.attends, is_basic=True),
    Check("scores depend on the target", checks.reads_the_target),
    Check("scores are summed over a head's channels", checks.sums_over_channels),
    Check("parameters get gradients", checks.learns),
    Check("large scores do not overflow", checks.survives_large_scores),
    Check("a node may have no edges", checks.survives_no_edges),
)


def check_layer(layer: nn.Module, in_channels: int, dense: bool = False) -> pd.DataFrame:
    """Test one graph attention layer on a graph of five nodes, and name its mistakes.

    Self-loops, a bias, a root weight and an activation are all allowed. The layer and torch's
    random stream are left as they were. Build the layer with a dropout rate above 0, because
    dropout that is left on has no effect at a rate of 0.

    Args:
        layer: A torch.nn.Module, called in evaluation mode as layer(x [N, F], edge_index [2, E]).
            It returns a row for each node, or a tuple that starts with those.
        in_channels: F, the number of features that it takes.
        dense: Call it as layer(x, adjacency [N, N]), where row i has a 1 for each source of i.

    Returns:
        A row for each check: check, passed, and detail, which says what was seen and the likely
        cause. The table ends early at a mistake that would spoil the later checks.
    """
    if not isinstance(layer, nn.Module):
        raise InputError(
            f"check_layer takes a layer that is built, such as MyLayer(8, 4), not {quoted(layer)}."
        )
    if isinstance(in_channels, bool) or not isinstance(in_channels, Integral) or in_channels < 1:
        raise InputError(f"in_channels must be a whole number from 1, not {quoted(in_channels)}.")
    with left_as_it_was(layer, seed=0) as ready, torch.no_grad(), repeatable_arithmetic():
        subject = LayerUnderTest(ready.eval(), in_channels, dense)
        x = subject.features(checks.NODES)
        is_refused = dense and not subject.accepts(x, checks.EDGES)
        if is_refused and subject.accepts(x, checks.EDGES, adjacency_type=torch.bool):
            subject.adjacency_type = torch.bool  # It wants a mask of booleans.
        rows = _rows(subject, _AS_GIVEN)
        if len(rows) == len(_AS_GIVEN):
            subject.redraw_parameters()
            rows += _rows(subject, _WITH_FRESH_PARAMETERS)
    return pd.DataFrame(rows, columns=["check", "passed", "detail"])


def _rows(subject: LayerUnderTest, some: tuple[Check, ...]) -> list[tuple[str, bool, str]]:
    rows = []
    for check in some:
        try:
            fault = check.fault(subject)
        except LayerError as error:
            fault = checks.explain(subject, error)
        rows.append((check.name, not fault, fault))
        if fault and check.is_basic:
            break
    return rows
