"""A tab of the app without Streamlit: a Session, and the page that the host makes of it."""

import atexit
import secrets
from functools import cache

import pytest

from gatviz.jobs.board import JobBoard, Tab
from gatviz.state import address, query
from gatviz.ui import host
from gatviz.ui.session import Session
from tests.screens.pages import OWNER, RUNS, Reader

CLOSED_TABS = set()


@cache
def _board():
    """One for all tests, since a worker takes seconds to load torch."""
    board = JobBoard(RUNS, is_open=lambda tab: tab not in CLOSED_TABS)
    atexit.register(board.close)
    return board


@pytest.fixture
def board(home):
    """Its workers keep the store that they started with, so that must be the shared one."""
    assert home.name == "shared-home"
    yield (board := _board())
    board.is_shared = False
    CLOSED_TABS.clear()
    for job in reversed(board.unfinished()):
        job.cancel()
        job.ended.wait()


def under_way(job):
    while not job.progress or job.began is None:
        assert not job.ended.wait(0.01)
    return job


class Visitor(Reader):
    def __init__(self, board, *links, name=OWNER):
        self.session = Session(board, Tab(name, secrets.token_hex(4)), device="cpu")
        self.session.follow(address.query_in(*links), is_link=True)
        self.look()

    @property
    def state(self):
        return self.session.state

    @property
    def run(self):
        return self.context.found

    @property
    def link(self):
        return address.link(self.state)

    def look(self):
        self.page, self.context = host.page_for(self.session)
        return self

    def wait(self):
        """Until every job on the board has ended."""
        for job in self.session.board.unfinished():
            job.ended.wait()
        return self.look()

    def go(self, change):
        self.session.follow(query.changed(address.write(self.state), change), is_link=False)
        return self.look()

    def press(self, label):
        return self.go(self.button(label).changes[0])

    def act(self, name, argument):
        host.act(self.session, name, argument)
        return self.look()

    def draft(self, **settings):
        """As the sidebar does."""
        self.session.edit(self.session.draft.with_settings(**settings))
        return self.look()

    def choose(self, preset=None, data=None):
        draft = self.session.draft
        self.session.edit(draft.with_preset(preset) if preset else draft.with_data(data))
        return self.look()

    def train(self):
        self.session.train_draft()
        return self.look()
