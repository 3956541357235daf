"""A view of a run in a notebook's cell, or in one file."""

import base64
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from itertools import product
from os import PathLike
from pathlib import Path

from gatviz.analysis.comparison import require_same_nodes
from gatviz.data import disk
from gatviz.data.layout import ensure_positions
from gatviz.draw.blocks import Menu, NodeView
from gatviz.errors import InputError, InputWarning, unknown
from gatviz.export.menu import PICTURES
from gatviz.export.show import show
from gatviz.export.static import Catalogue, fixed_on
from gatviz.runs.names import full_name
from gatviz.runs.run import Run, require_run
from gatviz.screens.context import Context
from gatviz.screens.page import Page, compose
from gatviz.screens.registry import SCREENS
from gatviz.state import address
from gatviz.state.state import State
from gatviz.store.held import HeldRuns

HEIGHT = 680
ALWAYS = ("explore", "arithmetic", "heads", "kept", "margins")  # These share most of their parts.
NEED_TRAINING = ("cost-of-depth", "models", "ladder", "data")
TITLES = {"oversmoothing": "layers", "faithfulness": "trust"}


@dataclass(frozen=True, repr=False)
class ExplorerPage:
    """An interactive view that displays itself in Jupyter. Its only public method is `save`."""

    page: str
    draw_still: Callable[[], bytes]  # a PNG, for where no script runs

    def save(self, path: str | PathLike[str]) -> None:
        """Write one .html file, which opens with no network."""
        if Path(path).suffix.lower() not in (".html", ".htm"):
            raise InputError(f"The file name must end in .html, and {Path(path).name} does not.")
        with disk.saving(path) as file:
            file.write(self.page.encode())

    def __repr__(self) -> str:
        return "<gatviz explorer: show it in a notebook, or call .save('explorer.html')>"

    def _repr_html_(self) -> str:
        """Return an iframe on top of a still picture.

        GitHub removes frames, and shows the picture.
        """
        page = escape(self.page, quote=False).replace("'", "&#39;")
        still = base64.b64encode(self._still).decode()
        return (
            f"<div style='position: relative; height: {HEIGHT}px'>"
            f"<img src='data:image/png;base64,{still}' alt='The neighbourhood' "
            "style='max-width: 100%; max-height: 100%'>"
            f"<iframe srcdoc='{page}' sandbox='allow-scripts allow-downloads' title='gatviz' "
            "style='position: absolute; inset: 0; width: 100%; height: 100%; border: 0'></iframe>"
            "</div>"
        )

    def _repr_png_(self) -> bytes:
        return self._still

    @cached_property
    def _still(self) -> bytes:
        with warnings.catch_warnings(category=InputWarning, action="ignore"):  # of a missing font
            return self.draw_still()


def explore(
    run: Run, node: str | None = None, view: str = "explore", versus: Run | None = None
) -> ExplorerPage:
    """Return an interactive view of a run, which needs no Python once it is made.

    If the page runs the network itself, it includes the graph's features and the model's
    parameters.

    Args:
        run: From `train`, `from_model`, `what_if` or `load_run`.
        node: The id of the node that it opens on.
        view: As in the app's addresses: "home", "explore", "arithmetic", "heads", "trust", "kept",
            "margins", "layers", "diffusion" or "two-runs".
        versus: Another run on the same nodes. The two then stand side by side.
    """
    require_run(run, "explore")
    if versus is not None:
        require_run(versus, "explore's versus")
    view = _checked_view(run, view, versus)
    graph = replace(run.graph, positions=ensure_positions(run.graph))
    runs = [replace(run, graph=graph)]
    if versus:
        require_same_nodes(run, versus)
        runs.append(replace(versus, graph=replace(versus.graph, positions=graph.positions)))
    held = HeldRuns(runs)
    nodes = () if node is None else (graph.ids[graph.index(node)],)
    first = State(view=view, run=held.requests[0], nodes=nodes, network="own")
    first = replace(first, versus=held.requests[1] if versus else None)

    catalogue, pages = Catalogue(), list(_pages(first, held))
    for page in pages:
        is_of_any_node = isinstance(page.sheet.body, NodeView)
        catalogue.add(page, ["layer"] if is_of_any_node else fixed_on(page))
    subject = pages[0].sheet.subject
    shown = graph.ids[subject.node if subject else graph.index(node) if nodes else 0]
    html = catalogue.html(full_name(run), start=address.link(first), texts=catalogue.texts)
    return ExplorerPage(html, lambda: show(run, shown).as_bytes("png"))


def _checked_view(run: Run, name: object, versus: Run | None) -> str:
    view = str(name).strip().lower().replace(" ", "-")
    view = "two-runs" if versus and view == "explore" else TITLES.get(view, view)
    if view in NEED_TRAINING:
        raise InputError(
            f"The view {view!r} trains other runs. Open it in the app: gatviz open FILE."
        )
    known = [x for x, screen in SCREENS.items() if screen.needs_run and x not in NEED_TRAINING]
    if view not in known:
        raise unknown("view", name, known)
    if (view == "two-runs") != (versus is not None):
        raise InputError("versus and the view 'two-runs' go together: explore(run, versus=other).")
    if reason := SCREENS[view].lacks(run):
        raise InputError(reason)
    return view


def _pages(first: State, held: HeldRuns) -> Iterator[Page]:
    """Yield every page of the explorer, starting with the one that it opens on.

    Each layer has its own heads, so each layer gets its own page.
    """
    run = held.run(first.run)
    assert run is not None
    views = [x for x in dict.fromkeys([first.view, *ALWAYS]) if not SCREENS[x].lacks(run)]
    for view in views:
        layers = 1 if view in ("layers", "diffusion", "trust") else len(run.trace.layers)
        for layer, as_list in product(range(1, layers + 1), {False, view == "two-runs"}):
            state = replace(first, view=view, layer=layer, as_list=as_list)
            page = compose(Context(state, held, run.graph, run, has_python=False))
            if view in (*ALWAYS, "two-runs") and view != "margins":  # Their charts weigh too much.
                page.sheet.sections = ()
            page.tools = [Menu("Save", PICTURES)]
            yield page
