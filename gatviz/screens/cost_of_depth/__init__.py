"""Accuracy against depth, for GAT, each cure and C-GAT."""

from dataclasses import replace
from typing import NamedTuple

from gatviz.analysis import studies
from gatviz.analysis.studies import DEPTHS, MODELS, DepthPoint
from gatviz.config import Config
from gatviz.draw import charts
from gatviz.draw.blocks import Block, Chart, Choice, Column, Offer, Panel, Row, Section, Sentence
from gatviz.draw.html import Templates, change
from gatviz.draw.words import count, percent
from gatviz.jobs.summaries import Summary, stored_summary
from gatviz.screens import results
from gatviz.screens.code import configs_code
from gatviz.screens.context import Context
from gatviz.screens.screen import CLASSES, Screen, Sheet

NOISES = {"0": "0", "0.5": "0.5", "1": "1"}
MEANS = "Means over seeds; the bars are one standard deviation."
ONE_SEED = "One seed, so a gap of a few points can be chance."
LAYERS_AXIS = charts.titled("Layers") | {"type": "log", "tickvals": DEPTHS, "range": [-0.08, 1.58]}

templates = Templates(__file__)


class Sweep(NamedTuple):
    points: list[DepthPoint]
    missing: list[Config]
    seeds: int
    can_ship: bool
    is_shipped: bool


def sweep_of(context: Context) -> Sweep:
    state = context.state
    seeds, summaries = _shipped(context)
    can_ship = bool(summaries)
    is_shipped = can_ship and state.shipped
    seeds = seeds if is_shipped else state.seeds
    runs = studies.depth_sweep(state.run.config, state.sweep_noise, seeds)
    if not is_shipped:
        summaries = {x: found for _, x in runs if (found := stored_summary(context.graph, x))}
    points = studies.depth_points([(name, x, summaries[x]) for name, x in runs if x in summaries])
    missing = [config for _, config in runs if config not in summaries]
    return Sweep(points, missing, seeds, can_ship, is_shipped)


def _shipped(context: Context) -> tuple[int, dict[Config, Summary]]:
    """As many seeds as ship whole."""
    for seeds in range(studies.USUAL_SEEDS, 0, -1):
        runs = studies.depth_sweep(context.state.run.config, context.state.sweep_noise, seeds)
        if summaries := results.shipped_for(context, [config for _, config in runs]):
            return seeds, summaries
    return 0, {}


def draw(context: Context) -> Sheet:
    sweep = sweep_of(context)
    deepest = {point.model: point for point in sweep.points}
    accuracy = _chart(context, sweep.points, "test_accuracy", "Test accuracy", charts.SHARE)
    table = Panel(
        templates.render("deepest", points=list(deepest.values())),
        f"{MEANS if sweep.seeds > 1 else ONE_SEED} A click on a point opens its run.",
    )
    body: list[Block] = [Row([accuracy, table], (0.6, 0.4))]
    dropout = studies.depth_models(context.state.run.config)["GAT"].dropout
    drawn = f"{context.graph.title}, {count(sweep.seeds, 'seed')}, dropout {dropout:g}"
    if sweep.is_shipped:
        body.append(results.shipped_note())
        drawn += " · shipped results"
    return Sheet(
        _answer(deepest),
        Column(body),
        _controls(context, sweep),
        [_fit(context, sweep.points), _cures()],
        drawn=drawn,
        python=_python(context, sweep.seeds),
    )


def _controls(context: Context, sweep: Sweep) -> list[Block]:
    noise = Choice("Noise", "sweep_noise", NOISES, "0", "False links added for each real one.")
    controls = [noise, *results.source_controls(context, sweep.can_ship)]
    if sweep.missing:
        label = "Resume the sweep" if sweep.points else "Start the sweep"
        controls.append(Offer(label, [*map(context.state.variant, sweep.missing)]))
    return controls


def _answer(deepest: dict[str, DepthPoint]) -> str:
    if len(deepest) < len(MODELS):
        most = studies.DEPTHS[-1]
        return f"The sweep trains GAT, GAT with each cure, and C-GAT at 1 to {most} layers."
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
        clicks = [_opening(context, point) for point in own]
        trace = charts.series(model, layers, means, style, "lines+markers", customdata=clicks)
        spreads = [point.spread(measure) for point in own]
        trace["error_y"] = {"array": spreads, "thickness": 1, "color": trace["line"]["color"]}
        traces.append(trace)
    return charts.chart(title, traces, LAYERS_AXIS, y)


def _opening(context: Context, point: DepthPoint) -> str:
    """The change that shows this point's run in Layers."""
    run = context.state.variant(point.config)
    fields = context.change(run=run, layer=None, depth=None, network="own")
    return f"{fields}&{change(view='layers')}"


def _fit(context: Context, points: list[DepthPoint]) -> Section:
    hidden = [point for point in points if point.config.layers > 1]
    body = [
        _chart(context, points, "train_accuracy", "Training accuracy", charts.SHARE),
        _chart(context, hidden, "effective_rank", "Effective rank", charts.FROM_ZERO),
    ]
    answer = (
        "Where training accuracy falls too, the network failed to fit. Where the rank falls, it "
        "collapsed."
    )
    return Section("fit", "Did it collapse, or fail to learn?", Sentence(answer), Row(body))


def _cures() -> Section:
    body = Panel(templates.render("cures", cures=studies.CURES), grows=False)
    answer = Sentence("Click one to watch it in Layers.")
    return Section("cures", "What does each cure do?", answer, body)


def _python(context: Context, seeds: int) -> str:
    models = studies.depth_models(context.state.run.config)
    configs = {name: replace(x, noise=context.state.sweep_noise) for name, x in models.items()}
    return (
        "from dataclasses import replace\n\n"
        f"{configs_code(configs)}"
        f"depths, seeds = {studies.DEPTHS}, range({seeds})\n"
        "measures = ['test_accuracy', 'train_accuracy', 'effective_rank']\n"
        "points = [(name, n, s) for name in configs for n in depths for s in seeds]\n"
        "runs = [replace(configs[name], layers=n, seed=s) for name, n, s in points]\n"
        "table = gatviz.sweep(graph, runs).assign(model=[name for name, _, _ in points])\n"
        "print(table.groupby(['model', 'layers'], sort=False)[measures].mean().to_string())\n"
    )


SCREEN = Screen(
    page="depth",
    title="Cost of depth",
    question="What does depth cost, and what cures it?",
    draw=draw,
    needs=(CLASSES,),
    runs=lambda state: [],
    follows_what_if=False,
    selects_nodes=False,
)
