"""One frozen attention matrix, applied again and again."""

from typing import Any, NamedTuple

import numpy as np

from gatviz.analysis.course import STEPS, Course, course_of
from gatviz.analysis.edits import Edits
from gatviz.config import counterpart, is_constrained, model_name
from gatviz.data.graph import Graph
from gatviz.draw import charts, palette
from gatviz.draw.blocks import Block, Choice, Column, DiffusionPlayer, Sentence, Sentences, Slider
from gatviz.draw.parts import Part, digest
from gatviz.draw.words import count, fixed, percent, run_name
from gatviz.jobs.work import Request
from gatviz.screens.code import config_code
from gatviz.screens.context import Context
from gatviz.screens.screen import CLASSES, Screen, Sheet

CONTROLS = {
    "gat": "Its own weights",
    "cut": "Cut to K",
    "uniform": "Uniform",
    "random": "Random top-K",
    "blind": "Blind self-weight",
}
USUAL_K = 4
SECONDS_A_STEP = 0.4
STRIP_CLASSES, STRIPS_EACH = 10, 3
NOT_LAYERS = (
    "In each step a node takes the weighted average of the class probabilities that it hears in the "
    "last layer. Steps are not layers: they repeat one frozen matrix."
)


class Lane(NamedTuple):
    title: str
    course: Course


def draw(context: Context) -> Sheet:
    run = context.trained
    sides: list[tuple[str, Request]] = [(run_name(run), context.state.run)]  # the plain model first
    about = "Other weights for the same predictions. Slow mixing alone can pass for a cure."
    options = dict(CONTROLS)
    if not run.trace.edges.is_loop.any():
        del options["blind"]
    controls: list[Block] = [Choice("On the left", "control", options, "gat", about)]
    python = "print(gatviz.diffuse(run, 512).to_string())\n"
    if run.config:
        other = context.state.variant(counterpart(run.config))
        if offer := context.offer_of([other], f"Train {model_name(other.config)} to compare"):
            controls.append(offer)
        else:
            sides.insert(0 if is_constrained(run.config) else 1, (model_name(other.config), other))
            python += f"other = gatviz.train(graph, {config_code(other.config)})\n"
            python += "print(gatviz.diffuse(other, 512).to_string())\n"

    lanes = [Lane(name, context.runs.ask(request, Edits(), course_of)) for name, request in sides]
    if context.state.control in options.keys() - {"gat"}:
        lanes = [_control(context, *sides[0], k=sides[-1][1].config.top_k or USUAL_K), lanes[-1]]
    steps = [*map(str, STEPS), "limit"][: min(len(lane.course.accuracy) for lane in lanes)]
    answers = {step: _describe(lanes, step, frame) for frame, step in enumerate(steps)}
    slider = Slider("Step", "step", {step: step for step in steps}, "0", "", SECONDS_A_STEP)
    body = Column([slider, _player(context.graph, lanes, steps), Sentence(NOT_LAYERS, "faint")])
    curve = context.section("curve", "How fast is the class lost?", lambda _: _curve(lanes, steps))
    return Sheet(Sentences("step", answers, "0"), body, controls, [curve], python=python)


def _control(context: Context, name: str, request: Request, k: int) -> Lane:
    control = context.state.control
    if control == "cut":
        return Lane(f"{name} cut to K={k}", context.runs.ask(request, Edits(k), course_of))
    title = CONTROLS[control].replace("K", str(k))
    return Lane(title, context.runs.ask(request, Edits(), course_of, control, k))


def _describe(lanes: list[Lane], step: str, frame: int) -> str:
    when = {"0": "Before any step", "limit": "In the limit"}.get(step)
    first, *others = (
        f"{percent(lane.course.accuracy[frame])} under {lane.title}" for lane in lanes
    )
    accuracies = " and ".join([first, *others])
    return f"{when or 'After ' + count(int(step), 'step')}, validation accuracy is {accuracies}."


def _curve(lanes: list[Lane], steps: list[str]) -> tuple[str, Block]:
    curves = {lane.title: lane.course.accuracy[: len(steps)] for lane in reversed(lanes)}
    traces = charts.lines(steps, curves, "lines+markers")
    x = charts.CATEGORIES | charts.titled("Step")
    chart = charts.chart("Validation accuracy", traces, x, charts.SHARE, ("step", "0"))
    return _describe(lanes, "128", STEPS.index(128)), chart


def _player(graph: Graph, lanes: list[Lane], steps: list[str]) -> DiffusionPlayer:
    nodes, classes = lanes[0].course.nodes, len(graph.classes)
    labels = graph.labels[nodes]
    members = [np.flatnonzero(labels == label) for label in range(min(classes, STRIP_CLASSES))]
    strips = [each[:STRIPS_EACH] for each in members if len(each)]
    angle = 2 * np.pi * np.arange(classes) / classes + (np.pi / 2 if classes == 2 else 0)
    corners = np.stack([np.sin(angle), np.cos(angle)], axis=1)  # a node sits at their weighted mean
    colours = palette.class_colours(classes)

    def film() -> dict[str, Any]:
        assert graph.positions is not None
        is_sample = len(nodes) < graph.num_nodes
        return {
            "steps": steps,
            "xy": graph.positions[nodes],
            "sample": f"{len(nodes):,} of {graph.num_nodes:,} shown." if is_sample else "",
            "classes": graph.classes,
            "palette": colours,
            "corners": corners,
            "strips": [{"label": int(labels[each[0]]), "count": len(each)} for each in strips],
        }

    def part_of(lane: Lane) -> Part:
        course, shown = lane.course, lane.course.probabilities[: len(steps)]

        def make() -> dict[str, Any]:
            return {
                "title": lane.title,
                "about": _about(course),
                "rgb": (shown @ palette.as_rgb(colours)).round().astype("u1"),
                "embedding": ((shown @ corners + 1) * 127.5).round().astype("u1"),
                "heat": (255 * shown[:, [n for each in strips for n in each]]).round().astype("u1"),
                "captions": [
                    f"{percent(accuracy)} right, spread {fixed(spread, 2)}"
                    for accuracy, spread in zip(course.accuracy, course.spread, strict=True)
                ],
            }

        return Part(digest(graph.fingerprint, lane.title, steps, course.spread), make)

    name = digest(graph.fingerprint, "film", steps)
    return DiffusionPlayer(Part(name, film), [part_of(lane) for lane in lanes], "0")


def _about(course: Course) -> str:
    share = course.cross_class
    text = (
        f"Self-weight {fixed(course.self_weight, 2)}. To other classes: "
        f"{percent(share.attention, 0)} (uniform: {percent(share.uniform, 0)})."
    )
    if course.rows_repaired:
        text += f" {count(course.rows_repaired, 'row')} had to be rescaled to sum to 1."
    return text


SCREEN = Screen(
    page="depth",
    title="Diffusion",
    question="What does repeated averaging do?",
    draw=draw,
    needs=(CLASSES,),
    runs=lambda state: [state.run, state.variant(counterpart(state.run.config))],
    follows_what_if=False,
    selects_nodes=False,
    in_browser=("step",),
)
