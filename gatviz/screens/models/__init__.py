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
from gatviz.screens.code import attention_code, configs_code
from gatviz.screens.context import Context
from gatviz.screens.models.lineup import lineup
from gatviz.screens.models.ranking import ranking_section
from gatviz.screens.screen import Screen, Sheet


def draw(context: Context) -> Sheet:
    shown, node, requests = context.trained, context.nodes[0], lineup(context.state)
    runs = {name: run for name, x in requests.items() if (run := context.runs.run(x))}
    if context.state.run not in requests.values():  # stopped, recorded, or of a sixth kind
        runs[run_name(shown)] = shown
    subjects = {
        name: Subject(run, node, matching_layer(context.layer, shown, run), MEAN)
        for name, run in runs.items()
    }
    controls: list[Block] = [context.layer_choice()]
    if offer := context.offer_of(list(requests.values()), "Train the other models"):
        controls.append(offer)
    if context.state.run.data != "lookup":
        lookup = Request("lookup", preset("gat", **datasets.app_settings("lookup")))
        about = "A synthetic graph that GAT cannot learn, and GATv2 can."
        controls.append(Button("Where GAT fails", [context.change(run=lookup, layer=None)], about))

    table = side_by_side(subjects, context.state.shows_all)
    table.sentence = "The mean of each model's heads. A GCN's weights follow from the degrees, and need not sum to 1."
    subject = Subject(shown, node, context.layer, MEAN)
    python = configs_code({name: request.config for name, request in requests.items()}) + (
        "for name, config in configs.items():\n"
        "    print(name, (other := gatviz.train(graph, config)).accuracy)\n"
        f"    {attention_code(subject, 'other')}"
    )
    return Sheet(
        _answer(runs),
        Column([node_card(shown, node, with_prediction=False), table]),
        controls,
        [
            context.section(
                "ranking", "Can two listeners rank their sources differently?", ranking_section
            )
        ],
        subject=subject,
        python=python,
    )


def _answer(runs: dict[str, Run]) -> str:
    accuracy = {name: run.accuracy["val"] for name, run in runs.items() if run.graph.classes}
    if len(accuracy) < 2:
        return "Train the other models to see whom each of them listens to."
    best, worst = max(accuracy, key=accuracy.__getitem__), min(accuracy, key=accuracy.__getitem__)
    return (
        f"On validation, {best} does best with {percent(accuracy[best])}, and {worst} worst with "
        f"{percent(accuracy[worst])}. That is one seed; the Ladder has more."
    )


SCREEN = Screen(
    page="compare",
    title="Models",
    question="Is attention better than a plain GCN?",
    draw=draw,
    runs=lambda state: [state.run, *lineup(state).values()],
    follows_what_if=False,
)
