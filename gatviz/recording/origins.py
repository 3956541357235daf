"""Measure how much of each tensor comes from each layer, and how much went around the messages.

An origin is the sum of one round of messages, or the nodes' features. A tensor's baseline is the
value that biases alone would give it.

Where tensors of different origins meet, each gets a share of the result at each node. The share is
how far the result moves when that tensor is set to its baseline. For `a + b` without biases, the
shares follow the lengths of a and b.

To measure this, each operation of the pass is repeated on other values. So no model needs a rule of
its own, however it adds, joins or gates its paths.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.utils.weak import WeakTensorKeyDictionary

from gatviz.recording.operations import JOINS, MAPS, SUMS, is_in_place, tensors_in, with_tensors
from gatviz.recording.rows import in_data_order

FEATURES = -1  # the origin of whatever no layer has made. Any other is a HOP step's number
UNKNOWN = -2  # the origin of what was computed outside torch, as in NumPy
_ASSIGNMENTS = {"__setitem__", "__iadd__", "__isub__", "__imul__", "__itruediv__"}


@dataclass(frozen=True, eq=False)
class Shares:
    by_origin: dict[int, Tensor]  # [N] each, in the data's order, or [] for every node alike


class _Attribution(NamedTuple):
    """What a tensor would be with its parts at their baselines. All have the tensor's shape."""

    baseline: Tensor
    without: dict[Shares, Tensor]  # for each of its parts: its value with that part at its baseline


class Operation(NamedTuple):
    """One call of a torch function."""

    name: str
    function: Callable[..., Any]
    args: Any  # as they were before the call, which may have written to the first
    kwargs: dict[str, Any]
    written: Tensor | None  # the first argument itself, if the call wrote to it


class Origins:
    """Follows one pass.

    The sum of a layer's messages is a new origin, so the messages themselves need not be followed,
    and they are most of the work. `follows_edges` is for a model with a layer that is left out,
    whose sum must keep the origins of its messages.
    """

    def __init__(self, num_nodes: int, follows_edges: bool) -> None:
        self._num_nodes, self.follows_edges = num_nodes, follows_edges
        self._known = WeakTensorKeyDictionary()
        self._features = _only_from(FEATURES)
        self._has_left_torch = False

    def start(self, tensor: Tensor, origin: int) -> None:
        """Note that all of this tensor comes from this origin."""
        if _is_followed(tensor):
            shares = self._features if origin == FEATURES else _only_from(origin)
            self._known[tensor] = _whole(shares, torch.zeros_like(tensor))

    def restart(self, tensor: Tensor, origin: int) -> None:
        """Do as `start` does, but keep the tensor's baseline, since it has a bias in it."""
        if tensor in self._known:
            self._known[tensor] = _whole(_only_from(origin), self._known[tensor].baseline)

    def pass_over(self, tensor: Tensor, by_origin: dict[int, Tensor]) -> None:
        """Give the output of a layer that is left out the shares of what that layer was sent."""
        if tensor in self._known:
            shares = Shares(by_origin) if by_origin else self._features
            self._known[tensor] = _whole(shares, self._known[tensor].baseline)

    def shares_of(self, tensor: Tensor, order: Tensor | None) -> dict[int, Tensor]:
        """Return each origin's share of the tensor, or {} if no origin was seen."""
        if tensor not in self._known:
            return {}
        return self._shares(tensor, self._known[tensor], order).by_origin

    def before(self, name: str, function: Any, args: Any, kwargs: dict[str, Any]) -> Operation:
        """Keep what is needed to repeat a call that is about to be made."""
        writes = is_in_place(name) or name in _ASSIGNMENTS or kwargs.get("inplace")
        kwargs = {key: value for key, value in kwargs.items() if key != "out"}
        if not (writes and args and isinstance(args[0], Tensor)):
            return Operation(name, function, args, kwargs, None)
        earlier = args[0].clone()
        if args[0] in self._known:
            self._known[earlier] = self._known[args[0]]
        return Operation(name, function, (earlier, *args[1:]), kwargs, args[0])

    def after(self, call: Operation, result: Any, order_of: Callable[[Tensor], Any]) -> None:
        """Work out the baseline and the shares of each tensor that the call has returned."""
        given = list(tensors_in((call.args, call.kwargs)))
        inputs = [self._known[x] for x in given if x in self._known]
        if not inputs:
            return
        if call.name in ("numpy", "__array__", "tolist"):
            self._has_left_torch |= any(set(x.without) != {self._features} for x in inputs)
        results = list(tensors_in(result if call.written is None else call.written))
        if not any(map(_is_followed, results)):
            return
        if call.name in SUMS | JOINS:
            inputs += [self._adopted(x) for x in given if self._is_other_features(x)]

        parts = list(dict.fromkeys(part for known in inputs for part in known.without))
        try:
            baselines = self._repeated(call, None)
            without = {
                part: self._repeated(call, part) if parts[1:] else baselines for part in parts
            }
        except Exception:  # a user's operation may refuse other values in any way
            baselines = []
        if [x.shape for x in baselines] != [x.shape for x in results]:
            for tensor in filter(_is_followed, results):
                self.start(tensor, UNKNOWN)
            return

        # Joined parts stay apart until a map has weighed them, since it may ignore one of them.
        is_joined = call.name in JOINS or any(len(known.without) > 1 for known in inputs)
        stay_apart = is_joined and call.name not in MAPS | SUMS
        for n, tensor in enumerate(results):
            if not _is_followed(tensor):
                continue
            known = _Attribution(
                baselines[n], {part: values[n] for part, values in without.items()}
            )
            if not stay_apart and self._has_rows(tensor):
                known = _whole(self._shares(tensor, known, order_of(tensor)), known.baseline)
            self._known[tensor] = known
            if call.written is not None and tensor._base is not None:
                self._write_through(tensor, tensor._base)

    def _repeated(self, call: Operation, part: Shares | None) -> list[Tensor]:
        """Repeat the call with this part at its baseline, or with every part if `part` is None."""
        args, kwargs = with_tensors((call.args, call.kwargs), lambda x: self._value(x, part))
        if call.written is None:
            return list(tensors_in(call.function(*args, **kwargs)))
        call.function(written := args[0].clone(), *args[1:], **kwargs)
        return [written]

    def _value(self, tensor: Tensor, part: Shares | None) -> Tensor:
        if (known := self._known.get(tensor)) is None:
            return tensor
        return known.baseline if part is None else known.without.get(part, tensor)

    def _write_through(self, view: Tensor, base: Tensor) -> None:
        """Update what is known of a tensor after an operation has written to a view of it."""
        place = view.shape, view.stride(), view.storage_offset() - base.storage_offset()

        def written(part: Shares | None) -> Tensor:
            whole = torch.empty_like(base).copy_(self._value(base, part))
            whole.as_strided(*place).copy_(self._value(view, part))
            return whole

        parts = [part for x in (base, view) if x in self._known for part in self._known[x].without]
        self._known[base] = _Attribution(written(None), {part: written(part) for part in parts})

    def _is_other_features(self, tensor: Tensor) -> bool:
        """Return whether the tensor holds features other than x, such as an embedding."""
        if tensor in self._known or not _is_followed(tensor) or tensor.dim() < 2:
            return False
        rows = self._by_node(tensor)
        return bool(((rows - rows[:1]).abs() > 0).any())

    def _adopted(self, tensor: Tensor) -> _Attribution:
        self.start(tensor, UNKNOWN if self._has_left_torch else FEATURES)
        return self._known[tensor]

    def _shares(self, tensor: Tensor, known: _Attribution, order: Tensor | None) -> Shares:
        if len(known.without) == 1:
            return next(iter(known.without))
        moves = ((tensor.float() - x.float()).nan_to_num(0, 0, 0) for x in known.without.values())
        lengths = torch.stack([self._by_node(move).norm(dim=1) for move in moves], dim=1).cpu()
        lengths = in_data_order(lengths.expand(self._num_nodes, -1), order)  # [N, parts]
        # A node at which no part moves the result takes the shares of the graph as a whole.
        overall = lengths.sum(dim=0) + torch.finfo(lengths.dtype).tiny
        lengths = torch.where(lengths.sum(dim=1, keepdim=True) > 0, lengths, overall)
        by_origin: dict[int, Tensor] = {}
        for part, weight in zip(known.without, lengths.T / lengths.sum(dim=1), strict=True):
            for origin, share in part.by_origin.items():
                by_origin[origin] = weight * share + by_origin.get(origin, 0)
        return Shares(by_origin)

    def _has_rows(self, tensor: Tensor) -> bool:
        """Return whether the tensor has a row for each node, perhaps in a batch of one graph."""
        return tensor.shape[:1] == (self._num_nodes,) or tensor.shape[:2] == (1, self._num_nodes)

    def _by_node(self, tensor: Tensor) -> Tensor:
        """Reshape to [N, values], or to [1, values] for a tensor that all nodes share."""
        count = self._num_nodes if self._has_rows(tensor) else 1
        return tensor.reshape(count, tensor.numel() // count)


def _only_from(origin: int) -> Shares:
    return Shares({origin: torch.ones((), dtype=torch.float32, device="cpu")})


def _whole(shares: Shares, baseline: Tensor) -> _Attribution:
    return _Attribution(baseline, {shares: baseline})


def _is_followed(tensor: Tensor) -> bool:
    return tensor.is_floating_point() and tensor.layout == torch.strided
