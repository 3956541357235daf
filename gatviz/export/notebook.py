"""The explorer in a notebook's cell, or in one file."""

from dataclasses import dataclass, replace
from html import escape
from os import PathLike
from pathlib import Path

from gatviz.data import disk
from gatviz.data.layout import ensure_positions
from gatviz.draw.blocks import Menu
from gatviz.errors import InputError
from gatviz.export.menu import PICTURES
from gatviz.export.static import Catalogue
from gatviz.runs.names import full_name
from gatviz.runs.run import Run
from gatviz.screens.context import Context
from gatviz.screens.page import compose
from gatviz.state import address
from gatviz.state.state import State
from gatviz.store.cache import RunCache

HEIGHT = 680


@dataclass(frozen=True, repr=False)
class Explorer:
    """Shows itself in Jupyter. Its one public method is `save`."""

    page: str

    def save(self, path: str | PathLike[str]) -> None:
        """Write one .html file, which opens with no network."""
        if Path(path).suffix.lower() not in (".html", ".htm"):
            raise InputError(f"The file name must end in .html, and {Path(path).name} does not.")
        with disk.saving(path) as file:
            file.write(self.page.encode())

    def __repr__(self) -> str:
        return "<gatviz explorer: show it in a notebook, or call .save('explorer.html')>"

    def _repr_html_(self) -> str:
        # A frame of its own keeps it apart from the notebook and from other explorers.
        page = escape(self.page, quote=False).replace("'", "&#39;")
        return (
            f"<iframe srcdoc='{page}' sandbox='allow-scripts allow-downloads' title='gatviz' "
            f"width='100%' height='{HEIGHT}' style='border: 0'></iframe>"
        )


def explore(run: Run, node: str | None = None) -> Explorer:
    """The whole explorer for a run, open on one node. It needs no Python once it is made."""
    if not isinstance(run, Run):
        raise InputError("explore takes a Run. Get one from gatviz.train or gatviz.from_model.")
    graph = replace(run.graph, positions=ensure_positions(run.graph))
    run = replace(run, graph=graph)
    nodes = () if node is None else (graph.ids[graph.index(node)],)
    first, catalogue = State(view="explore", nodes=nodes, layer=1), Catalogue()
    for layer in range(1, len(run.trace.layers) + 1):  # each has its own heads
        context = Context(replace(first, layer=layer), RunCache(), graph, run, has_python=False)
        page = replace(compose(context), pages=None, views=None, tools=[Menu("Save", PICTURES)])
        catalogue.add(page, fixed=["layer"])
    start = address.link(first)
    return Explorer(catalogue.html(full_name(run), start=start, texts=catalogue.texts))
