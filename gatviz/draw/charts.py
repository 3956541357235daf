"""Charts as plotly's JSON. The page adds the theme, the title and the legend."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from gatviz.draw.blocks import Chart
from gatviz.draw.palette import ATTENTION

# Series differ in dash and marker as well as colour.
STYLES = (
    (ATTENTION, "solid", "circle"),
    ("#7c8798", "dash", "square"),
    ("#0d9488", "dot", "diamond"),
    ("#db2777", "dashdot", "triangle-up"),
    ("#d97706", "longdash", "triangle-down"),
    ("#0284c7", "solid", "cross"),
    ("#65a30d", "dash", "star"),
    ("#b45309", "dot", "x"),
    ("#be123c", "longdash", "hexagon"),
)
PERCENT = {"tickformat": ".1~%"}
SHARE = PERCENT | {"range": [-0.02, 1.03]}
FROM_ZERO = {"rangemode": "tozero"}
LOGARITHMIC = {"type": "log", "dtick": 1}
CATEGORIES = {"type": "category"}


def series(name: str, x: Any, y: Any, style: int, mode: str = "lines", **more: Any) -> dict:
    """Return one line or set of points. `customdata` gives the change that each point makes."""
    colour, dash, symbol = STYLES[style % len(STYLES)]
    line = {"color": colour, "dash": dash, "width": 3 if style == 0 else 2.5}
    marker = {"color": colour, "symbol": symbol, "size": 9}
    return {"name": name, "x": x, "y": y, "mode": mode, "line": line, "marker": marker} | more


def lines(x: Any, ys: Mapping[str, Any], mode: str = "lines") -> list[dict]:
    return [series(name, x, y, style, mode) for style, (name, y) in enumerate(ys.items())]


def chart(
    title: str,
    traces: Sequence[dict],
    x: Mapping[str, Any] | None = None,
    y: Mapping[str, Any] | None = None,
    marker: tuple[str, str] | None = None,
    **layout: Any,
) -> Chart:
    return Chart(title, traces, {"xaxis": x or {}, "yaxis": y or {}, **layout}, marker)


def plain(text: str) -> str:
    """Escape a user's text, because plotly would read the tags in it."""
    return escape(text, quote=False)


def titled(text: str) -> dict[str, Any]:
    return {"title": {"text": text}}
