import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import gatviz
from benchmarks.setup import use_local_data
from gatviz.jobs.prepare import prepare
from gatviz.lessons.needs import needed
from gatviz.store import datasets
from gatviz.store import runs as store
from scripts import driver

# Opened on a page's path, Streamlit first looks for its server under that path, then at the root.
STREAMLIT_PROBE = re.compile(r"/[\w-]+/_stcore/(health|host-config)$")

expect.set_options(timeout=120_000)


@pytest.fixture(scope="package")
def browser():
    if driver.CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no chromium on the PATH")
    with driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def app_home(tmp_path_factory):
    """One store for all these tests, with every run that a lesson or the site needs."""
    folder = Path(os.environ.get("GATVIZ_TEST_HOME") or tmp_path_factory.mktemp("home"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GATVIZ_HOME", str(folder))
        use_local_data()
        can_open = os.environ.get("GATVIZ_TEST_DATA")
        prepare([x for x in needed() if can_open or datasets.is_downloaded(x.data)], "cpu")
    return folder


@pytest.fixture(autouse=True)
def home(app_home, monkeypatch):
    monkeypatch.setenv("GATVIZ_HOME", str(app_home))
    return app_home


@pytest.fixture(scope="package")
def address(browser, app_home):
    with driver.serve(app_home) as (address, _):
        yield address


@pytest.fixture
def stored(cora):
    """Opens a run on Cora from the app's store."""
    return lambda *a, **k: gatviz.load_run(store.path_for(cora, gatviz.preset(*a, **k)))


@pytest.fixture
def new_page(browser):
    """Each in a browser of its own. A console error, or a request that would leave the machine,
    fails the test."""
    pages, faults = [], []

    def on_console(message):
        if message.type == "error" and not STREAMLIT_PROBE.search(message.location["url"]):
            faults.append(f"{message.text} at {message.location['url']}")

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    def make(*size, **options):
        pages.append(page := driver.new_page(browser, *size, **options))
        page.on("console", on_console)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("websocket", lambda x: x.url.startswith("ws://127.0.0.1:") or faults.append(x.url))
        page.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), refuse)
        return page

    yield make
    for page in pages:
        faults += page.get_by_test_id("stException").all_inner_texts()
        page.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()
