"""Converting between a State and URL parameters. `address` adds the page and the view."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from difflib import get_close_matches
from typing import Any
from urllib.parse import parse_qs, urlencode

from gatviz.config import SETTINGS, Config, differences, serialize
from gatviz.errors import InputError, quoted, refuse_unknown, unknown
from gatviz.presets import PRESETS
from gatviz.state.state import PARAMETERS, State, read_flag
from gatviz.store import datasets
from gatviz.store.work import DEFAULT, Request

Query = dict[str, list[str]]

DEFAULT_PRESET = "cgat"
_OF_RUN = ("data", "preset", "stopped", "retrain", *SETTINGS)
KNOWN = (*_OF_RUN, "versus", *(x.name for x in PARAMETERS.values()))


def write(state: State) -> Query:
    """Return the State as a query.

    Every setting is written out, in case the presets change later.
    """
    query: Query = {"layer": [str(state.layer)]}  # in a lesson file, none means the last
    for name, parameter in PARAMETERS.items():
        if (value := getattr(state, name)) != getattr(State, name):
            query[parameter.name] = [*map(parameter.write, value if parameter.most else [value])]
    if state.versus:
        query["versus"] = [spell_versus(state.versus, state.run)]
    if state.run.stopped:
        query["stopped"] = [state.run.stopped]
    if state.run.retrain:
        query["retrain"] = [serialize(True)]
    settings = {name: [serialize(value)] for name, value in asdict(state.run.config).items()}
    return query | {"data": [state.run.data]} | settings


def read(query: Mapping[str, list[str]], problems: list[str]) -> State:
    """Return the State that the valid parameters give, and add the invalid ones to `problems`."""
    problems += [_unknown_parameter(name) for name in query if name not in KNOWN]
    values: dict[str, Any] = {"run": _run(query, problems)}
    if "versus" in query:
        with _noting(problems):
            values["versus"] = _versus(query["versus"][-1], values["run"])
    for field, (name, read_one, _, most, _) in PARAMETERS.items():
        if name in query:
            with _noting(problems):
                each = [read_one(name, text) for text in query[name]]
                values[field] = tuple(each[:most]) if most else each[-1]
                if most and len(each) > most:
                    raise InputError(f"{name} may be given at most {most} times.")
    state = State(**values)
    return replace(state, nodes=tuple(dict.fromkeys(state.nodes)))


def change_between(old: Query, new: Query) -> str:
    """Return the query string that turns the old query into the new one."""
    gone = {name: [""] for name in old if name not in new}
    return urlencode(gone | {k: x for k, x in new.items() if old.get(k) != x}, doseq=True)


def changed(query: Query, change: str) -> Query:
    """Return the query with a change applied. An empty value, as in "k=", removes a parameter."""
    merged = query | parse_qs(change, keep_blank_values=True)
    return {name: texts for name, texts in merged.items() if any(texts)}


def spell_versus(versus: Request, run: Request) -> str:
    """Write the compared run as its differences from `run`, such as "scoring:gat,top_k:none"."""
    usual = _usual_versus(versus.data, run)
    changes = differences(versus.config, usual.config)
    parts = {name: getattr(versus.config, name) for name in changes}
    if versus.data != run.data:
        parts["data"] = versus.data
    if versus.stopped:
        parts["stopped"] = versus.stopped
    if versus.retrain != usual.retrain:
        parts["retrain"] = versus.retrain
    return ",".join(f"{name}:{serialize(value)}" for name, value in parts.items()) or "same"


def _usual_versus(data: str, run: Request) -> Request:
    """Return the run that `versus` means when it names only the data.

    That is the upload's own run if it has one, and otherwise a run with the same settings.
    """
    return run if data == run.data else datasets.request_to_open(data, run.config)


def _versus(text: str, run: Request) -> Request:
    parts = dict(part.partition(":")[::2] for part in text.split(",") if part != "same")
    data = datasets.checked_name(parts.pop("data", run.data))
    usual = _usual_versus(data, run)
    stopped = _stopped(parts.pop("stopped", ""))
    retrain = read_flag("retrain", parts.pop("retrain", serialize(usual.retrain)))
    refuse_unknown("setting", parts, SETTINGS)
    settings = {name: SETTINGS[name].parse(name, value) for name, value in parts.items()}
    config = datasets.presets_for(data).resolved(replace(usual.config, **settings))
    return _request(data, config, stopped, retrain)


def _request(data: str, config: Config, stopped: str, retrain: bool) -> Request:
    """Return a Request with `retrain` set only where it matters, so equal runs compare equal."""
    if stopped or retrain:
        return datasets.request_to_train(data, config)._replace(stopped=stopped)
    return Request(data, config)


def _run(query: Mapping[str, list[str]], problems: list[str]) -> Request:
    """Return the run that a query names.

    Missing settings come from the graph, or else the preset.
    """
    data, start, stopped, retrain, given = DEFAULT.data, DEFAULT_PRESET, "", False, {}
    for name, (*_, text) in query.items():
        with _noting(problems):
            if name == "data":
                data = datasets.checked_name(text)
            elif name == "stopped":
                stopped = _stopped(text)
            elif name == "retrain":
                retrain = read_flag(name, text)
            elif name == "preset":
                if text.strip().lower() not in PRESETS:
                    raise unknown("preset", text, PRESETS)
                start = text.strip().lower()
            elif name in SETTINGS:
                given[name] = SETTINGS[name].parse(name, text)
    with _noting(problems):
        return _request(data, datasets.presets_for(data).config(start, **given), stopped, retrain)
    return datasets.request_for(data, start)


def _unknown_parameter(name: str) -> str:
    """Return the message for an unknown parameter.

    It does not list the known ones, which are many.
    """
    if close := get_close_matches(name[:60].lower(), KNOWN, n=1):
        return str(unknown("URL parameter", name, close))
    return f"There is no URL parameter {quoted(name)}."


def _stopped(text: str) -> str:
    if text and not re.fullmatch("[0-9a-f]{32}", text):
        raise InputError(f"{quoted(text)} does not name a stopped run. They are listed under Data.")
    return text


@contextmanager
def _noting(problems: list[str]) -> Iterator[None]:
    """Catch an InputError, and add its message to `problems`."""
    try:
        yield
    except InputError as error:
        problems.append(str(error))
