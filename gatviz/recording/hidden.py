"""A layer's hidden features: its output after activation, norm and residual, and no further.

On its way to the output it may be mixed with other layers, by JumpingKnowledge, a sum over layers
or the joining of heads. That mixture says nothing of how alike this layer's nodes are.
"""

from itertools import takewhile

from gatviz.recording.operations import JOINS, MAPS
from gatviz.recording.origins import FEATURES
from gatviz.recording.tape import Tape, TapeStep

_READOUTS = MAPS | {"softmax", "log_softmax"}
_SCALINGS = {"mul", "__mul__", "__rmul__", "div", "__truediv__"}


def hidden_step(tape: Tape, given: TapeStep, output: TapeStep, handed: TapeStep | None) -> TapeStep:
    """Return the step that made a layer's hidden features.

    `given` is the layer's input. `handed` is what a later layer got of its output, if any did.
    """
    path = tape.path(output, handed or _last_before_readout(tape, output))
    own = {output, *tape.descendants(output)}
    mixture = _place_of_mixture(tape, path, own, given, is_handed=handed is not None)
    if handed is not None and mixture is None:
        return handed
    if mixture is not None:
        path = path[:mixture]
        while path[-1].name in _SCALINGS and len(own.intersection(path[-1].inputs)) == 1:
            path.pop()  # that step only applied the layer's weight in the mixture
    unmapped = list(takewhile(lambda step: step.name not in _READOUTS, path[1:]))
    return next((step for step in reversed(unmapped) if _is_alike(step, output)), output)


def _last_before_readout(tape: Tape, output: TapeStep) -> TapeStep:
    """Return the input of the next linear map or softmax, or else the last step of this shape."""
    last = output
    for step, before in tape.descendants(output).items():
        if step.name in _READOUTS:
            return before
        if _is_alike(step, output):
            last = step
    return last


def _is_alike(step: TapeStep, output: TapeStep) -> bool:
    if step.features is None or output.features is None:
        return False
    return step.features.shape == output.features.shape


def _place_of_mixture(
    tape: Tape, path: list[TapeStep], own: set[TapeStep], given: TapeStep, is_handed: bool
) -> int | None:
    """Return the index on the path at which other layers come in, other than by a residual."""
    has_residuals = len(given.nearest) > 1  # the layer's input is itself a layer plus a residual
    residuals: list[int] = []  # their places
    for place, step in enumerate(path[1:], start=1):
        others = [x for x in step.inputs if x not in own and x.nearest - {FEATURES}]
        arrivals = step.nearest - path[place - 1].nearest - {FEATURES}
        if step.name in JOINS and (others or arrivals):
            return place
        for other in others:
            # A residual brings in only what the layer's input was made of.
            if foreign := other.nearest - given.nearest:
                # In h3 + h2 + h1, the first sum only looked like one.
                began_before = residuals and not has_residuals and foreign != {FEATURES}
                return residuals[0] if began_before else place
            # It is the input or an earlier state of it, and only the first may be altered.
            is_projected = other.depth > given.depth
            may_be_altered = not residuals and (is_handed or has_residuals or is_projected)
            if not may_be_altered and not tape.path(other, given):
                return place  # a running total of the layers so far
            residuals.append(place)
    return None
