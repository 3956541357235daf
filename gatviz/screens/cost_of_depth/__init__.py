"""Accuracy against depth, for GAT, each remedy and C-GAT."""

from dataclasses import replace
from pprint import pformat
from typing import NamedTuple

from gatviz.analysis import studies
from gatviz.analysis.studies import DEPTHS, MODELS, USUAL_SEEDS, DepthPoint
from gatviz.config import Config
from gatviz.draw import charts
from gatviz.draw.blocks import Block, Chart, Choice, Offer, Panel, Row, Section, Sentence, Stack
from gatviz.draw.html import Templates, change
from gatviz.draw.words import count, percent
from gatviz.presets import DEEP_DROPOUT, SHALLOW_LAYERS
from gatviz.screens import results
from gatviz.screens.context import Context
from gatviz.screens.screen import CLASSES, Screen, Sheet
from gatviz.store.summaries import stored_summary

NOISES = {"0": "0", "0.5": "0.5", "1": "1"}
MEANS = "Means over seeds; the bars and ± are one standard deviation."
ONE_SEED = "One seed, so a gap of a few points can be chance."
CLICK = "A click on a point opens its first seed's run."
DROPOUT = f"Past {SHALLOW_LAYERS} layers, dropout is at most {DEEP_DROPOUT:g}."
LAYERS_AXIS = charts.titled("Layers") | {"type": "log", "tickvals": DEPTHS, "range": [-0.08, 1.58]}

templates = Templates(__file__)


class Sweep(NamedTuple):
    points: list[DepthPoint]
    missing: list[Config]
    total: int  # runs
    seeds: int  # that are wanted
    can_ship: bool
    is_shipped: bool


def sweep_of(context: Context) -> Sweep:
    state = context.state
    runs = _runs(context, USUAL_SEEDS)
    summaries = results.shipped_for(context, [config for _, config in runs])
    can_ship = bool(summaries)
    is_shipped = can_ship and state.shipped
    seeds = USUAL_SEEDS if is_shipped else state.seeds
    if not is_shipped:
        runs = _runs(context, seeds)
        summaries = {x: found for _, x in runs if (found := stored_summary(context.graph, x))}
    points = studies.depth_points([(name, x, summaries[x]) for name, x in runs if x in summaries])
    missing = [config for _, config in runs if config not in summaries]
    return Sweep(points, missing, len(runs), seeds, can_ship, is_shipped)


def _runs(context: Context, seeds: int) -> list[tuple[str, Config]]:
    state = context.state
    return studies.depth_sweep(state.presets, state.run.config, state.sweep_noise, seeds)


def draw(context: Context) -> Sheet:
    sweep = sweep_of(context)
    seeds = len(sweep.points[0].summaries) if sweep.points else 0  # every point has the same
    deepest = {point.model: point for point in sweep.points}
    accuracy = _chart(context, sweep.points, "test_accuracy", "Test accuracy", charts.SHARE)
    table = Panel(
        templates.render("deepest", points=list(deepest.values())),
        f"{MEANS if seeds > 1 else ONE_SEED} {DROPOUT} {CLICK if context.has_python else ''}",
    )
    body: list[Block] = [Row([accuracy, table], (0.6, 0.4))]
    gat = _models(context)["GAT"]
    if sweep.is_shipped:
        body.append(results.shipped_note())
    return Sheet(
        _answer(deepest),
        Stack(body),
        _controls(context, sweep),
        [_fit(context, sweep.points), _remedies()],
        drawn=results.describe_study(context, gat, seeds, sweep.seeds, sweep.is_shipped),
        python=_python(context, sweep.seeds),
    )


def _models(context: Context) -> dict[str, Config]:
    state = context.state
    return studies.depth_models(state.presets, state.run.config, noise=state.sweep_noise)


def _controls(context: Context, sweep: Sweep) -> list[Block]:
    noise = Choice("Noise", "sweep_noise", NOISES, "0", "False links added for each real one.")
    controls = [noise, *results.source_controls(context, sweep.can_ship)]
    if sweep.missing:
        label = "Resume the sweep" if sweep.points else "Start the sweep"
        work = [*map(context.state.variant, sweep.missing)]
        controls.append(Offer(label, work, finished=sweep.total - len(work)))
    return controls


def _answer(deepest: dict[str, DepthPoint]) -> str:
    if len(deepest) < len(MODELS):
        most = studies.DEPTHS[-1]
        return f"The sweep trains GAT, GAT with each remedy, and C-GAT at 1 to {most} layers."
    gat = deepest["GAT"]
    layers, accuracy = gat.config.layers, percent(gat.mean("test_accuracy"))
    text = f"At {count(layers, 'layer')}, GAT gets {accuracy} on the test."
    if peers := [x for x in deepest.values() if x is not gat and x.config.layers == layers]:
        best = max(peers, key=lambda point: point.mean("val_accuracy"))
        accuracy = percent(best.mean("test_accuracy"))
        text += f" The best of the others on validation, {best.model}, gets {accuracy}."
    return text


def _chart(context: Context, points: list[DepthPoint], measure: str, title: str, y: dict) -> Chart:
    traces = []
    for style, model in enumerate(MODELS):
        own = [point for point in points if point.model == model]
        layers, means = [x.config.layers for x in own], [x.mean(measure) for x in own]
        clicks = [_opening(context, point) if context.has_python else "" for point in own]
        trace = charts.series(model, layers, means, style, "lines+markers", customdata=clicks)
        spreads = [point.spread(measure) for point in own]
        if own and len(own[0].summaries) > 1:
            trace["error_y"] = {"array": spreads, "thickness": 1, "color": trace["line"]["color"]}
        traces.append(trace)
    return charts.chart(title, traces, LAYERS_AXIS, y)


def _opening(context: Context, point: DepthPoint) -> str:
    """The change that shows this point's run in Oversmoothing."""
    run = context.state.variant(point.config)
    fields = context.change(run=run, layer=1, depth=None, network="own")
    return f"{fields}&{change(view='layers')}"


def _fit(context: Context, points: list[DepthPoint]) -> Section:
    hidden = [point for point in points if point.config.layers > 1]
    body = [
        _chart(context, points, "train_accuracy", "Training accuracy", charts.SHARE),
        _chart(context, hidden, "effective_rank", "Effective rank", charts.FROM_ZERO),
    ]
    answer = (
        "Where training accuracy falls too, the network failed to fit. Where the effective rank "
        "falls, repeated message passing has made the nodes alike: that is oversmoothing (feature "
        "collapse)."
    )
    return Section(
        "fit", "Is it oversmoothing, or a failure to learn?", Sentence(answer), Row(body)
    )


def _remedies() -> Section:
    body = Panel(templates.render("remedies", remedies=studies.CURES), grows=False)
    answer = Sentence("Click one to watch it in Oversmoothing.")
    return Section("cures", "What does each remedy do?", answer, body)


def _python(context: Context, seeds: int) -> str:
    without_needs = replace(context.state.presets, needs=())
    models = {name: tuple(without_needs.choices(x)) for name, x in _models(context).items()}
    return (
        f"models = {pformat(models, width=100, sort_dicts=False)}\n"
        f"depths, seeds = {studies.DEPTHS}, range({seeds})\n"
        "measures = ['test_accuracy', 'train_accuracy', 'effective_rank']\n"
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
    question="What does depth cost, and what remedies oversmoothing?",
    draw=draw,
    needs=(CLASSES,),
    runs=lambda state: [],
    follows_what_if=False,
    selects_nodes=False,
)
