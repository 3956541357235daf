"""The ablation, from no attention to C-GAT, with each step held against the spread of the seeds."""

from dataclasses import replace

import numpy as np

from gatviz.analysis import studies
from gatviz.analysis.studies import Interval
from gatviz.config import Config
from gatviz.draw.blocks import Block, Button, Column, Offer, Panel, Section, Sentence
from gatviz.draw.html import Templates
from gatviz.draw.words import count, fixed, percent
from gatviz.jobs.shipped import shipped_baseline, shipped_comparison
from gatviz.jobs.summaries import stored_baseline, stored_summary
from gatviz.jobs.work import Baseline, Work
from gatviz.screens import results
from gatviz.screens.code import configs_code
from gatviz.screens.context import Context
from gatviz.screens.screen import CLASSES, Screen, Sheet

BASELINES = ("MLP", "GCN")
BASELINE_SEEDS = 3
CGAT = "All (C-GAT)"

Rungs = dict[str, list[Config]]  # a config for each seed

templates = Templates(__file__)


def draw(context: Context) -> Sheet:
    state, graph = context.state, context.graph
    rungs = _rungs(state.run.config, studies.HEADLINE_SEEDS)
    summaries = results.shipped_for(context, [x for seeds in rungs.values() for x in seeds])
    controls = [*_noise_buttons(context), *results.source_controls(context, bool(summaries))]
    is_shipped = bool(summaries) and state.shipped
    if not is_shipped:
        rungs = _rungs(state.run.config, state.seeds)
        configs = [x for seeds in zip(*rungs.values(), strict=True) for x in seeds]
        summaries = {x: found for x in configs if (found := stored_summary(graph, x))}
    find = shipped_baseline if is_shipped else stored_baseline
    baselines = {
        (x, kind): find(graph, x, kind) for kind in BASELINES for x in rungs["GAT"][:BASELINE_SEEDS]
    }
    if not is_shipped:
        missing: list[Work] = [context.state.variant(x) for x in configs if x not in summaries]
        missing += [
            Baseline(context.state.variant(x).data, x, kind)
            for (x, kind), found in baselines.items()
            if not found
        ]
        if missing:
            controls.append(Offer("Run the ladder", missing))

    accuracy = {
        name: np.array([summaries[x]["val_accuracy"] if x in summaries else np.nan for x in seeds])
        for name, seeds in rungs.items()
    }
    steps = {name: _step(accuracy, name, "GAT") for name in rungs}
    reach = max(
        [0.02, *(abs(end) for x in steps.values() if x and x.seeds > 1 for end in (x.low, x.high))]
    )
    means = {name: _mean(values) for name, values in accuracy.items()}
    table = Panel(
        templates.render("ladder", means=means, steps=steps, reach=reach), _caption(baselines)
    )
    seeds = len(rungs["GAT"])
    return Sheet(
        _answer(accuracy),
        Column([table, results.shipped_note()] if is_shipped else [table]),
        controls,
        [_elsewhere()],
        drawn=f"{graph.title}, noise {state.run.config.noise:g}, {count(seeds, 'seed')}"
        + (" · shipped results" if is_shipped else ""),
        python=_python(state.run.config, seeds),
    )


def _rungs(config: Config, seeds: int) -> Rungs:
    return {name: studies.repeats(x, seeds) for name, x in studies.ladder(config).items()}


def _noise_buttons(context: Context) -> list[Block]:
    config = context.state.run.config
    return [
        Button(label, [context.change(run=context.state.variant(replace(config, noise=noise)))], is_pressed=config.noise == noise)
        for label, noise in (("Clean graph", 0), ("With false links", 1))
    ]  # fmt: skip


def _mean(values: np.ndarray) -> float:
    known = values[~np.isnan(values)]
    return float(known.mean()) if len(known) else np.nan


def _step(accuracy: dict[str, np.ndarray], name: str, against: str) -> Interval | None:
    """Over the seeds that both have finished."""
    both = ~np.isnan(accuracy[name] + accuracy[against])
    if name == against or not both.any():
        return None
    return studies.paired_difference(accuracy[name][both], accuracy[against][both])


def _answer(accuracy: dict[str, np.ndarray]) -> str:
    cgat, cosine = _step(accuracy, CGAT, "GAT"), _step(accuracy, "Cosine", CGAT)
    if cgat is None or cosine is None:
        return "The ladder trains each part of C-GAT by itself, over several seeds."
    return f"{_compared('C-GAT', 'GAT', cgat)}, and {_compared('a plain cosine', 'C-GAT', cosine)}."


def _compared(name: str, against: str, step: Interval) -> str:
    if not step.excludes_zero:
        return f"{name} is level with {against}, within the spread of the seeds"
    return f"{name} {'beats' if step.mean > 0 else 'trails'} {against} by {fixed(100 * abs(step.mean), 1)} points"


def _caption(baselines: dict[tuple[Config, str], dict[str, float] | None]) -> str:
    text = "Each “only” rung adds one part of C-GAT to GATv2 without attention dropout."
    for kind in BASELINES:
        if known := [x["val"] for (_, its), x in baselines.items() if x and its == kind]:
            text += f" PyG's {kind} gets {percent(np.mean(known))} ({count(len(known), 'seed')})."
    return text


def _elsewhere() -> Section:
    rows = shipped_comparison()
    steps = [
        x
        for row in rows
        for x in row["differences"]
        if (x["model"], x["against"]) == ("Cosine", "C-GAT")
    ]
    wins, losses = sum(x["low"] > 0 for x in steps), sum(x["high"] < 0 for x in steps)
    answer = (
        f"Over {len(steps)} shipped comparisons, a plain cosine beats C-GAT in {wins}, trails it in "
        f"{losses}, and is level in the rest."
    )
    caption = "Test accuracy, and the lead over GAT in points. A lead in brackets lies within the spread of the seeds."
    body = Panel(templates.render("elsewhere", rows=rows), caption, grows=False)
    return Section("elsewhere", "And on other graphs?", Sentence(answer), body)


def _python(config: Config, seeds: int) -> str:
    return (
        "from dataclasses import replace\n\n"
        + configs_code(studies.ladder(config))
        + (
            "for name, config in configs.items():\n"
            f"    runs = [replace(config, seed=s, data_seed=s) for s in range({seeds})]\n"
            "    print(name, gatviz.sweep(graph, runs).val_accuracy.mean())\n"
        )
    )


SCREEN = Screen(
    page="compare",
    title="Ladder",
    question="Which part of C-GAT does the work?",
    draw=draw,
    needs=(CLASSES,),
    runs=lambda state: [],
    follows_what_if=False,
    selects_nodes=False,
)
