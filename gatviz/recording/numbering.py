"""Find which node each of a layer's rows stands for, since a model may renumber the nodes."""

from functools import cached_property

import numpy as np
from torch import Tensor

from gatviz.data.edges import distinct, edge_keys
from gatviz.recording.rows import in_data_order
from gatviz.recording.weights import Aggregation, UnrecordableError
from gatviz.training.tracing import to_numpy


class RenumberedError(UnrecordableError):
    """Nothing that is computed from this layer can be matched to the data's nodes."""


class Numbering:
    """The data's links [2, L], by which a layer's own numbering of the nodes is recognised."""

    def __init__(self, links: np.ndarray, num_nodes: int) -> None:
        self.links, self.num_nodes = links, num_nodes

    def restored(
        self, layer: Aggregation, order: Tensor | None
    ) -> tuple[Aggregation, Tensor | None]:
        """Return the layer with the data's node numbers, and the node in each row of its output.

        `order` gives the node in each row of its input.
        """
        links = to_numpy(layer.links)
        foreign = self.count_foreign(links)
        # Features that are shuffled over the data's own edges, as a control, renumber nothing.
        if order is not None and self.count_foreign(order.numpy()[links]) <= foreign:
            mapped = order.to(layer.links.device)[layer.links]
            return layer._replace(links=mapped, z=in_data_order(layer.z, order)), order
        if foreign and self._has_moved_degrees(links):
            raise RenumberedError(
                "it runs on the data's graph with the nodes numbered anew, in a way that cannot be "
                "followed. Reorder them by indexing, as in x[perm], or do it in the data"
            )
        return layer, None

    def count_foreign(self, links: np.ndarray) -> int:
        """Count the distinct edges among links [2, E] that the data has in neither direction."""
        return len(np.setdiff1d(self._keys(links, "forward"), self._own_keys, assume_unique=True))

    def _has_moved_degrees(self, links: np.ndarray) -> bool:
        """Return whether the links give the data's own degrees, but at other nodes."""
        theirs, ours = (
            np.bincount(keys // self.num_nodes, minlength=self.num_nodes)
            for keys in (self._own_keys, self._keys(links, "both"))
        )
        return np.array_equal(np.sort(theirs), np.sort(ours)) and not np.array_equal(theirs, ours)

    @cached_property
    def _own_keys(self) -> np.ndarray:
        return self._keys(self.links, "both")

    def _keys(self, links: np.ndarray, direction: str) -> np.ndarray:
        keys = edge_keys(links, self.num_nodes, direction)
        return distinct(keys[keys % (self.num_nodes + 1) > 0])  # without the self-loops
