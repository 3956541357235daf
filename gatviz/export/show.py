"""Chosen nodes' attention, for a notebook or a file."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from html import escape
from os import PathLike
from pathlib import Path

from gatviz.analysis.weights import MEAN, Head, check_head, check_layer
from gatviz.data import disk
from gatviz.errors import InputError, quoted
from gatviz.export.page import neighbourhood_page
from gatviz.export.shapes import Shape, neighbourhood
from gatviz.runs.names import full_name
from gatviz.runs.run import Run

MAX_NODES = 12


@dataclass(frozen=True, repr=False)
class Picture:
    """Shows itself in Jupyter. Its one public method is `save`."""

    run: Run
    shapes: list[Shape]
    layer: int
    head: Head
    caption: str

    def save(self, path: str | PathLike[str]) -> None:
        """Write an interactive page (.html) or a vector figure (.svg, .pdf)."""
        content = self.as_bytes(Path(path).suffix.lower().lstrip("."))
        with disk.saving(path) as file:
            file.write(content)

    def as_bytes(self, kind: str) -> bytes:
        drawn = self.shapes, self.run, self.layer, self.head, self.caption
        if kind == "html":
            return neighbourhood_page(*drawn).encode()
        if kind not in ("svg", "pdf"):
            raise InputError(f"The file name must end in .html, .svg or .pdf, not {quoted(kind)}.")
        from gatviz.export.paper import vector_figure

        return vector_figure(*drawn, kind)

    def _repr_html_(self) -> str:
        page = escape(self.as_bytes("html").decode())
        return (
            f'<iframe srcdoc="{page}" sandbox="allow-scripts" width="100%" height="560" '
            'style="border: 0"></iframe>'
        )


def show(
    run: Run, nodes: str | Iterable[str], layer: int = 1, head: Head = MEAN, hops: int = 1
) -> Picture:
    """The neighbourhood of one node or several, with each edge's weight."""
    many = isinstance(nodes, Iterable) and not isinstance(nodes, str)
    centres = list(dict.fromkeys(map(run.graph.index, nodes if many else [nodes])))
    if not 1 <= len(centres) <= MAX_NODES:
        raise InputError(f"Choose from 1 to {MAX_NODES} nodes, not {len(centres)}.")
    if hops not in (1, 2):
        raise InputError(f"hops must be 1 or 2, not {quoted(hops)}.")
    layer = check_layer(run, layer)
    shapes = [neighbourhood(run.graph, run.trace.edges, node, hops) for node in centres]
    if run.config is None:  # its layers can differ in their edges
        present = run.trace.layers[layer - 1].present
        shapes = [replace(shape, rows=shape.rows[present[shape.rows]]) for shape in shapes]
    return Picture(run, shapes, layer, check_head(run, layer, head), full_name(run))
