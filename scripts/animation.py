"""Make the README's animation from the running app. Run `gatviz prepare` first.

python -m scripts.animation
"""

import io

from PIL import Image

from gatviz.data.disk import cache_folder
from scripts.driver import ROOT, chromium, new_page, serve, settle, visit

START = "/?node=66805&present=true"
# A change of the address, and how many milliseconds its picture stays.
FRAMES = [
    ("", 4000),
    ("page=training&view=training&epoch=0", 1200),
    *((f"epoch={epoch}", 300) for epoch in (1, 2, 3, 4, 6, 9, 15, 30)),
    ("epoch=100", 2000),
    ("page=playground&view=playground&epoch=", 3500),
    ("page=attention&view=explore", 3000),
    ("k=2", 2000),
    ("page=depth&view=layers&k=&node=&depth=1", 1200),
    *((f"depth={depth}", 250) for depth in (2, 4, 8, 16, 32)),
    ("depth=63", 3000),
]


def main() -> None:
    pictures = []
    with serve(cache_folder()) as (address, _), chromium() as browser:
        page = visit(new_page(browser, 1280, 800, reduced_motion="reduce"), address + START)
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
