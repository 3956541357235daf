"""Take the manual's screenshots, or with a folder, those of every view in both themes.

python -m scripts.screenshots [FOLDER] [--width 1024] [--only WORD ...]
"""

import argparse
import re
from pathlib import Path

from playwright.sync_api import Page, expect

from gatviz.data.archive import home
from gatviz.figures.diffusion import STEPS
from gatviz.ui.url import PAGES, VIEWS
from scripts.driver import ROOT, chromium, new_page, serve

IN_MANUAL = {
    "attention": "attention?layer=1",
    "arithmetic": "attention?data=blackboard&scoring=gat&view=arithmetic&node=Gull&layer=1",
    "depth": "depth",
}
EVERY_VIEW = {
    f"{page}-{view}".strip("-"): f"{page.replace('home', '')}?" + f"view={view}" * bool(view)
    for page in PAGES
    for view in VIEWS.get(page, [""])
}
OFFERS = re.compile("^(Train (the other|run B|with)|Would another|Run the|Start the|Resume the)")


def settle(page: Page) -> None:
    """Accept the view's offer to train what it lacks, and wait for all that trains."""
    page.get_by_text(re.compile("^Device: ")).wait_for()
    busy = page.get_by_role("progressbar").or_(page.get_by_text("Training the reference"))
    for _ in range(2):
        page.wait_for_timeout(1500)  # a view can pause before it draws its offer
        expect(busy).to_have_count(0, timeout=900_000)
        expect(page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-script-state", "notRunning", timeout=60_000
        )
        if (offer := page.get_by_role("button", name=OFFERS)).count():
            offer.click()
            busy.wait_for()
    page.wait_for_timeout(1200)  # charts animate in


def scrub_to(page: Page, steps: int) -> None:
    slider = page.get_by_role("slider", name="Diffusion steps")
    slider.fill(str(STEPS.index(steps)))
    slider.blur()
    page.wait_for_timeout(300)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--width", type=int, default=1366)
    parser.add_argument("--only", nargs="+", default=[""])
    folder, width, only = vars(parser.parse_args()).values()
    with serve(home()) as (address, _), chromium() as browser:
        for theme in ("light", "dark") if folder else ("light",):
            page = new_page(browser, width, color_scheme=theme)
            for name, link in (EVERY_VIEW if folder else IN_MANUAL).items():
                file = folder / f"{theme}-{name}.png" if folder else ROOT / "docs" / f"{name}.png"
                if any(word in file.name for word in only):
                    page.goto(f"{address}/{link}")
                    settle(page)
                    if name == "depth":
                        scrub_to(page, 128)
                    page.screenshot(path=file)


if __name__ == "__main__":
    main()
