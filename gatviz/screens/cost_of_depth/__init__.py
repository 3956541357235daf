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
from gatviz.jobs.summaries import stored_summary
from gatviz.screens import results
from gatviz.screens.code import configs_code
from gatviz.screens.context import Context
from gatviz.screens.screen import CLASSES, Screen, Sheet

NOISES = {"0": "0", "0.5": "0.5", "1": "1"}
LAYERS_AXIS = charts.titled("Layers") | {"type": "log", "tickvals": DEPTHS, "range": [-0.08, 1.58]}

templates = Templates(__file__)


class Sweep(NamedTuple):
    points: list[DepthPoint]
    missing: list[Config]
    seeds: int
    can_ship: bool
    is_shipped: bool


def sweep_of(context: Context) -> Sweep:
    state, seeds = context.state, studies.USUAL_SEEDS
    runs = studies.depth_sweep(state.run.config, state.sweep_noise, seeds)
    summaries = results.shipped_for(context, [config for _, config in runs])
    can_ship = bool(summaries)
    if not (is_shipped := can_ship and state.shipped):
        runs = studies.depth_sweep(state.run.config, state.sweep_noise, seeds := state.seeds)
        summaries = {x: found for _, x in runs if (found := stored_summary(context.graph, x))}
    points = studies.depth_points([(name, x, summaries[x]) for name, x in runs if x in summaries])
    return Sweep(points, [x for _, x in runs if x not in summaries], seeds, can_ship, is_shipped)


def draw(context: Context) -> Sheet:
    graph, (points, missing, seeds, can_ship, is_shipped) = context.graph, sweep_of(context)
    noise = Choice("Noise", "sweep_noise", NOISES, "0", "False links added for each real one.")
    controls = [noise, *results.source_controls(context, can_ship)]
    if missing:
        label = "Resume the sweep" if points else "Start the sweep"
        controls.append(Offer(label, [*map(context.state.variant, missing)]))
    notes = [results.shipped_note()] if is_shipped else []
    deepest = {point.model: point for point in points}
    accuracy = _chart(context, points, "test_accuracy", "Test accuracy", charts.SHARE)
    table = Panel(
        templates.render("deepest", points=list(deepest.values())),
        "Means over seeds; the bars are one standard deviation. A click on a point opens its run.",
    )
    return Sheet(
        _answer(deepest),
        Column([Row([accuracy, table], (0.6, 0.4)), *notes]),
        controls,
        [_fit(context, points), _cures()],
        drawn=f"{graph.title}, {count(seeds, 'seed')}, dropout {studies.DEEP_DROPOUT}"
        + (" · shipped results" if notes else ""),
        python=_python(context, seeds),
    )


def _answer(deepest: dict[str, DepthPoint]) -> str:
    if "GAT" not in deepest or len(deepest) < len(MODELS):
        return f"The sweep trains GAT, GAT with each cure, and C-GAT at 1 to {DEPTHS[-1]} layers."
    gat = deepest["GAT"]
    peers = [x for x in deepest.values() if x is not gat and x.config.layers == gat.config.layers]
    text = f"At {count(gat.config.layers, 'layer')}, GAT gets {percent(gat.mean('test_accuracy'))} on the test."
    if not peers:
        return text
    best = max(peers, key=lambda point: point.mean("val_accuracy"))
    return f"{text} The best of the others on validation, {best.model}, gets {percent(best.mean('test_accuracy'))}."


def _chart(context: Context, points: list[DepthPoint], measure: str, title: str, y: dict) -> Chart:
    traces = []
    for style, model in enumerate(MODELS):
        own = [point for point in points if point.model == model]
        opens = change(view="layers", network="own")
        clicks = [
            f"{context.change(run=context.state.variant(x.config), layer=None, depth=None)}&{opens}"
            for x in own
        ]
        trace = charts.series(
            model,
            [point.config.layers for point in own],
            [point.mean(measure) for point in own],
            style,
            "lines+markers",
            customdata=clicks,
        )
        spreads = [point.spread(measure) for point in own]
        traces.append(
            trace | {"error_y": {"array": spreads, "thickness": 1, "color": trace["line"]["color"]}}
        )
    return charts.chart(title, traces, LAYERS_AXIS, y)


def _fit(context: Context, points: list[DepthPoint]) -> Section:
    hidden = [point for point in points if point.config.layers > 1]
    body = [
        _chart(context, points, "train_accuracy", "Training accuracy", charts.SHARE),
        _chart(context, hidden, "effective_rank", "Effective rank", charts.FROM_ZERO),
    ]
    answer = "Where training accuracy falls too, the network failed to fit. Where the rank falls, it collapsed."
    return Section("fit", "Did it collapse, or fail to learn?", Sentence(answer), Row(body))


def _cures() -> Section:
    body = Panel(templates.render("cures", cures=studies.CURES), grows=False)
    return Section(
        "cures", "What does each cure do?", Sentence("Click one to watch it in Layers."), body
    )


def _python(context: Context, seeds: int) -> str:
    models = studies.depth_models(context.state.run.config)
    configs = {name: replace(x, noise=context.state.sweep_noise) for name, x in models.items()}
    return (
        "from dataclasses import replace\n\n"
        + configs_code(configs)
        + (
            "for name, config in configs.items():\n"
            f"    runs = [replace(config, layers=n, seed=s) for n in {DEPTHS} for s in range({seeds})]\n"
            "    print(name, gatviz.sweep(graph, runs).groupby('layers').test_accuracy.mean())\n"
        )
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
