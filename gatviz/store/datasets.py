"""The graphs that the app knows by name, and the runs on them: catalogue, generated or uploaded."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from gatviz.config import Config
from gatviz.data import catalogue, disk, entries, synthetic
from gatviz.data.graph import Graph
from gatviz.errors import InputError, quoted
from gatviz.presets import Presets
from gatviz.runs.abilities import Ability
from gatviz.runs.file import header_in
from gatviz.runs.names import Name, as_trained, name_from
from gatviz.runs.run import Header
from gatviz.store import runs, stopped, uploads
from gatviz.store.work import Request

_NOT_YOURS = (
    "That graph was uploaded from another browser, or has been removed. If you started this app, "
    "the link in its terminal opens your uploads here. Otherwise upload it under Data."
)


def checked_name(name: str) -> str:
    """Return a graph's name in its standard form, or raise InputError if it names no graph."""
    cleaned = name.strip().lower()
    if is_upload(cleaned) or synthetic.config_named(cleaned):
        return cleaned
    if cleaned.startswith("own-"):
        raise InputError(f"{quoted(name)} does not name an upload. Yours are listed under Data.")
    return catalogue.catalogue_name(name)


def is_upload(name: str) -> bool:
    return uploads.NAME.fullmatch(name) is not None


def check_access(name: str, visitor: str) -> None:
    if is_upload(name) and name not in uploads.open_to(visitor):
        raise InputError(_NOT_YOURS)


def title_of(name: str) -> str:
    if generated := synthetic.config_named(name):
        return generated.title
    if is_upload(name):
        return uploads.facts_about(name).title
    return entries.CATALOGUE[name].title


def presets_for(name: str) -> Presets:
    """Return the presets for the graph with this name, which need not be downloaded yet."""
    if is_upload(name):
        facts = uploads.facts_about(name)
        return entries.presets_for(facts.catalogue, facts.has_split)
    entry = entries.CATALOGUE.get(name)
    return entries.presets_for(name, entry is not None and entry.has_split)


def request_for(name: str, preset: str, /, **settings: Any) -> Request:
    return Request(name, presets_for(name).config(preset, **settings))


def is_downloaded(name: str) -> bool:
    """Return whether `open_graph` can open this graph without torch or the network."""
    entry = entries.CATALOGUE.get(name)
    return entry is None or entry.pyg is None or disk.exists(catalogue.graph_path(name))


def open_graph(name: str) -> Graph:
    return uploads.open_graph(name) if is_upload(name) else catalogue.load(name)


def run_path(request: Request, graph: Graph, device: str = "auto") -> Path:
    """Return the path of the run's file, whether or not the file exists yet."""
    return _own_file(request) or runs.path_for(graph, request.config, device)


def is_stored(request: Request, graph: Graph, device: str = "auto") -> bool:
    return disk.exists(run_path(request, graph, device))


def header_of(request: Request) -> Header:
    file = _own_file(request)
    return header_in(file) if file and disk.exists(file) else as_trained(request.config)


def name_of(request: Request) -> Name:
    """Return the name of the run, which need not be trained yet."""
    return name_from(presets_for(request.data), header_of(request))


def uploaded_run(name: str) -> Header | None:
    """Return the Header of the run that came with this upload, or None if there is none."""
    file = uploads.run_file(name)
    return header_in(file) if file else None


def is_recording(name: str) -> bool:
    """Return whether this upload is a run of a user's own model or score.

    gatviz cannot train such a run, so it is shown whatever the settings are.
    """
    header = uploaded_run(name)
    return header is not None and not header.can(Ability.TRAIN_AGAIN)


def request_to_open(name: str, config: Config) -> Request:
    """Return the request for an upload's own run. `config` is used if that run has no settings."""
    with suppress(InputError):  # damage is reported when the run is opened
        if header := uploaded_run(name):
            config = header.config or config
    return Request(name, presets_for(name).resolved(config))


def request_to_train(name: str, config: Config) -> Request:
    """Return the request that trains this config on this graph.

    An uploaded run is reused only if it is exactly what training would give: not stopped, not
    edited, and not recorded from a user's code.
    """
    header = uploaded_run(name)
    if header is None or not _matches(header, config):
        return Request(name, config)
    is_as_trained = header.can(Ability.TRAIN_AGAIN) and not (header.stopped or header.is_edited)
    return Request(name, config, retrain=not is_as_trained)


def is_uploaded(request: Request) -> bool:
    """Return whether the request refers to the run that came with an upload."""
    if request.stopped or request.retrain:
        return False
    header = uploaded_run(request.data)
    return header is not None and _matches(header, request.config)


def is_same_run(one: Request, other: Request) -> bool:
    """Return whether two requests mean the same run. A recording is one run under any settings."""
    with suppress(InputError):  # damage is reported when the run is opened
        if one.data == other.data and is_uploaded(one) and is_uploaded(other):
            return True
    return one == other


def _matches(header: Header, config: Config) -> bool:
    """Return whether the uploaded run with this header is the one to show for these settings."""
    return header.config == config or not header.can(Ability.TRAIN_AGAIN)


def stopped_runs(visitor: str, is_shared: bool) -> list[Request]:
    """Return the stopped runs that a visitor may open.

    Those are their own, and any on an upload that they may open. The host may open all of them,
    except those on other people's uploads.
    """
    found = []
    for path in stopped.files():
        data, owner = path.parent.name, stopped.owner_of(path)
        is_own = owner == visitor or (owner is None and not is_shared)
        with suppress(InputError):
            check_access(checked_name(data), visitor)
            config = header_in(path).config
            if config and (is_own or is_upload(data) or uploads.is_host(visitor)):
                found.append(request_to_train(data, config)._replace(stopped=path.stem))
    return found


def stopped_file(request: Request) -> Path:
    generated = synthetic.config_named(request.data)
    return stopped.path_for(generated.name if generated else request.data, request.stopped)


def _own_file(request: Request) -> Path | None:
    """Return the file of a stopped or uploaded run, or None for any other run."""
    if request.stopped:
        return stopped_file(request)
    return uploads.run_file(request.data) if is_uploaded(request) else None
