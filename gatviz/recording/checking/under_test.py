"""Call a layer under test in one way, whether it is sparse or dense."""

import linecache
import traceback
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from gatviz.model.inputs import CPU
from gatviz.recording.operations import tensors_in
from gatviz.training.seeding import own_random_stream

EdgeEnds = tuple[int, int]  # source, target


class LayerError(Exception):
    """The layer raised, or gave no row for each node."""


class LayerUnderTest:
    def __init__(self, layer: nn.Module, in_channels: int, dense: bool) -> None:
        self.layer, self.in_channels, self.dense = layer, in_channels, dense
        first = next((x for x in layer.parameters() if x.is_floating_point()), torch.empty(0))
        self.device, self.dtype = first.device, first.dtype
        self.tolerance = max(1e-4, 8 * torch.finfo(self.dtype).eps)
        self.adjacency_type = self.dtype
        self._random = torch.Generator().manual_seed(0)

    def noise(self, *shape: int) -> Tensor:
        return torch.randn(shape, generator=self._random, device=CPU).to(self.device, self.dtype)

    def features(self, nodes: int) -> Tensor:
        """Draw new random features [nodes, F]."""
        return self.noise(nodes, self.in_channels)

    def __call__(self, x: Tensor, edges: Sequence[EdgeEnds], seed: int = 0) -> Tensor:
        """Return the layer's output [N, width]. A random layer repeats under the same seed."""
        graph = links = torch.tensor(edges, device=self.device).T.contiguous()
        if self.dense:
            graph = torch.zeros(len(x), len(x), dtype=self.adjacency_type, device=self.device)
            graph[links[1], links[0]] = 1
        try:
            with own_random_stream(seed, [self.device]):
                output = self.layer(x.clone(), graph)
        except Exception as error:
            line = self._failing_line(error)
            culprit = f"its line `{line}`" if line else "it"
            message = f"{culprit} raised {type(error).__name__}: {error}"
            raise LayerError(message.rstrip(".")) from error
        out = next(tensors_in(output), None)
        if out is None:
            raise LayerError(f"it returned {type(output).__name__}, and no tensor")
        if out.dim() == 3 and len(out) == 1:  # a batch of one graph
            out = out[0]
        if out.shape[:1] != (len(x),):
            raise LayerError(f"it returned the shape {list(out.shape)} for {len(x)} nodes")
        return out.reshape(len(x), -1)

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
