"""The Save menu. Each file holds what the State shows, or is disabled with the reason."""

from dataclasses import replace
from typing import NamedTuple

from gatviz.analysis.history import at_epoch
from gatviz.analysis.weights import MEAN, Head
from gatviz.data import catalogue
from gatviz.draw.blocks import Button, Explorer, Menu, NodeView
from gatviz.export import files
from gatviz.export.show import show
from gatviz.jobs import limits
from gatviz.runs.run import Run
from gatviz.screens.code import training_code, what_if_code
from gatviz.screens.context import Context
from gatviz.screens.page import Page
from gatviz.screens.registry import SCREENS
from gatviz.state.state import State

LABELS = {
    "neighbourhood.html": "The neighbourhood as a web page",
    "neighbourhood.svg": "The neighbourhood as SVG",
    "neighbourhood.pdf": "The neighbourhood as PDF",
    "neighbourhood.png": "The neighbourhood as PNG",
    "attention.csv": "All attention weights as CSV",
    "predictions.csv": "Predictions as CSV",
    "graph.graphml": "The graph with weights, for Gephi",
    "run.gatviz": "The run, with the graph's features and the model's parameters",
    "reproduce.py": "Python lines that reproduce these numbers",
}
PICTURES = [
    Button("This picture as SVG", action=["picture", "svg"]),
    Button("This picture as PNG", action=["picture", "png"]),
]
NEIGHBOURHOODS = tuple(name for name in LABELS if name.startswith("neighbourhood."))
WHOLE_RUN = ("attention.csv", "graph.graphml", "run.gatviz")  # they hold every weight


class Selection(NamedTuple):
    """The part of a State that the helper process needs to make a file."""

    nodes: tuple[str, ...] = ()
    layer: int = 1
    head: Head = 1
    hops: int = 1
    epoch: int | None = None


def save_menu(context: Context, page: Page, is_shared: bool = False) -> Menu:
    buttons = [*PICTURES, *page.sheet.saves]
    if not SCREENS[page.state.view].needs_run:
        return Menu("Save", buttons)
    for name, label in LABELS.items():
        reason = why_not(name, context, page, is_shared)
        buttons.append(Button(label, help=reason, action=[] if reason else ["save", name]))
    return Menu("Save", buttons)


def why_not(name: str, context: Context, page: Page, is_shared: bool = False) -> str:
    """Return why this file cannot hold what is on screen, or "" if it can."""
    run = context.found
    if context.is_live or page.wants_run:
        return "The run is not trained yet."
    if context.problem:
        return "Your K and edits cannot be applied."
    if name == "reproduce.py":
        return _why_no_python(context, page, is_shared)
    is_source = name == "run.gatviz" and _needs_run_file(context.state)  # of the Python lines
    if run is None or not (_shows_run(context) or is_source):
        return "This view does not show one run."
    if name in (*NEIGHBOURHOODS, "graph.graphml") and page.sheet.subject is None:
        return "This view shows no single layer's weights."
    if context.state.view == "training" and name == "predictions.csv":
        return "This view shows the epochs of training. Save the final predictions from Home."
    if context.state.view == "training" and name == "attention.csv" and page.sheet.epoch is None:
        return "This run's frames do not hold every edge."
    if name == "predictions.csv" and not run.has_classes:
        return "The model predicts no classes."
    if name == "predictions.csv" and context.is_cut_recording and _is_edited(context):
        return "A recorded model cannot predict with another K."
    weights = sum(layer.weights.size for layer in run.trace.layers)
    if is_shared and name in WHOLE_RUN and weights > limits.MAX_EXPORTED_WEIGHTS:
        return "It is too large for a shared server."
    return ""


def file_for(name: str, context: Context, page: Page) -> bytes:
    """Return the contents of a file in the menu. Raise NotReadyError while it is being made."""
    if name == "reproduce.py":
        return python_lines(context, page).encode()
    return context.ask(_make, name, _selection(context, page), as_trained=not _is_edited(context))


def python_lines(context: Context, page: Page) -> str:
    """Return a Python script that reproduces the numbers on screen."""
    state, lines = context.state, ["import gatviz", ""]
    if _needs_run_file(state):
        lines += ['run = gatviz.load_run("run.gatviz")  # from Save > The run', "graph = run.graph"]
        if _is_edited(context):
            lines += _edit_lines(context)
    else:
        lines.append(f"graph = gatviz.load({state.run.data!r})")
        if _shows_run(context):
            lines.append(training_code("run", state.run.config, state.presets).rstrip())
        if _is_edited(context):
            lines.append(what_if_code(context.graph, context.what_if))
    is_out_of_date = context.is_cut_recording and _is_edited(context)
    if _shows_run(context) and context.graph.classes and not is_out_of_date:
        lines.append("print(run.accuracy)")
    return "\n".join([*lines, page.sheet.python])


def _edit_lines(context: Context) -> list[str]:
    """Return the lines that apply the State's edits to a loaded run.

    The user may have saved the run before the edits or after them, so the lines work for both.
    """
    trace = context.run.trace
    if trace.is_stale:
        kept = sum(int(layer.kept.sum()) for layer in trace.layers)
        advice = f"Save the run from the app while K={trace.top_k or 'all'} is on show."
        return [
            "# This run cannot run again, so its file must hold the cut to K already.",
            f'assert gatviz.attention(run)["kept"].sum() == {kept}, "{advice}"',
        ]
    # A cut is the one edit that cannot be made twice.
    edits = replace(context.what_if, top_k=trace.top_k, dropped=())
    lines = [what_if_code(context.graph, edits)]
    if cuts := list(context.what_if.dropped):
        ends = ["target", "source"] if context.run.direction == "reverse" else ["source", "target"]
        lines += [
            f"links = gatviz.attention(run, layer=1, head=1).set_index({ends}).index",
            f"cuts = [link for link in {cuts} if link in links]  # unless the file has them",
            "run = gatviz.what_if(run, drop_links=cuts)",
        ]
    return lines


def _why_no_python(context: Context, page: Page, is_shared: bool) -> str:
    if not page.sheet.python:
        return page.sheet.why_no_python
    if _needs_run_file(context.state) and why_not("run.gatviz", context, page, is_shared):
        return "The lines would need the run's file, which cannot be saved here."
    return ""


def _needs_run_file(state: State) -> bool:
    return bool(state.run.stopped) or not catalogue.offers(state.run.data)


def _shows_run(context: Context) -> bool:
    """Return whether the view shows the State's run.

    On a graph without classes, every view does.
    """
    state = context.state
    return state.run in SCREENS[state.view].runs(state) or not context.graph.classes


def _is_edited(context: Context) -> bool:
    """Return whether the picture shows the run with the State's K and edits applied."""
    if not SCREENS[context.state.view].follows_what_if:
        return False
    return context.what_if.change(context.trained)


def _selection(context: Context, page: Page) -> Selection:
    state, subject = context.state, page.sheet.subject
    if subject is None:
        return Selection()
    selection = Selection((subject.run.graph.ids[subject.node],), subject.layer, subject.head)
    if isinstance(page.sheet.body, NodeView):  # which shows a paper that an edit writes too
        most = None if isinstance(page.sheet.body, Explorer) else 1
        selection = selection._replace(nodes=state.nodes[:most] or selection.nodes, hops=state.hops)
    return selection._replace(epoch=page.sheet.epoch)


def _make(run: Run, name: str, selection: Selection) -> bytes:
    nodes, layer, head, hops, epoch = selection
    remarks = []
    if name == "run.gatviz":
        return files.run_bytes(run)
    if epoch is not None:
        run, remarks = at_epoch(run, epoch), [f"after epoch {epoch}", "mean of the heads"]
    if name == "attention.csv":
        return files.attention_csv(run, None if epoch is None else MEAN)
    if name == "predictions.csv":
        return files.predictions_csv(run)
    if name == "graph.graphml":
        return files.graphml(run, layer, head, epoch is None and not run.trace.is_stale)
    picture = show(run, nodes, layer, head, hops)
    kind, caption = name.partition(".")[2], ", ".join([picture.caption, *remarks])
    if kind in ("pdf", "png") and picture.doubts:  # a warning would not reach the browser
        caption = " ".join([*picture.doubts, caption])
    return replace(picture, caption=caption, shows_prediction=epoch is None).as_bytes(kind)
