"""A site on a network that drops a request, or answers it with something else."""

import pytest
from playwright.sync_api import expect

from gatviz.export import folder
from gatviz.export.static import Catalogue, fixed_on
from gatviz.screens.context import Context
from gatviz.screens.page import compose
from gatviz.state import address
from scripts import driver
from tests.screens.pages import BOARD, RUNS, home, state_of, train  # noqa: F401

SITE = "http://127.0.0.1:1"  # no request leaves the browser: the test answers them all
FAILURES = {
    "dropped": lambda route: route.abort(),
    "a server's error": lambda route: route.fulfill(status=503),
    "a login page": lambda route: route.fulfill(content_type="text/html", body="<p>Log in</p>"),
}


@pytest.mark.parametrize("failure", FAILURES)
def test_a_failed_request_is_reported_and_tried_again(browser, tmp_path, failure):
    catalogue, states = Catalogue(), [state_of(page, BOARD) for page in ("/attention", "/top-k")]
    train(states[0].run)
    for state in states:
        composed = compose(Context.of(state, RUNS, has_python=False))
        catalogue.add(composed, fixed_on(composed))
    folder.write(tmp_path, catalogue, start=address.link(states[0]))

    page = driver.new_page(browser)
    page.route("**/*", lambda x: x.fulfill(path=tmp_path / x.request.url.removeprefix(f"{SITE}/")))
    driver.visit(page, f"{SITE}/index.html")
    page.route("**/parts/*", FAILURES[failure])
    driver.go_to(page, "Top-K")
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    expect(page.locator(".gatviz")).to_have_attribute("data-view", "explore")

    page.unroute("**/parts/*")
    expect(page.locator(".gatviz")).to_have_attribute("data-view", "kept")
    expect(page.locator(".not-loaded")).to_be_empty()
    page.close()
