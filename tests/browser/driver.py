"""The app on a loopback port, and Chromium to drive it. The benchmarks use this too."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@contextmanager
def serve(home, script=ROOT / "app.py", command=None, cwd=ROOT, log=None):
    """Yields the server's address and its process."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = {"PORT": str(port), "HEADLESS": "true", "ADDRESS": "127.0.0.1"}
    env = os.environ | {f"STREAMLIT_SERVER_{key}": value for key, value in settings.items()}
    server = psutil.Popen(
        command or [sys.executable, "-m", "streamlit", "run", str(script)],
        env=env | {"GATVIZ_HOME": str(home)},
        cwd=cwd,
        stdout=subprocess.DEVNULL,
        stderr=log,
    )
    try:
        for _ in range(3000):
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            assert server.poll() is None, "the server did not start"
            time.sleep(0.02)
        yield f"http://127.0.0.1:{port}", server
    finally:
        with suppress(psutil.NoSuchProcess):
            for process in [server, *server.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        server.wait()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        yield browser
        browser.close()


def new_page(browser, width=1366, height=768, **options):
    page = browser.new_page(viewport={"width": width, "height": height}, **options)
    page.set_default_timeout(90_000)
    return page


def scene(page, key="map"):
    return page.locator(f".st-key-{key} .root[data-drawn]")


def place_of(page, node, key="map"):
    """Where on the page the canvas has drawn a node."""
    return scene(page, key).evaluate(
        """({ view }, id) => {
            const box = view.stage.getBoundingClientRect();
            const n = view.outline.ids.indexOf(id);
            return [box.left + view.painter.x[n], box.top + view.painter.y[n]];
        }""",
        node,
    )


def click_node(page, node, key="map"):
    page.mouse.click(*place_of(page, node, key))


def choose(page, label, option):
    """Press one button of a segmented control."""
    page.get_by_role("radiogroup", name=label).get_by_text(str(option), exact=True).click()


def go_to(page, title):
    page.get_by_role("link", name=title).click()
