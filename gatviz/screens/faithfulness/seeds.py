"""The section that shows one node's weights under five seeds."""

from collections import Counter

import numpy as np

from gatviz.analysis.studies import other_seeds
from gatviz.analysis.weights import MEAN, weights_at
from gatviz.draw.blocks import Block, Controls, Offer, Panel, Sentence, Stack
from gatviz.draw.html import DOZEN, Templates, node_tag
from gatviz.draw.panels import bar_scale
from gatviz.draw.words import class_name, fixed, quote
from gatviz.errors import InputError
from gatviz.screens.context import Context
from gatviz.screens.screen import SCORES

templates = Templates(__file__)


def other_seeds_section(context: Context) -> tuple[str, Block]:
    if context.shows_own_paper:
        raise InputError("Seeds are compared as trained, and no seed was trained with your paper.")
    graph, edges, node = context.graph, context.trained.trace.edges, context.nodes[0]
    requests = [
        context.state.variant(config) for config in other_seeds(context.trained.network_config)
    ]
    runs = context.runs_for(requests, "Train five seeds")
    if isinstance(runs, Offer):
        return "With other starting parameters, the network may attend to other neighbours.", runs

    ((label, votes),) = Counter(run.trace.predicted[node] for run in runs).most_common(1)
    answer = f"As trained, {votes} of {len(runs)} seeds predict {class_name(graph, label)}."
    if not SCORES.is_met(context.trained):
        return answer, Sentence("The weights depend only on the degrees, not on the seed.", "faint")

    keys, sources = edges.keys[edges.into(node)], edges.source[edges.into(node)]
    weights = np.array([weights_at(run, context.layer, MEAN, keys).weights for run in runs])
    if len(keys) > 1 and np.ptp(weights) > 1e-6:
        ((best, votes),) = Counter(weights.argmax(axis=1)).most_common(1)
        name = "the target node itself" if sources[best] == node else quote(graph, sources[best])
        apart = weights.std(axis=0, ddof=1).mean()
        off = abs(weights.mean(axis=0) - 1 / len(keys)).mean()
        answer += (
            f" In layer {context.layer}, {votes} attend most to {name}. A weight varies by "
            f"{fixed(apart)} between seeds, and lies {fixed(off)} from uniform (1/deg) on average."
        )
    rows = [
        node_tag(graph, sources[n], node) | {"weights": weights[:, n]}
        for n in np.argsort(-weights.mean(axis=0), kind="stable")[:DOZEN]
    ]
    top = bar_scale(len(keys), weights.max(initial=0))
    table = Panel(templates.render("seeds", rows=rows, edges=len(keys), top=top), grows=False)
    return answer, Stack([Controls([context.layer_choice()]), table])
