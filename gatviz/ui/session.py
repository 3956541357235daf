"""One visitor's state: the sidebar's draft, the job they wait for, and the run on show."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from typing import Any

import streamlit as st

from gatviz.analysis.neighbours import telling_node
from gatviz.analysis.weights import MEAN, Head, check_head, check_layer
from gatviz.config import Config, nearest_preset, preset, switch_preset
from gatviz.data.catalogue import CATALOGUE
from gatviz.data.graph import Graph
from gatviz.errors import InputError
from gatviz.runs.run import Run
from gatviz.training.jobs import Job
from gatviz.ui import url
from gatviz.ui.library import Request, Stored, library


@dataclass
class Session:
    asked: Request  # the latest that was trained or shown; the URL holds it
    data: str = ""
    preset: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    device: str = "auto"
    job: Job | None = None  # at work on `asked`
    shown: Stored | None = None
    focus: url.Focus = field(default_factory=url.Focus)
    focus_is_from_url: bool = False
    problems: list[str] = field(default_factory=list)
    query: url.Query | None = None  # as last seen or written

    # The sidebar and training

    def draft(self) -> Request:
        """What the sidebar describes. Raises InputError if that is no valid Config."""
        return Request(self.data, Config(**self.settings))

    def choose_preset(self, name: str) -> None:
        self.settings, self.preset = switch_preset(self.settings, self.preset, name), name

    def choose_data(self, name: str) -> None:
        """Undo the settings that came with the old graph, and take those of the new."""
        usual = asdict(preset(self.preset))
        self.settings |= {key: usual[key] for key in CATALOGUE[self.data].app_settings}
        self.settings |= CATALOGUE[name].app_settings
        self.data = name

    def request(self, request: Request) -> None:
        """Put a request in the sidebar, and show it: from the store, or once it has trained."""
        if (self.data, self.settings) != (request.data, asdict(request.config)):
            self.preset = nearest_preset(request.config)
        self.asked, self.data, self.settings = request, request.data, asdict(request.config)
        self.job = None
        with self.reporting():
            if stored := library().find(request):
                self.shown = stored
            else:
                self.job = library().train(request, self.device)

    def train(self) -> None:
        self.problems.clear()
        with self.reporting():
            self.request(self.draft())

    def settle(self) -> None:
        """Take in a job that has ended, and show a stored run that the sidebar now describes."""
        if self.job and self.job.done:
            job, self.job = self.job, None
            if job.result:
                self.shown = Stored(self.asked, job.result)
            elif job.error:
                kept = " The previous run stays on show." if self.shown else ""
                self.problems.append(job.error + kept)
        with suppress(InputError):  # the sidebar says what is wrong with a draft
            self.shown = library().find(self.draft()) or self.shown
        if self.shown and not self.job:
            self.asked = self.shown.request

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if str(error) not in self.problems:
                self.problems.append(str(error))

    # What is on show

    @property
    def run(self) -> Run | None:
        if self.shown:
            with self.reporting():
                return library().open(self.shown)
            self.shown = None
        return None

    @property
    def graph(self) -> Graph | None:
        return run.graph if (run := self.run) else library().graph(self.asked.data)

    @property
    def nodes(self) -> list[int]:
        graph = self.graph
        return [graph.index(node) for node in self.focus.nodes] if graph else []

    def layer_and_head(self, run: Run, usual: Head = MEAN) -> tuple[int, Head]:
        layer = self.focus.layer or len(run.trace.layers)
        return layer, 1 if run.trace.layers[layer - 1].heads == 1 else self.focus.head or usual

    def pick(self, pick: dict[str, Any]) -> None:
        """A click in the browser. `fit_focus` checks what it names."""
        self.problems.clear()
        node, nodes = str(pick.get("node")), self.focus.nodes
        if not pick.get("extend"):
            self.focus.nodes = [node]
        elif node in nodes:
            self.focus.nodes = [other for other in nodes if other != node] or nodes
        else:
            self.focus.nodes = [node, *nodes][: url.MAX_NODES]

    def find(self, text: str) -> None:
        if text.strip() and self.graph:
            with self.reporting():
                self.pick({"node": self.graph.ids[self.graph.find(text)]})

    def fit_focus(self) -> None:
        """Drop what the graph or the run lacks. That is worth a message only if a link named it."""
        graph, run, focus = self.graph, self.run, self.focus

        def fits(check: Any, *arguments: Any) -> bool:
            try:
                check(*arguments)
            except InputError as error:
                self.problems += [f"Part of the link was ignored. {error}"] * self.focus_is_from_url
                return False
            return True

        if graph:
            focus.nodes = [node for node in focus.nodes if fits(graph.index, node)]
        if run:
            if focus.layer and not fits(check_layer, run, focus.layer):
                focus.layer = None
            if focus.head and not fits(check_head, run, self.layer_and_head(run)[0], focus.head):
                focus.head = None
            focus.nodes = focus.nodes or [run.graph.ids[telling_node(run)]]
            self.focus_is_from_url = False

    # The URL

    def follow_url(self) -> None:
        """Act on a new link, or on Back. A change of page empties the query and changes nothing."""
        query = _query()
        if self.query is not None and query in ({}, self.query):
            return
        address, self.query = url.read(query), query
        self.focus, self.focus_is_from_url, self.problems = address.focus, True, address.problems
        request = Request(address.data, address.config)
        if not self.shown or self.shown.request != request:
            self.shown = None
            self.request(request)
        if request == DEFAULT and not library().find(COMPANION):
            library().train(COMPANION, self.device)

    def write_url(self) -> None:
        self.query = url.write(*self.asked, self.focus)
        if _query() != self.query:
            st.query_params.from_dict(self.query)


DEFAULT = Request(url.DEFAULT_DATA, preset(url.DEFAULT_PRESET))
COMPANION = Request(url.DEFAULT_DATA, preset("gat"))


def _query() -> url.Query:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def current_session() -> Session:
    if "session" not in st.session_state:
        st.session_state.session = Session(DEFAULT)
    session: Session = st.session_state.session
    return session
