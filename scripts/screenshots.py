"""Take the manual's screenshots, or with a folder, every view's at three sizes in both themes.

python -m scripts.screenshots [FOLDER] [--query 'node=35&noise=1']
"""

import argparse
from itertools import product
from pathlib import Path

from playwright.sync_api import Page

from gatviz.data.disk import cache_folder
from gatviz.screens.registry import SCREENS
from scripts.driver import ROOT, chromium, new_page, serve, visit

IN_MANUAL = {
    "arithmetic": "/attention?data=blackboard&preset=gat&view=arithmetic&node=Gull&layer=1",
    "depth": "/depth?depth=63",
    "story": "/story?slide=6",
    "training": "/training?preset=gat&noise=1&node=787016&layer=1",
    "playground": "/playground",
}
SIZES = ((1920, 1080), (1024, 768), (390, 844))


def take(page: Page, address: str, file: Path) -> None:
    visit(page, address)
    page.wait_for_function("!document.querySelector('article .Chart:not([data-drawn])')")
    page.wait_for_function("!document.querySelector('[data-testid=stSkeleton]')")
    page.get_by_text("Looking for a GPU").wait_for(state="detached")
    page.wait_for_function("!document.querySelector('[data-still=false]')")
    page.screenshot(path=file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--query", default="", help="added to every view's address")
    folder, query = vars(parser.parse_args()).values()
    with serve(cache_folder()) as (address, _), chromium() as browser:
        if folder is None:
            for name, link in IN_MANUAL.items():
                take(new_page(browser), address + link, ROOT / "docs" / f"{name}.png")
            return
        for (width, height), theme in product(SIZES, ("light", "dark")):
            with new_page(browser, width, height, color_scheme=theme) as page:
                for view, screen in SCREENS.items():
                    link = f"/{screen.page.replace('home', '')}?view={view}&{query}"
                    take(page, address + link, folder / f"{view}-{width}-{theme}.png")


if __name__ == "__main__":
    main()
