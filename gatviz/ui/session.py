"""One visitor's state: the sidebar's draft, the job they wait for, and the run on show."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from typing import Any

import streamlit as st

from gatviz.analysis.edits import Edits
from gatviz.config import Config, nearest_preset, preset, switch_preset
from gatviz.data.graph import Graph
from gatviz.errors import InputError
from gatviz.jobs import datasets, store
from gatviz.runs.file import config_in
from gatviz.runs.run import Run
from gatviz.jobs.pool import Job
from gatviz.ui.focus import Focus
from gatviz.ui.library import Request, Stored, library
from gatviz.ui.visitor import visitor

DEFAULT = Request("cora", preset("cgat"))
COMPANION = Request("cora", preset("gat"))


@dataclass
class Session:
    visitor: str
    asked: Request = DEFAULT  # the latest that was trained or shown; the URL holds it
    data: str = ""
    preset: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    device: str = "auto"
    is_presenting: bool = False
    job: Job | None = None  # at work on `asked`
    shown: Stored | None = None
    rival: Request | None = None  # run B on the Compare page; None: the other kind of model
    edits: dict[Stored, list[Edits]] = field(default_factory=dict)  # what-if, oldest first
    focus: Focus = field(default_factory=Focus)
    focus_is_from_url: bool = False
    page: str | None = None  # to turn to next
    problems: list[str] = field(default_factory=list)
    query: dict[str, list[str]] | None = None  # the URL's, as last seen or written

    # The sidebar and training

    def draft(self) -> Request:
        """What the sidebar describes. Raises InputError if that is no valid Config."""
        return Request(self.data, Config(**self.settings))

    def choose_preset(self, name: str) -> None:
        self.settings, self.preset = switch_preset(self.settings, self.preset, name), name

    def choose_data(self, name: str) -> None:
        """Undo the settings that came with the old graph, and take those of the new."""
        usual = asdict(preset(self.preset))
        self.settings |= {key: usual[key] for key in datasets.app_settings(self.data)}
        self.settings |= datasets.app_settings(name)
        self.data = name
        with self.reporting():
            if (file := datasets.run_file(name)) and (config := config_in(file)):
                self.settings, self.preset = asdict(config), nearest_preset(config)

    def open_data(self, name: str) -> None:
        """Turn to a graph's map, and train on it with the sidebar's settings."""
        self.choose_data(name)
        self.shown, self.focus, self.page = None, Focus(), "home"
        self.train()

    def propose(self, request: Request) -> None:
        """Put a request in the sidebar."""
        if (self.data, self.settings) != (request.data, asdict(request.config)):
            self.preset = nearest_preset(request.config)
        self.asked, self.data, self.settings = request, request.data, asdict(request.config)
        self.job = None

    def request(self, request: Request) -> None:
        """Propose a request, and show it: from the store, or once it has trained."""
        self.propose(request)
        with self.reporting():
            if stored := library().find(request):
                self.shown = stored
            else:
                self.job = self.order(request)

    def order(self, request: Request, in_bulk: bool = False) -> Job:
        return library().train(request, self.device, self.visitor, in_bulk)

    def train(self) -> None:
        self.problems.clear()
        with self.reporting():
            self.request(self.draft())

    def stop(self) -> None:
        if self.job and not library().workshop.leave(self.job, self.visitor):
            self.job = None
            self.problems.append("You have stopped waiting. The run goes on for another visitor.")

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
        if self.shown:
            store.mark_used(self.shown.path)
            self.asked = self.asked if self.job else self.shown.request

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
    def stored(self) -> Stored:
        """`shown`, for views, which are drawn only when there is a run."""
        assert self.shown is not None
        return self.shown

    def variant(self, config: Config) -> Request:
        """Other settings on the graph on show."""
        return Request(self.stored.request.data, config)

    @property
    def graph(self) -> Graph | None:
        return run.graph if (run := self.run) else library().graph(self.asked.data)

    @property
    def nodes(self) -> list[int]:
        graph = self.graph
        return [graph.index(node) for node in self.focus.nodes] if graph else []

    def pick(self, pick: dict[str, Any]) -> None:
        self.problems.clear()
        self.focus.pick(pick)

    def find(self, text: str) -> None:
        """Select by id or name. Commas part several, unless the whole text names a node."""
        if not text.strip() or (graph := self.graph) is None:
            return
        with self.reporting():
            try:
                found = [graph.find(text)]
            except InputError:
                if not text.strip(", "):
                    raise
                found = [graph.find(part) for part in text.split(",") if part.strip()]
            for number, node in enumerate(dict.fromkeys(reversed(found))):
                self.pick({"node": graph.ids[node], "extend": number > 0})

    def fit_focus(self) -> None:
        """What does not fit is worth a message only if a link named it."""
        if graph := self.graph:
            problems = self.focus.fit(graph, self.run)
            if self.focus_is_from_url:
                self.problems += [f"Part of the link was ignored. {each}" for each in problems]
            self.focus_is_from_url &= self.run is None


def current_session() -> Session:
    if "session" not in st.session_state:
        st.session_state.session = Session(visitor())
    session: Session = st.session_state.session
    return session
