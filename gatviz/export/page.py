"""A neighbourhood as a web page of its own, through pyvis. It opens with no network."""

from collections.abc import Sequence
from importlib.resources import files
from typing import Any

import numpy as np

from gatviz.analysis.weights import Head, HeadView, head_view
from gatviz.data.graph import Graph
from gatviz.draw import palette
from gatviz.draw.html import Templates, class_tag
from gatviz.draw.words import fixed, node_title, shorten
from gatviz.export.shapes import Shape
from gatviz.runs.run import Run

PIXELS = 320  # for one unit of a shape's positions


def neighbourhood_page(
    shapes: Sequence[Shape], run: Run, layer: int, head: Head, caption: str
) -> str:
    from pyvis.network import Network  # it imports IPython, which takes a second

    graph, network = run.graph, Network(directed=True)
    for number, shape in enumerate(shapes):
        first = number * graph.num_nodes  # a node may stand in several neighbourhoods
        _add_nodes(network, graph, shape, first, 2.6 * np.array([number % 3, -(number // 3)]))
        _add_edges(network, run, shape, first, head_view(run, layer, head, shape.rows))
    titles = "; ".join(node_title(graph, shape.nodes[0]) for shape in shapes)
    nodes = np.concatenate([shape.nodes for shape in shapes])
    # pyvis's own template fetches from a CDN and escapes nothing, so only its script is used.
    return Templates(__file__).render(
        "templates/neighbourhood",
        title=f"{titles}: layer {layer}, head {head}",
        about=caption,
        legend=[class_tag(graph, label) for label in np.unique(graph.labels[nodes])],
        network={"nodes": network.nodes, "edges": network.edges},
        library=(files("pyvis") / "lib/vis-9.1.2/vis-network.min.js").read_text(encoding="utf-8"),
    )


def _add_nodes(network: Any, graph: Graph, shape: Shape, first: int, corner: np.ndarray) -> None:
    places = ((shape.positions + corner) * PIXELS).tolist()
    for node, (x, y) in zip(shape.nodes.tolist(), places, strict=True):
        tag, name = class_tag(graph, graph.labels[node]), graph.name(node)
        network.add_node(
            first + node,
            shorten(name, 28),
            title=f"{name}: {tag['label']}",
            color=tag["colour"],
            size=max(4, shape.radius * PIXELS / 2),
            x=x,
            y=-y,
        )


def _add_edges(network: Any, run: Run, shape: Shape, first: int, view: HeadView) -> None:
    edges = run.trace.edges
    columns = edges.source[shape.rows], edges.target[shape.rows], view.weights, view.kept
    for source, target, weight, is_kept in zip(*(x.tolist() for x in columns), strict=True):
        text = fixed(weight) if is_kept else "dropped"
        network.add_edge(
            first + source,
            first + target,
            title=text,
            label=text if is_kept and target == shape.nodes[0] and weight >= 0.02 else "",
            width=1 + 12 * weight,
            color=palette.ATTENTION if is_kept else palette.GREY,
            dashes=not is_kept,
        )
