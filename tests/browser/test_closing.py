"""Ctrl-C in the terminal of an app that is training."""

import signal
import sys

import pytest
from playwright.sync_api import expect

import gatviz
from scripts import driver


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("GATVIZ_HOME", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("words", ["gatviz", "streamlit run app.py"])
def test_ctrl_c_keeps_the_run_and_closes_quietly(words, browser, home, capfd):
    command = [sys.executable, "-m", *words.split()]
    with driver.serve(home, command=command, stdout=None) as (address, server):
        page = driver.new_page(browser)
        page.goto(f"{address}/?data=blackboard&epochs=100000")
        driver.press(page, "Start training")
        expect(page.locator(".gatviz .notices")).to_contain_text(": epoch ")
        for process in [server, *server.children(recursive=True)]:  # as a terminal does
            process.send_signal(signal.SIGINT)
        assert server.wait() == 0
        page.close()
    (file,) = home.glob("stopped/blackboard/*.gatviz")
    assert gatviz.load_run(file).stopped and file.with_suffix(".owner").exists()
    printed = "".join(capfd.readouterr())
    assert "Kept under Data" in printed and "Aborted" not in printed and "Traceback" not in printed
