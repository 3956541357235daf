"""Every head's weights for one node, and how selective each is over the whole graph."""

import math
from dataclasses import replace

import numpy as np

from gatviz.analysis.measures import cross_class_share, mean_entropy
from gatviz.analysis.neighbours import Subject
from gatviz.analysis.weights import MEAN, Head, head_view, uniform_weights
from gatviz.data.derived import derived
from gatviz.draw.blocks import Block, Button, Column, Panel, Sentence
from gatviz.draw.html import DOZEN, MAX_ROWS, Templates, node_tag
from gatviz.draw.neighbourhood import still_order
from gatviz.draw.panels import node_card
from gatviz.draw.words import count, fixed, percent, quote
from gatviz.runs.run import Run
from gatviz.screens.code import attention_code, table_code
from gatviz.screens.context import Context
from gatviz.screens.screen import Screen, Sheet

VERDICTS = {0.97: "close to uniform", 0.85: "mildly selective", -math.inf: "selective"}  # entropy
CLEAR_LEAD = 1.1  # times an equal share, for a head to have a favourite

templates = Templates(__file__)


def draw(context: Context) -> Sheet:
    subject = context.subject()
    run, node, layer, _ = subject
    edges = run.trace.edges
    rows = np.arange(len(edges))[edges.into(node)]
    rows = rows[run.trace.layers[layer - 1].present[rows]]
    grid: Block = Sentence(f"No edge leads into this {run.graph.noun} in layer {layer}.")
    if len(rows):
        grid = _grid(subject, rows, MAX_ROWS if context.state.shows_all else DOZEN)
    table = f"gatviz.attention(run, {run.graph.ids[node]!r}, layer={layer})"
    return Sheet(
        _answer(subject, rows),
        Column([node_card(run, node), grid]),
        [context.layer_choice(), context.head_choice(subject.head)],
        [context.section("overall", "How selective is attention overall?", _overall)],
        subject=subject,
        python=attention_code(subject._replace(head=MEAN)) + table_code(table),
    )


def _answer(subject: Subject, rows: np.ndarray) -> str:
    run, node, layer, _ = subject
    weights = run.trace.layers[layer - 1].weights[rows]  # [edges, H]
    if len(weights) < 2:
        return f"With {count(len(weights), 'edge')}, no head has a choice to make."
    if weights.shape[1] == 1:
        return f"Layer {layer} has only one head."
    if not run.trace.layers[layer - 1].has_scores:
        return "These weights are fixed, not learnt, so all heads have the same."
    has_favourite = weights.max(axis=0) > CLEAR_LEAD * weights.mean(axis=0)
    if not has_favourite.any():
        return f"All {weights.shape[1]} heads hear its {len(weights)} edges almost equally."
    votes = np.bincount(weights.argmax(axis=0)[has_favourite])
    best = run.trace.edges.source[rows[votes.argmax()]]
    name = "the listener itself" if best == node else quote(run.graph, best)
    favourites = count(int(np.count_nonzero(votes)), "favourite")
    return (
        f"The {weights.shape[1]} heads have {favourites} between them; {name} comes first in "
        f"{votes.max()}."
    )


def _grid(subject: Subject, rows: np.ndarray, most: int) -> Panel:
    run, node, layer, _ = subject
    edges, heads = run.trace.edges, _heads(run, layer)
    views = [head_view(run, layer, head, rows) for head in heads]
    weights = np.stack([view.weights for view in views], axis=1)  # [edges, heads]
    kept = np.stack([view.kept for view in views], axis=1)
    shown = np.argsort(-weights[:, 0], kind="stable")[:most]
    shown = shown[still_order(run.graph, node, edges.source[rows[shown]])]
    if run.trace.layers[layer - 1].has_scores:
        middle, name = 1 / len(rows), "an equal share"
    else:  # such weights need not sum to 1
        middle, name = float(weights.mean()), "the mean weight"
    html = templates.render(
        "heads",
        heads=heads,
        chosen=subject.head,
        rows=[
            node_tag(run.graph, edges.source[rows[n]], node)
            | {"added": edges.added[rows[n]], "cells": list(zip(weights[n], kept[n], strict=True))}
            for n in shown
        ],
        rest=len(rows) - len(shown),
        rest_weights=weights.sum(axis=0) - weights[shown].sum(axis=0),
        uniform=middle or 1,
    )
    return Panel(html, f"Violet is above {name} of {fixed(middle)}, and teal below it.")


def _overall(context: Context) -> tuple[str, Block]:
    run, _, layer, head = context.subject()
    measures = _measures(run)
    uniform = cross_class_share(run, uniform_weights(run.trace.edges)).uniform
    html = templates.render(
        "overall",
        measures=measures,
        heads=list(max(measures.values(), key=lambda by_head: len(by_head))),
        chosen=(layer, head),
        uniform=uniform,
    )
    body: list[Block] = [Panel(html, grows=False)]
    if run.config and not run.config.noise:
        noisy = context.change(run=context.state.variant(replace(run.config, noise=1)))
        about = "Train on the graph with one false link for each real one."
        body.append(Button("Make attention matter", [noisy], about))
    return _selectivity(layer, *measures[layer][head], uniform), Column(body)


def _selectivity(layer: int, entropy: float, share: float, uniform: float) -> str:
    if math.isnan(entropy):
        return f"Layer {layer} has no choice to make: it has no scores, or no node has two edges."
    verdict = next(words for least, words in VERDICTS.items() if round(entropy, 2) >= least)
    answer = f"In layer {layer} it is {verdict}, at {fixed(entropy, 2)} of the maximum entropy."
    if not math.isnan(share):
        answer += (
            f" {percent(share, 0)} of the weight on neighbours goes to another class; equal shares "
            f"would give {percent(uniform, 0)}."
        )
    return answer


@derived
def _measures(run: Run) -> dict[int, dict[Head, tuple[float, float]]]:
    """By layer and head: relative entropy, and cross-class share."""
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
