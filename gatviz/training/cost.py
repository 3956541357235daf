"""What a run will take, guessed before anything is allocated. Fitted to `benchmarks.speed`."""

import math
from typing import NamedTuple

import numpy as np

from gatviz import cores
from gatviz.config import Config, has_scores, is_constrained
from gatviz.data.graph import Graph
from gatviz.errors import InputError
from gatviz.model.scorings import SCORINGS
from gatviz.training import machine

USABLE_MEMORY = 0.8  # of all there is
PROCESS_GIGABYTES = 0.5  # a worker with torch and numba loaded
WITHOUT_DROPOUT = 0.6  # of the time, since an epoch then takes one forward pass and not two
MEMORY_MARGIN = 1.15  # a guess that is too low ends in a killed process, and so errs high


class Cost(NamedTuple):
    seconds: float  # on one core, if no epoch is skipped
    gigabytes: float  # on the CPU


def cost_of(graph: Graph, config: Config) -> Cost:
    nodes, edges = graph.num_nodes, _edges(graph, config)
    shapes, width = _shapes(graph, config), config.heads * config.hidden
    heads, widths = (int(total) for total in np.sum(shapes, axis=0))
    inputs, first = graph.features.size, shapes[0][1]  # size counts only a sparse matrix's entries
    matrices = 1 + SCORINGS[config.scoring].has_target_matrix + config.root_weight
    inner = width * (widths if config.dense_ends else widths - first)

    steps = math.ceil(0.5 * nodes / config.batch_size) if config.batch_size else 1
    on_edges = edges * (widths + 8 * heads) * (6e-9 if is_constrained(config) else 3.5e-9)
    on_nodes = matrices * (inputs * first + nodes * inner) * 1.5e-10
    seconds = config.epochs * steps * (on_edges + on_nodes + 1e-3 * config.layers)
    if not (config.dropout or config.attention_dropout or config.drop_edges or config.batch_size):
        seconds *= WITHOUT_DROPOUT

    floats = 10 * (edges * heads + nodes * widths) + 4 * inputs
    floats += 6 * matrices * (graph.features.shape[1] * first + inner)
    return Cost(seconds, 1e-9 * MEMORY_MARGIN * (4 * floats + _index_bytes(graph, config)))


def plain_gigabytes(graph: Graph, config: Config) -> float:
    """Return the memory needed on a GPU, where plain torch makes tensors of [E, H, C]."""
    widths = [width for _, width in _shapes(graph, config)]
    scoring = SCORINGS[config.scoring].copies_of_z
    if config.graph_weight and has_scores(config):
        scoring *= 2  # The graph loss scores as many non-neighbours again.
    kept, passing = (2 + scoring) * sum(widths), 2 * max(widths)
    return cost_of(graph, config).gigabytes + 4e-9 * _edges(graph, config) * (kept + passing)


def check_memory(graph: Graph, config: Config) -> None:
    needed, there_is = PROCESS_GIGABYTES + cost_of(graph, config).gigabytes, machine.gigabytes()
    if needed > USABLE_MEMORY * there_is:
        raise InputError(
            f"This model on {graph.title} needs about {needed:,.1f} GB of memory, and the machine "
            f"has {there_is:.1f} GB. Use fewer layers, heads or features per head."
        )


def runs_at_once(gigabytes_each: float) -> int:
    """Return how many runs can train at once: one for each core, as far as the memory goes."""
    room = USABLE_MEMORY * machine.gigabytes() / (PROCESS_GIGABYTES + gigabytes_each)
    return max(1, min(cores.count(), int(room)))


def duration(seconds: float) -> str:
    for unit, length in (("hours", 3600), ("minutes", 60)):
        if seconds >= 1.5 * length:
            return f"about {seconds / length:,.0f} {unit}"
    return f"about {5 * math.ceil(max(seconds, 1) / 5)} seconds"


def _edges(graph: Graph, config: Config) -> float:
    if not config.links:
        return graph.num_nodes
    ways = 2 if config.direction == "both" else 1
    return graph.num_nodes + graph.num_links * (1 + config.noise) * ways


def _index_bytes(graph: Graph, config: Config) -> float:
    """Return the size of ids, edge lists and margins' pairs, which outweigh a narrow network."""
    nodes, edges = graph.num_nodes, _edges(graph, config)
    total = 200 * nodes + 100 * edges
    if is_constrained(config):
        pairs = min((edges / nodes) ** 2 / 16, 1024)  # at a node: same class times other class
        total += 100 * edges + 40 * nodes * pairs
    return total


def _shapes(graph: Graph, config: Config) -> list[tuple[int, int]]:
    """Return the heads and the width of each layer."""
    heads, output_heads = (config.heads, config.output_heads) if has_scores(config) else (1, 1)
    shapes = [(heads, config.heads * config.hidden)] * config.layers
    if not config.dense_ends:
        shapes[-1] = output_heads, output_heads * len(graph.classes)
    return shapes
