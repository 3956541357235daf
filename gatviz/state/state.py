"""The State, which holds all that decides the picture. Each field declares its URL parameter."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, NamedTuple

from gatviz.analysis.depth import NO_LINKS, POINTS, RIVALS
from gatviz.analysis.diffusion import STEPS
from gatviz.analysis.studies import USUAL_SEEDS
from gatviz.analysis.weights import MEAN, Head
from gatviz.config import SETTINGS, Config, serialize
from gatviz.errors import InputError, quoted
from gatviz.presets import Presets
from gatviz.state.edits import MAX_EDITS, Edit, of_paper, read_edit, write_edit
from gatviz.store import datasets
from gatviz.store.work import DEFAULT, Request

MAX_NODES = 6
MAX_REACH = 12  # hops
NETWORKS = ("orthogonal", "untrained", "trained", "own")
CONTROLS = ("gat", "cut", "uniform", "random", "blind")


class Parameter(NamedTuple):
    """How a field of State is read from the address and written to it."""

    name: str
    read: Callable[[str, str], Any]  # the name and a text; raises InputError
    write: Callable[[Any], str]
    most: int  # how often it may repeat, making the field a tuple; 0 for a single value
    is_minor: bool  # a change of it alone is not worth an entry in the browser's history


def _parameter(
    default: Any,
    name: str,
    read: Callable[[str, str], Any],
    write: Callable[[Any], str] = serialize,
    *,
    most: int = 0,
    is_minor: bool = True,
) -> Any:
    metadata = {"parameter": Parameter(name, read, write, most, is_minor)}
    return field(default=default, metadata=metadata)


def _one_of(*values: object) -> Callable[[str, str], Any]:
    """Return a reader that accepts only these values."""
    by_text = {serialize(value): value for value in values}

    def read(name: str, text: str) -> Any:
        if (word := text.strip().lower()) not in by_text:
            raise InputError(f"{name} must be one of {', '.join(by_text)}, not {quoted(text)}.")
        return by_text[word]

    return read


def _text(name: str, text: str) -> str:
    return text


def _head(name: str, text: str) -> Head:
    try:
        return MEAN if text.strip().lower() == MEAN else int(SETTINGS["heads"].parse(name, text))
    except InputError:
        raise InputError(f"head must be 'mean' or a head's number, not {quoted(text)}.") from None


def _point(name: str, text: str) -> str:
    if (word := text.strip().lower()) not in POINTS:
        raise InputError(
            f"point must be a model and a depth, such as gat-8 or pair-norm-32, not {quoted(text)}."
        )
    return word


read_flag = SETTINGS["residual"].parse
_layer = SETTINGS["layers"].parse


@dataclass(frozen=True, kw_only=True)
class State:
    """Everything that decides the picture. A value of None leaves the choice to the screen.

    `address` and `query` write the first three fields. The others declare their own parameters.
    """

    view: str = "home"  # its page follows from `views`
    run: Request = DEFAULT
    versus: Request | None = None  # the run compared with
    at: str = _parameter("", "at", _text, str)  # a section or a tool within the view

    nodes: tuple[str, ...] = _parameter((), "node", _text, str, most=MAX_NODES, is_minor=False)
    source: str | None = _parameter(None, "source", _text, str)  # of the chosen edge
    layer: int = _parameter(1, "layer", _layer)
    head: Head | None = _parameter(None, "head", _head)
    k: int | Literal["same"] | None = _parameter("same", "k", SETTINGS["top_k"].parse)
    edits: tuple[Edit, ...] = _parameter((), "edit", read_edit, write_edit, most=MAX_EDITS)
    epoch: int | None = _parameter(None, "epoch", SETTINGS["seed"].parse)
    hops: int = _parameter(1, "hops", _one_of(1, 2))
    shows_all: bool = _parameter(False, "all", read_flag)  # a hub's edges, past its strongest dozen
    large_map: bool = _parameter(False, "map", read_flag)
    as_list: bool = _parameter(False, "list", read_flag)  # in place of the picture
    colour: str | None = _parameter(None, "colour", _one_of("class", "prediction", "error"))
    cell: str = _parameter("", "cell", _text, str)  # of the confusion matrix: "2-5" is row 2

    beside_dropout: bool = _parameter(False, "random", read_flag)  # in Kept
    draw: int = _parameter(0, "draw", SETTINGS["seed"].parse)  # of dropout or negative samples
    loss: str | None = _parameter(None, "loss", _one_of("class", "graph"))  # in Margins
    against: str | None = _parameter(None, "against", _text, str)  # what `source` should outscore
    is_untrained: bool = _parameter(False, "untrained", read_flag)

    step: int | str = _parameter(0, "step", _one_of(*STEPS, "limit"))  # of diffusion
    control: str = _parameter("gat", "control", _one_of(*CONTROLS))
    network: str | None = _parameter(None, "network", _one_of(*NETWORKS))
    cure: str = _parameter(NO_LINKS, "cure", _one_of(*RIVALS))  # what stands beside GAT
    depth: int | None = _parameter(None, "depth", _layer)  # the hidden layer on show
    picture: str = _parameter("cloud", "picture", _one_of("cloud", "likeness", "reach"))
    reach: int = _parameter(1, "reach", _one_of(*range(MAX_REACH + 1)))  # hops
    shows_remedies: bool = _parameter(False, "remedies", read_flag)
    point: str | None = _parameter(None, "point", _point)  # of the depth sweep
    sweep_noise: float = _parameter(0, "sweep_noise", _one_of(0, 0.5, 1))
    seeds: int = _parameter(USUAL_SEEDS, "seeds", _one_of(USUAL_SEEDS, 5, 10))
    shipped: bool = _parameter(True, "shipped", read_flag)  # results that ship, where there are any

    # The page checks the scene and the board, so that the site reports a fault as the app does.
    scene: str = _parameter("", "scene", _text, str, is_minor=False)  # of the Playground
    board: str = _parameter("", "board", _text, str)  # what differs from that scene: board.py
    goal: int = _parameter(1, "goal", _layer)  # the step of that scene's challenge

    lesson: str = _parameter("", "lesson", _text, str, is_minor=False)
    slide: int = _parameter(1, "slide", _layer, is_minor=False)
    shows_answer: bool = _parameter(False, "answer", read_flag, is_minor=False)
    hides_answer: bool = _parameter(False, "hide", read_flag)  # while a class predicts it
    is_presenting: bool = _parameter(False, "present", read_flag)

    @property
    def presets(self) -> Presets:
        return datasets.presets_for(self.run.data)

    def variant(self, config: Config) -> Request:
        """Return the request for other settings on the same graph. It is never a stopped run."""
        return datasets.request_to_train(self.run.data, self.presets.resolved(config))

    def showing(self, run: Request) -> "State":
        """Return this State showing another run.

        Choices that belonged to the previous run are reset. A written paper stays, if the graph is
        the same.
        """
        if run == self.run:
            return self
        state = replace(self, run=run, k="same", edits=of_paper(self.edits), epoch=None)
        if run.data != self.run.data:
            return replace(
                state, nodes=(), source=None, against=None, cell="", versus=None, edits=()
            )
        if self.versus and datasets.is_same_run(run, self.versus):
            return replace(state, versus=None)
        return state


PARAMETERS: dict[str, Parameter] = {
    each.name: each.metadata["parameter"] for each in fields(State) if each.metadata
}

# The default of each parameter, as text, where the default does not depend on the run.
USUAL = {
    parameter.name: parameter.write(default)
    for name, parameter in PARAMETERS.items()
    if (default := getattr(State, name)) not in (None, (), "")
}
