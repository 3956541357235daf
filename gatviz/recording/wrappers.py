"""Layers that take their graph in another form than ours, and the wrapper that each one needs."""

from collections.abc import Callable
from typing import Any, NamedTuple

from torch import Tensor

from gatviz.recording.operations import tensors_in


class Form(NamedTuple):
    """A way to pass x and the graph to a layer."""

    description: str
    code: str  # the arguments as a user would write them, with {} for the graph
    arguments: Callable[[Tensor, Tensor], tuple[Any, ...]]
    is_dense: bool = True

    def wrapper(self, is_dense: bool) -> str:
        """Return three lines of Python that let gatviz call such a layer."""
        graph = "adj" if is_dense else "edge_index"
        return (
            "\nclass Wrapper(torch.nn.Module):\n"
            "    def __init__(self, inner): super().__init__(); self.inner = inner\n"
            f"    def forward(self, x, {graph}): return self.inner({self.code.format(graph)})\n"
        )


USUAL = Form("x and the graph", "x, {}", lambda x, a: (x, a), is_dense=False)
HEAD_AXIS = Form("a matrix [N, N, 1]", "x, {}[..., None]", lambda x, a: (x, a[..., None]))
BATCH_AXIS = Form("a leading batch axis", "x[None], {}[None]", lambda x, a: (x[None], a[None]))
ONE_TUPLE = Form("one tuple", "(x, {})", lambda x, a: ((x, a),), is_dense=False)
SWAPPED = Form("the graph before x", "{}, x", lambda x, a: (a, x), is_dense=False)
OTHER_FORMS = (HEAD_AXIS, BATCH_AXIS, ONE_TUPLE, SWAPPED)


def advice_on_form(passed: tuple[Any, ...], num_nodes: int) -> str:
    """Name the form of the graph that a user passed after the data, and show its wrapper.

    Return "" if they passed no graph in another form.
    """
    for value in passed:
        shapes = [tuple(x.shape) for x in tensors_in(value)]
        is_dense = any(shape.count(num_nodes) == 2 for shape in shapes)
        if isinstance(value, tuple) and len(shapes) == 2:
            form = ONE_TUPLE
        elif shapes == [(num_nodes, num_nodes, 1)]:
            form = HEAD_AXIS
        elif len(shapes) == 1 and shapes[0][:2] == (1, num_nodes):
            form, is_dense = BATCH_AXIS, True
        else:
            continue
        return (
            f"You passed {form.description}, and gatviz cannot work with that form. Wrap the "
            f"model, and call from_model(Wrapper(model), data):{form.wrapper(is_dense)}"
        )
    return ""
