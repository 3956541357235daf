"""The Models view: one node under GCN, GAT, GATv2, cosine and C-GAT."""

import math

from gatviz.analysis.comparison import matching_layer
from gatviz.analysis.neighbours import Subject
from gatviz.analysis.weights import MEAN
from gatviz.draw.blocks import Block, Button, Stack
from gatviz.draw.panels import node_card
from gatviz.draw.words import run_accuracy
from gatviz.runs.names import names_apart
from gatviz.runs.run import Run
from gatviz.screens.code import attention_code, training_code
from gatviz.screens.context import Context
from gatviz.screens.models.lineup import lineup
from gatviz.screens.models.ranking import ranking_section
from gatviz.screens.node_view import modes
from gatviz.screens.screen import CLASSES, SCORES, Screen, Sheet
from gatviz.store import datasets
from gatviz.store.work import Request


def draw(context: Context) -> Sheet:
    shown, node, requests = context.trained, context.nodes[0], lineup(context.state)
    found = [run for request in requests.values() if (run := context.runs.run(request))]
    if context.state.run not in requests.values():  # stopped, recorded, or of a sixth kind
        found.append(shown)
    names = names_apart(context.state.presets, [run.header for run in found])
    runs = dict(zip(names, found, strict=True))
    subjects = {
        name: Subject(run, node, matching_layer(context.layer, shown, run), MEAN)
        for name, run in runs.items()
    }
    table = context.compared(subjects)
    title = "Can two targets rank their sources differently?"
    return Sheet(
        _about_lookup(runs) or _answer(runs, context.runs.run(requests["GCN"])),
        Stack([node_card(shown, node, with_prediction=False), table]),
        _controls(context, list(requests.values())),
        [context.section("ranking", title, ranking_section)],
        subject=Subject(shown, node, context.layer, MEAN),
        python=_python(context, subjects),
    )


def _controls(context: Context, requests: list[Request]) -> list[Block]:
    controls: list[Block] = [context.layer_choice(), modes(with_map=False)]
    if offer := context.offer_of(requests, "Train the other models"):
        controls.append(offer)
    if context.state.run.data != "lookup":
        lookup = datasets.request_for("lookup", "gat")
        about = "A synthetic graph that GAT cannot learn, and GATv2 can."
        controls.append(Button("Where GAT fails", [context.change(run=lookup, layer=1)], about))
    return controls


def _about_lookup(runs: dict[str, Run]) -> str:
    """Say why GAT fails on the look-up graph, if GATv2 stands beside it there and does better."""
    gat, gatv2 = runs.get("GAT"), runs.get("GATv2")
    if not (gat and gatv2 and gat.graph.catalogue == "lookup"):
        return ""
    if gat.accuracy["val"] >= gatv2.accuracy["val"]:
        return ""
    return (
        f"GAT gets {run_accuracy(gat)} and GATv2 {run_accuracy(gatv2)}, because each query must "
        "pick its own key, and a GAT head ranks the keys in one order for all queries."
    )


def _answer(runs: dict[str, Run], gcn: Run | None) -> str:
    """Set the GCN's validation accuracy against that of the models with attention."""
    if gcn is None:
        return "Train the other models to compare attention with a GCN."
    ranked = {name: run for name, run in runs.items() if not math.isnan(run.accuracy["val"])}
    rivals = [name for name, run in ranked.items() if SCORES.is_met(run)]
    if math.isnan(gcn.accuracy["val"]):
        return "These runs have no validation nodes, so they cannot be ranked."
    if not rivals:
        return f"The GCN gets {run_accuracy(gcn)} on validation; train the others to compare."
    rivals.sort(key=lambda name: runs[name].accuracy["val"])
    low, high = (run_accuracy(runs[name]) for name in (rivals[0], rivals[-1]))
    others = f"{rivals[0]} gets" if len(rivals) == 1 else "the models with attention get"
    scores = low if low == high else f"from {low} to {high}"
    return f"On validation with one seed, the GCN gets {run_accuracy(gcn)} and {others} {scores}."


def _python(context: Context, subjects: dict[str, Subject]) -> str:
    shown, lines = context.trained, []
    for name, subject in subjects.items():
        variable = "run" if subject.run is shown else "other"
        if subject.run is not shown:
            lines.append(training_code(variable, subject.run.network_config, context.state.presets))
        lines += [f"print({name!r}, {variable}.accuracy)\n", attention_code(subject, variable)]
    return "".join(lines)


SCREEN = Screen(
    view="models",
    title="Models",
    question="Is attention better than a plain GCN?",
    draw=draw,
    needs=(CLASSES,),
    runs=lambda state: [state.run, *lineup(state).values()],
    follows_what_if=False,
)
