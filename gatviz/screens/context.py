"""What a screen reads: the State, and the runs that it names."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from gatviz.analysis.edits import Edits
from gatviz.analysis.neighbours import Subject, telling_node
from gatviz.analysis.weights import MEAN, Head
from gatviz.config import Config
from gatviz.data.graph import Graph
from gatviz.draw.blocks import Block, Choice, Offer, Pending, Sentence
from gatviz.errors import InputError
from gatviz.jobs.cache import NotReadyError, RunCache
from gatviz.jobs.work import Request
from gatviz.runs.run import Run
from gatviz.screens import query
from gatviz.screens.state import State

Result = TypeVar("Result")


class Context:
    """Whatever needs the network may raise NotReadyError. The host then asks again shortly."""

    def __init__(self, state: State, runs: RunCache, graph: Graph, run: Run | None) -> None:
        self.state, self.runs, self.graph, self._run = state, runs, graph, run
        self.is_waiting = False  # whether anything was not ready

    @property
    def has_run(self) -> bool:
        return self._run is not None

    @property
    def trained(self) -> Run:
        """The run on show, without K and edits applied afterwards."""
        assert self._run is not None
        return self._run

    @cached_property
    def is_live(self) -> bool:
        """Whether that is a run still in training."""
        return self.has_run and self.runs.path(self.state.run) is None

    @cached_property
    def run(self) -> Run:
        """The run on show, with the State's K and edits."""
        if self.is_live:
            return self.trained
        return self.runs.run(self.state.run, self.state.what_if) or self.trained

    @cached_property
    def nodes(self) -> list[int]:
        """The first is the one inspected."""
        return [*map(self.graph.index, self.state.nodes)] or [telling_node(self.trained)]

    @property
    def layer(self) -> int:
        return self.state.layer or len(self.trained.trace.layers)

    def head(self, usual: Head = MEAN) -> Head:
        is_alone = self.trained.trace.layers[self.layer - 1].heads == 1
        return 1 if is_alone else self.state.head or usual

    def subject(self, one_head: bool = False) -> Subject:
        head = self.head()
        return Subject(
            self.run, self.nodes[0], self.layer, 1 if one_head and head == MEAN else head
        )

    def ask(
        self, question: Callable[..., Result], *arguments: Any, as_trained: bool = False
    ) -> Result:
        """question(run, *arguments), worked out where torch is."""
        edits = Edits() if as_trained else self.state.what_if
        return self.runs.ask(self.state.run, edits, question, *arguments)

    def later(self, make: Callable[[], Block]) -> Block:
        """A block that the rest of the screen need not wait for, or fail with."""
        try:
            return make()
        except NotReadyError:
            self.is_waiting = True
            return Pending()
        except InputError as error:
            return Sentence(str(error), "faint")

    def variant(self, config: Config) -> Request:
        """Other settings on the graph on show. It never means a stopped run."""
        return Request(self.state.run.data, config)

    def runs_for(self, requests: Sequence[Request], offer: str) -> list[Run] | Offer:
        """The runs if all are stored, else an offer to train the rest."""
        if missing := [request for request in requests if self.runs.path(request) is None]:
            return Offer(offer, missing)
        return [run for request in requests if (run := self.runs.run(request))]

    def change(self, **fields: Any) -> str:
        """For a button that sets these fields of the State, other than the view."""
        state = self.state.showing(fields.pop("run", self.state.run))
        return query.change_between(query.write(self.state), query.write(replace(state, **fields)))

    def layer_choice(self) -> Choice:
        options = {str(n + 1): str(n + 1) for n in range(len(self.trained.trace.layers))}
        about = "Layer 1 reads the features. Each later layer reads the one before."
        return Choice("Layer", "layer", options, str(self.layer), about)

    def head_choice(self, head: Head, with_mean: bool = True) -> Choice:
        count = self.trained.trace.layers[self.layer - 1].heads
        options = [str(n + 1) for n in range(count)]
        if with_mean and count > 1:
            options.insert(0, MEAN)
        about = "Each head has its own weights. Their mean keeps an edge that any head keeps."
        return Choice("Head", "head", {x: x for x in options}, str(head), about)
