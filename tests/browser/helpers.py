from pathlib import Path

from playwright.sync_api import expect

import gatviz
from gatviz.draw.words import fixed

MEASURE = (Path(__file__).parent / "measure.js").read_text(encoding="utf-8")


def pills(page):
    """The label of each arrow in the picture."""
    return page.locator("article .pill:not([hidden])")


def weights(page):
    """What the picture prints, by the source's id."""
    read = (
        "all => all.map(x => [x.dataset.id, x.querySelector('.weight').textContent || 'dropped'])"
    )
    return dict(pills(page).evaluate_all(read))


def weights_of(run, node, layer, head):
    table = gatviz.attention(run, node, layer, head)
    return {x.source: fixed(x.weight) if x.kept else "dropped" for x in table.itertuples()}


def assert_shows(page, run, node, layer, head):
    """The strongest dozen of a hub's edges, and all of any other node's."""
    expect(page.locator(".card .facts")).to_contain_text(f"{run.graph.noun} {node}")
    shown, right = weights(page), weights_of(run, node, layer, head)
    assert shown.items() <= right.items() and len(shown) >= min(len(right), 12)
    kept = [text for text in right.values() if text != "dropped"]
    assert not kept or max(kept) in shown.values()


def text_of(page):
    """A chart is drawn only once it is in sight, so its numbers stand for its picture."""
    return page.evaluate(
        """() => {
            const plots = [...document.querySelectorAll(".Chart .plot")];
            const numbers = [];
            JSON.stringify(gatviz.stage.page, (name, value) => {
                if (name === "traces") numbers.push(JSON.stringify(value));
                return value;
            });
            plots.forEach((x) => (x.style.visibility = "hidden"));
            const parts = [...document.querySelectorAll("article, .sections")];
            const texts = parts.map((x) => x.innerText);
            plots.forEach((x) => (x.style.visibility = ""));
            return [...texts, ...numbers].join("\\n");
        }"""
    )


def find(page, text):
    page.get_by_role("textbox", name="Find").fill(text)
    page.keyboard.press("Enter")


def download(page, button, folder):
    with page.expect_download() as started:
        button.click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path
