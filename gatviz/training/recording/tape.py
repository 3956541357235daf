"""What each tensor of a pass was computed from, as far as from_model needs to know."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from torch import Tensor
from torch.overrides import TorchFunctionMode
from torch.utils.weak import WeakTensorKeyDictionary

LAYER = "layer"  # the name of the step that stands for a layer's output
_MAPS = {LAYER, "linear", "matmul", "__matmul__", "mm", "addmm", "einsum", "conv1d"}
_PRODUCTS = {"matmul", "__matmul__", "mm", "_sparse_mm", "spmm"}
_SCATTERS = {
    f"{name}{end}" for name in ("index_add", "scatter_add", "scatter_reduce") for end in ("", "_")
}
_READOUTS = _MAPS | {"softmax", "log_softmax"}


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    """One operation and its result."""

    name: str
    inputs: tuple["Step", ...]
    depth: int  # how many linear maps lie on the longest way here
    since_map: frozenset[str]  # the names of the operations after the last of them
    features: Tensor | None  # the result, if it is [N, width]


class Tape(TorchFunctionMode):
    """Sees every torch function that this thread calls, so no model needs hooks or gradients."""

    def __init__(self, num_nodes: int) -> None:
        super().__init__()
        self.num_nodes = num_nodes
        self.steps: list[Step] = []
        self.mixings: list[str] = []  # the operations that added up the features of several nodes
        self._step_of = WeakTensorKeyDictionary()

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        result = func(*args, **(kwargs or {}))
        name = getattr(func, "__name__", "")
        if self._mixes_nodes(name, args, result):
            self.mixings.append(name)
        for tensor in tensors_in(args[0] if name == "__setitem__" else result):
            self.add(name, tensor, (args, kwargs))
        return result

    def _mixes_nodes(self, name: str, args: Any, result: Any) -> bool:
        count = self.num_nodes
        if name in _SCATTERS:
            return result.dim() > 1 and len(result) == count and result[0].numel() > 1
        if name in _PRODUCTS and len(args) == 2 and args[0].shape == (count, count):
            return self.step_of(args[1]).depth > 0  # else it is one-hot features times a weight
        return False

    def add(self, name: str, result: Tensor, given: Any) -> Step:
        inputs = tuple(self._step_of[x] for x in tensors_in(given) if x in self._step_of)
        depth = max((step.depth for step in inputs), default=0)
        since_map = frozenset({name}).union(*(step.since_map for step in inputs))
        if name in _MAPS:
            depth, since_map = depth + 1, frozenset()
        is_features = result.is_floating_point() and result.shape[:-1] == (self.num_nodes,)
        step = Step(name, inputs, depth, since_map, result if is_features else None)
        self.steps.append(step)
        self._step_of[result] = step
        return step

    def step_of(self, tensor: Tensor) -> Step:
        return self._step_of.get(tensor) or self.add("", tensor, ())

    def leads_to(self, start: Step, end: Step) -> bool:
        return start is end or any(step is end for step, _ in self._descendants(start))

    def read_out(self, start: Step) -> Tensor | None:
        """A layer's output after activation, norm and residual, as the next linear map gets it.

        Past pooling or concatenation, it is the last tensor on the way that had the same shape.
        """
        last = start.features
        if last is None:
            return None
        shape, nearest = last.shape, {start: last}
        for step, before in self._descendants(start):
            if step.name in _READOUTS:
                return nearest[before]
            if step.features is not None and step.features.shape == shape:
                nearest[step] = last = step.features
            else:
                nearest[step] = nearest[before]
        return last

    def _descendants(self, start: Step) -> Iterator[tuple[Step, Step]]:
        """Each later step that depends on `start`, with an input through which it does."""
        reached = {start}
        for step in self.steps[self.steps.index(start) + 1 :]:
            if before := next((each for each in step.inputs if each in reached), None):
                reached.add(step)
                yield step, before


def tensors_in(value: Any) -> Iterator[Tensor]:
    """The tensors in nested tuples, lists and dictionaries, in order."""
    if isinstance(value, Tensor):
        yield value
    elif isinstance(value, tuple | list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from tensors_in(each)
