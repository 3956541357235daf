"""A neighbourhood as a web page of its own, through pyvis. It opens with no network."""

from importlib.resources import files

import numpy as np

from gatviz.analysis.weights import Head, head_view
from gatviz.figures import palette
from gatviz.figures.panels.html import class_tag, render
from gatviz.figures.sentences.runs import describe_run
from gatviz.figures.sentences.words import node_title
from gatviz.figures.shapes import Shape
from gatviz.runs.run import Run

PIXELS = 320  # for one unit of a shape's positions


def neighbourhood_page(shape: Shape, run: Run, layer: int, head: Head) -> str:
    from pyvis.network import Network  # it imports IPython, which takes a second

    graph, edges, network = run.graph, shape.edges, Network(directed=True)
    for node, (x, y) in zip(shape.nodes.tolist(), (shape.positions * PIXELS).tolist(), strict=True):
        tag = class_tag(graph, graph.labels[node])
        look = {"color": tag["colour"], "size": max(4, shape.radius * PIXELS / 2), "x": x, "y": -y}
        network.add_node(
            node, graph.name(node), title=f"{graph.name(node)}: {tag['label']}", **look
        )

    _, weights, kept = head_view(run, layer, head, shape.rows)
    ends = edges.source[shape.rows].tolist(), edges.target[shape.rows].tolist()
    for source, target, weight, is_kept in zip(*ends, weights.tolist(), kept.tolist(), strict=True):
        text = f"{weight:.3f}" if is_kept else "dropped"
        network.add_edge(
            source,
            target,
            title=text,
            label=text if is_kept and target == shape.nodes[0] and weight >= 0.02 else "",
            width=1 + 12 * weight,
            color=palette.ATTENTION if is_kept else palette.GREY,
            dashes=not is_kept,
        )
    # pyvis's own template fetches from a CDN and escapes nothing, so only its script is used.
    return render(
        "export",
        title=f"{node_title(graph, shape.nodes[0])}: layer {layer}, head {head}",
        about=describe_run(run),
        legend=[class_tag(graph, label) for label in np.unique(graph.labels[shape.nodes])],
        network={"nodes": network.nodes, "edges": network.edges},
        library=(files("pyvis") / "lib/vis-9.1.2/vis-network.min.js").read_text(encoding="utf-8"),
    )
