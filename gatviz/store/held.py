"""A cache of runs that were passed in from Python, for pages that are built without the store."""

from collections.abc import Sequence
from pathlib import Path

from gatviz.analysis.edits import Edits, edited_run
from gatviz.data.graph import Graph
from gatviz.runs.run import Run
from gatviz.store.cache import RunCache
from gatviz.store.work import DEFAULT, Request


class HeldRuns(RunCache):
    def __init__(self, runs: Sequence[Run]) -> None:
        super().__init__()
        # Each request gets a unique name, as a stopped run does, so it is never trained.
        self.requests = [
            Request(DEFAULT.data, run.config or DEFAULT.config, f"{number:032x}")
            for number, run in enumerate(runs)
        ]
        self._runs = dict(zip(self.requests, runs, strict=True))

    def graph(self, data: str) -> Graph:
        return self._runs[self.requests[0]].graph

    def placed(self, data: str) -> Graph:
        return self.graph(data)

    def path(self, request: Request, device: str = "auto") -> Path | None:
        return Path() if request in self._runs else None

    def run(self, request: Request, edits: Edits | None = None) -> Run | None:
        run = self._runs.get(request)
        return edited_run(run, edits) if run and edits and edits.change(run) else run
