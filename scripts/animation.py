"""Make the README's animation from the running app. Run `gatviz prepare` first.

python -m scripts.animation
"""

import io

from PIL import Image

from gatviz.data.disk import cache_folder
from scripts.driver import ROOT, chromium, new_page, serve, settle, visit

START = "/attention?node=415693&present=true"
PAPER = (
    "edit=paper,Evolving timetables with a genetic algorithm,"
    "fitness evolve population genetic algorithm applied mutation crossover search"
)
# A change of the address, and how many milliseconds its picture stays.
FRAMES = [
    ("", 3500),
    ("k=2", 2000),
    (f"k=&at=write&node=yours&{PAPER}", 2500),
    (f"{PAPER}&edit=add,643221,yours", 4500),
    ("page=depth&view=layers&at=&node=&edit=&depth=1", 1200),
    *((f"depth={depth}", 250) for depth in (2, 3, 4, 6, 8, 12, 16, 24, 32, 48)),
    ("depth=63", 3000),
]


def main() -> None:
    pictures = []
    with serve(cache_folder()) as (address, _), chromium() as browser:
        page = visit(new_page(browser, 1100, 780, reduced_motion="reduce"), address + START)
        for change, _ in FRAMES:
            page.evaluate("change => gatviz.stage.go(change)", change)
            settle(page)
            picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            pictures.append(picture.quantize(method=Image.Quantize.FASTOCTREE))
    first, *others = pictures
    durations = [milliseconds for _, milliseconds in FRAMES]
    file = ROOT / "docs" / "tour.gif"
    first.save(file, save_all=True, append_images=others, duration=durations, loop=0)


if __name__ == "__main__":
    main()
