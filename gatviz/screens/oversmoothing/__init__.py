"""Oversmoothing in real layers, beside the same network without links or beside a remedy."""

from dataclasses import replace

from gatviz.analysis.collapse import hidden_layers
from gatviz.analysis.depth import NO_LINKS
from gatviz.analysis.similarity import ALIKE
from gatviz.analysis.studies import CURES
from gatviz.draw.blocks import Block, Button, Choice, Sentence, Stack
from gatviz.draw.words import count
from gatviz.errors import InputError
from gatviz.presets import DROPOUTS
from gatviz.runs.abilities import Ability
from gatviz.runs.names import config_name
from gatviz.screens.code import configs_code, table_code, training_code
from gatviz.screens.context import Context
from gatviz.screens.oversmoothing import cloud, likeness, measures, reach
from gatviz.screens.oversmoothing.lanes import (
    TRAINED_LAYERS,
    lanes_of,
    network_of,
    node_of,
    own_control,
    pair_of,
    rows_of,
    shows_own,
)
from gatviz.screens.screen import Screen, Sheet
from gatviz.state.state import State
from gatviz.store.work import Request

PICTURES = {"cloud": "Features", "likeness": "Likeness on the map", "reach": "Receptive field"}
NETWORKS = {
    "orthogonal": "Untrained, orthogonal weights",
    "untrained": "Untrained, Glorot weights",
    "trained": f"Trained, {TRAINED_LAYERS} layers",
    "own": "The run on show",
}
ABOUT_NETWORKS = (
    "Orthogonal weights only rotate the features, so any other change is caused by the links. "
    "Glorot weights, the usual initialisation, lower the features' rank even without links."
)
BESIDE = {NO_LINKS: "No links (the control)"} | {slug: cure.title for slug, cure in CURES.items()}


def draw(context: Context) -> Sheet:
    state = context.state
    controls: list[Block] = [Choice("Show", "picture", PICTURES, "cloud")]
    if state.picture == "reach":
        return replace(reach.draw(context), controls=controls, drawn=_reach_is_drawn_on(context))
    network = Choice("Network", "network", NETWORKS, network_of(state), ABOUT_NETWORKS, True)
    if shows_own(context):
        return _own(context, [*controls, network] if context.graph.classes else controls)

    about = "The same network without links, or GAT with a remedy."
    controls += [Choice("Beside it", "cure", BESIDE, NO_LINKS, about, is_menu=True), network]
    try:
        sheet = _pair(context)
    except InputError as error:  # the controls stay, since they lead to what can be shown
        sheet = Sheet("", Sentence(str(error), "warning"))
    drawn = config_name(state.presets, pair_of(state)["GAT"]).on(context.graph.title)
    return replace(sheet, controls=controls, drawn=drawn)


def _pair(context: Context) -> Sheet:
    """Draw GAT beside its control or a remedy."""
    state, graph, configs = context.state, context.graph, pair_of(context.state)
    if offer := context.offer_of(_runs(state), "Train both"):
        answer = f"This trains {' and '.join(configs)}, at {TRAINED_LAYERS} layers each."
        return Sheet(answer, Stack([offer]))
    notes = []
    if remedy := CURES.get(state.cure):
        notes.append(f"{remedy.model}: {remedy.sentence}")
    is_whole = len(rows_of(context)) == graph.num_nodes
    if not is_whole:
        part = count(len(rows_of(context)), graph.noun)
        notes.append(f"To be quick, these networks run on a connected part of the graph: {part}.")
    sheet = _picture(context, " ".join(notes))
    sheet.why_no_python = "Python has no call that takes this part of the graph."
    if is_whole:
        sheet.python = configs_code(configs, state.presets) + (
            "for name, config in configs.items():\n"
            "    deep = gatviz.train(graph, config)\n"
            "    print(name)\n"
            f"    {_table_code(context, 'deep')}"
        )
    return sheet


def _own(context: Context, controls: list[Block]) -> Sheet:
    """Draw the run on screen itself, beside its control if that is stored."""
    run, state = context.trained, context.state
    if run.can(Ability.TRAIN_AGAIN) and hidden_layers(run) < 3:
        name, settings = state.presets.choices(run.network_config).without(*DROPOUTS)
        deeper = state.variant(state.presets.config(name, **(settings | {"layers": 8})))
        controls.append(Button("Show an 8-layer run", [context.change(run=deeper, depth=None)]))
    if hidden_layers(run) == 0:
        answer = "A network of one layer has no hidden layer to oversmooth."
        return Sheet(answer, Stack([]), controls)
    sheet = replace(_picture(context), controls=controls, python=_table_code(context, "run"))
    if control := own_control(context):
        if offer := context.offer_of([control], "Train it without links"):
            controls.append(offer)
        else:
            sheet.python += training_code("control", control.config, state.presets)
            sheet.python += _table_code(context, "control")
    if run.trace.top_k is not None:
        title = "How much of the receptive field does top-K cut off?"
        sheet.sections = [*sheet.sections, context.section("reach", title, reach.under_top_k)]
    return sheet


def _picture(context: Context, note: str = "") -> Sheet:
    lanes = lanes_of(context)
    sheet = (likeness if context.state.picture == "likeness" else cloud).draw(context, lanes)
    if note and isinstance(sheet.body, Stack):
        sheet.body = Stack([*sheet.body.blocks, Sentence(note, "faint")])
    return replace(sheet, sections=measures.sections(context, lanes))


def _reach_is_drawn_on(context: Context) -> str:
    """Return the receptive field's heading. It names only the settings that decide the edges."""
    if shows_own(context) and context.found:
        return ""
    traits = config_name(context.state.presets, context.state.run.config).traits
    named = (traits[key] for key in ("direction", "noise", "data_seed") if key in traits)
    return ", ".join([context.graph.title, *named])


def _table_code(context: Context, run: str) -> str:
    if context.state.picture != "likeness":
        return table_code(f"gatviz.collapse({run})")
    node = context.graph.ids[node_of(context)]
    table = f"gatviz.similarity({run}, {node!r}).assign(alike=lambda rows: rows.cosine > {ALIKE})"
    return table_code(f"{table}.groupby('layer').alike.mean()")


def _runs(state: State) -> list[Request]:
    if state.picture == "reach":
        return []
    if network_of(state) == "trained":
        return [state.variant(config) for config in pair_of(state).values()]
    return [state.run] if network_of(state) == "own" else []


SCREEN = Screen(
    view="layers",
    title="Oversmoothing",
    question="Does depth make every {noun} look alike?",
    draw=draw,
    runs=_runs,
    follows_what_if=False,
    in_browser=("depth", "reach"),
)
