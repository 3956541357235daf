"""The app with its default settings, behind a proxy."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from scripts.driver import press, serve, settle, visit
from tests.browser.proxy import listening, proxy
from tests.reading.samples import EDGES, NODES

GUESTS_LIMIT, OWN_LIMIT = "and 20 MB unpacked", "and 1,000 MB unpacked"


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """Whatever it asked of the internet would come to `calls`, and go no further."""
    home, calls = tmp_path_factory.mktemp("served"), []
    with (
        listening(lambda request: calls.append(request.rfile.readline())) as internet,
        pytest.MonkeyPatch.context() as patch,
        (home / "terminal").open("w") as terminal,
    ):
        for name in ("http_proxy", "https_proxy"):
            patch.setenv(name, internet)
        with serve(home, stdout=terminal) as (address, _):
            patch.undo()
            yield SimpleNamespace(address=address, calls=calls, terminal=home / "terminal")


def forwarded(headers):
    headers["x-forwarded-for"] = "192.0.2.7"


def under_another_name(headers):
    headers["host"] = "class.example"
    if "origin" in headers:
        headers["origin"] = "http://class.example"


def without_our_cookie(headers):
    forwarded(headers)
    headers["cookie"] = re.sub(r"gatviz_visitor=\w+", "other=1", headers.get("cookie", ""))


@pytest.mark.parametrize("rewrite", [forwarded, under_another_name])
def test_a_visitor_through_a_proxy_is_capped_unless_they_have_the_terminals_link(
    app, page, rewrite
):
    with proxy(app.address, rewrite) as outside:
        visit(page, f"{outside}/data")
        expect(page.get_by_text(GUESTS_LIMIT)).to_be_visible()
        visit(page, f"{outside}/attention?epochs=100000")
        page.locator(".Offer button").click()
        expect(page.get_by_text("allows 3 minutes")).to_be_visible()

        (link,) = re.findall(r"/data\?token=\w+", app.terminal.read_text())
        visit(page, outside + link)
        expect(page.get_by_text(OWN_LIMIT)).to_be_visible()
        page.goto("about:blank")


def test_a_visitor_on_loopback_is_not_capped(app, page):
    expect(visit(page, f"{app.address}/data").get_by_text(OWN_LIMIT)).to_be_visible()


def test_an_upload_outlives_a_reload_where_our_cookie_is_stripped(app, new_page):
    files = [
        {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
        for name, text in {"nodes.csv": NODES, "edges.csv": EDGES}.items()
    ]
    with proxy(app.address, without_our_cookie) as outside:
        page = visit(new_page(), f"{outside}/data")
        page.locator("input[type=file]").set_input_files(files)
        press(page, "Train on this graph")
        page.wait_for_url(re.compile("data=own-"))
        settle(page)
        link = page.url
        page.reload()
        settle(page)
        assert page.url == link
        expect(page.locator(".question")).to_contain_text("Your graph")

        other = visit(new_page(), link)
        expect(other.get_by_text("uploaded from another browser")).to_be_visible()
        for each in (page, other):
            each.goto("about:blank")


def test_a_foreign_origin_is_refused_without_a_call_to_the_outside(app):
    stream = f"{app.address.replace('http', 'ws')}/_stcore/stream"
    with pytest.raises(InvalidStatus, match="403"):
        connect(stream, origin="http://elsewhere.example", proxy=None, open_timeout=60)
    assert app.calls == []
