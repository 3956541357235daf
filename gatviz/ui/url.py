"""The page's URL: what it says, and what it should say."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

from gatviz.analysis.weights import MEAN, Head
from gatviz.config import SETTINGS, Config, preset, spell
from gatviz.errors import InputError, quoted, unknown
from gatviz.runs import shelf
from gatviz.ui.focus import MAX_NODES, Focus

DEFAULT_DATA, DEFAULT_PRESET = "cora", "cgat"
# A page's file is named after its path, so that a link into a cold server finds it.
PAGES = {
    "home": "Home",
    "attention": "Attention",
    "top-k": "Top-K",
    "depth": "Depth",
    "compare": "Compare",
    "data": "Data",
}
VIEWS = {  # by page
    "attention": (
        "weights", "arithmetic", "heads", "influence", "seeds", "replay", "overall", "what-if",
    ),
    "top-k": ("kept", "every-k", "margins", "ranking"),
    "depth": ("repeated-attention", "inside-the-network", "cost-of-depth"),
    "compare": ("side-by-side", "difference", "errors", "training", "ladder"),
}  # fmt: skip
_IN_FOCUS = ("view", "layer", "head", "k")

Query = dict[str, list[str]]


@dataclass
class Address:
    data: str
    config: Config
    focus: Focus
    problems: list[str]


def slug(title: str) -> str:
    return title.strip().lower().replace(" ", "-")


def _view(text: str) -> str:
    known = [view for views in VIEWS.values() for view in views]
    if slug(text) not in known:
        raise unknown("view", text, known)
    return slug(text)


def _head(text: str) -> Head:
    try:
        return MEAN if text.strip().lower() == MEAN else int(SETTINGS["heads"].parse("head", text))
    except InputError:
        raise InputError(f"head must be 'mean' or a head's number, not {quoted(text)}.") from None


_READERS: dict[str, Callable[[str], Any]] = {
    "data": shelf.checked_name,
    "view": _view,
    "node": str,
    "layer": partial(SETTINGS["layers"].parse, "layer"),
    "head": _head,
    "k": partial(SETTINGS["top_k"].parse, "k"),
    **{name: partial(setting.parse, name) for name, setting in SETTINGS.items()},
}


def read(query: Mapping[str, list[str]], start: str = DEFAULT_PRESET) -> Address:
    """Take what is sound, and name what is not. Missing settings are a preset's."""
    values, problems = {}, []
    for name, texts in query.items():
        try:
            if name not in _READERS:
                raise unknown("URL parameter", name, _READERS)
            values[name] = _READERS[name](texts[-1])
        except InputError as error:
            problems.append(str(error))
    data = values.get("data", DEFAULT_DATA)
    try:
        given = {key: values[key] for key in values.keys() & SETTINGS}
        config = preset(start, **{**shelf.app_settings(data), **given})
    except InputError as error:
        config = preset(start)
        problems.append(str(error))
    nodes = list(dict.fromkeys(query.get("node", [])))
    if len(nodes) > MAX_NODES:
        problems.append(f"At most {MAX_NODES} nodes can be selected.")
    view = {name: values[name] for name in _IN_FOCUS if name in values}
    problems = [f"Part of the link was ignored. {problem}" for problem in problems[:3]]
    return Address(data, config, Focus(nodes[:MAX_NODES], **view), problems)


def write(data: str, config: Config, focus: Focus) -> Query:
    """Every setting is spelt out, so that a link outlives a change to the presets."""
    query = {"node": focus.nodes} if focus.nodes else {}
    view = {name: getattr(focus, name) for name in _IN_FOCUS}
    changed = {name: value for name, value in view.items() if value != getattr(Focus, name)}
    values = changed | {"data": data} | asdict(config)
    return {**query, **{name: [spell(value)] for name, value in values.items()}}
