"""Call a layer under test in one way, whether it is sparse or dense."""

import linecache
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy, deepcopy
from typing import Any

import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from gatviz.model.inputs import CPU
from gatviz.recording.model_state import copy_of
from gatviz.recording.operations import tensors_in
from gatviz.recording.wrappers import USUAL
from gatviz.training.seeding import own_random_stream

EdgeEnds = tuple[int, int]  # source, target


class LayerError(Exception):
    """The layer raised, or gave no row for each node."""

    def __init__(self, text: str, x: Tensor, edges: Sequence[EdgeEnds]) -> None:
        super().__init__(text)
        self.x, self.edges = x, edges


class _NanFinder(TorchFunctionMode):
    """Notes whether any operation gives NaN or +inf. A mask may well hold -inf."""

    is_found = False

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        result = func(*args, **(kwargs or {}))
        is_dense = isinstance(result, Tensor) and result.layout == torch.strided
        if is_dense and result.is_floating_point() and "empty" not in getattr(func, "__name__", ""):
            self.is_found |= not (result < torch.inf).all()
        return result


class LayerUnderTest:
    def __init__(self, layer: nn.Module, in_channels: int, dense: bool) -> None:
        self.layer, self.in_channels, self.dense = layer, in_channels, dense
        first = next((x for x in layer.parameters() if x.is_floating_point()), torch.empty(0))
        self.device, self.dtype = first.device, first.dtype
        self.tolerance = max(1e-4, 8 * torch.finfo(self.dtype).eps)
        self.adjacency_type, self.form = self.dtype, USUAL
        self._random = torch.Generator().manual_seed(0)
        self._unused: nn.Module | None = None  # a copy that has seen none of our graphs
        with suppress(Exception):  # A user's object may raise anything.
            self._unused = copy_of(layer)

    def noise(self, *shape: int) -> Tensor:
        return torch.randn(shape, generator=self._random, device=CPU).to(self.device, self.dtype)

    def features(self, nodes: int) -> Tensor:
        """Draw new random features [nodes, F]."""
        return self.noise(nodes, self.in_channels)

    def graph(self, edges: Sequence[EdgeEnds], nodes: int) -> Tensor:
        """Return the edges as an edge_index [2, E], or for a dense layer as a matrix [N, N]."""
        links = torch.tensor(edges, device=self.device).T.contiguous()
        if not self.dense:
            return links
        matrix = torch.zeros(nodes, nodes, dtype=self.adjacency_type, device=self.device)
        matrix[links[1], links[0]] = 1
        return matrix

    def __call__(self, x: Tensor, edges: Sequence[EdgeEnds], seed: int = 0) -> Tensor:
        """Return the layer's output [N, width]. A random layer repeats under the same seed."""
        try:
            with own_random_stream(seed, [self.device]):
                output = self.layer(*self.form.arguments(x.clone(), self.graph(edges, len(x))))
        except Exception as error:
            line = self._failing_line(error)
            culprit = f"its line `{line}`" if line else "it"
            message = f"{culprit} raised {type(error).__name__}: {error}"
            raise LayerError(message.rstrip(".: "), x, edges) from error
        out = next(tensors_in(output), None)
        if out is None:
            raise LayerError(f"it returned {type(output).__name__}, and no tensor", x, edges)
        if out.dim() == 3 and len(out) == 1:  # a batch of one graph
            out = out[0]
        if out.shape[:1] != (len(x),):
            text = (
                f"it returned the shape {list(out.shape)}, and not a row for each of {len(x)} nodes"
            )
            raise LayerError(text, x, edges)
        return out.reshape(len(x), -1)

    def accepts(self, x: Tensor, edges: Sequence[EdgeEnds], **changes: Any) -> bool:
        """Return whether the layer runs on this input, with some of these attributes changed."""
        variant = copy(self)
        vars(variant).update(changes)
        try:
            variant(x, edges)
        except LayerError:
            return False
        return True

    def met_nan(self, error: LayerError) -> bool:
        """Return whether a NaN or an infinity came before the error, as before an assert."""
        with _NanFinder() as finder:
            self.accepts(error.x, error.edges)
        return finder.is_found

    def keeps_state(self, error: LayerError) -> bool:
        """Return whether a layer that has seen no other graph accepts what this one refused."""
        if self._unused is None or self.met_nan(error):
            return False
        return self.accepts(error.x, error.edges, layer=deepcopy(self._unused))

    def _failing_line(self, error: Exception) -> str:
        """Return the last line that ran in the layer's own module, or "" if it cannot be read."""
        for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
            if frame.f_globals.get("__name__") == type(self.layer).__module__:
                return linecache.getline(frame.f_code.co_filename, number).strip()
        return ""

    def differ(self, one: Tensor, other: Tensor) -> Tensor:
        """Mark the rows [N] that differ by more than rounding."""
        size = torch.maximum(one.abs().max(), other.abs().max())
        return (one - other).abs().amax(dim=-1) > self.tolerance * size

    def redraw_parameters(self) -> None:
        """Draw the parameters at random, so that the checks judge the code and not its training."""
        for weight in self.layer.parameters():
            if weight.requires_grad and weight.numel():
                noise = self.noise(*weight.shape)
                is_matrix = weight.dim() > 1
                weight.data.copy_(
                    noise / max(weight.shape) ** 0.5 if is_matrix else 0.5 + noise / 4
                )
