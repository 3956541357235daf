"""One node under GCN, GAT, GATv2, cosine and C-GAT."""

from gatviz.analysis.comparison import matching_layer
from gatviz.analysis.neighbours import Subject
from gatviz.analysis.weights import MEAN
from gatviz.config import preset
from gatviz.draw.blocks import Block, Button, Column
from gatviz.draw.panels import node_card, side_by_side
from gatviz.draw.words import percent, run_name
from gatviz.jobs import datasets
from gatviz.jobs.work import Request
from gatviz.runs.run import Run
from gatviz.screens.code import attention_code, training_code
from gatviz.screens.context import Context
from gatviz.screens.models.lineup import lineup
from gatviz.screens.models.ranking import ranking_section
from gatviz.screens.screen import CLASSES, Screen, Sheet


def draw(context: Context) -> Sheet:
    shown, node, requests = context.trained, context.nodes[0], lineup(context.state)
    runs = {name: run for name, x in requests.items() if (run := context.runs.run(x))}
    if context.state.run not in requests.values():  # stopped, recorded, or of a sixth kind
        runs[run_name(shown)] = shown
    subjects = {
        name: Subject(run, node, matching_layer(context.layer, shown, run), MEAN)
        for name, run in runs.items()
    }
    table = side_by_side(subjects, context.state.shows_all)
    title = "Can two listeners rank their sources differently?"
    return Sheet(
        _answer(runs),
        Column([node_card(shown, node, with_prediction=False), table]),
        _controls(context, list(requests.values())),
        [context.section("ranking", title, ranking_section)],
        subject=subjects[run_name(shown)],
        python=_python(shown, subjects),
    )


def _controls(context: Context, requests: list[Request]) -> list[Block]:
    controls: list[Block] = [context.layer_choice()]
    if offer := context.offer_of(requests, "Train the other models"):
        controls.append(offer)
    if context.state.run.data != "lookup":
        lookup = Request("lookup", preset("gat", **datasets.app_settings("lookup")))
        about = "A synthetic graph that GAT cannot learn, and GATv2 can."
        controls.append(Button("Where GAT fails", [context.change(run=lookup, layer=None)], about))
    return controls


def _answer(runs: dict[str, Run]) -> str:
    if len(runs) < 2:
        return "Train the other models to see whom each of them listens to."
    accuracy = {name: run.accuracy["val"] for name, run in runs.items()}
    best, worst = max(accuracy, key=accuracy.__getitem__), min(accuracy, key=accuracy.__getitem__)
    ranking = (
        f"{best} does best with {percent(accuracy[best])}, and {worst} worst with "
        f"{percent(accuracy[worst])}"
    )
    if best == worst:
        ranking = f"all {len(runs)} are level at {percent(accuracy[best])}"
    return f"On validation, {ranking}. That is one seed; the Ladder has more."


def _python(shown: Run, subjects: dict[str, Subject]) -> str:
    lines = []
    for name, subject in subjects.items():
        variable = "run" if subject.run is shown else "other"
        if subject.run is not shown:
            lines.append(training_code(variable, subject.run.recipe))
        lines += [f"print({name!r}, {variable}.accuracy)\n", attention_code(subject, variable)]
    return "".join(lines)


SCREEN = Screen(
    page="compare",
    title="Models",
    question="Is attention better than a plain GCN?",
    draw=draw,
    needs=(CLASSES,),
    runs=lambda state: [state.run, *lineup(state).values()],
    follows_what_if=False,
)
