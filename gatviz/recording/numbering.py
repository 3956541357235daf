"""Find which node each of a layer's rows stands for, since a model may renumber the nodes."""

import numpy as np
from torch import Tensor

from gatviz.data.edges import edge_keys
from gatviz.data.graph import Graph
from gatviz.recording.rows import in_data_order
from gatviz.recording.weights import Aggregation, UnrecordableError
from gatviz.training.tracing import to_numpy


class RenumberedError(UnrecordableError):
    """Nothing that is computed from this layer can be matched to the data's nodes."""


def in_data_numbering(
    aggregation: Aggregation, order: Tensor | None, graph: Graph
) -> tuple[Aggregation, Tensor | None]:
    """Return the layer with the data's node numbers, and the node in each row of its output.

    `order` gives the node in each row of its input.
    """
    links = to_numpy(aggregation.links)
    foreign = count_foreign(links, graph)
    # Features that are shuffled over the data's own edges, as a control, renumber nothing.
    if order is not None and count_foreign(order.numpy()[links], graph) <= foreign:
        mapped = order.to(aggregation.links.device)[aggregation.links]
        return aggregation._replace(links=mapped, z=in_data_order(aggregation.z, order)), order
    if foreign and _has_degrees_of(graph, links):
        raise RenumberedError(
            "it runs on the data's graph with the nodes numbered anew, in a way that cannot be "
            "followed. Reorder them by indexing, as in x[perm], or do it in the data"
        )
    return aggregation, None


def count_foreign(links: np.ndarray, graph: Graph) -> int:
    """Count the distinct edges among links [2, E] that the graph has in neither direction."""
    keys = edge_keys(links[:, links[0] != links[1]], graph.num_nodes, "forward")
    return len(np.setdiff1d(keys, edge_keys(graph.links, graph.num_nodes, "both")))


def _has_degrees_of(graph: Graph, links: np.ndarray) -> bool:
    """Return whether the links give the graph's own degrees, but at other nodes."""
    theirs, ours = (_degrees(each, graph.num_nodes) for each in (graph.links, links))
    return np.array_equal(np.sort(theirs), np.sort(ours)) and not np.array_equal(theirs, ours)


def _degrees(links: np.ndarray, num_nodes: int) -> np.ndarray:
    keys = np.unique(edge_keys(links[:, links[0] != links[1]], num_nodes, "both"))
    return np.bincount(keys // num_nodes, minlength=num_nodes)
