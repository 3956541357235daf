"""Choosing the scores that `CGATConv.margin_losses` compares.

The terms are drawn on the CPU, with one copy from the device and one back. Their number depends on
the labels, and a GPU would have to synchronise for every tensor whose shape depends on data.
"""

from typing import NamedTuple

import numpy as np
import torch
from torch import Generator, Tensor

from gatviz.data.edges import Edges
from gatviz.data.graph import UNLABELLED
from gatviz.data.pairs import graph_loss_edges
from gatviz.errors import InputError
from gatviz.model.inputs import CPU, indices
from gatviz.model.sampling import ClassPairs, NegativeSampler


class MarginTerms(NamedTuple):
    """The P terms of the graph loss and the Q terms of the class loss.

    A repeated edge has one number, and `edge_of_message` gives that number for each of the M
    messages.
    """

    edge_of_message: Tensor  # [M]
    neighbours: Tensor  # [P]
    targets: Tensor  # [P]
    negatives: Tensor  # [P]
    same_class_edges: Tensor  # [Q]
    other_class_edges: Tensor  # [Q]


def margin_terms(keys: Tensor, y: Tensor, train_mask: Tensor, batch: Tensor | None) -> MarginTerms:
    """Draw the terms of both losses.

    `keys` [M] identify the edges as `Edges.keys` does. The other arguments have a value for each
    node.
    """
    device, count = keys.device, len(train_mask)
    y, train_mask = y.flatten().long().to(device), train_mask.to(device)
    labels = y.clamp(min=UNLABELLED).masked_fill(~train_mask, UNLABELLED)
    graphs = labels[:0] if batch is None else batch.flatten().long().to(device)
    given = torch.cat([labels, keys, graphs]).cpu().numpy()
    known, message_keys, graph_of = np.split(given, [count, count + len(keys)])

    distinct, edge_of_message = np.unique(message_keys, return_inverse=True)
    target, source = np.divmod(distinct, count)
    edges = Edges(count, source, target, np.zeros(len(source), bool))
    spans = None if batch is None else _spans(graph_of, edges)
    rows = graph_loss_edges(edges, known, spans)

    # Seeded from torch's global stream, so that torch.manual_seed governs it.
    random = Generator().manual_seed(int(torch.randint(2**62, (), device=CPU)))
    sampler = NegativeSampler(edges, target[rows], CPU, spans)
    parts = [indices(edge_of_message, CPU), indices(source[rows], CPU), sampler.targets]
    parts += [sampler.uniform(random), *ClassPairs(edges, known, CPU).draw(random)]
    return MarginTerms(*torch.cat(parts).to(device).split([len(part) for part in parts]))


def _spans(batch: np.ndarray, edges: Edges) -> np.ndarray:
    """Return [2, N], the node numbers at which each node's graph starts and ends in the batch."""
    is_in_order = batch.shape == (edges.num_nodes,) and (np.diff(batch) >= 0).all()
    if not is_in_order or (batch[edges.source] != batch[edges.target]).any():
        raise InputError("batch must number each node's graph in order, with no edge between two.")
    return np.stack([np.searchsorted(batch, batch, side) for side in ("left", "right")])
