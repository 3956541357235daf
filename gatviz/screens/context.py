"""What a screen reads: the State, and the runs that it names."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from gatviz.analysis.edits import Edits
from gatviz.analysis.neighbours import Subject, example_node
from gatviz.analysis.weights import MEAN, Head
from gatviz.data.graph import Graph
from gatviz.draw.blocks import Block, Choice, Offer, Pending, Section, Sentence
from gatviz.draw.panels import comparison, side_by_side
from gatviz.errors import InputError
from gatviz.runs.abilities import Ability
from gatviz.runs.run import Run
from gatviz.state import query
from gatviz.state.edits import NEW_ID, has_paper, what_if_on
from gatviz.state.state import State
from gatviz.store.cache import NotReadyError, RunCache
from gatviz.store.work import DEFAULT, Request

Result = TypeVar("Result")


class NoRunError(Exception):
    """The screen needs the run on show, which is not trained yet."""


@dataclass
class Context:
    """All that a screen can read.

    A screen simply asks for what it needs. If that raises NoRunError or NotReadyError, the page
    catches the error and waits.
    """

    state: State
    runs: RunCache
    graph: Graph
    found: Run | None  # the run that the State names, if there is one yet
    is_live: bool = False  # whether that is still in training
    has_python: bool = True  # False for a host that cannot answer a click
    is_frugal: bool = False  # True to send only the chosen node's frames, which saves much room
    is_waiting: bool = False  # whether anything was not ready
    problem: str = ""  # why the State's K and edits could not be applied
    uploads: Sequence[str] = ()  # those that this visitor may open
    stopped_runs: Callable[[], Sequence[Request]] = tuple  # likewise; listing them reads each file

    @classmethod
    def of(cls, state: State, runs: RunCache, has_python: bool = True) -> "Context":
        """Return the Context of a stored run. Raise NoRunError if even its graph is not ready."""
        if (graph := runs.placed(state.run.data)) is None:
            raise NoRunError
        return cls(state, runs, graph, runs.run(state.run), has_python=has_python)

    @classmethod
    def without_run(cls, state: State, runs: RunCache) -> "Context":
        """Return the Context of a screen that needs no run. It never waits for the State's data."""
        return cls(state, runs, runs.graph(DEFAULT.data), None)

    @property
    def trained(self) -> Run:
        """The run on show, without K and edits applied afterwards."""
        if self.found is None:
            raise NoRunError
        return self.found

    @cached_property
    def what_if(self) -> Edits:
        return what_if_on(self.graph, self.state.k, self.state.edits)

    @cached_property
    def run(self) -> Run:
        """The run on show, with the State's K and edits."""
        if self.is_live or not self.what_if.change(self.trained):
            return self.trained
        if self.problem:  # the cache reports a failure only once, and would then try again
            raise InputError(self.problem)
        try:
            return self.runs.run(self.state.run, self.what_if) or self.trained
        except InputError as error:
            self.problem = str(error)
            raise

    @property
    def is_cut_recording(self) -> bool:
        """Whether K was changed on a model that cannot run again, so its predictions are stale."""
        run, edits = self.found, self.what_if
        if run is None or run.can(Ability.MOVE_K):
            return False
        return edits.is_only_k and edits.change(run)

    @cached_property
    def nodes(self) -> list[int]:
        """The selected nodes, or a good example if there are none. Screens inspect the first."""
        return self.chosen_nodes or [example_node(self.trained)]

    @property
    def chosen_nodes(self) -> list[int]:
        """The nodes that the State names, except a paper that the user wrote.

        `subject` knows that.
        """
        is_written = has_paper(self.state.edits)
        return [self.graph.index(x) for x in self.state.nodes if not (is_written and x == NEW_ID)]

    @property
    def shows_own_paper(self) -> bool:
        return has_paper(self.state.edits) and self.state.nodes[:1] == (NEW_ID,)

    @property
    def layer(self) -> int:
        return self.state.layer

    def head(self, usual: Head = MEAN) -> Head:
        if self.trained.trace.layers[self.layer - 1].heads == 1:
            return 1
        return self.state.head or usual

    def subject(self, one_head: bool = False) -> Subject:
        """Return the selected node, layer and head, in the run with the State's K and edits.

        The node may be a paper that the user wrote.
        """
        node = self.run.graph.index(self.state.nodes[0]) if self.shows_own_paper else self.nodes[0]
        subject = Subject(self.run, node, self.layer, self.head())
        return subject._replace(head=subject.one_head) if one_head else subject

    def ask(
        self, question: Callable[..., Result], *arguments: Any, as_trained: bool = False
    ) -> Result:
        """Return `question(run, *arguments)`. Use this for work that is slow or needs torch.

        The app computes it in another process, and this raises NotReadyError until it is done.
        """
        if self.is_live:
            raise NotReadyError
        edits = self.what_if
        if as_trained or not edits.change(self.trained):
            edits = Edits()
        return self.runs.ask(self.state.run, edits, question, *arguments)

    def later(self, make: Callable[[], Block]) -> Block:
        """Return `make()`, or a placeholder if that is not ready or fails."""
        try:
            return make()
        except NotReadyError:
            self.is_waiting = True
            return Pending()
        except InputError as error:
            return Sentence(str(error), "faint")

    def section(
        self, name: str, title: str, make: Callable[["Context"], tuple[str, Block]]
    ) -> Section:
        """Return a section below the main picture. `make` returns the section's answer and body."""

        def whole() -> Section:
            answer, body = make(self)
            return Section(name, title, Sentence(answer), body)

        made = self.later(whole)
        return made if isinstance(made, Section) else Section(name, title, None, made)

    def offer_of(self, requests: Sequence[Request], label: str) -> Offer | None:
        """Return an offer to train the runs that are not stored, or None if all are."""
        distinct = dict.fromkeys(requests)
        missing = [request for request in distinct if self.runs.path(request) is None]
        return Offer(label, missing, len(distinct) - len(missing)) if missing else None

    def runs_for(self, requests: Sequence[Request], label: str) -> list[Run] | Offer:
        """Return the runs if all are stored, or else an offer to train the rest."""
        stored = (run for request in requests if (run := self.runs.run(request)))
        return self.offer_of(requests, label) or list(stored)

    def change(self, **fields: Any) -> str:
        """Return the change that sets these fields of the State. It cannot set the view."""
        state = replace(self.state.showing(fields.pop("run", self.state.run)), **fields)
        now = self._query
        # The browser may have moved K, or edited, since this page was made.
        if state.run != self.state.run:
            now = now | {"k": ["moved"], "edit": ["made"]}
        return query.change_between(now, query.write(state))

    def settings_of(self, request: Request) -> str:
        """Return the change to another run on this graph, which keeps the State's edits."""
        other = replace(self.state, run=request, k="same")
        return query.change_between(self._query | {"k": ["moved"]}, query.write(other))

    @cached_property
    def _query(self) -> query.Query:
        return query.write(self.state)

    def compared(self, subjects: Mapping[str, Subject]) -> Block:
        """Return a block that shows one node under several runs, as pictures or as a list."""
        if self.state.as_list and not self.state.hides_answer:
            return side_by_side(subjects, self.state.shows_all)
        return comparison(subjects, self.state.hops)

    def layer_choice(self) -> Choice:
        options = {str(n + 1): str(n + 1) for n in range(len(self.trained.trace.layers))}
        about = "Layer 1 reads the features. Each later layer reads the one before."
        return Choice("Layer", "layer", options, str(self.layer), about)

    def head_choice(self, head: Head, with_mean: bool = True) -> Choice:
        return head_choice(self.trained.trace.layers[self.layer - 1].heads, head, with_mean)


def head_choice(heads: int, head: Head, with_mean: bool) -> Choice:
    options = [str(n + 1) for n in range(heads)]
    if with_mean and heads > 1:
        options.insert(0, MEAN)
    about = "Each head has its own weights. Their mean keeps an edge that any head keeps."
    return Choice("Head", "head", {x: x for x in options}, str(head), about)
