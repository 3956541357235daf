"""What each tensor of a pass was computed from, as far as from_model needs to know."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode
from torch.utils.weak import WeakTensorKeyDictionary

from gatviz.recording.operations import LAYER, MAPS, PRODUCTS, is_in_place, tensors_in
from gatviz.recording.origins import FEATURES, Origins
from gatviz.recording.rows import moved_rows

HOP = "hop"  # the name of the step that stands for the sum of one round of messages
DATA = "data"  # the name of a step that stands for an input of the model
SCATTERS = {
    f"{name}{end}" for name in ("index_add", "scatter_add", "scatter_reduce") for end in ("", "_")
}
MANY_NODES = 200  # from here, a computed [N, N] is taken for pairs of nodes, too large to keep

# It gets each call's name, args, kwargs and result, and returns whether that was a layer's sum.
Observer = Callable[[str, Any, Any, Tensor], bool]


class Mixing(NamedTuple):
    """An operation that added up values of several nodes."""

    name: str
    width: int


@dataclass(frozen=True, eq=False, repr=False)
class TapeStep:
    """One operation and its result."""

    number: int  # its place on the tape
    name: str
    inputs: tuple["TapeStep", ...]
    depth: int  # how many linear maps lie on the longest way here
    since_map: frozenset[str]  # the names of the operations after the last of them
    features: Tensor | None  # the result, if it is [N, width]
    hops: frozenset[int]  # the numbers of all HOP steps that it depends on
    nearest: frozenset[int]  # of the LAYER and HOP steps that reach it without passing another
    is_from_data: bool  # whether it can be traced back to what the model was called with
    order: Tensor | None  # [N] the node in each row, if the model has renumbered them


class Tape(TorchFunctionMode):
    """Sees every torch function that this thread calls, so no model needs hooks or gradients."""

    def __init__(self, num_nodes: int, origins: Origins | None) -> None:
        super().__init__()
        self.num_nodes, self.origins = num_nodes, origins
        self.observer: Observer | None = None
        self.steps: list[TapeStep] = []
        self.mixings: list[Mixing] = []
        self.has_dropout = False  # whether any was applied, as in training
        self.is_in_layer = False
        self.work = 0  # how many numbers the pass has computed, as a measure of its work
        self._step_of = WeakTensorKeyDictionary()
        self._is_paused = False

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        if self._is_paused:
            return func(*args, **(kwargs or {}))
        name = getattr(func, "__name__", "")
        call = self.origins and self.origins.before(name, func, args, kwargs or {})
        result = func(*args, **(kwargs or {}))
        if "dropout" in name and kwargs and kwargs.get("training") and kwargs.get("p"):
            self.has_dropout = True
        for tensor in tensors_in(args[0] if name == "__setitem__" else result):
            step = self.add(name, tensor, (args, kwargs), self._order(name, tensor, args, kwargs))
            if is_in_place(name) and tensor._base is not None:
                # The call wrote to a view, and so changed the tensor behind that view.
                self.add(name, tensor._base, (tensor._base, tensor), step.order)
        if (
            self.origins
            and call
            and (self.origins.follows_edges or not self._is_by_edge(name, result))
        ):
            self.origins.after(call, result, lambda tensor: self.step_of(tensor).order)
        if (
            isinstance(result, Tensor)
            and self.observer
            and self.observer(name, args, kwargs, result)
        ):
            return result
        if self._mixes_nodes(name, args, result) and not moved_rows(name, args, self.num_nodes):
            self.mixings.append(Mixing(name, result.numel() // self.num_nodes))
        return result

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Let operations run without being noted, for the recorder's own arithmetic."""
        was_paused, self._is_paused = self._is_paused, True
        try:
            yield
        finally:
            self._is_paused = was_paused

    def _is_by_edge(self, name: str, result: Any) -> bool:
        """Return whether a MessagePassing layer has gathered a row for each edge."""
        is_gather = self.is_in_layer and name == "index_select"
        return is_gather and self.num_nodes not in result.shape[:2]

    def _order(self, name: str, result: Tensor, args: Any, kwargs: Any) -> Tensor | None:
        """Return the node in each row [N] of the result, or None if the order is the data's."""
        count = self.num_nodes
        if not result.is_floating_point() or result.shape[:1] != (count,):
            return None
        moved = None if self.is_in_layer else moved_rows(name, args, count)
        given = [moved.source] if moved else tensors_in((args, kwargs))
        steps = [self._step_of[x] for x in given if x in self._step_of]
        # A layer has checked its order against its edges, so that of its output comes first.
        steps = [step for step in steps if step.hops] or steps
        order = next((step.order for step in steps if step.order is not None), None)
        if moved is None:
            return order
        order = moved.rows if order is None else order[moved.rows]
        return None if torch.equal(order, torch.arange(count, device=order.device)) else order

    def _mixes_nodes(self, name: str, args: Any, result: Any) -> bool:
        count = self.num_nodes
        if name in SCATTERS:
            return result.dim() > 1 and len(result) == count and result[0].numel() > 1
        if name in PRODUCTS and len(args) == 2 and args[0].shape == (count, count):
            return self.step_of(args[1]).depth > 0  # else it is one-hot features times a weight
        return False

    def add(self, name: str, result: Tensor, given: Any, order: Tensor | None = None) -> TapeStep:
        """Note an operation, with its result and the arguments that it was given."""
        inputs = tuple(self._step_of[x] for x in tensors_in(given) if x in self._step_of)
        depth = max((step.depth for step in inputs), default=0)
        features = self._features(result, depth)
        is_features = features is not None
        if features is not None and not self.is_in_layer and any(step.hops for step in inputs):
            features = features.clone()  # it may be hidden features, and be summed into in place

        number = len(self.steps)
        since_map = frozenset({name}).union(*(step.since_map for step in inputs))
        if name in MAPS:
            depth, since_map = depth + 1, frozenset()
        hops = frozenset([number] if name == HOP else []).union(*(step.hops for step in inputs))
        nearest = frozenset[int]().union(*(step.nearest for step in inputs))
        if name in (LAYER, HOP):
            nearest = frozenset({number})
        elif is_features and not nearest:
            nearest = frozenset({FEATURES})

        is_from_data = name == DATA or any(step.is_from_data for step in inputs)
        step = TapeStep(
            number, name, inputs, depth, since_map, features, hops, nearest, is_from_data, order
        )
        self.steps.append(step)
        is_new = name != DATA and result not in self._step_of  # and not an input handed back
        if is_new and result.layout == torch.strided and result._base is None:
            self.work += result.numel()
        self._step_of[result] = step
        return step

    def _features(self, result: Tensor, depth: int) -> Tensor | None:
        """Return the result as [N, width] if it holds features, even in a batch of one graph."""
        count = self.num_nodes
        if not result.is_floating_point() or result.shape[:-1] not in ((count,), (1, count)):
            return None
        if depth and result.shape[-1] == count >= MANY_NODES:
            return None
        if result.dim() == 2:
            return result
        return result[0] if result.layout == torch.strided else None

    def forget_mixings(self, widths: set[int], at_most: int) -> None:
        """Forget the latest mixings of these widths, which turned out to be in a layer."""
        for _ in range(at_most):
            last = self.mixings[-1] if self.mixings else None
            if last and last.width in widths:
                self.mixings.pop()

    def step_of(self, tensor: Tensor) -> TapeStep:
        return self._step_of.get(tensor) or self.add("", tensor, ())

    def descendants(self, start: TapeStep) -> dict[TapeStep, TapeStep]:
        """Map each later step that depends on `start` to an input through which it does."""
        found: dict[TapeStep, TapeStep] = {}
        for step in self.steps[start.number + 1 :]:
            if before := next((x for x in step.inputs if x is start or x in found), None):
                found[step] = before
        return found

    def path(self, start: TapeStep, end: TapeStep) -> list[TapeStep]:
        """Return the steps of one path from start to end inclusive, or [] if there is none."""
        found = self.descendants(start)
        if end is not start and end not in found:
            return []
        path = [end]
        while path[-1] is not start:
            path.append(found[path[-1]])
        return path[::-1]
