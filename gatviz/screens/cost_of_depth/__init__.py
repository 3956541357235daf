"""The Cost of depth view: accuracy by depth, with a verdict on each point from its control."""

from collections.abc import Sequence
from dataclasses import replace
from pprint import pformat
from typing import NamedTuple

from gatviz.analysis import depth
from gatviz.analysis.collapse import COLLAPSED_BELOW
from gatviz.analysis.depth import CONTROL, LEADING, MODELS, POINTS, DepthPoint, Verdict, point_at
from gatviz.analysis.studies import CURES, USUAL_SEEDS
from gatviz.config import Config
from gatviz.draw import charts
from gatviz.draw.blocks import (
    Block,
    Button,
    Chart,
    Choice,
    Controls,
    Offer,
    Panel,
    Row,
    Section,
    Sentence,
    Sentences,
    Stack,
    Toggle,
)
from gatviz.draw.html import Templates, change
from gatviz.draw.words import percent
from gatviz.screens import results
from gatviz.screens.context import Context
from gatviz.screens.cost_of_depth import verdicts
from gatviz.screens.screen import CLASSES, Screen, Sheet
from gatviz.state.state import State
from gatviz.store.summaries import stored_summary
from gatviz.training.cost import cost_of, duration

NOISES = {"0": "None", "0.5": "Half as many as true", "1": "As many as true"}
MEANS = "The figures are mean test accuracies, and the bars one standard deviation."
ONE_SEED = "The figures are test accuracies of one seed, so a gap of a few points can be chance."
NAME_OF_POINT = {place: name for name, place in POINTS.items()}
# The sign and the few words that stand for each verdict in the table.
MARKS = {
    Verdict.LEARNS: ("✓", "It still learns"),
    Verdict.OVERSMOOTHING: ("●", "Oversmoothing"),
    Verdict.HARDER: ("▲", "Harder to fit with links, but no collapse"),
    Verdict.FAILURE: ("✕", "Fails to train, even without links"),
}

templates = Templates(__file__)


class Sweep(NamedTuple):
    points: list[DepthPoint]
    missing: list[Config]
    total: int  # runs
    seeds: int  # that are wanted
    can_ship: bool
    is_shipped: bool


def sweep_of(context: Context, models: Sequence[str]) -> Sweep:
    """Return the depth sweep for these models, from shipped results or else from stored runs."""
    state = context.state
    runs = _runs(state, USUAL_SEEDS, models)
    summaries = results.shipped_for(context, [config for _, config in runs])
    can_ship = bool(summaries)
    is_shipped = can_ship and state.shipped
    seeds = USUAL_SEEDS if is_shipped else state.seeds
    if not is_shipped:
        runs = _runs(state, seeds, models)
        summaries = {x: found for _, x in runs if (found := stored_summary(context.graph, x))}
    points = depth.depth_points([(name, x, summaries[x]) for name, x in runs if x in summaries])
    missing = [config for _, config in runs if config not in summaries]
    return Sweep(points, missing, len(runs), seeds, can_ship, is_shipped)


def _runs(state: State, seeds: int, models: Sequence[str]) -> list[tuple[str, Config]]:
    return depth.depth_sweep(state.presets, state.run.config, state.sweep_noise, seeds, models)


def _models(state: State) -> dict[str, Config]:
    """Return the models on show, at two layers."""
    models = depth.depth_models(state.presets, state.run.config, noise=state.sweep_noise)
    return {name: models[name] for name in (MODELS if state.shows_remedies else LEADING)}


def draw(context: Context) -> Sheet:
    state, models = context.state, _models(context.state)
    sweep = sweep_of(context, list(models))
    seeds = len(sweep.points[0].summaries) if sweep.points else 0  # every point has the same
    accuracy = _chart(state, sweep.points, "test_accuracy", "Test accuracy", charts.SHARE)
    body: list[Block] = [Row([accuracy, _table(context, sweep.points, seeds)], (0.44, 0.56))]
    if sweep.points:
        body.append(_chosen_point(context, sweep.points))
    sections = [_fit(context, sweep), _remedies()]
    return Sheet(
        verdicts.headline(sweep.points, depth.depths_for(state.sweep_noise)),
        Stack(body),
        _controls(context, sweep),
        sections,
        drawn=results.describe_study(context, models["GAT"], seeds, sweep.seeds, sweep.is_shipped),
        python=_python(state, sweep.seeds),
        # With Python, a chosen point also gets the button that opens its run.
        in_browser=() if context.has_python else ("point",),
    )


def _controls(context: Context, sweep: Sweep) -> list[Block]:
    about = "Random links, added to the graph before training."
    controls = [
        Choice("False links", "sweep_noise", NOISES, "0", about),
        Toggle("Remedies", "remedies=true", "remedies=", "Add GAT with each remedy."),
        *results.source_controls(context, sweep.can_ship),
    ]
    if sweep.missing:
        label = "Resume the sweep" if sweep.points else "Start the sweep"
        work = [*map(context.state.variant, sweep.missing)]
        controls.append(Offer(label, work, finished=sweep.total - len(work)))
    return controls


def _name_of(point: DepthPoint) -> str:
    return NAME_OF_POINT[point.model, point.config.layers]


def _chart(state: State, points: list[DepthPoint], measure: str, title: str, y: dict) -> Chart:
    """Plot one measure against depth. A click on a point selects it, and trains nothing."""
    traces = []
    for style, model in enumerate(_models(state)):
        own = [point for point in points if point.model == model]
        layers, means = [x.config.layers for x in own], [x.mean(measure) for x in own]
        clicks = [change(point=_name_of(point), at="") for point in own]
        trace = charts.series(model, layers, means, style, "lines+markers", customdata=clicks)
        if own and len(own[0].summaries) > 1:
            deviations = [point.deviation(measure) for point in own]
            trace["error_y"] = {
                "array": deviations,
                "thickness": 1,
                "color": trace["line"]["color"],
            }
        traces.append(trace)
    x = charts.titled("Layers") | {"type": "log", "tickvals": depth.DEPTHS, "range": [-0.08, 1.58]}
    return charts.chart(title, traces, x, y)


def _table(context: Context, points: list[DepthPoint], seeds: int) -> Panel:
    state = context.state
    depths = depth.depths_for(state.sweep_noise)
    rows = {model: [point_at(points, model, n) for n in depths] for model in _models(state)}
    html = templates.render(
        "verdicts",
        depths=depths,
        rows=rows,
        marks=MARKS,
        chosen=state.point if context.has_python else None,
        name_of=_name_of,
        verdict_on=lambda point: depth.verdict_on(point, points),
    )
    key = " ".join(f"{sign}\N{NO-BREAK SPACE}{words}." for sign, words in MARKS.values())
    return Panel(html, f"{key} {MEANS if seeds > 1 else ONE_SEED}" if seeds else "")


def _chosen_point(context: Context, points: list[DepthPoint]) -> Block:
    """Name the chosen point's run, give its verdict, and only then offer to open it."""
    state = context.state
    texts = {_name_of(x): verdicts.explanation(state.presets, x, points) for x in points}
    prompt = "Click a point or a figure for the reasons behind its verdict."
    prompt = f"{verdicts.clearest_lead(points)} {prompt}".lstrip()
    blocks: list[Block] = [Sentences("point", texts | {"": prompt}, "")]
    if context.has_python and state.point and (point := point_at(points, *POINTS[state.point])):
        run = state.variant(point.config)
        fields = context.change(run=run, layer=1, depth=None, network="own", picture="cloud")
        label = "Show its features"
        if context.runs.path(run) is None:
            takes = duration(cost_of(context.graph, run.config).seconds)
            label = f"Open this run, which takes {takes} to train"
        blocks.append(Button(label, [f"{fields}&{change(view='layers', point='')}"]))
    return Controls(blocks)


def _fit(context: Context, sweep: Sweep) -> Section:
    """Return the section on whether each network fits, and whether its features collapse."""
    state, points = context.state, sweep.points
    hidden = [point for point in points if point.config.layers > 1]
    plots = [
        _chart(state, points, "best_train_accuracy", "Best training accuracy", charts.SHARE),
        _chart(state, hidden, "spread", "Spread of the last hidden layer", charts.FROM_ZERO),
    ]
    answer = (
        f"A network fits if its training accuracy reaches {percent(depth.FITS_FROM, 0)}. Its "
        f"features have collapsed if the last hidden layer has under {percent(COLLAPSED_BELOW, 0)} "
        "of the first one's spread. We call it oversmoothing only where a network does not fit, "
        f"its features have collapsed, and {CONTROL} does fit at that depth."
    )
    body = Stack([Row(plots), results.shipped_note()]) if sweep.is_shipped else Row(plots)
    return Section("fit", "Is it oversmoothing, or a failure to train?", Sentence(answer), body)


def _remedies() -> Section:
    body = Panel(templates.render("remedies", remedies=CURES), grows=False)
    answer = Sentence("Click one to watch it in Oversmoothing.")
    return Section("cures", "What does each remedy do?", answer, body)


def _python(state: State, seeds: int) -> str:
    without_needs = replace(state.presets, needs=())
    models = {name: tuple(without_needs.choices(x)) for name, x in _models(state).items()}
    return (
        f"models = {pformat(models, width=100, sort_dicts=False)}\n"
        f"depths, seeds = {depth.depths_for(state.sweep_noise)}, range({seeds})\n"
        "measures = ['test_accuracy', 'train_accuracy', 'spread']\n"
        "points = [(name, n, s) for name in models for n in depths for s in seeds]\n"
        "runs = [\n"
        "    gatviz.preset(models[name][0], **(models[name][1] | {'layers': n, 'seed': s}))\n"
        "    for name, n, s in points\n"
        "]\n"
        "table = gatviz.sweep(graph, runs).assign(model=[name for name, _, _ in points])\n"
        "print(table.groupby(['model', 'layers'], sort=False)[measures].mean().to_string())\n"
    )


SCREEN = Screen(
    view="cost-of-depth",
    title="Cost of depth",
    question="What does depth cost, and is oversmoothing to blame?",
    draw=draw,
    needs=(CLASSES,),
    runs=lambda state: [],
    follows_what_if=False,
    selects_nodes=False,
)
