"""One node under several runs: other seeds, another model, or an edited graph."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from gatviz.analysis.comparison import all_edges
from gatviz.analysis.neighbours import Subject
from gatviz.analysis.weights import MEAN, weights_at
from gatviz.config import SETTINGS, differences, spell
from gatviz.figures.panels.html import MAX_ROWS, Panel, node_tag, render
from gatviz.figures.sentences.words import count, percent
from gatviz.runs.run import Run


def seed_table(subject: Subject, runs: Sequence[Run]) -> Panel:
    graph, edges, node = subject.run.graph, subject.run.trace.edges, subject.node
    keys, sources = edges.keys[edges.into(node)], edges.source[edges.into(node)]
    weights = np.array([weights_at(run, subject.layer, MEAN, keys)[0] for run in runs])
    rows = [
        node_tag(graph, sources[n], node) | {"weights": weights[:, n]}
        for n in np.argsort(-weights.mean(axis=0), kind="stable")[:MAX_ROWS]
    ]
    ((label, votes),) = Counter(run.trace.predicted[node] for run in runs).most_common(1)
    text = f"{votes} of {len(runs)} seeds predict {graph.classes[label]}."
    if len(keys) > 1 and np.ptp(weights) > 1e-6:
        ((best, votes),) = Counter(weights.argmax(axis=1)).most_common(1)
        apart, off = weights.std(axis=0, ddof=1).mean(), abs(weights.mean(0) - 1 / len(keys)).mean()
        text += (
            f" {votes} listen most to {graph.name(sources[best])}. A weight varies by {apart:.3f} "
            f"between seeds, and lies {off:.3f} from uniform on average."
        )
    return Panel(render("seeds", rows=rows, edges=len(keys)), text)


def difference_table(first: Subject, second: Subject) -> Panel:
    rows = sorted(_paired_rows(first, second), key=lambda row: -abs(row["change"]))
    html = render(
        "paired",
        rows=rows[:MAX_ROWS],
        edges=len(rows),
        titles=("A", "B", "A − B"),
        sign=-1,
        editable=False,
    )
    moved = sum(abs(row["change"]) for row in rows) / 2
    return Panel(html, f"The two runs place {moved:.0%} of this node's weight differently.")


def edit_table(before: Subject, after: Subject) -> Panel:
    rows = _paired_rows(before, after)  # in the trained order, so that no row moves under the hand
    html = render(
        "paired",
        rows=rows[:MAX_ROWS],
        edges=len(rows),
        titles=("Trained", "Now", "Change"),
        sign=1,
        editable=True,
    )
    label = before.run.trace.predicted[before.node]
    old, new = (each.run.trace.probabilities[each.node, label] for each in (before, after))
    name = before.run.graph.classes[label]
    if before.run is after.run:
        return Panel(html, "Cut a link here, add one above, or change K. The weights stay frozen.")
    return Panel(html, f"The probability of {name} goes from {percent(old)} to {percent(new)}.")


def _paired_rows(first: Subject, second: Subject) -> list[dict[str, Any]]:
    edges = all_edges(first.run.trace.edges, second.run.trace.edges)
    into = edges.into(first.node)
    sides = [weights_at(s.run, s.layer, s.head, edges.keys[into]) for s in (first, second)]
    (one, _, in_first), (other, *_) = sides
    return [
        node_tag(first.run.graph, edges.source[into][n], first.node)
        | {"added": edges.added[into][n], "change": other[n] - one[n]}
        | {
            "sides": [
                {"weight": w[n], "kept": kept[n], "present": has[n]} for w, kept, has in sides
            ]
        }
        for n in np.lexsort((-one, in_first))
    ]


def describe_edits(trained: Run, edited: Run) -> str:
    if edited is trained:
        return f"Nothing is edited yet. Validation accuracy is {percent(trained.accuracy['val'])}."
    moved = (abs(edited.trace.probabilities - trained.trace.probabilities) > 1e-6).any(axis=1).sum()
    flipped = (edited.trace.predicted != trained.trace.predicted).sum()
    return (
        f"The edits reach {count(moved, trained.graph.noun)} and change "
        f"{count(flipped, 'prediction')}. Validation accuracy: {percent(trained.accuracy['val'])} "
        f"as trained, {percent(edited.accuracy['val'])} now. The stored run is untouched."
    )


def node_lists(run: Run, groups: Mapping[str, np.ndarray], sentence: str) -> Panel:
    lists = {
        f"{title}: {len(nodes)}": [node_tag(run.graph, node) for node in nodes[:MAX_ROWS]]
        for title, nodes in groups.items()
    }
    return Panel(render("lists", lists=lists), sentence)


def settings_table(first: Run, second: Run) -> Panel:
    names = differences(first.recipe, second.recipe)
    rows = [
        (SETTINGS[name].label, *(spell(getattr(run.recipe, name)) for run in (first, second)))
        for name in names
    ]
    for part, title in (("val", "Validation accuracy"), ("test", "Test accuracy")):
        rows.append((title, *(percent(run.accuracy[part]) for run in (first, second))))
    return Panel(
        render("settings", rows=rows), f"The runs differ in {count(len(names), 'setting')}."
    )
