"""Which edges survive top-K, and what every K would do."""

import math
from collections.abc import Iterable
from dataclasses import replace

from gatviz.analysis.top_k import KEffect, every_k, k_effect
from gatviz.draw import charts
from gatviz.draw.blocks import Block, Chart, Column, Panel, Row
from gatviz.draw.html import Templates
from gatviz.draw.words import percent
from gatviz.screens import explorer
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

Effects = dict[int | None, KEffect]

templates = Templates(__file__)


def draw(context: Context) -> Sheet:
    subject = explorer.subject(context, usual=1)
    slider = replace(explorer.k_slider(context), label="Keep the best K")
    controls = [
        slider,
        context.layer_choice(),
        context.head_choice(subject.head),
        explorer.map_toggle(),
    ]
    body = explorer.explorer(
        context, leads_with_k=True, aside=context.later(lambda: _effect(context))
    )
    sheet = Sheet("", body, controls, subject=subject, python=explorer.python(context, subject))
    if not context.is_live:
        sheet.sections = [context.section("every-k", "What would every K do?", _every_k)]
    return sheet


def _effect(context: Context) -> Panel:
    trained, run = context.trained, context.run
    rows = {
        label.format(noun=run.graph.noun): getattr(k_effect(run), name)
        for name, label in SHARES.items()
    }
    if run.has_classes:
        rows["validation accuracy"] = k_effect(run).val_accuracy
    is_changed = run is not trained and not trained.header.is_edited  # or that accuracy is lost
    html = templates.render(
        "effect",
        k=run.trace.top_k or "all",
        trained_k=(trained.header.own_k or "all") if run.config else None,
        trained_accuracy=trained.accuracy["val"] if is_changed else None,
        rows={label: share for label, share in rows.items() if not math.isnan(share)},
    )
    return Panel(html, grows=False)


def _every_k(context: Context) -> tuple[str, Block]:
    run, afterwards = context.trained, context.ask(every_k, as_trained=True)
    if run.config is None:
        answer = "A recorded model cannot run again, so this shows no accuracy."
        return answer, _kept(context, afterwards)

    trained, others = {}, []
    if not (run.stopped or run.header.is_edited):
        trained[run.recipe.top_k] = run.accuracy["val"]
    for k in TRAINED_KS:
        if k in afterwards and k not in trained:
            others.append(context.state.variant(replace(run.recipe, top_k=k)))
            if summary := stored_summary(context.graph, others[-1].config):
                trained[k] = summary["val_accuracy"]
    body: list[Block] = [Row([_accuracy(context, afterwards, trained), _kept(context, afterwards)])]
    if offer := context.offer_of(others, "Train with other values of K"):
        body.append(offer)
    return _best_k(afterwards, has_edits=bool(context.state.edits)), Column(body)


def _best_k(afterwards: Effects, has_edits: bool) -> str:
    accuracy = {k: effect.val_accuracy for k, effect in afterwards.items()}
    best = max(accuracy, key=accuracy.__getitem__)
    network = "this one network, without your edited links" if has_edits else "this one network"
    text = (
        f"Applied to {network}, K={best or 'all'} does best on validation "
        f"({percent(accuracy[best])})"
    )
    if best != 1 and 1 in accuracy:
        return f"{text}, and K=1 gives {percent(accuracy[1])}."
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
    question="Which edges does this {noun} keep?",
    draw=draw,
    needs=(SCORES,),
    is_live=True,
    in_browser=explorer.IN_BROWSER,
)
