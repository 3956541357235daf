"""The Save menu. Each file holds what the State shows, or is disabled with the reason."""

from collections.abc import Callable
from typing import NamedTuple

from gatviz.analysis.neighbours import at_epoch
from gatviz.analysis.weights import Head
from gatviz.data import catalogue
from gatviz.draw.blocks import Button, Menu
from gatviz.export import files
from gatviz.export.show import show
from gatviz.jobs import limits
from gatviz.runs.run import Run
from gatviz.screens.code import config_code
from gatviz.screens.context import Context
from gatviz.screens.explorer import is_replaying
from gatviz.screens.page import Page
from gatviz.screens.registry import SCREENS

LABELS = {
    "neighbourhood.html": "The neighbourhood as a web page",
    "neighbourhood.svg": "The neighbourhood as SVG",
    "neighbourhood.pdf": "The neighbourhood as PDF",
    "attention.csv": "All attention weights as CSV",
    "predictions.csv": "Predictions as CSV",
    "graph.graphml": "The graph with weights, for Gephi",
    "run.gatviz": "The run",
    "reproduce.py": "Python lines that reproduce these numbers",
}
PICTURES = [
    Button("This picture as SVG", action=["picture", "svg"]),
    Button("This picture as PNG", action=["picture", "png"]),
]


class Selection(NamedTuple):
    """The part of a State that the process which holds the run needs."""

    nodes: tuple[str, ...] = ()
    layer: int = 1
    head: Head = 1
    hops: int = 1
    epoch: int | None = None


def save_menu(context: Context, page: Page, is_shared: bool = False) -> Menu:
    buttons = list(PICTURES)
    for name, label in LABELS.items():
        reason = why_not(name, context, page, is_shared)
        buttons.append(Button(label, help=reason, action=[] if reason else ["save", name]))
    return Menu("Save", buttons)


def why_not(name: str, context: Context, page: Page, is_shared: bool = False) -> str:
    run, sheet = context.found, page.sheet
    if context.is_live or page.wants_run:
        return "The run is not trained yet."
    if name == "reproduce.py":
        if is_replaying(context):
            return "Python offers no earlier epoch."
        return "" if sheet.python else "There are no numbers to reproduce yet."
    if run is None or context.state.run not in SCREENS[context.state.view].runs(context.state):
        return "This view does not show one run."
    if name.startswith(("neighbourhood", "graph")) and sheet.subject is None:
        return "This view shows no single layer's weights."
    if name in ("predictions.csv", "run.gatviz") and is_replaying(context):
        return "A replay holds only the weights."
    if name == "predictions.csv" and not run.graph.classes:
        return "The model predicts no classes."
    if name == "predictions.csv" and run.config is None and context.state.what_if.change(run):
        return "A recorded model cannot predict with another K."
    weights = sum(layer.weights.size for layer in run.trace.layers)
    if (
        is_shared
        and weights > limits.MAX_EXPORTED_WEIGHTS
        and not name.startswith(("neighbourhood", "predictions"))
    ):
        return "It is too large for a shared server."
    return ""


def file_for(name: str, context: Context, page: Page) -> bytes:
    """Raises NotReadyError while it is being made."""
    if name == "reproduce.py":
        return python_lines(context, page).encode()
    state, selection = context.state, Selection()
    if subject := page.sheet.subject:
        nodes = state.nodes if state.view in ("explore", "kept") else ()
        nodes = nodes or (context.graph.ids[subject.node],)
        epoch = state.epoch if is_replaying(context) else None
        selection = Selection(nodes, subject.layer, subject.head, state.hops, epoch)
    as_trained = not SCREENS[state.view].follows_what_if or is_replaying(context)
    return context.ask(_make, name, selection, as_trained=as_trained)


def python_lines(context: Context, page: Page) -> str:
    state, run = context.state, context.found
    uses_run = state.run in SCREENS[state.view].runs(state)
    can_train = catalogue.offers(state.run.data)
    lines = ["import gatviz", ""]
    if can_train:
        lines.append(f"graph = gatviz.load({state.run.data!r})")
    if not can_train or state.run.stopped:
        lines += ['run = gatviz.load_run("run.gatviz")  # from Save > The run', "graph = run.graph"]
    elif uses_run:
        lines.append(f"run = gatviz.train(graph, {config_code(state.run.config)})")
    edits = state.what_if
    if (
        uses_run
        and run
        and run.config
        and SCREENS[state.view].follows_what_if
        and edits.change(run)
    ):
        if can_train and not state.run.stopped:  # a saved run holds them already
            links = f"drop_links={list(edits.dropped)}, add_links={list(edits.added)}"
            lines.append(f"run = gatviz.what_if(run, top_k={edits.top_k!r}, {links})")
    if uses_run:
        lines.append("print(run.accuracy)")
    return "\n".join([*lines, page.sheet.python])


def _make(run: Run, name: str, selection: Selection) -> bytes:
    nodes, layer, head, hops, epoch = selection
    if epoch is not None:
        run = at_epoch(run, epoch)
    makers: dict[str, Callable[[], bytes]] = {
        "attention.csv": lambda: files.attention_csv(run),
        "predictions.csv": lambda: files.predictions_csv(run),
        "graph.graphml": lambda: files.graphml(run, layer, head),
        "run.gatviz": lambda: files.run_bytes(run),
    }
    if name in makers:
        return makers[name]()
    return show(run, nodes, layer, head, hops).as_bytes(name.partition(".")[2])
