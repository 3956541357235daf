"""Which edges survive top-K, and what every K would do."""

import math
from collections.abc import Iterable
from dataclasses import replace

from gatviz.analysis.top_k import KEffect, every_k, k_effect
from gatviz.data.splits import VAL
from gatviz.draw import charts
from gatviz.draw.blocks import Block, Chart, Explorer, Row, Stack, Toggle
from gatviz.draw.words import accuracy_text
from gatviz.presets import preset
from gatviz.runs.abilities import Ability
from gatviz.screens import node_view
from gatviz.screens.context import Context
from gatviz.screens.screen import SCORES, Screen, Sheet
from gatviz.store.summaries import stored_summary

TRAINED_KS = (1, 2, 4, 8, None)
SHARES = {
    "edges_kept": "edges kept",
    "nodes_affected": "{noun}s that lose any",
    "within_class": "kept edges within a class",
    "added_removed": "false links dropped",
}

K_AXIS = charts.CATEGORIES | charts.titled("K")

BESIDE_DROPOUT = Toggle(
    "Beside dropout",
    "random=true&map=&list=",
    "random=",
    "C-GAT replaces GAT's attention dropout by top-K. This shows both on one neighbourhood.",
)

Effects = dict[int | None, KEffect]


def draw(context: Context) -> Sheet:
    shown = node_view.shown(context, usual_head=1)
    shown.facts["leadsWithK"] = True
    if not shown.is_in_page and not shown.facts["cutsToK"]:
        shown.facts["effect"] = k_effect(shown.subject.run)
    config = context.trained.config
    rate = config.attention_dropout if config and config.links else 0
    shown.facts["dropout"] = {"rate": rate or preset("gat").attention_dropout, "isUsed": rate > 0}
    controls = [
        node_view.k_slider(context),
        context.layer_choice(),
        context.head_choice(shown.subject.head),
        node_view.modes(),
        BESIDE_DROPOUT,
    ]
    sheet = shown.sheet(context, Explorer(shown.parts, shown.facts), controls)
    sheet.in_browser += ("random", "draw")
    if not context.is_live:
        sheet.sections = [context.section("every-k", "What would every K do?", _every_k)]
    return sheet


def _every_k(context: Context) -> tuple[str, Block]:
    run, afterwards = context.trained, context.ask(every_k, as_trained=True)
    if not run.can(Ability.MOVE_K):
        answer = "This model cannot run again, so this shows no accuracy."
        return answer, _kept(context, afterwards)

    trained, others = {}, []
    can_train = run.can(Ability.TRAIN_AGAIN)
    if can_train and not (run.stopped or run.header.is_edited):
        trained[run.network_config.top_k] = run.accuracy["val"]
    for k in TRAINED_KS if can_train else ():
        if k in afterwards and k not in trained:
            others.append(context.state.variant(replace(run.network_config, top_k=k)))
            if summary := stored_summary(context.graph, others[-1].config):
                trained[k] = summary["val_accuracy"]
    body: list[Block] = [Row([_accuracy(context, afterwards, trained), _kept(context, afterwards)])]
    if offer := context.offer_of(others, "Train with other values of K"):
        body.append(offer)
    return _best_k(afterwards, run.num_nodes_in(VAL)), Stack(body)


def _best_k(afterwards: Effects, nodes: int) -> str:
    accuracy = {k: effect.val_accuracy for k, effect in afterwards.items()}
    best = max(accuracy, key=accuracy.__getitem__)
    text = (
        f"Applied to this one network with no edits, K={best or 'all'} does best on validation "
        f"({accuracy_text(accuracy[best], nodes)})"
    )
    if best != 1 and 1 in accuracy:
        return f"{text}, and K=1 gives {accuracy_text(accuracy[1], nodes)}."
    return f"{text}."


def _accuracy(context: Context, afterwards: Effects, trained: dict[int | None, float]) -> Chart:
    clicks = [f"k={k or 'none'}" for k in afterwards]
    accuracy = [effect.val_accuracy for effect in afterwards.values()]
    line = charts.series("K applied afterwards", _names(afterwards), accuracy, 0, "lines+markers")
    points = charts.series(
        "trained with this K", _names(trained), [*trained.values()], 2, "markers"
    )
    points["marker"] |= {"symbol": "diamond-open", "size": 15, "line": {"width": 3}}
    traces = [line | {"customdata": clicks}, points]
    return charts.chart("Validation accuracy", traces, K_AXIS, charts.PERCENT, _marker(context))


def _kept(context: Context, afterwards: Effects) -> Chart:
    shares = {
        label.format(noun=context.graph.noun): [getattr(x, name) for x in afterwards.values()]
        for name, label in SHARES.items()
        if not math.isnan(getattr(afterwards[None], name))
    }
    traces = charts.lines(_names(afterwards), shares, "lines+markers")
    return charts.chart("What is kept", traces, K_AXIS, charts.SHARE, _marker(context))


def _names(ks: Iterable[int | None]) -> list[str]:
    return [str(k or "all") for k in ks]


def _marker(context: Context) -> tuple[str, str]:
    return "k", str(context.trained.trace.top_k or "none")


SCREEN = Screen(
    view="kept",
    title="Kept",
    question="Which edges does top-K keep for this {noun}?",
    draw=draw,
    needs=(SCORES,),
    is_live=True,
)
