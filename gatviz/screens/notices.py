"""The notices above a picture, which say what a reader must know before trusting it."""

import numpy as np

from gatviz.analysis.depth import FITS_FROM
from gatviz.config import SETTINGS, Config, ignored_settings
from gatviz.data.derived import derived
from gatviz.data.pairs import pair_counts
from gatviz.data.splits import TRAIN, VAL
from gatviz.draw.blocks import Block, Button, Controls, Sentence
from gatviz.draw.words import count
from gatviz.presets import SHALLOW_LAYERS, preset
from gatviz.runs.run import Run
from gatviz.screens import links_helped
from gatviz.screens.context import Context
from gatviz.screens.screen import SCORES, Screen

FEW_PAIRS = 50
FEW_NODES = 20


def about(context: Context, screen: Screen, shows_run: bool, runs_in_page: bool) -> list[Block]:
    """Return the notices for this screen: about K and edits, the graph, and the run."""
    found: list[Block] = []
    is_edited = context.found is not None and context.found.header.is_edited
    if text := _about_what_if(context, screen, runs_in_page):
        undo = Button(f"Back to as {'saved' if is_edited else 'trained'}", ["k=&edit="])
        found.append(Controls([Sentence(text, "warning"), undo]))
    run = context.found
    cautions = context.graph.doubts if screen.page != "data" else ()
    if run and shows_run and not context.is_live:
        cautions += _cautions(run)
    if cautions:
        found.append(Sentence(" ".join(cautions), "warning"))
    return found + links_helped.notice(context)


def _about_what_if(context: Context, screen: Screen, runs_in_page: bool) -> str:
    """Say how this view treats the user's K and edits, which stay in the address between views."""
    state, run = context.state, context.found
    changes = [] if state.k == "same" else [f"K={state.k or 'all'}"]
    if state.edits:
        changes.append(count(len(state.edits), "edit"))
    if screen.page == "data" or not changes:
        return ""
    named = " and ".join(changes)
    if not screen.follows_what_if:
        text = f"This view shows networks as trained, without your {named}."
        is_replaced = context.shows_own_paper and screen.selects_nodes
        return f"{text} They lack your paper, so another is shown." if is_replaced else text
    if run is None:
        return ""
    if context.problem:
        return f"Your {named} cannot be applied. {context.problem}"
    if state.k not in ("same", None) and not SCORES.is_met(run):
        ignored = f"This model has no scores to rank, so it is shown without your K={state.k}."
        return f"{ignored} The edits do apply." if state.edits else ignored
    if not context.what_if.change(run):
        return ""
    if context.is_live and not runs_in_page:
        return f"While it trains, the network runs without your {named}."
    if context.is_cut_recording:
        return (
            f"Shown with {named}, cut from each layer's recorded weights. The model cannot run "
            "again, so its predictions are still those without K."
        )
    return "" if runs_in_page else f"Shown with {named}, applied after training."


@derived
def _cautions(run: Run) -> tuple[str, ...]:
    graph, config = run.graph, run.config
    found = list(run.notes)
    if run.stopped:
        found.append(f"This run was stopped after epoch {run.epochs}.")
    if config and (ignored := ignored_settings(config)):
        names = ", ".join(SETTINGS[name].label for name in ignored)
        found.append(f"A GCN has no scores, so it ignores: {names}.")
    elif config and config.class_weight and config.links:
        pairs = int(pair_counts(run.trace.edges, run.labels_in(TRAIN)).sum())
        if pairs < FEW_PAIRS <= graph.num_nodes:
            found.append(
                f"C-GAT's class loss has only {count(pairs, 'pair')} of edges to learn from. "
                "It needs links between training nodes of different classes."
            )
    if len(graph.classes) == 1:
        found.append("There is only one class, so every answer is right.")
    elif config and not config.epochs:
        found.append("This network is untrained.")
    elif _is_no_better_than_guessing(run):
        found.append("This run does no better than always guessing the commonest class.")
    if config and config.epochs and _may_be_trained_too_roughly(run, config):
        found.append(
            f"A learning rate above {preset('gat', layers=config.layers).lr:g}, or dropout, can "
            f"keep {config.layers} layers from training. That is not oversmoothing."
        )
    return tuple(found)


def _may_be_trained_too_roughly(run: Run, config: Config) -> bool:
    """Return whether a deep network failed to fit, under harsher settings than its preset's."""
    if config.layers <= SHALLOW_LAYERS or run.history["train_accuracy"].max() >= FITS_FROM:
        return False
    is_fast = config.optimizer == "adam" and config.lr > preset("gat", layers=config.layers).lr
    return is_fast or bool(config.dropout or config.attention_dropout)


def _is_no_better_than_guessing(run: Run) -> bool:
    labels = run.graph.labels[run.split == VAL]
    if not run.has_classes or len(labels) < FEW_NODES:
        return False
    return bool(run.accuracy["val"] <= np.bincount(labels).max() / len(labels))
