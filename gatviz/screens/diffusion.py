"""The Diffusion view: repeated message passing along one frozen attention matrix."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from gatviz.analysis.diffusion import STEPS, Trajectory, trajectory_of
from gatviz.analysis.edits import Edits
from gatviz.config import is_constrained
from gatviz.data.graph import Graph
from gatviz.draw import charts, palette
from gatviz.draw.blocks import (
    Block,
    Choice,
    DiffusionPlayer,
    Offer,
    Sentence,
    Sentences,
    Slider,
    Stack,
)
from gatviz.draw.parts import Part, digest
from gatviz.draw.polygon import corners, polygon_places
from gatviz.draw.words import accuracy_text, class_names, count, fixed, percent
from gatviz.runs.abilities import Ability
from gatviz.runs.names import as_trained, name_of, names_apart
from gatviz.runs.run import Run
from gatviz.screens.code import table_code, training_code
from gatviz.screens.context import Context
from gatviz.screens.screen import CLASSES, Screen, Sheet
from gatviz.state.state import State
from gatviz.store.work import Request

CONTROLS = {
    "gat": "Its own weights",
    "cut": "Cut to K",
    "uniform": "Uniform",
    "random": "Random top-K",
    "blind": "Blind self-weight",
}
USUAL_K = 4
SECONDS_A_STEP = 0.4
ABOUT = (
    "This is a random walk. In each step, a node averages its neighbours' class probabilities, "
    "using the last layer's attention weights. In the end, all nodes of a connected component have "
    "the same value, and predict the class that has most weight there. Under top-K, the same "
    "happens in each closed set, which is a set of nodes that hear only from each other. The "
    "polygon puts a node near the classes that it predicts. Steps are not layers, because every "
    "step uses the same frozen weights."
)


class DiffusionLane(NamedTuple):
    title: str
    trajectory: Trajectory
    python: str  # an expression for the run that it diffuses; empty for a control's weights

    def accuracy(self, frame: int) -> str:
        return accuracy_text(self.trajectory.accuracy[frame], self.trajectory.val_nodes)


class Side(NamedTuple):
    title: str
    request: Request
    variable: str  # in the Python lines


def draw(context: Context) -> Sheet:
    sides, offer = _sides(context)
    options = _options(context.trained, sides[0])
    about = "Spread the same predictions with other weights. Slow mixing can look like a remedy."
    controls: list[Block] = [Choice("On the left", "control", options, "gat", about)]
    if offer:
        controls.append(offer)

    lanes, control = [_own_lane(context, side) for side in sides], context.state.control
    if control not in options:
        controls.append(Sentence(f"“{CONTROLS[control]}” is not on offer for this run.", "warning"))
    elif control != "gat":
        k = sides[-1].request.config.top_k or USUAL_K
        lanes = [_control_lane(context, sides[0], k), lanes[-1]]
    steps = [*map(str, STEPS), "limit"][: min(len(lane.trajectory.accuracy) for lane in lanes)]
    answers = {step: _describe(lanes, step, frame) for frame, step in enumerate(steps)}
    slider = Slider("Step", "step", {step: step for step in steps}, "0", "", SECONDS_A_STEP)
    return Sheet(
        Sentences("step", answers, "0"),
        Stack([slider, _player(context.graph, lanes, steps), Sentence(ABOUT, "faint")]),
        controls,
        [
            context.section(
                "curve",
                "How fast does oversmoothing erase the classes?",
                lambda _: _curve(lanes, steps),
            )
        ],
        python=_python(context.state, sides, lanes),
        why_no_python="Python offers no diffusion along this control's weights.",
    )


def _sides(context: Context) -> tuple[list[Side], Offer | None]:
    """Return the run and its counterpart, with the plain model first.

    If the counterpart is not stored, return the run alone with an offer to train the other.
    """
    run = context.trained
    if not run.can(Ability.TRAIN_AGAIN):
        return [Side(str(name_of(run)), context.state.run, "run")], None
    request = _counterpart(context.state)
    names = names_apart(context.state.presets, [run.header, as_trained(request.config)])
    own, other = Side(names[0], context.state.run, "run"), Side(names[1], request, "other")
    if offer := context.offer_of([request], f"Train {other.title} to compare"):
        return [own], offer
    return ([other, own] if is_constrained(run.network_config) else [own, other]), None


def _counterpart(state: State) -> Request:
    return state.variant(state.presets.counterpart(state.run.config))


def _options(run: Run, left: Side) -> dict[str, str]:
    """Return the choices of weights for the left side that make sense for this run."""
    options = dict(CONTROLS)
    if left.variable == "run" and not run.can(Ability.MOVE_K):
        del options["cut"]  # which runs the network again, on its best scores
    if not run.trace.edges.is_loop.any():
        del options["blind"]
    return options


def _own_lane(context: Context, side: Side) -> DiffusionLane:
    return DiffusionLane(
        side.title, context.runs.ask(side.request, Edits(), trajectory_of), side.variable
    )


def _control_lane(context: Context, side: Side, k: int) -> DiffusionLane:
    control = context.state.control
    if control == "cut":
        trajectory = context.runs.ask(side.request, Edits(k), trajectory_of)
        python = f"gatviz.what_if({side.variable}, top_k={k})"
        return DiffusionLane(f"{side.title} cut to K={k}", trajectory, python)
    trajectory = context.runs.ask(side.request, Edits(), trajectory_of, control, k)
    return DiffusionLane(CONTROLS[control].replace("K", str(k)), trajectory, "")


def _python(state: State, sides: list[Side], lanes: list[DiffusionLane]) -> str:
    if not all(lane.python for lane in lanes):
        return ""
    others = [side for side in sides if side.variable != "run"]
    lines = [training_code(x.variable, x.request.config, state.presets) for x in others]
    lines += [table_code(f"gatviz.diffuse({lane.python}, {STEPS[-1]})") for lane in lanes]
    return "".join(lines)


def _describe(lanes: list[DiffusionLane], step: str, frame: int) -> str:
    when = {"0": "Before any step", "limit": "In the limit"}.get(step)
    when = when or f"After {count(int(step), 'step')}"
    accuracies = (f"{lane.accuracy(frame)} under {lane.title}" for lane in lanes)
    return f"{when}, validation accuracy is {' and '.join(accuracies)}."


def _curve(lanes: list[DiffusionLane], steps: list[str]) -> tuple[str, Block]:
    curves = {lane.title: lane.trajectory.accuracy[: len(steps)] for lane in reversed(lanes)}
    traces = charts.lines(steps, curves, "lines+markers")
    x = charts.CATEGORIES | charts.titled("Step")
    chart = charts.chart("Validation accuracy", traces, x, charts.SHARE, ("step", "0"))
    return _describe(lanes, "128", STEPS.index(128)), chart


def _player(graph: Graph, lanes: list[DiffusionLane], steps: list[str]) -> DiffusionPlayer:
    nodes = lanes[0].trajectory.nodes
    film = Part(digest(graph.fingerprint, "film", steps), partial(_film, graph, nodes, steps))
    parts = [
        Part(
            digest(graph.fingerprint, lane.title, steps, lane.trajectory.spread),
            partial(_frames, graph, lane, len(steps)),
        )
        for lane in lanes
    ]
    return DiffusionPlayer(film, parts, "0")


def _film(graph: Graph, nodes: np.ndarray, steps: list[str]) -> dict[str, Any]:
    """Return the data that both sides of the player share: positions, classes and colours."""
    assert graph.positions is not None
    is_sample = len(nodes) < graph.num_nodes
    return {
        "steps": steps,
        "xy": graph.positions[nodes],
        "sample": f"{len(nodes):,} of {graph.num_nodes:,} shown." if is_sample else "",
        "classes": class_names(graph),
        "palette": palette.class_colours(len(graph.classes)),
        "corners": corners(len(graph.classes)),
    }


def _frames(graph: Graph, lane: DiffusionLane, frames: int) -> dict[str, Any]:
    """Return one side's colours, positions in the polygon and caption, for every step."""
    trajectory, classes = lane.trajectory, len(graph.classes)
    shown = trajectory.probabilities[:frames]  # [frames, n, classes]
    return {
        "title": lane.title,
        "about": _about(trajectory),
        "rgb": (shown @ palette.as_rgb(palette.class_colours(classes))).round().astype("u1"),
        "embedding": polygon_places(shown),
        "captions": [
            f"{lane.accuracy(frame)} right, spread {fixed(spread, 2)}"
            for frame, spread in enumerate(trajectory.spread)
        ],
    }


def _about(trajectory: Trajectory) -> str:
    share = trajectory.cross_class
    kind = "connected component" if trajectory.follows_every_link else "closed set"
    text = (
        f"{count(trajectory.closed_sets, kind)}. "
        f"Mean self-weight {fixed(trajectory.self_weight, 2)}. From other classes: "
        f"{percent(share.attention, 0)} (uniform: {percent(share.uniform, 0)})."
    )
    if trajectory.rows_repaired:
        text += f" {count(trajectory.rows_repaired, 'row')} had to be rescaled to sum to 1."
    return text


SCREEN = Screen(
    view="diffusion",
    title="Diffusion",
    question="Does repeated message passing lead to oversmoothing?",
    draw=draw,
    needs=(CLASSES,),
    runs=lambda state: [state.run, _counterpart(state)],
    follows_what_if=False,
    selects_nodes=False,
    in_browser=("step",),
)
