"""What a run will take, guessed before anything is allocated. Fitted to benchmarks/speed.py."""

import math
from typing import NamedTuple

import numpy as np
import psutil

from gatviz.config import Config, is_constrained
from gatviz.data.graph import Graph
from gatviz.errors import InputError


class Cost(NamedTuple):
    seconds: float  # on one core, if no epoch is skipped
    gigabytes: float


def cost_of(graph: Graph, config: Config) -> Cost:
    nodes, width = graph.num_nodes, config.heads * config.hidden
    edges = nodes + graph.num_links * (1 + config.noise) * (2 if config.direction == "both" else 1)
    shapes = [(config.heads, width)] * config.layers  # heads and width of each layer
    if not config.dense_ends:
        shapes[-1] = config.output_heads, config.output_heads * len(graph.classes)
    heads, widths = (int(total) for total in np.sum(shapes, axis=0))
    inputs, first = graph.features.size, shapes[0][1]  # size counts only a sparse matrix's entries
    matrices = 2 if config.scoring == "gatv2" else 1
    inner = width * (widths - first * (not config.dense_ends))

    steps = math.ceil(0.5 * nodes / config.batch_size) if config.batch_size else 1
    on_edges = edges * (widths + 8 * heads) * (6e-9 if is_constrained(config) else 3.5e-9)
    on_nodes = matrices * (inputs * first + nodes * inner) * 1.5e-10
    floats = 10 * (edges * heads + nodes * widths) + 4 * inputs
    floats += 6 * matrices * (graph.features.shape[1] * first + inner)
    return Cost(config.epochs * steps * (on_edges + on_nodes + 1e-3 * config.layers), 4e-9 * floats)


def check_memory(graph: Graph, config: Config) -> None:
    needed, there_is = cost_of(graph, config).gigabytes, psutil.virtual_memory().total / 1e9
    if needed > 0.8 * there_is:
        raise InputError(
            f"This model on {graph.title} needs about {needed:,.0f} GB of memory, and the machine "
            f"has {there_is:.0f} GB. Use fewer layers, heads or features per head."
        )


def duration(seconds: float) -> str:
    for unit, length in (("hours", 3600), ("minutes", 60)):
        if seconds >= 1.5 * length:
            return f"about {seconds / length:,.0f} {unit}"
    return f"about {5 * math.ceil(max(seconds, 1) / 5)} seconds"
