"""A board's numbers, for a lesson to quote. They come from the same layer that gatviz trains."""

from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from gatviz.data.edges import Edges
from gatviz.data.pairs import class_relations, graph_loss_edges
from gatviz.screens.context import Context
from gatviz.screens.playground import board_of
from gatviz.state.board import Board
from gatviz.store.cache import RunCache

MARGIN = 1.0


class Layer(NamedTuple):
    """One application of a board's layer. A row is a target, and a column is a source."""

    scores: np.ndarray  # [N, N] for every pair, linked or not
    weights: np.ndarray  # [N, N]
    output: np.ndarray  # [N, 2]


class Measures(NamedTuple):
    """The numbers of a board. The losses are the first layer's, and all others the last one's."""

    score: float
    weight: float
    weight_sum: float
    length: float
    distance: float
    graph_loss: float
    class_loss: float


def measures_of(context: Context) -> Measures:
    """Return the numbers of the State's board. The app asks its helper process, which has torch."""
    board, runs = board_of(context.state), context.runs
    return runs.get_soon(repr(board), partial(runs.compute, _measure, board))


def _measure(cache: RunCache, board: Board) -> Measures:
    layers = apply_layers(board)
    (scores, weights, output), i, j = layers[-1], board.target, board.source
    return Measures(
        scores[i, j],
        weights[i, j],
        weights[i].sum(),
        float(np.linalg.norm(output[i])),
        float(np.linalg.norm(output[i] - output[j])),
        *margin_losses(board, layers[0].scores),
    )


def edges_of(board: Board, is_complete: bool = False) -> Edges:
    """Return both directions of each link and every self-loop, or else every pair of nodes."""
    size = len(board.labels)
    is_edge = np.eye(size, dtype=bool) | is_complete
    for one, other in board.links:
        is_edge[one, other] = is_edge[other, one] = True
    target, source = is_edge.nonzero()
    return Edges(size, source, target, np.zeros(len(source), bool))


def apply_layers(board: Board) -> list[Layer]:
    """Apply the board's layer as often as the board says, and return each application."""
    import torch

    from gatviz.model import plain
    from gatviz.model.inputs import CPU, edge_tensors
    from gatviz.model.layer import AttentionLayer
    from gatviz.model.scorings import SCORINGS

    layer = AttentionLayer(2, 2, 1, scoring=board.scoring, top_k=board.top_k, bias=False)
    for name, parameter in layer.requires_grad_(False).named_parameters():
        values = torch.tensor(board.parameters[name]).view_as(parameter)
        parameter.copy_(values.T if name.startswith("w") else values)  # The layer computes h W.
    edges = edge_tensors(edges_of(board, board.attends_to_all), CPU)
    pairs = edge_tensors(edges_of(board, is_complete=True), CPU)
    h, size, found = torch.tensor(board.features), len(board.labels), []
    for _ in range(board.layers):
        z, z_target, scores, kept, weights, h, _ = layer(h, edges, plain)
        if not board.has_softmax and SCORINGS[board.scoring].has_scores:
            weights = scores.exp() if kept is None else scores.exp().masked_fill(~kept, 0)
            h = plain.weighted_sum(weights, z, edges, None)
        matrix = torch.zeros(size, size).index_put((edges.target, edges.source), weights[:, 0])
        scores = layer.score(z, z_target, pairs.source, pairs.target, plain).view(size, size)
        found.append(Layer(scores.numpy(), matrix.numpy(), h.numpy()))
    return found


def margin_losses(board: Board, scores: np.ndarray) -> tuple[float, float]:
    """Return C-GAT's graph loss and class loss, with every non-neighbour in place of a sample."""
    edges, labels = edges_of(board), np.array(board.labels)
    same, other = class_relations(edges, labels)
    graph_terms, class_terms = [], []
    for row in graph_loss_edges(edges, labels):
        i, j = edges.target[row], edges.source[row]
        strangers = np.delete(scores[i], edges.source[edges.target == i])
        graph_terms.append((strangers + MARGIN - scores[i, j]).clip(min=0).mean())
    for i in range(edges.num_nodes):
        own, others = (scores[i, edges.source[x & (edges.target == i)]] for x in (same, other))
        class_terms += [max(0, low + MARGIN - high) for high, low in product(own, others)]
    return float(np.mean(graph_terms or 0)), float(np.mean(class_terms or 0))
