"""The Training page: two models learn side by side, and the sentence says if attention overfits."""

from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from gatviz.analysis.comparison import matching_layer
from gatviz.analysis.history import NO_HISTORY, at_epoch, cross_shares, overfitting
from gatviz.analysis.neighbours import Subject, example_penalties
from gatviz.analysis.weights import MEAN
from gatviz.config import MAX_SEED
from gatviz.data.splits import TRAIN, VAL
from gatviz.draw import charts
from gatviz.draw.blocks import Block, Button, Menu, Offer, Sentence, Slider, Stack, Training
from gatviz.draw.parts import digest
from gatviz.draw.words import FEW_NODES, count, percent
from gatviz.errors import InputError
from gatviz.model.scorings import SCORINGS
from gatviz.runs.abilities import Ability
from gatviz.runs.names import name_of
from gatviz.runs.run import Run
from gatviz.screens.code import table_code, training_code
from gatviz.screens.context import Context
from gatviz.screens.screen import Need, Screen, Sheet
from gatviz.screens.training.examples import EXAMPLES
from gatviz.screens.training.lanes import lane_of
from gatviz.screens.two_runs.choosing import names_of, other_run, versus_of
from gatviz.store import datasets
from gatviz.store.work import Request

SECONDS_A_FRAME = 0.45
PLAY = "play"  # With `at=play`, the page plays from the start as it opens.
MAX_WEIGHTS_SENT = 800_000  # For more, the app sends only the chosen node's.
MARGIN_LOSSES = {"graph_loss": "graph margin", "class_loss": "class margin"}


def draw(context: Context) -> Sheet:
    run, state = context.trained, context.state
    other, above = _second_run(context)
    runs = [run, other] if other else [run]
    titles = names_of(state, run, other) if other else [str(name_of(run))]
    node = _node(context)
    is_light = not context.is_live and all(map(_is_light, runs))
    is_whole = is_light if context.has_python else not context.is_frugal
    lanes = [
        lane_of(x, title, matching_layer(context.layer, run, x), None if is_whole else [node])
        for x, title in zip(runs, titles, strict=True)
    ]
    slider = _slider(context, runs)
    last_epoch = max(x.network_config.epochs if context.is_live else x.epochs for x in runs)
    uniform = cross_shares(run, VAL).uniform
    body = Training(
        lanes, run.graph.ids[node], [*slider.options], slider.value, last_epoch, uniform
    )

    controls = [slider, context.layer_choice(), *_buttons(context)]
    sheet = Sheet(_verdict(context, titles[0]), Stack([*above, *_renewal(context, runs), body]))
    sheet.controls = controls if slider.options else controls[2:]
    sheet.node, sheet.python = run.graph.ids[node], _python(context, other)
    sheet.in_browser = ("epoch", "source", "hide", "at", *(["node"] if is_whole else []))
    if run.frames and len(run.frames.targets) == run.graph.num_nodes and not context.is_live:
        sheet.epoch = int(run.frames.epochs[run.frames.nearest(state.epoch)])
        sheet.subject = Subject(at_epoch(run, sheet.epoch), node, context.layer, MEAN)
    if any(name in x.history for x in runs for name in MARGIN_LOSSES):
        losses = _margin_losses(dict(zip(titles, runs, strict=True)), slider.value)
        sheet.sections = [context.section("margins", "What else does it learn?", lambda _: losses)]
    return sheet


def _second_run(context: Context) -> tuple[Run | None, list[Block]]:
    """Return the run that stands beside the one on show, or else blocks that say why none does."""
    try:
        other = other_run(context)
    except InputError as error:
        return None, [Sentence(str(error), "faint")]
    if other is None:
        # A visitor who has just pressed Stop does not want another run to start by itself.
        work, starts = [versus_of(context.state)], not context.state.run.stopped
        return None, [Offer("Train a second model", work, starts_if_quick=starts)]
    return (other, []) if other.epochs else (None, [Sentence(f"Beside it: {NO_HISTORY}", "faint")])


def _renewal(context: Context, runs: list[Run]) -> list[Block]:
    """Offer to train again the stored runs that an earlier release left without full frames."""
    requests = context.state.run, versus_of(context.state)
    old = [
        request
        for request, run in zip(requests, runs, strict=False)
        if run.frames is None or run.frames.nodes is None
        if not (request.stopped or datasets.is_uploaded(request))
    ]
    return [Offer("Train it again, with frames", old)] if old else []


def _node(context: Context) -> int:
    """Return the chosen node, or else the best example among those whose attention was kept."""
    run = context.trained
    if context.chosen_nodes or run.frames is None or not len(run.frames.targets):
        return context.nodes[0]
    return int(run.frames.targets[example_penalties(run)[run.frames.targets].argmin()])


def _is_light(run: Run) -> bool:
    return run.frames is None or run.frames.weights[:, 0].size <= MAX_WEIGHTS_SENT


def _slider(context: Context, runs: list[Run]) -> Slider:
    """Stop at the first run's frames, and then at the second's if that trained for longer."""
    state = context.state
    filmed: list[list[int]] = [x.frames.epochs.tolist() if x.frames else [] for x in runs]
    own, *others = filmed
    later = [] if context.is_live else [x for x in chain(*others) if x > max(own, default=-1)]
    stops = own + later
    wanted = max(stops, default=0) if state.epoch is None else state.epoch
    nearest = min(stops, key=lambda stop: abs(stop - wanted), default=0)
    about = "Epoch 0 is before training. The frames lie closest at the start, when most happens."
    slider = Slider("Epoch", "epoch", {str(x): str(x) for x in stops}, str(nearest), about)
    slider.seconds_a_stop, slider.has_steps, slider.is_growing = (
        SECONDS_A_FRAME,
        True,
        context.is_live,
    )
    if state.epoch is None and (context.is_live or state.at == PLAY):
        slider.plays = digest(state.run)
    return slider


def _buttons(context: Context) -> list[Block]:
    def playing(run: Request, versus: Request | None) -> list[str]:
        change = context.change(run=run, versus=versus, at=state.at, epoch=state.epoch)
        if not context.has_python:  # The site has some examples for only one node.
            change += "&node=&source="
        return [f"{change}&epoch=&at={PLAY}"]

    def with_settings(**settings: Any) -> list[str]:
        def changed(request: Request) -> Request:
            return state.variant(replace(request.config, **settings))

        return playing(changed(state.run), state.versus and changed(state.versus))

    state, config, buttons = context.state, context.state.run.config, list[Block]()
    if context.has_python and context.trained.can(Ability.TRAIN_AGAIN):
        again = with_settings(seed=(config.seed + 1) % MAX_SEED)
        buttons.append(Button("Train again", again, "Start both models from other random weights."))
        label = "Remove the false links" if config.noise else "Add false links"
        about = "Train with one random link for each real one, or with none."
        buttons.append(Button(label, with_settings(noise=0 if config.noise else 1), about))
    about = "On Cora with false links. A bare run has 300 epochs, and no dropout or weight decay."
    cases = [Button(label, playing(*pair), about) for label, pair in EXAMPLES.items()]
    return [*buttons, Menu("Does attention overfit?", cases)]


def _verdict(context: Context, name: str) -> str:
    run, noun = context.trained, context.graph.noun
    if context.is_live:
        return f"{name} is training. Each {noun} moves towards the class that it is taken for."
    best = f"Of {count(run.epochs, 'epoch')}, epoch {run.best_epoch} did best on validation."
    if not run.score_name and SCORINGS[run.network_config.scoring].why_no_split:
        return f"{name} has fixed weights, so there is no attention to overfit. {best}"
    verdict = overfitting(run)
    if verdict == "unknown" or run.num_nodes_in(VAL) < FEW_NODES:
        return f"{best} There is too little to tell whether its attention overfits."
    train, val = cross_shares(run, TRAIN), cross_shares(run, VAL)
    finding = {
        "learns nothing": "hardly learns to avoid other classes, so it has little to overfit",
        "overfits": "overfits: it learns to avoid other classes, but under half carries over",
        "carries over": "learns to avoid other classes, and most of that carries over",
    }[verdict]
    return (
        f"In {name}, attention {finding}. In the end, training {noun}s give "
        f"{percent(train.by_frame[-1], 0)} to another class and validation {noun}s "
        f"{percent(val.by_frame[-1], 0)}; uniform weights would give {percent(train.uniform, 0)} "
        f"and {percent(val.uniform, 0)}."
    )


def _margin_losses(runs: dict[str, Run], epoch: str) -> tuple[str, Block]:
    found = [
        (f"{label} of {title}", run.history[name])
        for title, run in runs.items()
        for name, label in MARGIN_LOSSES.items()
        if name in run.history
    ]
    traces = [charts.series(x, np.arange(len(y)) + 1, y, n) for n, (x, y) in enumerate(found)]
    chart = charts.chart(
        "Margin losses", traces, charts.titled("Epoch"), charts.FROM_ZERO, ("epoch", epoch)
    )
    return "C-GAT also lowers its margin losses. Margins, under Top-K, explains them.", chart


def _python(context: Context, other: Run | None) -> str:
    state, versus = context.state, versus_of(context.state)
    lines = table_code("gatviz.history(run)")
    if other and versus == state.variant(versus.config):
        lines += training_code("other", versus.config, state.presets)
        lines += table_code("gatviz.history(other)")
    return lines


SCREEN = Screen(
    view="training",
    title="Training",
    question="How does it learn?",
    draw=draw,
    needs=(Need(lambda run: "" if run.epochs else NO_HISTORY),),
    runs=lambda state: [state.run, versus_of(state)],
    is_live=True,
    follows_what_if=False,
)
