"""`gatviz.show`: a picture of some nodes' attention, for a notebook or a file."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from html import escape
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from gatviz.analysis.neighbours import Subject
from gatviz.analysis.weights import MEAN, Head, checked_head, checked_layer
from gatviz.config import has_scores
from gatviz.data import disk
from gatviz.draw.neighbourhood import Neighbourhood, neighbourhoods
from gatviz.draw.words import node_title
from gatviz.errors import InputError, quoted, warn_of
from gatviz.export.drawing import Drawing, Key, lay_out, legend
from gatviz.export.page import page_of
from gatviz.runs.names import full_name
from gatviz.runs.run import Run, require_run

if TYPE_CHECKING:  # matplotlib takes a second to import, and the app imports this module
    from matplotlib.figure import Figure

    from gatviz.export.fonts import Fonts

MAX_NODES = 12
KINDS = ("html", "svg", "pdf", "png")


@dataclass(frozen=True, repr=False)
class Picture:
    """A picture that displays itself in Jupyter. Its public parts are `save` and `figure`."""

    run: Run
    neighbourhoods: list[Neighbourhood]
    layer: int
    head: Head
    caption: str  # names the run; the layer and head follow it

    def save(self, path: str | PathLike[str]) -> None:
        """Write an interactive page (.html) or a figure (.svg, .pdf, .png)."""
        content = self.as_bytes(Path(path).suffix.lower().lstrip("."))
        with disk.saving(path) as file:
            file.write(content)

    @cached_property
    def figure(self) -> "Figure":
        """The matplotlib Figure.

        Your changes to it are saved in every format except the web page.
        """
        from gatviz.export.paper import figure_of

        return figure_of(self._drawing, self._keys, self._whole_caption, self._fonts)

    def as_bytes(self, kind: str) -> bytes:
        if kind not in KINDS:
            raise InputError(
                f"The file name must end in .html, .svg, .pdf or .png, not {quoted(kind)}."
            )
        if kind == "html":
            return page_of(self._drawing, self._keys, self._whole_caption).encode()
        from gatviz.export.paper import file_of

        return file_of(self.figure, kind)

    @property
    def doubts(self) -> list[str]:
        """Warnings about text that this machine's fonts cannot draw."""
        return self._fonts.doubts

    def __repr__(self) -> str:
        return f"<gatviz picture: {self._whole_caption}>"

    def _repr_html_(self) -> str:
        page = escape(self.as_bytes("html").decode())
        return (
            f'<iframe srcdoc="{page}" sandbox="allow-scripts" width="100%" height="620" '
            'style="border: 0"></iframe>'
        )

    def _repr_png_(self) -> bytes:
        """Return a still picture, for a viewer such as GitHub that runs no scripts."""
        return self.as_bytes("png")

    @property
    def _whole_caption(self) -> str:
        heads = self.run.trace.layers[self.layer - 1].heads
        if heads == 1:
            return f"{self.caption}: layer {self.layer}."
        head = f"mean of {heads} heads" if self.head == MEAN else f"head {self.head}"
        return f"{self.caption}: layer {self.layer}, {head}."

    @property
    def _is_fixed(self) -> bool:
        """Whether the weights are fixed, as a GCN's are.

        The config decides if there is one, because the trace of an earlier epoch has no scores
        either.
        """
        if self.run.config:
            return not has_scores(self.run.config)
        return not self.run.trace.layers[self.layer - 1].has_scores

    @property
    def _headings(self) -> list[str]:
        graph = self.run.graph
        return [
            node_title(graph, graph.index(neighbourhood.target.id))
            for neighbourhood in self.neighbourhoods
        ]

    @property
    def _keys(self) -> list[Key]:
        return legend(self.neighbourhoods, self.run.graph, self._is_fixed)

    @cached_property
    def _fonts(self) -> "Fonts":
        from gatviz.export.fonts import Fonts

        titles = [
            arrow.source.name
            for neighbourhood in self.neighbourhoods
            for arrow in neighbourhood.arrows
        ]
        return Fonts([*titles, *self._headings, *(key.text for key in self._keys), self.caption])

    @cached_property
    def _drawing(self) -> Drawing:
        return lay_out(self.neighbourhoods, self._headings, self._is_fixed, self._fonts)


def show(
    run: Run, nodes: str | Iterable[str], layer: int = 1, head: Head = MEAN, hops: int = 1
) -> Picture:
    """Draw the neighbourhood of one node or several, with each edge's attention weight.

    Args:
        run: From `train`, `from_model`, `what_if` or `load_run`.
        nodes: One id, or up to 12.
        layer: Counted from 1.
        head: Counted from 1, or "mean".
        hops: With 2, each neighbour's own strongest sources are drawn too.
    """
    require_run(run, "show")
    many = isinstance(nodes, Iterable) and not isinstance(nodes, str)
    targets = list(dict.fromkeys(map(run.graph.index, nodes if many else [nodes])))
    if not 1 <= len(targets) <= MAX_NODES:
        raise InputError(f"Choose from 1 to {MAX_NODES} nodes, not {len(targets)}.")
    if hops not in (1, 2):
        raise InputError(f"hops must be 1 or 2, not {quoted(hops)}.")
    layer = checked_layer(run, layer)
    head = checked_head(run, layer, head)
    drawn = [neighbourhoods([Subject(run, node, layer, head)], hops)[0] for node in targets]
    picture = Picture(run, drawn, layer, head, full_name(run))
    warn_of(picture.doubts)
    return picture
