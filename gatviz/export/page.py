"""A drawing as a web page of its own, through pyvis. It opens with no network."""

import math
from collections.abc import Sequence
from importlib.resources import files

from gatviz.draw.html import Templates
from gatviz.export.drawing import INK, TYPE, Drawing, Key


def page_of(drawing: Drawing, keys: Sequence[Key], caption: str) -> str:
    from pyvis.network import Network  # it imports IPython, which takes a second

    network = Network(directed=True)
    for number, dot in enumerate(drawing.dots):
        colour = {"background": dot.colour, "border": INK if dot.is_target else "white"}
        if dot.is_hollow:
            colour = {"background": "white", "border": dot.colour}
        network.add_node(number, " ", color=colour, size=dot.radius, x=dot.x, y=dot.y)
        if dot.tooltip:
            network.nodes[-1]["title"] = dot.tooltip
    for link in drawing.links:
        network.add_edge(
            link.source,
            link.target,
            label=link.number,
            width=link.width,
            color=link.colour,
            dashes=link.is_dashed and [3, 2],
            arrows={"to": {"enabled": link.has_head, "scaleFactor": 0.3}},
            selfReference={
                "angle": -math.pi / 2 if link.is_below else math.pi / 2,
                "size": link.loop_radius + 2,
            },
        )
    # pyvis's own template fetches from a CDN and escapes nothing, so only its script is used.
    return Templates(__file__).render(
        "templates/neighbourhood",
        caption=caption,
        keys=keys,
        network={"nodes": network.nodes, "edges": network.edges},
        labels=[label._asdict() for label in drawing.labels],
        sizes={"width": drawing.width, "height": drawing.height, "type": TYPE},
        library=(files("pyvis") / "lib/vis-9.1.2/vis-network.min.js").read_text(encoding="utf-8"),
    )
