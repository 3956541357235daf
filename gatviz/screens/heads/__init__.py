"""Every head's weights for one node, and how selective each is over the whole graph."""

import math
from dataclasses import replace

from gatviz.analysis.edits import accuracy_without_each_head
from gatviz.analysis.measures import cross_class_share, mean_entropy
from gatviz.analysis.weights import MEAN, Head, head_view, uniform_weights
from gatviz.data.derived import derived
from gatviz.draw.blocks import Block, Button, Heads, Panel, Stack
from gatviz.draw.html import Templates
from gatviz.draw.words import fixed, percent
from gatviz.runs.run import Run
from gatviz.screens import node_view
from gatviz.screens.code import attention_code, table_code
from gatviz.screens.context import Context
from gatviz.screens.screen import Screen, Sheet
from gatviz.store.cache import NotReadyError

VERDICTS = {0.97: "close to uniform", 0.85: "mildly selective", -math.inf: "selective"}  # entropy

templates = Templates(__file__)


def draw(context: Context) -> Sheet:
    shown = node_view.shown(context)
    run, node, layer, head = shown.subject
    if shown.facts["canDropHeads"] and not shown.is_in_page:
        try:
            shown.facts["losses"] = _losses(context)
        except NotReadyError:
            context.is_waiting = True
    modes = node_view.modes(with_map=False, list_label="Table")
    controls = [context.layer_choice(), context.head_choice(head), modes]
    sheet = shown.sheet(context, Heads(shown.parts, shown.facts), controls)
    sheet.sections = [context.section("overall", "How selective is attention overall?", _overall)]
    id_ = (context.state.nodes or [run.graph.ids[node]])[0]
    every_head = table_code(f"gatviz.attention(run, {id_!r}, layer={layer})")
    sheet.python = attention_code(shown.subject._replace(head=MEAN), node=id_) + every_head
    return sheet


def _losses(context: Context) -> dict[int, list[float]]:
    """Return the validation accuracy that is lost without each head of the layer on show."""
    without = context.ask(accuracy_without_each_head, context.layer, as_trained=True)
    return {context.layer: [context.trained.accuracy["val"] - each for each in without]}


def _overall(context: Context) -> tuple[str, Block]:
    run, layer = context.trained, context.layer
    measures = _measures(run)
    uniform = cross_class_share(run, uniform_weights(run.trace.edges)).uniform
    heads = list(max(measures.values(), key=lambda by_head: len(by_head)))
    html = templates.render("overall", measures=measures, heads=heads, uniform=uniform)
    about_run = "These figures are for the trained model, before your changes."
    body: list[Block] = [Panel(html, about_run, grows=False)]
    if run.config and not run.config.noise:
        noisy = context.change(run=context.state.variant(replace(run.config, noise=1)))
        about = "Train on the graph with one false link for each real one."
        body.append(Button("Make attention matter", [noisy], about))
    return _selectivity(layer, *measures[layer][_heads(run, layer)[0]], uniform), Stack(body)


def _selectivity(layer: int, entropy: float, share: float, uniform: float) -> str:
    if math.isnan(entropy):
        return f"Layer {layer} has no choice to make: it has no scores, or no node has two edges."
    verdict = next(words for least, words in VERDICTS.items() if round(entropy, 2) >= least)
    answer = (
        f"In layer {layer}, averaged over its heads, it is {verdict}, at {fixed(entropy, 2)} of "
        "the maximum entropy."
    )
    if not math.isnan(share):
        answer += (
            f" {percent(share, 0)} of the weight on neighbours goes to another class; uniform "
            f"weights would give {percent(uniform, 0)}."
        )
    return answer


@derived
def _measures(run: Run) -> dict[int, dict[Head, tuple[float, float]]]:
    """Return the relative entropy and the cross-class share, by layer and head."""
    found: dict[int, dict[Head, tuple[float, float]]] = {}
    for layer in range(1, len(run.trace.layers) + 1):
        entropy, found[layer] = mean_entropy(run, layer), {}
        for head in _heads(run, layer):
            share = cross_class_share(run, head_view(run, layer, head).weights).attention
            found[layer][head] = entropy.mean() if head == MEAN else entropy[head - 1], share
    return found


def _heads(run: Run, layer: int) -> list[Head]:
    heads = run.trace.layers[layer - 1].heads
    return [MEAN, *range(1, heads + 1)] if heads > 1 else [1]


SCREEN = Screen(
    view="heads",
    title="Heads",
    question="Do the heads agree?",
    draw=draw,
    is_live=True,
)
