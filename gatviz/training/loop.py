"""Training from start to finish: early stopping, the best epoch, and the Run."""

import math
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Any

import numpy as np
import torch

from gatviz.config import Config, has_scores
from gatviz.data.entries import presets_on
from gatviz.data.graph import Graph
from gatviz.data.splits import split_notes
from gatviz.errors import InputError, warn_of
from gatviz.model.network import NetworkOutput
from gatviz.model.own_score import Score, name_of_score
from gatviz.runs.run import Run
from gatviz.training import faults
from gatviz.training.cost import check_memory
from gatviz.training.defaults import one_thread, usual_defaults
from gatviz.training.devices import check_card_memory, choose_device, free_cache
from gatviz.training.filming import Camera
from gatviz.training.seeding import own_random_stream
from gatviz.training.tracing import to_numpy, trace_of
from gatviz.training.trainer import Trainer

DIVERGED_AT = 1000  # times the first epoch's loss
RELABEL_EVERY = 10  # epochs

Watcher = Callable[[dict[str, float]], bool]  # sees each epoch's measures; False stops the run
Previewer = Callable[[Callable[[], Run]], None]  # may ask, after any epoch, for the run so far


def train(
    graph: Graph,
    config: Config | str,
    device: str = "auto",
    *,
    score: Score | None = None,
    **settings: Any,
) -> Run:
    """Train a network and keep the epoch that did best on the validation nodes.

    Args:
        graph: From `gatviz.load` or `gatviz.from_pyg`.
        config: A preset's name, which gives the run that the app and the command give; or a Config.
        device: "auto", "cpu", "cuda", "cuda:N" or "mps".
        score: An attention score of your own, in place of the config's: a function
            f(source [E, H, C], target [E, H, C]) -> [E, H] of the messages z = W h at each edge's
            ends, or a torch.nn.Module class, which is built as f(heads, channels) for each layer.
        settings: Fields of Config that override the named preset's, such as `layers=16`.
    """
    if not isinstance(graph, Graph):
        raise InputError("train takes a Graph first. Get one from gatviz.load or gatviz.from_pyg.")
    if isinstance(config, str):
        config = presets_on(graph).config(config, **settings)
    elif not isinstance(config, Config):
        raise InputError("train takes a preset's name second, such as 'cgat', or a Config.")
    elif settings:
        raise InputError("Settings go with a preset's name, as in train(graph, 'gat', layers=3).")
    if score is not None and not has_scores(config):
        raise InputError("A GCN has no scores to replace. Pass your score with 'gat' or 'cgat'.")
    run = train_watched(graph, config, device, lambda measures: True, score=score)
    warn_of((*graph.doubts, *run.notes))
    return run


def train_watched(
    graph: Graph,
    config: Config,
    device: str,
    watch: Watcher,
    preview: Previewer | None = None,
    score: Score | None = None,
) -> Run:
    """Train a network, calling `watch` after each epoch. Training stops if it returns False."""
    chosen = choose_device(device)
    check_memory(graph, config)
    check_card_memory(graph, config, chosen)
    # Our own network has its own generators, but a user's score draws from torch's global one.
    seeded = nullcontext() if score is None else own_random_stream(config.seed, [chosen])
    try:
        with torch.enable_grad(), usual_defaults(), one_thread(), seeded:
            return _fit(
                graph, Trainer(graph, config, chosen, score=score), str(chosen), watch, preview
            )
    except (MemoryError, RuntimeError) as error:
        if (failure := faults.for_the_user(error, chosen)) is None:
            raise
    finally:
        free_cache(chosen)
    raise failure  # out here, so that no traceback keeps the tensors alive


def _fit(
    graph: Graph, trainer: Trainer, device: str, watch: Watcher, preview: Previewer | None
) -> Run:
    """Run the epochs, with early stopping, and return the run at its best epoch."""
    config, network = trainer.config, trainer.network
    history: list[dict[str, float]] = []
    best_score, best_epoch, last_gain, stopped = (-math.inf, -math.inf), 0, 0, False
    best = network.state_dict()  # what an untrained run keeps
    camera = Camera(config, trainer.edges, len(graph.classes), trainer.device)
    if config.epochs:
        camera.take(0, trainer.evaluate())

    notes = tuple(split_notes(graph, config, trainer.split))

    def run_of(result: NetworkOutput) -> Run:
        measured = history[0] if history else ()
        return Run(
            graph=graph,
            config=config,
            split=trainer.split,
            parameters={name: to_numpy(weight) for name, weight in network.state_dict().items()},
            history={name: np.array([row[name] for row in history]) for name in measured},
            trace=trace_of(result, trainer.edges, config),
            frames=camera.frames() if history else None,
            best_epoch=best_epoch,
            device=device,
            stopped=stopped,
            notes=notes,
            score_name="" if trainer.score is None else name_of_score(trainer.score),
            score=trainer.score,
        )

    for epoch in range(1, config.epochs + 1):
        on_device = trainer.epoch(partial(camera.take, epoch) if epoch in camera.wanted else None)
        values = torch.stack(list(on_device.values())).tolist()  # the epoch's one transfer
        measures = dict(zip(on_device, values, strict=True))
        history.append(measures)
        if has_diverged([row["loss"] for row in history]):
            raise _diverged(config, epoch)

        score = (measures["val_accuracy"], -measures["val_loss"])
        if math.isnan(score[0]):  # no validation nodes: the latest epoch is the best
            score = (epoch, 0)
        if score > best_score:
            last_gain = epoch if score[0] > best_score[0] else last_gain
            best_score, best_epoch = score, epoch
            best = {name: weight.clone() for name, weight in network.state_dict().items()}

        if epoch % RELABEL_EVERY == 0:
            trainer.adopt_confident_labels()
        if preview:
            preview(lambda: run_of(trainer.evaluate()))
        go_on = watch(measures)
        if epoch == config.epochs or epoch - last_gain == config.patience:
            break
        if not go_on:
            stopped = True
            break

    if len(history) not in camera.wanted:
        camera.take(len(history), trainer.evaluate())
    network.load_state_dict(best)
    result = trainer.evaluate()
    if best_epoch not in camera.wanted:  # Every other page shows this epoch, so Training must too.
        camera.take(best_epoch, result)
    run = run_of(result)
    if not np.isfinite(run.trace.logits).all():
        raise _diverged(config, best_epoch)
    return run


def has_diverged(losses: list[float]) -> bool:
    """Return whether the last loss is not finite, or is far above the first.

    A spike does not count if the loss had already fallen, because the best epoch is kept anyway.
    """
    first, last = losses[0], losses[-1]
    is_far = last > DIVERGED_AT * max(1, first)
    return not math.isfinite(last) or (is_far and min(losses) >= first)


def _diverged(config: Config, epoch: int) -> InputError:
    if epoch == 0:
        return InputError("The untrained network overflows. Use fewer layers, or a norm.")
    return InputError(
        f"Training diverged at epoch {epoch}: the loss ran away. "
        f"Lower the learning rate (lr={config.lr:g}), or normalise the features."
    )
