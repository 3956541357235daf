"""What a screen is made of. Each kind of block has a view of the same name in web/views/.

A `change` is a query string, such as "k=1&source=", that a click lays over the address.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np

from gatviz.draw.facts import Facts
from gatviz.draw.parts import Part


@dataclass
class Block:
    pass


# Layout


@dataclass
class Row(Block):
    """Blocks side by side, in these shares of the width. On a phone they stack."""

    blocks: Sequence[Block]
    shares: Sequence[float] = ()


@dataclass
class Stack(Block):
    """Blocks one above another. Pictures and panels share the height that the others leave."""

    blocks: Sequence[Block]


@dataclass
class Controls(Block):
    blocks: Sequence[Block]


@dataclass
class Section(Block):
    """A further question, below the first screenful. `at=NAME` in the address leads to it."""

    name: str
    title: str
    answer: Block | None
    body: Block


# Words


@dataclass
class Sentence(Block):
    text: str
    tone: str = ""  # "faint", "heading", "warning" or "error"


@dataclass
class Sentences(Block):
    """A sentence for each stop of a slider, so that the page can change it without Python."""

    parameter: str
    texts: Mapping[str, str]
    value: str


@dataclass
class Panel(Block):
    """HTML from a template. An element with `data-go` makes that change when it is clicked."""

    html: str
    sentence: str = ""
    grows: bool = True


class Dependence(Panel):
    """The graph of what a prediction depends on. Under `hide` it shows only the influence."""


@dataclass
class LessonCard(Block):
    title: str
    ask: str  # HTML, from `lessons.text`, as is the next
    say: str
    remark: str
    buttons: Block
    here: str  # the change that restores the step's own view
    usual: Mapping[str, str]  # what a parameter that is left out stands for
    onward: str  # the changes that a presenter's clicker makes
    back: str
    controls: Sequence[str] = ()  # the labels of the controls that stay unfolded
    guesses: Sequence[str] = ()
    right: int | None = None  # which guess is right, counted from 1, once the answer is shown


@dataclass
class Story(Block):
    """A whole article. See `lessons.story`."""

    title: str
    steps: Sequence[Mapping[str, Any]]
    leave: Mapping[str, str]  # by view, the change that opens the figure in full
    home: str
    remark: str  # NOT_READY while any step's numbers are missing


@dataclass
class Pending(Block):
    """A placeholder for a block that is still being worked out."""


# Controls. None holds a value of its own: each shows the State, and proposes the next.


@dataclass
class Choice(Block):
    label: str
    parameter: str
    options: Mapping[str, str]  # labels by their values in the address
    value: str
    help: str = ""
    is_menu: bool = False  # even if the options would fit side by side


@dataclass
class Slider(Block):
    label: str
    parameter: str
    options: Mapping[str, str]
    value: str
    help: str = ""
    seconds_a_stop: float = 0  # with a pace, it has a Play button
    has_steps: bool = False  # buttons for the stop before and the stop after
    is_growing: bool = False  # more stops are coming, so Play waits at the last one
    plays: str = ""  # it plays by itself, from the start, whenever this text is new


@dataclass
class Button(Block):
    """A button. If it has several changes, each press makes the next one."""

    label: str
    changes: Sequence[str] = ()
    help: str = ""
    is_pressed: bool | None = None
    is_primary: bool = False
    action: Sequence[str] = ()  # in place of a change, something that the host must do


@dataclass
class Toggle(Block):
    label: str
    on: str  # two changes
    off: str
    help: str = ""


@dataclass
class NavLink(Block):
    title: str
    change: str
    is_current: bool
    lacks: str = ""  # why it is disabled


@dataclass
class Links(Block):
    label: str
    links: Sequence[NavLink]


@dataclass
class Menu(Block):
    label: str
    # A button with no change and no action is disabled, and its `help` says why.
    buttons: Sequence[Block]


@dataclass
class Search(Block):
    """A box that finds nodes by id, title or word. Without an action, it selects them."""

    label: str
    graph: Part
    action: str = ""


@dataclass
class Offer(Block):
    """An offer to train the runs that a screen lacks. A screen never starts training itself."""

    label: str
    work: Sequence[Any] = field(metadata={"sent": False})
    finished: int = field(default=0, metadata={"sent": False})  # of the same sweep
    starts_if_quick: bool = field(default=False, metadata={"sent": False})  # without being asked
    progress: tuple[float, str] | None = None  # the host fills in the rest
    duration: str = ""
    failure: str = ""
    stop_help: str = "The runs that have finished are kept."


# Pictures


@dataclass
class Chart(Block):
    """A chart that plotly.js draws. `charts` has helpers to make one."""

    title: str
    traces: Sequence[Mapping[str, Any]]
    layout: Mapping[str, Any]
    marker: tuple[str, str] | None = None  # a parameter and its value: a line follows it along x


@dataclass
class Map(Block):
    """The whole graph. See `graphs.map_of`."""

    parts: Mapping[str, Part | None]
    nodes: Sequence[str]
    colour: str = "class"
    marks: Part | None = None
    ink: Part | None = None


@dataclass
class NodeView(Block):
    """A view of one node of a run. The page changes the node, layer and head by itself.

    See `screens.node_view`.
    """

    parts: Mapping[str, Any]
    facts: Facts
    aside: Block | None = None


class Explorer(NodeView):
    """The node's neighbourhood, the whole graph or a list, beside panels or else `aside`."""


@dataclass
class Flow(NodeView):
    """The node's way through the whole network, from its features to its class."""

    has_dense_ends: bool = False


@dataclass
class Confusion(Block):
    """A confusion matrix, beside the nodes of the cell that the address names."""

    matrix: Block
    graph: Part
    members: Part


class Arithmetic(NodeView):
    """One of the node's edges in the model's equations."""


class Heads(NodeView):
    """The node's weights in every head."""


class Margins(NodeView):
    """The node's scores on one axis, beside C-GAT's two losses."""


@dataclass
class Comparison(Block):
    """One node under several runs, on one layout."""

    neighbourhoods: Sequence[Any]  # a Neighbourhood for each run
    headings: Sequence[str]  # HTML from a template


@dataclass
class Training(Block):
    """One or two runs as they learn. See `screens.training.lanes`."""

    lanes: Sequence[Mapping[str, Any]]
    node: str
    stops: Sequence[str]  # the epochs on the slider
    epoch: str
    last_epoch: int  # where the curves' axis ends
    uniform: float  # the cross-class share under uniform weights


@dataclass
class DiffusionPlayer(Block):
    film: Part
    lanes: Sequence[Part]
    step: str


@dataclass
class CloudPlayer(Block):
    """Each lane's features as points, layer by layer. See `screens.oversmoothing.cloud`."""

    graph: Part
    members: Part
    titles: Sequence[str]
    accuracies: Sequence[str]
    clouds: Sequence[Part]
    node: str
    depth: str


@dataclass
class LikenessPlayer(Block):
    """The map by each node's likeness to one, layer by layer."""

    parts: Mapping[str, Part | None]
    lanes: Sequence[Mapping[str, Any]]
    node: str
    depth: str


@dataclass
class ReachPlayer(Block):
    """A node's receptive field on the map, hop by hop."""

    parts: Mapping[str, Part | None]
    node: str
    hops: str
    reach: Part | None = None  # each node's distance, where the browser cannot work it out


def within(value: object) -> Iterator[Block | Part]:
    """Yield every block and part in a value, at any depth."""
    if isinstance(value, Block | Part):
        yield value
    if isinstance(value, Block) and not isinstance(value, Chart | Offer):
        value = list(vars(value).values())
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for each in value:
            yield from within(each)


def as_json(value: Any) -> Any:
    """Return a block, or any value in one, as plain JSON. A part is replaced by its name."""
    if isinstance(value, Part):
        return value.name
    if isinstance(value, Block):
        sent = [each.name for each in fields(value) if each.metadata.get("sent", True)]
        content = {name: getattr(value, name) for name in sent}
        if isinstance(value, Choice | Slider):  # JavaScript would sort keys that are numbers
            content["options"] = list(value.options.items())
        return {"kind": type(value).__name__} | as_json(content)
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {key: as_json(each) for key, each in value.items()}
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [as_json(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
