"""C-GAT's two margins, at one node and over the whole graph."""

from typing import Any

import numpy as np

from gatviz.analysis.margins import NodeScores, node_scores, satisfied
from gatviz.analysis.neighbours import Subject
from gatviz.config import is_constrained
from gatviz.data.splits import TRAIN, VAL
from gatviz.draw.blocks import Block, Column, Panel
from gatviz.draw.html import MAX_ROWS, Templates, node_tag
from gatviz.draw.panels import node_card
from gatviz.draw.words import count, percent
from gatviz.screens.code import attention_code
from gatviz.screens.context import Context
from gatviz.screens.notices import FEW_PAIRS
from gatviz.screens.screen import OWN_NETWORK, SCORES, Screen, Sheet

MAX_PAIR_LINES = 60
LANES = {
    "other": "Other class",
    "same": "Same class",
    "unknown": "Class not known",
    "stranger": "Not linked",
}

templates = Templates(__file__)


def draw(context: Context) -> Sheet:
    subject = context.subject(one_head=True)
    found = context.ask(node_scores, *subject[1:])
    classes, graph = found.class_violations, found.graph_violations
    answer = (
        f"Its own class leads the others by the margin in {classes.size - classes.sum():,} of "
        f"{count(classes.size, 'pair')}, and neighbours lead strangers in "
        f"{graph.size - graph.sum():,} of {graph.size:,}."
    )
    if classes.size == graph.size == 0:
        answer = "It has no neighbour, so neither margin applies."
    return Sheet(
        answer,
        Column([node_card(subject.run, subject.node), _axis(subject, found)]),
        [context.layer_choice(), context.head_choice(subject.head, with_mean=False)],
        [context.section("overall", "How often are the margins met?", _overall)],
        subject=subject,
        python=attention_code(subject),
    )


def _axis(subject: Subject, found: NodeScores) -> Panel:
    """Scores on one axis, with a line for each pair that is closer than its margin."""
    run, config, heard = subject.run, subject.run.recipe, subject.incoming
    every = np.concatenate([*found.scores.values(), [0]])
    margins = {"class": config.class_margin, "graph": config.graph_margin}
    low = np.floor(every.min())
    high = max(np.ceil(every.max()), low + np.ceil(max(*margins.values(), 1)))
    kinds = [kind for kind in LANES if kind != "unknown" or len(found.nodes[kind])]
    dropped = set(heard.source[~heard.kept].tolist())
    dots: dict[str, list[dict[str, Any]]] = {
        kind: [
            node_tag(run.graph, node, subject.node)
            | {"score": score, "x": (score - low) / (high - low), "lane": lane}
            | {"is_dropped": node in dropped}
            for node, score in zip(found.nodes[kind], found.scores[kind], strict=True)
        ]
        for lane, kind in enumerate(kinds)
    }
    neighbours = [dot for dot in dots["same"] + dots.get("unknown", []) if not dot["is_self"]]
    broken = {
        "class": _pairs(dots["same"], dots["other"], found.class_violations),
        "graph": _pairs(neighbours, dots["stranger"], found.graph_violations),
    }
    html = templates.render(
        "margins",
        lanes=[LANES[kind] for kind in kinds],
        dots=[dot for lane in dots.values() for dot in lane[:MAX_ROWS]],
        broken=broken,
        ticks={value: n / 4 for n, value in enumerate(np.linspace(low, high, 5))},
        margins={name: (value, value / (high - low)) for name, value in margins.items()},
    )
    return Panel(
        html,
        f"A line joins a pair that misses its margin. It keeps {heard.kept.sum()} of "
        f"{count(len(heard.rows), 'edge')}; a hollow dot is dropped. The {len(dots['stranger'])} "
        "strangers are drawn at random, and only training and validation labels count as known.",
    )


def _pairs(better: list[Any], worse: list[Any], misses: np.ndarray) -> list[tuple[Any, Any]]:
    pairs = np.argwhere(misses)
    return [(better[j], worse[k]) for j, k in pairs[:: 1 + len(pairs) // MAX_PAIR_LINES]]


def _overall(context: Context) -> tuple[str, Block]:
    found = context.ask(satisfied, context.layer)
    train, val = found["class", TRAIN], found["class", VAL]
    if train.pairs < FEW_PAIRS:
        answer = (
            f"With {count(train.pairs, 'usable pair')}, the class loss has next to nothing to work "
            "on: it needs training labels at both ends of an edge."
        )
    else:
        answer = (
            f"In layer {context.layer}, the class margin holds for {percent(train.by_margin, 0)} "
            f"of pairs at training nodes and {percent(val.by_margin, 0)} at validation nodes. A "
            "gap is attention overfitting."
        )
    if not is_constrained(context.trained.recipe):
        answer += " This run was trained with neither margin."
    parts = {TRAIN: "training", VAL: "validation"}
    rows = [(margin, parts[part], each) for (margin, part), each in sorted(found.items())]
    return answer, Panel(templates.render("satisfied", rows=rows), grows=False)


SCREEN = Screen(
    view="margins",
    title="Margins",
    question="Do the right neighbours score highest?",
    draw=draw,
    needs=(OWN_NETWORK, SCORES),
)
