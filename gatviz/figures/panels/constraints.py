"""C-GAT's two margins, and why GAT's scoring cannot meet them."""

from collections.abc import Mapping

import numpy as np

from gatviz.analysis.margins import NodeScores, Satisfied
from gatviz.analysis.neighbours import Subject
from gatviz.analysis.ranking import differing_pairs, sampled_pairs, shared_scores
from gatviz.data.splits import TRAIN, VAL
from gatviz.figures.panels.html import MAX_ROWS, Panel, node_tag, render
from gatviz.figures.sentences.runs import FEW_PAIRS
from gatviz.figures.sentences.words import count, percent
from gatviz.runs.run import Run

MAX_PAIR_LINES = 120
LANES = {
    "other": "Other class",
    "same": "Same class",
    "unknown": "Class not known",
    "stranger": "Not linked",
}


def margin_axis(subject: Subject, found: NodeScores) -> Panel:
    """Scores on one axis, with a line for each pair that is closer than its margin."""
    run, config = subject.run, subject.run.recipe
    every = np.concatenate([*found.scores.values(), [0]])
    margins = {"class": config.class_margin, "graph": config.graph_margin}
    low = np.floor(every.min())
    high = max(np.ceil(every.max()), low + np.ceil(max(*margins.values(), 1)))
    kinds = [kind for kind in LANES if kind != "unknown" or len(found.nodes[kind])]
    dots = {
        kind: [
            node_tag(run.graph, node, subject.node)
            | {"score": score, "x": (score - low) / (high - low), "lane": lane}
            for node, score in zip(found.nodes[kind], found.scores[kind], strict=True)
        ]
        for lane, kind in enumerate(kinds)
    }
    neighbours = [dot for dot in dots["same"] + dots.get("unknown", []) if not dot["is_self"]]
    broken = {
        "class": [
            (dots["same"][j], dots["other"][k]) for j, k in np.argwhere(found.class_violations)
        ],
        "graph": [
            (neighbours[j], dots["stranger"][k]) for j, k in np.argwhere(found.graph_violations)
        ],
    }
    html = render(
        "margins",
        lanes=[LANES[kind] for kind in kinds],
        dots=[dot for lane in dots.values() for dot in lane[:MAX_ROWS]],
        broken={name: pairs[:: 1 + len(pairs) // MAX_PAIR_LINES] for name, pairs in broken.items()},
        ticks={value: n / 4 for n, value in enumerate(np.linspace(low, high, 5))},
        margins={name: (value, value / (high - low)) for name, value in margins.items()},
    )
    return Panel(
        html,
        f"Lines join pairs that miss their margin: {len(broken['class'])} of "
        f"{count(found.class_violations.size, 'class pair')}, and {len(broken['graph'])} of "
        f"{count(found.graph_violations.size, 'pair')} of a neighbour and one of "
        f"{len(dots['stranger'])} unlinked {run.graph.noun}s drawn at random.",
    )


def satisfied_table(run: Run, found: Mapping[tuple[str, int], Satisfied]) -> Panel:
    parts = {TRAIN: "training", VAL: "validation"}
    rows = [
        (margin, parts[part], f"{x.pairs:,}", percent(x.by_margin, 0), percent(x.in_order, 0))
        for (margin, part), x in sorted(found.items())
    ]
    train, val = found["class", TRAIN], found["class", VAL]
    if train.pairs < FEW_PAIRS:
        text = (
            f"With {count(train.pairs, 'usable pair')}, the class loss has next to nothing to work "
            "on: it needs training labels at both ends of an edge."
        )
    else:
        text = (
            f"The class margin holds for {percent(train.by_margin, 0)} of pairs at training nodes "
            f"and {percent(val.by_margin, 0)} at validation nodes. A gap is attention overfitting."
        )
    if not run.recipe.class_weight and not run.recipe.graph_weight:
        text += " This run was trained with neither margin."
    return Panel(render("satisfied", rows=rows), text)


def ranking_diagram(run: Run, pair: tuple[int, int], layer: int, head: int) -> Panel:
    """Two listeners' orders of the sources that they share. Lines cross where they differ."""
    sources, scores = shared_scores(run, pair, layer, head)
    ranks = np.argsort(-scores, axis=1, kind="stable").argsort(axis=1)
    lines = [
        node_tag(run.graph, source) | {"scores": scores[:, n], "ranks": ranks[:, n]}
        for n, source in enumerate(sources)
    ]
    is_static = run.recipe.scoring == "gat"
    html = render(
        "ranking",
        title="GAT's scoring" if is_static else "GATv2's scoring",
        listeners=[node_tag(run.graph, node) for node in pair],
        lines=lines,
    )
    why = (
        "The listener only adds a constant before a rising function, so the order cannot change."
        if is_static
        else "The two ends meet before the nonlinearity, so each listener can have its own order."
    )
    differ, pairs = len(differing_pairs(run, layer, head)), len(sampled_pairs(run.trace.edges))
    return Panel(
        html,
        f"The orders differ for {differ} of {count(pairs, 'sampled pair')} of listeners. {why}",
    )
