"""One tab: its State, the sidebar's draft, and the runs that it watches. No Streamlit here."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

from gatviz.data import disk
from gatviz.data.graph import Graph
from gatviz.errors import InputError
from gatviz.jobs.board import JobBoard, Tab
from gatviz.jobs.job import Job, Status
from gatviz.lessons import story
from gatviz.presets import Choices
from gatviz.runs.run import Run
from gatviz.screens.context import Context
from gatviz.state import address
from gatviz.state.fitting import fit
from gatviz.state.query import Query
from gatviz.state.state import State
from gatviz.store import datasets, stopped, uploads
from gatviz.store.cache import RunCache
from gatviz.store.work import DEFAULT, Request
from gatviz.training.cost import cost_of
from gatviz.ui.draft import Draft

LINK_SECONDS = 20  # a link that would train for longer asks first


@dataclass
class Session:
    board: JobBoard
    tab: Tab
    opened: str | None = None  # the host's own upload, which every visitor may open
    state: State = field(default_factory=State)
    draft: Draft = field(default_factory=lambda: Draft.of(DEFAULT))
    device: str = "auto"
    problems: list[str] = field(default_factory=list)
    moves: int = 0  # how often Python changed the State, each worth an entry in the history
    jobs: dict[Request, Job] = field(default_factory=dict)  # the visitor's, on show or not
    finished: Request | None = None  # the latest that ended while another run was on show
    ordered: set[Request] = field(default_factory=set)  # ahead of need, and each only once
    _last_shown: State | None = None  # to go back to if training fails
    _declined: Request | None = None  # stopped or refused, so not started again unasked
    _is_from_link: bool = False
    _preview: tuple[Run, Run] | None = None  # as it came, and with its graph

    def __post_init__(self) -> None:
        self.board.greet(self.tab)

    @property
    def is_guest(self) -> bool:
        return self.board.is_guest(self.tab.visitor)

    @property
    def runs(self) -> RunCache:
        return self.board.runs.seen_by(self.tab.visitor, self.is_guest)

    @property
    def job(self) -> Job | None:
        """The job that is training the State's run, if there is one."""
        return self.jobs.get(self.state.run)

    @property
    def uploads(self) -> list[str]:
        names = uploads.open_to(self.tab.visitor)
        if self.opened in uploads.owned_by(uploads.COMMAND):
            names.append(self.opened)
        return list(dict.fromkeys(names))

    def stopped_runs(self) -> list[Request]:
        return datasets.stopped_runs(self.tab.visitor, self.is_guest)

    def become(self, visitor: str) -> None:
        """Take on the identity of an earlier visitor, once the browser turns out to be theirs."""
        self.board.hand_over(self.tab.visitor, visitor)
        if uploads.is_host(self.tab.visitor):
            with self.reporting():
                uploads.admit_host(visitor)
        self.tab = self.tab._replace(visitor=visitor)
        self.board.greet(self.tab)
        if not self.is_guest:
            uploads.note_local(visitor)

    # Changing the State

    def follow(self, query: Query, is_link: bool) -> None:
        """Take an address, from a link or from a click in the browser."""
        state, problems = address.read(query)
        self.problems = [f"Part of the link was ignored. {each}" for each in problems]
        self._is_from_link = is_link
        self._enter(story.opened(state))

    def move(self, state: State) -> None:
        """Change the State from Python's side."""
        if state != self.state:
            self.moves += 1
            self._enter(state)

    def may_open(self, request: Request) -> bool:
        """Return whether the visitor may open this run.

        If not, the reason is added to `problems`.
        """
        with self.reporting():
            if request.data != self.opened:
                datasets.check_access(request.data, self.tab.visitor)
            return True
        return False

    def _enter(self, state: State) -> None:
        """Make this the session's State, without any run that the visitor may not open."""
        if not self.may_open(state.run):
            state = state.showing(DEFAULT)
        if state.versus and not self.may_open(state.versus):
            state = replace(state, versus=None)
        if state.run != self.state.run:
            self._declined = self._preview = None
            if not self.draft.describes(state.run):
                self.draft = Draft.of(state.run)
        if state.run == self.finished:
            self.finished = None
        self.state = state

    # The sidebar and training

    def edit(self, draft: Draft) -> None:
        """Take the sidebar's new settings. If their run is stored or training, show it at once."""
        self.draft = draft
        with suppress(InputError):  # the sidebar says what is wrong with a draft
            request = draft.request()
            if request in self.jobs or self.runs.path(request):
                self.move(self.state.showing(request))

    def train_draft(self) -> None:
        self.problems.clear()
        with self.reporting():
            self.move(self.state.showing(self.draft.request()))
            self.train()

    def open_data(self, name: str) -> None:
        """Open a graph's Home, with its uploaded run or else the sidebar's preset unchanged."""
        self.problems.clear()
        with self.reporting():
            self.draft = Draft(name, Choices(self.draft.choices.preset, {})).with_data(name)
            self.move(State(run=self.draft.request()))

    def train_on(self, name: str) -> None:
        self.open_data(name)
        if self.state.run.data == name:
            self.train()

    def train(self, is_asked: bool = True) -> None:
        """Train the State's run. If the user asked for it (`is_asked`), their other runs stop."""
        request, start = self.state.run, self.board.train if is_asked else self.board.train_for_link
        if self.runs.path(request, self.device) is None:
            try:
                self.jobs[request] = start(self.tab.visitor, request, self.device)
            except InputError as error:
                self._fail(str(error))

    def train_if_quick(self) -> None:
        """Start the State's run unasked if it is quick. For a longer one, the page asks first."""
        request = self.state.run
        if self.job or request == self._declined or not datasets.is_downloaded(request.data):
            return
        lacks_only_layout = datasets.is_stored(request, self.runs.graph(request.data))
        if self.is_quick(request) or lacks_only_layout or self.board.job_for(request):
            self.train(is_asked=False)

    def is_quick(self, request: Request) -> bool:
        """Return whether a run trains so quickly that it may start without asking."""
        return cost_of(self.runs.graph(request.data), request.config).seconds <= LINK_SECONDS

    def stop(self, request: Request) -> None:
        self.board.stop(self.tab.visitor, [request])
        if self.board.job_for(request):
            self.jobs.pop(request, None)
            self._declined = request
            self.problems.append("You have stopped waiting. The run goes on for another visitor.")

    def settle(self) -> None:
        """Bring `jobs` up to date with those that other tabs started and those that have ended."""
        self.board.greet(self.tab)
        own = self.board.runs_of(self.tab.visitor)
        for request, job in list(self.jobs.items()):
            if job.has_ended and request not in own:
                self._take_in(request, job)
            if job.has_ended or (job.will_finish and request not in own):
                del self.jobs[request]
        self.jobs |= own

    def _take_in(self, request: Request, job: Job) -> None:
        """Handle a job that has ended: show its run, announce it, or report its failure."""
        kept = request._replace(stopped=stopped.name_of(job.result)) if job.result else None
        if request != self.state.run:
            self.finished = kept or self.finished
            if job.status is Status.FAILED:
                self.problems.append(f"{datasets.name_of(request)} failed. {job.error}")
        elif job.status is Status.FAILED:
            self._fail(str(job.error))
        elif kept:
            self.state = replace(self.state, run=kept)
        else:
            self._declined = request

    def _fail(self, error: str) -> None:
        """Report a failed run, and go back to the previous one. The sidebar keeps its settings."""
        self._declined, last = self.state.run, self._last_shown
        if last and last.run != self.state.run and self.runs.path(last.run):
            self.state = self.state.showing(last.run)
            error += " The previous run stays on show."
        self.problems.append(error)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Catch an InputError, and add its message to `problems`."""
        try:
            yield
        except InputError as error:
            if str(error) not in self.problems:
                self.problems.append(str(error))

    # What is on show

    def context(self) -> Context | None:
        """Return the Context to draw from, or None until the graph is fetched and laid out."""
        graph, run = self._open()
        if graph is None:
            return None
        preview = self._preview_on(graph) if run is None else None
        self.state, problems = fit(self.state, graph, run or preview)
        if self._is_from_link:  # otherwise it is only left over from another run
            self.problems += [f"Part of the link was ignored. {each}" for each in problems]
        if run:
            self._last_shown, self._is_from_link = self.state, False
        return Context(
            self.state,
            self.runs,
            graph,
            run or preview,
            is_live=preview is not None,
            uploads=self.uploads,
            stopped_runs=self.stopped_runs,
        )

    def _open(self) -> tuple[Graph | None, Run | None]:
        """Return the State's graph and run.

        If either is gone for good, move the State to another.
        """
        request = self.state.run
        try:
            graph = self.runs.placed(request.data)
            self.runs.path(request)
        except InputError as error:  # an upload that is damaged or gone
            self.problems.append(str(error))
            self._enter(self.state.showing(DEFAULT))
            graph, request = self.runs.placed(DEFAULT.data), DEFAULT
        run = None
        with self.reporting():
            run = self.runs.run(request)
        if run or not request.stopped:
            return graph, run
        if not disk.exists(datasets.stopped_file(request)):
            self.problems.append("That stopped run has been removed, and cannot be trained again.")
        elif graph is None:  # the cache has been cleared, and a job lays the graph out again
            return None, None
        self._declined = request._replace(stopped="")
        self.state = replace(self.state, run=self._declined)
        return self._open()

    def _preview_on(self, graph: Graph) -> Run | None:
        preview = self.job.preview if self.job else None
        if preview is None:
            self._preview = None
            return None
        if self._preview is None or self._preview[0] is not preview:
            self._preview = preview, replace(preview, graph=graph)
        return self._preview[1]
