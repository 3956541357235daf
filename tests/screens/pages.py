"""A page as a function of its State, with no host: what it says, and where its buttons lead."""

import re
from dataclasses import replace
from functools import cached_property

import numpy as np
import pytest
from bs4 import BeautifulSoup

import gatviz
from gatviz.data.layout import ensure_positions
from gatviz.draw import blocks
from gatviz.jobs.helper import HelpedCache
from gatviz.jobs.tasks import train_in_background
from gatviz.screens.actions import ACTIONS
from gatviz.screens.context import Context
from gatviz.screens.page import compose
from gatviz.screens.registry import SCREENS
from gatviz.state import address, query
from gatviz.state.fitting import fit
from gatviz.store import shipped, stopped, uploads
from gatviz.store.cache import RunCache


class InThisProcess(HelpedCache):
    """The app's cache without its helper, so that nothing is ever waited for."""

    get_soon, compute = RunCache.get_soon, RunCache.compute

    def is_gpu(self, device):
        return False


RUNS = InThisProcess(patience=0)
OWNER = "0123456789abcdef"
CORA = "?epochs=30"
BOARD = "?data=blackboard&epochs=20&node=Gull"
OF_A_RUN = [view for view, screen in SCREENS.items() if screen.needs_run and view != "data"]

_NOT_WORDS = {"html", "parameter", "changes", "change", "on", "off", "here", "onward", "back"}


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """One store for every test that takes this fixture, so that each run is trained once."""
    folder = tmp_path_factory.getbasetemp() / "shared-home"
    monkeypatch.setenv("GATVIZ_HOME", str(folder))
    return folder


@pytest.fixture
def ship(tmp_path, monkeypatch):
    """`write_shipped`, to a file of this test's own."""
    monkeypatch.setattr(shipped, "FILE", tmp_path / "shipped.json")
    return shipped.write_shipped


def train(*works):
    """In this process, whichever are not stored."""
    for work in works:
        train_in_background(work, "cpu", lambda progress: True)


def upload(graph, run=None):
    """Its name in an address."""
    ensure_positions(graph)
    return uploads.keep(OWNER, graph, run)


def stop_early(request):
    """The request of a run with these settings that was stopped after three epochs."""
    run = gatviz.train(RUNS.graph(request.data), replace(request.config, epochs=3), "cpu")
    path = stopped.keep(replace(run, config=request.config, stopped=True))
    return request._replace(stopped=path.stem)


def state_of(*links):
    state, problems = address.read(address.query_in(*links))
    assert not problems
    return state


def in_view(view):
    return f"/{SCREENS[view].page}?view={view}"


def heard(run, node, layer, head="mean"):
    return gatviz.attention(run, node, layer, head).set_index("source")["weight"]


def visit(*links):
    """Each link changes what it names. The run on show is trained first."""
    state = state_of(*links)
    train(state.run)
    return Shown(state)


class Reader:
    """Reads `page`."""

    def blocks(self, kind):
        return [each for each in blocks.within(self.page.slots) if isinstance(each, kind)]

    @property
    def html(self):
        return BeautifulSoup("".join(x.html for x in self.blocks(blocks.Panel)), "html.parser")

    @property
    def text(self):
        """Its sentences, labels and tables, on one line."""
        words = [self.page.question, self.page.sheet.drawn, self.html.get_text(" ")]
        for block in self.blocks(blocks.Block):
            values = [x for name, x in vars(block).items() if name not in _NOT_WORDS]
            if isinstance(block, blocks.Sentences):
                values += block.texts.values()
            words += [x for x in values if isinstance(x, str)]
        return " ".join(" ".join(words).split())

    @property
    def notices(self):
        found = blocks.within(self.page.notices)
        return " ".join(each.text for each in found if isinstance(each, blocks.Sentence))

    def cells(self, css):
        return [each.text.strip() for each in self.html.select(css)]

    def numbers(self, css):
        texts = (text.replace("−", "-").replace(",", "") for text in self.cells(css))
        return np.array([re.search(r"-?[\d.]+", text)[0] for text in texts], float)

    def listed(self, table):
        """The ids of a table's rows."""
        return [button["data-id"] for button in self.html.select(f"{table} [data-id]")]

    def button(self, label):
        return next(each for each in self.blocks(blocks.Button) if each.label == label)

    def chart(self, title):
        """Its traces, by name."""
        chart = next(each for each in self.blocks(blocks.Chart) if each.title == title)
        return {trace["name"]: trace for trace in chart.traces}

    def answer(self, section):
        (found,) = (each for each in self.page.sheet.sections if each.name == section)
        return found.answer.text


class Shown(Reader):
    def __init__(self, state):
        found = Context.of(state, RUNS)
        self.state, self.problems = fit(state, found.graph, found.found)
        self.context = replace(found, state=self.state)
        self.page = compose(self.context)

    @cached_property
    def html(self):
        return super().html

    @property
    def run(self):
        return self.context.trained

    def go(self, change):
        state, problems = address.read(query.changed(address.write(self.state), change))
        assert not problems, change
        return Shown(state)

    def press(self, label):
        return self.go(self.button(label).changes[0])

    def act(self, name, argument):
        return Shown(ACTIONS[name](self.context, argument))

    def accept(self, label):
        """Train what an offer offers."""
        (offer,) = (each for each in self.page.offers if each.label == label)
        train(*offer.work)
        return Shown(self.state)

    def stored(self, config):
        return RUNS.run(self.state.variant(config))
