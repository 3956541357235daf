"""Streamlit's own parts, through AppTest: the sidebar and the Data page."""

import hashlib
import re
import subprocess
import sys

import pytest
from streamlit.testing.v1 import AppTest

from gatviz.config import SETTINGS
from gatviz.jobs.job import Job, Status
from gatviz.store import datasets, uploads
from gatviz.store import stopped as stopped_runs
from gatviz.training.devices import find_devices
from gatviz.ui import server
from gatviz.ui.visitor import COOKIE
from gatviz.ui.widgets import as_markdown
from scripts.driver import ROOT
from tests.graphs import messy_graph
from tests.screens.pages import BOARD, RUNS, state_of, stop_early, train

SECRET = "d" * 32
OWNER = hashlib.sha256(SECRET.encode()).hexdigest()[:16]
QUERY = {"data": "blackboard", "epochs": "20"}


@pytest.fixture
def open_app(board, monkeypatch):
    """On the tests' own board, whose cache has no helper process to try the devices in."""
    probe = Job(find_devices)
    probe.move(Status.RUNNING)
    probe.finish(find_devices())
    monkeypatch.setitem(vars(RUNS), "devices", probe)
    monkeypatch.setattr(server, "board", lambda: board)
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # AppTest replaces it
    train(state_of(BOARD).run)

    def open_app(page="home", secret=SECRET):
        app = AppTest.from_file(ROOT / "app.py", default_timeout=120)
        app.session_state[COOKIE] = secret
        app.query_params.update(QUERY)
        app.run().session_state["session"].follow(
            {name: [text] for name, text in (QUERY | {"page": page}).items()}, is_link=False
        )
        assert not app.run().exception
        return app

    return open_app


def labelled(widgets, label):
    return next(each for each in widgets if each.label.startswith(label))


def listed_uploads(app):
    return [x for x in labelled(app.selectbox, "Data set").options if "uploaded" in x]


def test_the_sidebar_has_every_setting_and_names_the_device(open_app):
    app = open_app()
    assert any(caption.value.startswith("Device: ") for caption in app.sidebar.caption)
    app.session_state["more"] = True
    labels = {getattr(node, "label", None) for node in app.run().sidebar}
    assert labels >= {"Device", *(setting.label for setting in SETTINGS.values())}


def test_a_browser_that_is_behind_cannot_undo_a_change_of_run(open_app):
    app = open_app()
    session, behind = app.session_state["session"], app.sidebar.root.get_widget_states()
    train(other := state_of(BOARD, "?preset=gcn&layers=3&epochs=20").run)
    session.move(session.state.showing(other))
    app.run()
    app._run(behind)  # every widget's value as it was before
    assert not app.exception
    assert session.state.run == other and session.draft.describes(other)


def test_a_browser_that_misses_a_run_still_gets_each_widgets_true_value(open_app):
    app = open_app()
    session = app.session_state["session"]
    session.move(session.state.showing(state_of("?data=lookup&preset=gcn&layers=3&top_k=7").run))
    app.run().run()  # it sees only the second
    lists = [labelled(app.selectbox, label).proto for label in ("Data set", "Model")]
    assert [x.options[x.default] for x in lists] == ["Dictionary look-up (synthetic)", "GCN"]
    assert [labelled(app.number_input, label).proto.default for label in ("Depth", "K")] == [3, 7]
    labelled(app.number_input, "K").set_value(0).run()
    assert session.draft.settings["top_k"] is None


def test_the_sidebar_trains_what_it_describes(open_app):
    app = open_app()
    session = app.session_state["session"]
    labelled(app.number_input, "Depth").set_value(5).run()
    labelled(app.selectbox, "Model").set_value("gat").run()
    assert session.state.run.config.layers == 2
    labelled(app.button, "Train").click().run()
    assert session.state.run == datasets.request_for("blackboard", "gat", layers=5, epochs=20)
    captions = [caption.value for caption in app.sidebar.caption]
    gentler = "learning rate 0.0064, attention dropout 0."
    assert f"A network this deep needs gentler training: {gentler}" in captions
    assert "With 20 epochs." in captions
    for job in session.board.unfinished():
        job.wait()
    assert RUNS.path(session.state.run) and not app.run().exception


def test_the_data_page_lists_and_removes_ones_own_uploads_and_stopped_runs(open_app):
    name = uploads.keep(OWNER, messy_graph(0))
    stopped = stop_early(state_of(BOARD, "?epochs=23").run)
    stopped_runs.note_owner(RUNS.path(stopped), OWNER)
    assert not listed_uploads(open_app(secret="e" * 32))
    app = open_app("data")
    (title,) = listed_uploads(app)
    assert re.fullmatch(r"Synthetic \(uploaded graph\), [\d-]{10} \d\d:\d\d", title)
    assert "23 epochs, stopped at epoch 3, 2" in app.button(key=f"open {stopped.stopped}").label
    for key in (f"remove {name}", f"delete {name}", f"delete {stopped.stopped}"):
        assert not app.button(key=key).click().run().exception
    assert not uploads.graph_file(name).exists() and RUNS.path(stopped) is None


def test_uploads_can_be_turned_off(open_app, monkeypatch):
    assert (app := open_app("data")).get("file_uploader")
    monkeypatch.setenv("GATVIZ_NO_UPLOADS", "1")
    assert not app.run().get("file_uploader") and "turned off" in app.info[0].value


def test_quoted_text_cannot_become_markdown():
    assert (
        as_markdown("No run's node '![x](y) `z`' *here*")
        == "No run's node ``'![x](y) `z`'`` \\*here\\*"
    )


SERVER = f"""
import sys
import gatviz.ui.shell
from gatviz.jobs.board import JobBoard, Tab
from gatviz.jobs.helper import HelpedCache
from gatviz.screens import registry
from gatviz.state import address
from gatviz.ui import host, session

tab = session.Session(board := JobBoard(HelpedCache(patience=60)), Tab("ann", "tab"))
for view, screen in registry.SCREENS.items():
    tab.follow(address.query_in(f"/{{screen.page}}?view={{view}}&k=2", {BOARD!r}), is_link=True)
    page, context = host.page_for(tab)
    assert bool(context.found) == screen.needs_run and not context.is_waiting and page.as_json()
    assert all(part.text() for part in page.parts.values())
board.close()
assert "torch" not in sys.modules
"""


def test_the_server_never_imports_torch():
    train(state_of(BOARD).run)
    done = subprocess.run([sys.executable, "-c", SERVER], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
