"""The few operations that a network is made of, whichever code carries them out."""

from typing import Protocol

import torch
from torch import Generator, Tensor

from gatviz.model import plain
from gatviz.model.inputs import EdgeTensors, SparseRows


class Ops(Protocol):
    """The operations. `plain.py` defines what each means, and `fused/` is a faster copy."""

    def dropout(self, x: Tensor, rate: float, generator: Generator) -> Tensor: ...

    def elu(self, x: Tensor) -> Tensor: ...

    def dense_product(self, x: Tensor, weight: Tensor) -> Tensor: ...

    def sparse_product(self, x: SparseRows, weight: Tensor) -> Tensor: ...

    def gat_scores(
        self, z: Tensor, a_source: Tensor, a_target: Tensor, source: Tensor, target: Tensor,
        slope: float,
    ) -> Tensor: ...  # fmt: skip

    def gatv2_scores(
        self, z_source: Tensor, z_target: Tensor, a: Tensor, source: Tensor, target: Tensor,
        slope: float,
    ) -> Tensor: ...  # fmt: skip

    def pair_dots(
        self, z_source: Tensor, z_target: Tensor, source: Tensor, target: Tensor
    ) -> Tensor: ...

    def top_k(self, scores: Tensor, edges: EdgeTensors, k: int) -> Tensor: ...

    def softmax(self, scores: Tensor, edges: EdgeTensors, among: Tensor | None) -> Tensor: ...

    def weighted_sum(
        self, weights: Tensor, z: Tensor, edges: EdgeTensors, bias: Tensor | None
    ) -> Tensor: ...

    def hinge(
        self, high: Tensor, high_rows: Tensor, low: Tensor, low_rows: Tensor, margin: float
    ) -> Tensor: ...


def ops_for(device: torch.device) -> Ops:
    if device.type != "cpu":
        return plain
    from gatviz.model import fused  # Numba is slow to import, and a GPU has no use for it.

    return fused
