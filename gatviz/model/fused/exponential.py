"""The exponential of values that are at most 0, for the softmax and the ELU.

torch's own would take a fifth of a deep network's epoch, and an extra pass over memory. These
functions are within two units in the last place of the true value.
"""

import math
from typing import Any

from gatviz.model.fused.compiling import helper
from gatviz.model.fused.lanes import if_above, nearest_whole, power_of_two

LOWEST = -88.0  # The exponential of anything lower is 0 in float32.
LOG2_E = math.log2(math.e)
# ln 2 comes in two parts. The first has so few bits that its multiples are exact.
LN2_HIGH = 355 / 512
LN2_LOW = math.log(2) - LN2_HIGH


@helper
def exp(x: Any) -> Any:
    scale, series = _reduced(x)
    return scale * series + scale


@helper
def expm1(x: Any) -> Any:
    """Return exp(x) - 1, which stays accurate where x is tiny."""
    scale, series = _reduced(x)
    return scale * series + (scale - 1)


@helper
def _reduced(x: Any) -> tuple[Any, Any]:
    """Write x as n ln 2 + r with a small r. Return 2 ** n, and exp(r) - 1 by Taylor's series."""
    x = if_above(0 - x, -LOWEST, LOWEST, x)
    n = nearest_whole(x * LOG2_E)
    r = x - n * LN2_HIGH - n * LN2_LOW
    tail = 1 / 24 + r * (1 / 120 + r * (1 / 720 + r * (1 / 5040)))
    return power_of_two(n), r + r * r * (1 / 2 + r * (1 / 6 + r * tail))
