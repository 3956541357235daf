"""The app on a loopback port, and Chromium to drive it. For tests, benchmarks and screenshots."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Browser, Locator, Page, sync_playwright

ROOT = Path(__file__).parents[1]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@contextmanager
def serve(
    home: Path,
    script: Path = ROOT / "app.py",
    command: Sequence[str] = (),
    cwd: Path = ROOT,
    stdout: Any = subprocess.DEVNULL,
) -> Iterator[tuple[str, psutil.Process]]:
    """Yields the server's address and its process."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = {"PORT": str(port), "HEADLESS": "true", "ADDRESS": "127.0.0.1"}
    env = os.environ | {f"STREAMLIT_SERVER_{key}": value for key, value in settings.items()}
    env["JUPYTER_PORT"] = str(port)  # the tests of the notebook serve JupyterLab this way too
    server = psutil.Popen(
        command or [sys.executable, "-m", "streamlit", "run", str(script)],
        env=env | {"GATVIZ_HOME": str(home)},
        cwd=cwd,
        stdout=stdout,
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
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        yield browser
        browser.close()


def new_page(browser: Browser, width: int = 1366, height: int = 768, **options: Any) -> Page:
    page = browser.new_page(viewport={"width": width, "height": height}, **options)
    page.set_default_timeout(120_000)
    return page


def settle(page: Page) -> None:
    """Until the page shows its address, and waits for nothing."""
    page.wait_for_selector(".gatviz[data-settled=true]")
    page.wait_for_function("!document.querySelector('.gatviz [aria-busy=true]')")


def visit(page: Page, address: str) -> Page:
    page.goto(address)
    settle(page)
    return page


def scene(page: Page) -> Locator:
    """The first map."""
    return page.locator(".scene[data-drawn]").first


def place_of(page: Page, node: str) -> tuple[float, float]:
    """Where on the page the map has drawn a node."""
    return scene(page).evaluate(
        """({ view }, id) => {
            const box = view.stage.getBoundingClientRect();
            const n = view.outline.ids.indexOf(id);
            return [box.left + view.painter.x[n], box.top + view.painter.y[n]];
        }""",
        node,
    )


def click_node(page: Page, node: str) -> None:
    page.mouse.click(*place_of(page, node))


def choose(page: Page, label: str, option: object) -> None:
    """Press one button of a segmented control."""
    page.get_by_role("radiogroup", name=label).first.get_by_text(str(option), exact=True).click()


def go_to(page: Page, title: str) -> None:
    page.get_by_role("link", name=title, exact=True).click()


def press(page: Page, label: str) -> None:
    page.get_by_role("button", name=label, exact=True).first.click()
