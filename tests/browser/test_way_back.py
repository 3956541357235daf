import re

from playwright.sync_api import expect

from gatviz.store import uploads
from scripts.driver import serve, visit
from tests.graphs import messy_graph


def test_the_terminals_link_leads_back_to_an_upload_and_its_token_leaves(
    page, tmp_path, monkeypatch
):
    monkeypatch.setenv("GATVIZ_HOME", str(tmp_path))
    lost = uploads.keep("a" * 16, messy_graph(0))
    uploads.keep("b" * 16, messy_graph(1), is_shared=True)
    listed = page.get_by_role("button", name=re.compile("uploaded graph"))
    with (
        (tmp_path / "terminal").open("w") as terminal,
        serve(tmp_path, stdout=terminal) as (address, _),
    ):
        visit(page, f"{address}/data?data={lost}&token=wrong")
        expect(page.get_by_text("the link in its terminal opens your uploads")).to_be_visible()
        expect(listed).to_have_count(0)
        (link,) = re.findall(r"http://\S+token=\w+", (tmp_path / "terminal").read_text())
        visit(page, link)
        expect(listed).to_have_count(1)
        history = page.context.new_cdp_session(page).send("Page.getNavigationHistory")
        assert not [entry["url"] for entry in history["entries"] if "token=" in entry["url"]]
        page.reload()
        expect(listed).to_have_count(1)
        page.goto("about:blank")
