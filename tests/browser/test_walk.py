"""One walk through the app from an empty store. The other tests in this folder are long ones."""

import pytest
from playwright.sync_api import expect

import gatviz
from scripts.driver import choose, go_to, press, serve, settle, visit
from tests.browser.helpers import assert_shows, find, pills


@pytest.fixture
def app_home(tmp_path):
    return tmp_path


def test_a_first_visit_trains_explains_and_takes_an_edit(page, app_home, stored):
    with serve(app_home) as (address, _):
        visit(page, address)
        expect(page.locator(".question")).to_contain_text("C-GAT on Cora · validation accuracy")
        run = stored("cgat")

        go_to(page, "Attention")
        settle(page)
        find(page, "6213")
        choose(page, "Layer", 2)
        settle(page)
        assert_shows(page, run, "6213", 2, "mean")

        source = pills(page).and_(page.locator(".chosen")).get_attribute("data-id")
        press(page, "Cut this edge")
        settle(page)
        cut = gatviz.what_if(run, drop_links=[(source, "6213")])
        assert f"edit=cut,{source},6213" in page.url or f"edit=cut,6213,{source}" in page.url
        page.reload()
        settle(page)
        accuracy = f"1 link cut · validation accuracy {cut.accuracy['val']:.1%}"
        expect(page.locator(".question")).to_contain_text(accuracy)

        for title, question in [
            ("Top-K", "Which edges does top-K keep"),
            ("Margins", "Do the right neighbours"),
            ("Compare", "How do two runs differ?"),
            ("Ablation", "Which part of C-GAT"),
            ("Data", "Which graph would you like"),
        ]:
            go_to(page, title)
            expect(page.get_by_role("heading", level=1).last).to_contain_text(question)
            settle(page)
        page.goto("about:blank")
