import re
import subprocess
import sys

import psutil
from playwright.sync_api import expect

from scripts import driver
from scripts.driver import ROOT, go_to, press, serve, settle, visit
from tests.browser.helpers import assert_shows, text_of, weights

ENDLESS = "data=blackboard&node=Gull&layer=1&epochs=100000"
EPOCH = re.compile(r"epoch (\d+) of 100000")


def start(page, address):
    page.goto(address)
    button = page.get_by_role("button", name="Start training")
    expect(button.or_(page.get_by_text(EPOCH))).to_be_visible()
    button.click()
    expect(page.get_by_text(EPOCH)).to_be_visible()


def test_train_from_the_sidebar_twice_over(page, address, stored):
    visit(page, f"{address}/attention?epochs=3&node=6213")
    depth = page.get_by_role("spinbutton", name="Depth", exact=True)
    depth.fill("3")
    depth.press("Enter")
    expect(page.get_by_text("no longer matches the run on show")).to_be_visible()
    page.get_by_role("button", name="Train", exact=True).dblclick()
    expect(page.locator(".question")).to_contain_text("C-GAT on Cora, 3 layers")
    settle(page)
    assert_shows(page, stored("cgat", layers=3, epochs=3), "6213", 1, "mean")


def test_the_picture_learns_through_a_reload_and_stop_gives_it_an_address(new_page, address):
    page = new_page()
    start(page, f"{address}/?{ENDLESS}")
    flow = page.locator(".Flow .way")
    expect(flow).not_to_have_text(flow.text_content())
    go_to(page, "Attention")
    before = int(EPOCH.search(page.get_by_text(EPOCH).inner_text())[1])
    page.reload()
    assert int(EPOCH.search(page.get_by_text(EPOCH).inner_text())[1]) >= before

    go_to(page, "Data")
    page.reload()
    go_to(page, "Attention")
    press(page, "Stop")
    expect(page.get_by_text("This run was stopped after epoch")).to_be_visible()
    settle(page)
    assert "stopped=" in page.url and text_of(visit(new_page(), page.url)) == text_of(page)
    go_to(page, "Data")
    expect(page.get_by_role("button", name=re.compile("100000 epochs, stopped at"))).to_be_visible()
    page.get_by_role("button", name="Delete", exact=True).click()
    press(page, "Delete for good")
    expect(page.get_by_role("heading", name="Stopped runs")).to_have_count(0)


def test_the_wheel_serves_a_deep_link_and_a_killed_server_loses_nothing(
    browser, address, page, home, tmp_path, monkeypatch
):
    def run(*words):
        subprocess.run([sys.executable, "-m", *map(str, words)], check=True, cwd=ROOT)

    run("hatchling", "build", "--target", "wheel", "--directory", tmp_path)
    run("zipfile", "--extract", next(tmp_path.glob("*.whl")), tmp_path / "site")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    command, files = [sys.executable, "-m", "gatviz"], set(home.glob("runs/*/*.gatviz"))
    with (
        serve(home, command=command, cwd=tmp_path) as (cold, server),
        driver.new_page(browser) as doomed,
    ):
        before = weights(visit(doomed, f"{cold}/top-k?node=35"))
        expect(doomed.get_by_role("button", name="Train", exact=True)).to_be_visible()
        start(doomed, f"{cold}/attention?{ENDLESS}")
        workers = server.children(recursive=True)
        server.kill()
        assert workers and not still_running(workers)
    assert weights(visit(page, f"{address}/top-k?node=35")) == before
    assert set(home.glob("runs/*/*.gatviz")) == files


def still_running(processes):
    """An orphan that nobody reaps, as in a container, has ended all the same."""
    for _ in range(60):
        processes = [x for x in psutil.wait_procs(processes, 0.5)[1] if x.status() != "zombie"]
        if not processes:
            break
    return processes
