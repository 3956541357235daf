"""The page's script and styles, as a host includes them.

`npm run build` bundles the modules in web/ into static/page.js. That file is committed, so users
need no Node.
"""

from functools import cache
from importlib.resources import files
from pathlib import Path

HERE = Path(__file__).parent
STYLES = (
    "stage", "controls", "panel", "scene", "picture", "explorer", "players", "training",
    "playground", "margins", "network", "story",
)  # fmt: skip


@cache
def script(start: str) -> str:
    """Return the bundle, and then the host's line that starts it.

    That line finds the exports of web/main.js in the variable `page`.
    """
    return (HERE / "static" / "page.js").read_text(encoding="utf-8") + start


@cache
def style(host: Path) -> str:
    """Return all styles, with the host's own last so that it can overrule the others."""
    paths = [*(HERE / "web" / "styles" / f"{name}.css" for name in STYLES), host]
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def plotly_script() -> Path:
    return Path(str(files("plotly") / "package_data" / "plotly.min.js"))
