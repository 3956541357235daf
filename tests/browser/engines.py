"""Firefox and WebKitGTK, each as a function that opens an address and one that runs a script."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from marionette_driver.marionette import Marionette
from selenium import webdriver

FIREFOX_PREFERENCES = {
    "app.update.enabled": "false",
    "datareporting.policy.dataSubmissionEnabled": "false",
    "toolkit.telemetry.enabled": "false",
    "network.connectivity-service.enabled": "false",
    "network.captive-portal-service.enabled": "false",
    "services.settings.server": '"data:,#remote-settings-dummy/v1"',
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(command, port, **env):
    for program in (each for each in command[:3] if each[0].isalpha() and not shutil.which(each)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"there is no {program} on the PATH")
    process = psutil.Popen(command, env=os.environ | env, stderr=subprocess.DEVNULL)
    try:
        for _ in range(1200):
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        yield
    finally:
        for each in [*process.children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                each.terminate()
        process.wait()


@contextmanager
def firefox(folder):
    preferences = FIREFOX_PREFERENCES | {"marionette.port": (port := free_port())}
    lines = (f'user_pref("{name}", {value});' for name, value in preferences.items())
    (folder / "user.js").write_text("\n".join(lines))
    command = ["firefox-esr", "--headless", "--marionette", "--profile", str(folder)]
    with running(command, port, MOZ_DISABLE_NONLOCAL_CONNECTIONS="1", HOME=str(folder)):
        client = Marionette("127.0.0.1", port=port)
        client.start_session()
        client.set_window_rect(width=1280, height=900)
        yield client.navigate, lambda script: client.execute_script(script, sandbox=None), client
        client.delete_session()


@contextmanager
def webkit(folder):
    command = ["xvfb-run", "-a", "WebKitWebDriver", f"--port={(port := free_port())}"]
    # With no card, Mesa draws in software, and its threads now and then crash the page.
    software = {"WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1", "LP_NUM_THREADS": "0"}
    with running(command, port, HOME=str(folder), **software):
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
        options.add_argument("--automation")
        client = webdriver.Remote(f"http://127.0.0.1:{port}", options=options)
        client.set_window_size(1280, 900)
        yield client.get, client.execute_script, client
        client.quit()
