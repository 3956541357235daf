"""C-GAT's two margins, at one node and over the whole graph."""

from typing import NamedTuple

import numpy as np

from gatviz.analysis.margins import NodeScores, node_scores, satisfied
from gatviz.analysis.neighbours import Subject
from gatviz.config import is_constrained
from gatviz.data.graph import UNLABELLED
from gatviz.data.splits import TRAIN, VAL
from gatviz.draw.blocks import Block, Panel, Stack
from gatviz.draw.html import MAX_ROWS, Templates, node_tag
from gatviz.draw.panels import node_card
from gatviz.draw.words import count, percent
from gatviz.runs.abilities import Ability
from gatviz.screens.code import attention_code
from gatviz.screens.context import Context
from gatviz.screens.margins.pairs import MarginPairs, pairs_of
from gatviz.screens.notices import FEW_PAIRS
from gatviz.screens.screen import SCORES, Screen, Sheet, able_to

MAX_PAIR_LINES = 60  # for each margin
LANES = {
    "other": "Other class",
    "same": "Same class",
    "unknown": "Class held out",
    "negative": "Non-neighbour",
}

templates = Templates(__file__)


class Margin(NamedTuple):
    size: float
    pairs: MarginPairs
    lines: np.ndarray  # [few, 2] the pairs that are drawn, as places among the points


class Points(NamedTuple):
    """[P] every source of the target node, and some non-neighbours."""

    node: np.ndarray
    score: np.ndarray
    kind: np.ndarray  # a key of LANES

    @classmethod
    def of(cls, found: NodeScores) -> "Points":
        kinds = np.repeat(list(found.nodes), [len(nodes) for nodes in found.nodes.values()])
        nodes, scores = (np.concatenate(list(each.values())) for each in found)
        return cls(nodes, scores, kinds)

    def margin(self, is_better: np.ndarray, is_worse: np.ndarray, size: float) -> Margin:
        better, worse = np.flatnonzero(is_better), np.flatnonzero(is_worse)
        pairs = pairs_of(self.score[better], self.score[worse], size, MAX_PAIR_LINES)
        one, other = pairs.shown.T
        return Margin(size, pairs, np.stack([better[one], worse[other]], axis=1))


def draw(context: Context) -> Sheet:
    subject = context.subject(one_head=True)
    points = Points.of(context.ask(node_scores, *subject[1:]))
    kind, config = points.kind, subject.run.network_config
    is_neighbour = np.isin(kind, ("same", "unknown")) & (points.node != subject.node)
    margins = {
        "class": points.margin(kind == "same", kind == "other", config.class_margin),
        "graph": points.margin(is_neighbour, kind == "negative", config.graph_margin),
    }
    return Sheet(
        _answer(margins["class"].pairs, margins["graph"].pairs),
        Stack([node_card(subject.run, subject.node), _axis(subject, points, margins)]),
        [context.layer_choice(), context.head_choice(subject.head, with_mean=False)],
        [context.section("overall", "How often are the margins met?", _overall)],
        subject=subject,
        python=attention_code(subject),
    )


def _answer(classes: MarginPairs, graph: MarginPairs) -> str:
    if not (classes.total or graph.total):
        return "It has no pair of scores to compare, so neither margin applies."
    by_class = "The class margin has no pair here"
    if classes.total:
        by_class = f"Its own class outscores the others by the margin in {_met(classes)}"
    by_graph = "the graph margin has no pair here"
    if graph.total:
        by_graph = f"neighbours outscore non-neighbours by the margin in {_met(graph)}"
    return f"{by_class}, and {by_graph}."


def _met(pairs: MarginPairs) -> str:
    return f"{pairs.met:,} of {count(pairs.total, 'pair')}"


def _axis(subject: Subject, points: Points, margins: dict[str, Margin]) -> Panel:
    """Scores on one axis, with a line for each pair that is closer than its margin."""
    low = np.floor(points.score.min(initial=0))
    widest = max(1, *(margin.size for margin in margins.values()))
    high = max(np.ceil(points.score.max(initial=0)), low + np.ceil(widest))
    kinds = [kind for kind in LANES if kind != "unknown" or kind in points.kind]
    incoming = subject.incoming
    is_dropped = np.isin(points.node, incoming.source[~incoming.kept])

    # A hub's lanes are cut short, but keep what top-K keeps and the ends of every line.
    by_lane = [np.flatnonzero(points.kind == kind) for kind in kinds]
    firsts = [lane[np.argsort(is_dropped[lane], kind="stable")[:MAX_ROWS]] for lane in by_lane]
    ends = [margin.lines.ravel() for margin in margins.values()]
    dots = {
        n: node_tag(subject.run.graph, points.node[n], subject.node)
        | {"score": points.score[n], "x": (points.score[n] - low) / (high - low)}
        | {"lane": kinds.index(points.kind[n]), "is_dropped": is_dropped[n]}
        for n in np.unique(np.concatenate(firsts + ends)).tolist()
    }
    html = templates.render(
        "margins",
        lanes=[f"{LANES[kind]} ({len(lane):,})" for kind, lane in zip(kinds, by_lane, strict=True)],
        dots=dots,
        broken={name: margin.lines.tolist() for name, margin in margins.items()},
        ticks={value: n / 4 for n, value in enumerate(np.linspace(low, high, 5))},
        margins={name: (x.size, x.size / (high - low)) for name, x in margins.items()},
    )
    sentences = [
        _about_marks(margins, len(dots), len(points.node)),
        _about_top_k(subject, points, is_dropped),
        "Non-neighbours (negative samples) are drawn at random. Test labels are held out.",
    ]
    return Panel(html, " ".join(sentences))


def _about_marks(margins: dict[str, Margin], dots: int, points: int) -> str:
    lines = sum(len(margin.lines) for margin in margins.values())
    missed = sum(margin.pairs.missed for margin in margins.values())
    text = "A line joins a pair that misses its margin"
    text += f"; {lines} of the {missed:,} lines are drawn." if lines < missed else "."
    return f"{text} {dots:,} of the {points:,} dots are drawn." if dots < points else text


def _about_top_k(subject: Subject, points: Points, is_dropped: np.ndarray) -> str:
    """It counts as Kept does, by every label, and says where the lanes differ from that."""
    edges, dropped = int((points.kind != "negative").sum()), int(is_dropped.sum())
    text = f"It keeps {edges - dropped:,} of {count(edges, 'edge')} in head {subject.head}"
    labels = subject.run.graph.labels
    if subject.heads_off:
        return f"Head {subject.head} is switched off, so the dots of its edges are hollow."
    if not dropped:
        return f"{text}."
    text += "; a hollow dot is dropped."
    if labels[subject.node] == UNLABELLED:
        return text
    is_foreign = is_dropped & ~np.isin(labels[points.node], (UNLABELLED, labels[subject.node]))
    text += f" Of the {dropped:,} dropped, {is_foreign.sum():,} came from another class"
    held_out = (is_foreign & (points.kind == "unknown")).sum()
    return f"{text}, {held_out:,} of them in the held-out lane." if held_out else f"{text}."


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
    if not is_constrained(context.trained.network_config):
        answer += " This run was trained with neither margin."
    parts = {TRAIN: "training", VAL: "validation"}
    rows = [(margin, parts[part], each) for (margin, part), each in sorted(found.items())]
    return answer, Panel(templates.render("satisfied", rows=rows), grows=False)


SCREEN = Screen(
    view="margins",
    title="Margins",
    question="Do the right neighbours get the highest attention scores?",
    draw=draw,
    needs=(SCORES, able_to(Ability.SCORE_ANY_PAIR)),
)
