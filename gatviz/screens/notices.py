"""What a reader must know before trusting the picture."""

import numpy as np

from gatviz.config import SETTINGS, ignored_settings
from gatviz.data.derived import derived
from gatviz.data.pairs import pair_counts
from gatviz.data.splits import TRAIN, VAL
from gatviz.draw.blocks import Block, Button, Controls, Sentence
from gatviz.draw.words import count
from gatviz.runs.run import Run
from gatviz.screens.context import Context
from gatviz.screens.explorer import is_replaying
from gatviz.screens.screen import Screen

FEW_PAIRS = 50


def about(context: Context, screen: Screen, shows_run: bool) -> list[Block]:
    found = _what_if(context, screen)
    run = context.found
    if run and shows_run and not context.is_live and (cautions := _cautions(run)):
        found.append(Sentence(" ".join(cautions), "warning"))
    return found


def _what_if(context: Context, screen: Screen) -> list[Block]:
    """K and edits stay in the address from view to view, so each says what it makes of them."""
    state, run = context.state, context.found
    if screen.page == "data" or not (state.what_if.change(run) if run else state.k != "same"):
        return []
    changes = [] if state.k == "same" else [f"K={state.k or 'all'}"]
    if state.edits:
        changes.append(count(len(state.edits), "edited link"))
    named = " and ".join(changes)
    if context.problem:
        text = f"Your {named} cannot be applied. {context.problem}"
    elif not screen.follows_what_if or context.is_live or is_replaying(context):
        text = f"This view shows networks as trained, without your {named}."
    elif "k" in screen.in_browser and (not state.edits or state.at == "what-if"):
        return []  # its own controls say so
    else:
        text = f"Shown with {named}, applied after training."
    return [Controls([Sentence(text, "warning"), Button("Back to as trained", ["k=&edit="])])]


@derived
def _cautions(run: Run) -> tuple[str, ...]:
    graph, config, found = run.graph, run.config, list(run.notes)
    if run.stopped:
        found.append(f"This run was stopped after epoch {run.epochs}.")
    if config and (ignored := ignored_settings(config)):
        names = ", ".join(SETTINGS[name].label for name in ignored)
        found.append(f"A GCN has no scores, so it ignores: {names}.")
    elif config and config.class_weight:
        pairs = int(pair_counts(run.trace.edges, run.labels_in(TRAIN)).sum())
        if pairs < FEW_PAIRS <= graph.num_nodes:
            found.append(
                f"C-GAT's class loss has only {count(pairs, 'pair')} of edges to learn from. "
                "It needs links between training nodes of different classes."
            )
    labels = graph.labels[run.split == VAL]
    if len(graph.classes) == 1:
        found.append("There is only one class, so every answer is right.")
    elif config and not config.epochs:
        found.append("This network is untrained.")
    elif graph.classes and len(labels) >= 20:
        if run.accuracy["val"] <= np.bincount(labels).max() / len(labels):
            found.append("This run does no better than always guessing the commonest class.")
    if config and config.split == "public" and graph.public_splits is None:
        found.append(f"{graph.title} has no public split, so the per-class split is used.")
    return tuple(found)
