"""The Ablation view: each part of C-GAT by itself, compared with GAT over several seeds."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gatviz.analysis import studies
from gatviz.config import Config
from gatviz.draw.blocks import Block, Button, Offer, Panel, Section, Sentence, Stack
from gatviz.draw.html import Templates, change
from gatviz.draw.words import count, fixed
from gatviz.runs.names import config_name
from gatviz.screens import results
from gatviz.screens.code import configs_code
from gatviz.screens.context import Context
from gatviz.screens.screen import CLASSES, Screen, Sheet
from gatviz.state.state import State
from gatviz.store.shipped import shipped_comparison
from gatviz.store.summaries import Summary, stored_summary
from gatviz.store.work import Request

CGAT = "All (C-GAT)"
PARTS = {
    "Graph loss only": "the graph loss",
    "Class loss only": "the class loss",
    "Top-K only": "top-K",
}
LEAST_REACH = 0.02  # the axis spans at least this much each way, so small differences look small

Variants = dict[str, list[Config]]  # a config for each seed
Accuracies = dict[str, np.ndarray]  # [seeds] on validation, by name: the same seeds, or else none

templates = Templates(__file__)


class Ablation(NamedTuple):
    variants: Accuracies
    missing: list[Request]
    total: int  # runs


class Difference(NamedTuple):
    """The difference in accuracy between two variants, with its confidence interval."""

    mean: float
    low: float
    high: float
    seeds: int

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0


def draw(context: Context) -> Sheet:
    state, shipped = context.state, _shipped(context)
    ablation = shipped if shipped and state.shipped else _stored(context)
    controls = [*_noise_buttons(context), *results.source_controls(context, shipped is not None)]
    if ablation.missing:
        finished = ablation.total - len(ablation.missing)
        controls.append(Offer("Run the ablation", ablation.missing, finished))
    seeds = max(map(len, ablation.variants.values()))
    wanted = seeds if ablation is shipped else state.seeds
    variants = studies.ablation_models(state.presets, state.run.config)
    drawn = results.describe_study(context, variants["GAT"], seeds, wanted, ablation is shipped)
    if tuning := _tuning(state, variants):
        drawn += f" · C-GAT with {tuning}"
    body: list[Block] = [_table(ablation, _ways_to_runs(context, variants))]
    if context.has_python:
        body.append(
            Sentence("Click a name to open its first run, which is trained if need be.", "faint")
        )
    if ablation is shipped:
        body.append(results.shipped_note())
    sheet = Sheet(_answer(ablation), Stack(body), controls, other_graphs(), drawn)
    return replace(sheet, python=_python(state, wanted))


def _tuning(state: State, variants: dict[str, Config]) -> str:
    """Describe the settings of the run on screen that apply to C-GAT but not to GAT."""
    gat, cgat = (config_name(state.presets, variants[name]).traits for name in ("GAT", CGAT))
    return ", ".join(text for key, text in cgat.items() if key not in gat)


def _shipped(context: Context) -> Ablation | None:
    variants = _variants(context.state, studies.HEADLINE_SEEDS)
    summaries = results.shipped_for(context, [x for seeds in variants.values() for x in seeds])
    return _gathered(context, variants, summaries) if summaries else None


def _stored(context: Context) -> Ablation:
    variants = _variants(context.state, context.state.seeds)
    configs = (x for seeds in variants.values() for x in seeds)
    summaries = {x: found for x in configs if (found := stored_summary(context.graph, x))}
    return _gathered(context, variants, summaries)


def _gathered(context: Context, variants: Variants, summaries: dict[Config, Summary]) -> Ablation:
    """Collect each variant's accuracies on the seeds that can be compared, and the missing runs."""
    finished = {
        name: {x.seed: summaries[x]["val_accuracy"] for x in configs if x in summaries}
        for name, configs in variants.items()
    }
    common = studies.comparable_seeds(map(set, finished.values()))
    accuracies = {
        name: np.array([own[seed] for seed in common if seed in own])
        for name, own in finished.items()
    }
    by_seed = dict.fromkeys(x for seeds in zip(*variants.values(), strict=True) for x in seeds)
    missing = [context.state.variant(x) for x in by_seed if x not in summaries]
    return Ablation(accuracies, missing, len(by_seed))


def _variants(state: State, seeds: int) -> Variants:
    variants = studies.ablation_models(state.presets, state.run.config)
    return {name: studies.repeats(config, seeds) for name, config in variants.items()}


def _noise_buttons(context: Context) -> list[Block]:
    config, buttons = context.state.run.config, list[Block]()
    for label, noise in (("Clean graph", 0), ("With false links", 1)):
        click = context.change(run=context.state.variant(replace(config, noise=noise)))
        buttons.append(Button(label, [click], is_pressed=config.noise == noise))
    return buttons


def _ways_to_runs(context: Context, variants: dict[str, Config]) -> dict[str, str]:
    """Return the change that opens each row's first run in Explore. That needs Python."""
    if not context.has_python:
        return {}
    explore = change(page="attention", view="explore", at="")
    firsts = {name: studies.repeats(config, 1)[0] for name, config in variants.items()}
    return {
        name: f"{context.change(run=context.state.variant(config))}&{explore}"
        for name, config in firsts.items()
    }


def _table(ablation: Ablation, ways: dict[str, str]) -> Panel:
    means = {name: _mean(values) for name, values in ablation.variants.items()}
    steps = {name: _difference(ablation.variants, name, "GAT") for name in ablation.variants}
    # The MLP is often far behind. It runs off the axis, which would otherwise hide the other steps.
    on_axis = [step for name, step in steps.items() if step and name != studies.MLP]
    ends = [abs(end) for x in on_axis if x.seeds > 1 for end in (x.low, x.high)]
    caption = (
        "The MLP is GAT without links. Each “only” row adds one part of C-GAT to GATv2 without "
        "attention dropout. A root weight lets a node's own features bypass attention."
    )
    has_spread = bool(ends)
    if has_spread:
        caption += " A row is level with GAT if its interval includes zero."
    reach = max([LEAST_REACH, *ends, *(abs(x.mean) for x in on_axis)])
    html = templates.render(
        "ladder", means=means, steps=steps, reach=reach, has_spread=has_spread, ways=ways
    )
    return Panel(html, caption)


def _mean(values: np.ndarray) -> float:
    return float(values.mean()) if len(values) else np.nan


def _difference(variants: Accuracies, name: str, against: str) -> Difference | None:
    if name == against or not (len(variants[name]) and len(variants[against])):
        return None
    return Difference(*studies.paired_difference(variants[name], variants[against]))


def _answer(ablation: Ablation) -> str:
    """Say whether C-GAT beats GAT, and which of its parts gains most by itself."""
    cgat = _difference(ablation.variants, CGAT, "GAT")
    steps = {part: _difference(ablation.variants, row, "GAT") for row, part in PARTS.items()}
    if not (cgat and all(steps.values())) or cgat.seeds < 2:  # one seed has no spread
        return "The ablation trains each part of C-GAT by itself, over several seeds."
    whole = "C-GAT is level with GAT"
    if cgat.excludes_zero:
        whole = f"C-GAT {'beats' if cgat.mean > 0 else 'trails'} GAT by {_points(cgat.mean)}"
    parts = "none of its parts clearly helps by itself"
    if gains := {part: step.mean for part, step in steps.items() if step and step.low > 0}:
        best = max(gains, key=gains.__getitem__)
        parts = f"the part that helps most by itself is {best} ({_points(gains[best])})"
    return f"{'So far, ' if ablation.missing else ''}{whole}, and {parts}."


def _points(difference: float) -> str:
    return f"{fixed(100 * abs(difference), 1)} points"


def other_graphs() -> list[Section]:
    """Return the section that compares the models on other graphs, from the shipped results."""
    if not (rows := shipped_comparison()):
        return []
    steps = [step for row in rows for step in row["differences"]]

    def record(model: str) -> str:
        own = [x for x in steps if (x["model"], x["against"]) == (model, "C-GAT")]
        wins, losses = sum(x["low"] > 0 for x in own), sum(x["high"] < 0 for x in own)
        return f"beats C-GAT in {wins} and trails it in {losses}"

    answer = (
        f"Of {count(len(rows), 'case')}, a plain cosine {record('Cosine')}. GAT with a root weight "
        f"{record(studies.WITH_ROOT)}. The rest are level."
    )
    caption = (
        "Test accuracy, and the lead over GAT in points. A lead in brackets lies within the "
        "spread of the seeds."
    )
    body = Panel(templates.render("elsewhere", rows=rows), caption, grows=False)
    return [Section("elsewhere", "And on other graphs?", Sentence(answer), body)]


def _python(state: State, seeds: int) -> str:
    return (
        "from dataclasses import replace\n\n"
        f"{configs_code(studies.ablation_models(state.presets, state.run.config), state.presets)}"
        f"points = [(name, s) for name in configs for s in range({seeds})]\n"
        "runs = [replace(configs[name], seed=s, data_seed=s) for name, s in points]\n"
        "table = gatviz.sweep(graph, runs).assign(model=[name for name, _ in points])\n"
        "print(table.groupby('model', sort=False).val_accuracy.mean().to_string())\n"
    )


SCREEN = Screen(
    view="ladder",
    title="Ablation",
    question="Which part of C-GAT does the work?",
    draw=draw,
    needs=(CLASSES,),
    runs=lambda state: [],
    follows_what_if=False,
    selects_nodes=False,
)
