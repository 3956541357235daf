import os
import re

import pytest
from playwright.sync_api import expect

import gatviz
from gatviz.jobs import store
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
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="package")
def address(browser, app_home):
    with driver.serve(app_home) as (address, _):
        yield address


@pytest.fixture
def stored(app_home, cora, monkeypatch):
    """Opens a run that the app has trained on Cora."""
    monkeypatch.setenv("GATVIZ_HOME", str(app_home))
    return lambda *a, **k: gatviz.load_run(store.path_for(cora, gatviz.preset(*a, **k)))


@pytest.fixture
def page(browser):
    """Fails its test on any console error, and on any request that would leave the machine."""
    page, faults = driver.new_page(browser), []

    def on_console(message):
        if message.type == "error" and not STREAMLIT_PROBE.search(message.location["url"]):
            faults.append(f"{message.text} at {message.location['url']}")

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    page.on("console", on_console)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("websocket", lambda ws: ws.url.startswith("ws://127.0.0.1:") or faults.append(ws.url))
    page.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), refuse)
    yield page
    faults += page.get_by_test_id("stException").all_inner_texts()
    page.close()
    assert not faults
