"""The scripts and styles that draw blocks, joined for a host. There is no build step."""

from functools import cache
from importlib.resources import files
from pathlib import Path

WEB = Path(__file__).parent / "web"
# They share one scope, and each may use what stands before it.
SCRIPTS = (
    "parts", "painter", "saving", "scene", "format", "snapshot", "layout", "controls", "nodes",
    "search", "chart", "map", "network", "background", "edits", "trace", "neighbourhood",
    "shapes", "legend", "gestures", "picture", "subject", "sentences", "fan", "why", "equations",
    "what-if", "vocabulary", "paper", "explorer", "heads", "arithmetic", "flow", "comparison",
    "player", "likeness", "cloud", "reach", "stage",
)  # fmt: skip
STYLES = ("stage", "controls", "panel", "scene", "picture", "explorer", "players")


@cache
def script(host: Path) -> str:
    """With the host's own script, which starts a Stage, last."""
    return _joined([*(WEB / f"{name}.js" for name in SCRIPTS), host])


@cache
def style(host: Path) -> str:
    return _joined([*(WEB / f"{name}.css" for name in STYLES), host])


def plotly_script() -> Path:
    return Path(str(files("plotly") / "package_data" / "plotly.min.js"))


def _joined(paths: list[Path]) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)
