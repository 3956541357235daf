"""What a visitor is looking at within a run, and how a click changes that."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from gatviz.analysis.neighbours import Subject, telling_node
from gatviz.analysis.weights import MEAN, Head, check_head, check_layer
from gatviz.data.graph import Graph
from gatviz.errors import InputError
from gatviz.runs.run import Run

MAX_NODES = 6


@dataclass
class Focus:
    nodes: list[str] = field(default_factory=list)  # the first is the one inspected
    layer: int | None = None  # None: the last
    head: Head | None = None  # None: whichever suits the view
    k: int | Literal["same"] | None = "same"  # applied after training
    view: str | None = None  # None, or one of another page: the page's first
    source: str | None = None  # of the edge whose formula is worked out

    def subject(self, run: Run, usual: Head = MEAN) -> Subject:
        layer = self.layer or len(run.trace.layers)
        head = 1 if run.trace.layers[layer - 1].heads == 1 else self.head or usual
        return Subject(run, run.graph.index(self.nodes[0]), layer, head)

    def pick(self, pick: dict[str, Any]) -> None:
        """Take in a click in the browser, unchecked: `fit` comes before every view."""
        if "layer" in pick:
            layer, head = (str(pick.get(name))[:3] for name in ("layer", "head"))
            self.layer = int(layer) if layer.isdecimal() else None
            self.head = int(head) if head.isdecimal() else MEAN
            return
        node, self.source = str(pick.get("node")), pick.get("source")
        if not pick.get("extend"):
            self.nodes = [node]
        elif node in self.nodes:
            self.nodes = [other for other in self.nodes if other != node] or self.nodes
        else:
            self.nodes = [node, *self.nodes][:MAX_NODES]

    def fit(self, graph: Graph, run: Run | None) -> list[str]:
        """Drop what the graph or the run lacks, and say what that was."""
        problems = []

        def fits(check: Callable[..., object], *arguments: Any) -> bool:
            try:
                check(*arguments)
            except InputError as error:
                problems.append(str(error))
                return False
            return True

        self.nodes = [node for node in self.nodes if fits(graph.index, node)]
        if run:
            if self.layer is not None and not fits(check_layer, run, self.layer):
                self.layer = None
            layer = self.layer or len(run.trace.layers)
            if self.head is not None and not fits(check_head, run, layer, self.head):
                self.head = None
            self.nodes = self.nodes or [graph.ids[telling_node(run)]]
        return problems
