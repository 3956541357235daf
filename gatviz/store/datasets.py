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
    """What `entries.presets_on` gives for that graph, which need not be downloaded yet."""
    if is_upload(name):
        facts = uploads.facts_about(name)
        return entries.presets_for(facts.catalogue, facts.has_split)
    entry = entries.CATALOGUE.get(name)
    return entries.presets_for(name, entry is not None and entry.has_split)


def request_for(name: str, preset: str, /, **settings: Any) -> Request:
    return Request(name, presets_for(name).config(preset, **settings))


def is_downloaded(name: str) -> bool:
    """Whether `open_graph` needs neither torch nor the network."""
    entry = entries.CATALOGUE.get(name)
    return entry is None or entry.pyg is None or disk.exists(catalogue.graph_path(name))


def open_graph(name: str) -> Graph:
    return uploads.open_graph(name) if is_upload(name) else catalogue.load(name)


def run_path(request: Request, graph: Graph, device: str = "auto") -> Path:
    """Where the run lies or will lie."""
    return _own_file(request) or runs.path_for(graph, request.config, device)


def is_stored(request: Request, graph: Graph, device: str = "auto") -> bool:
    return disk.exists(run_path(request, graph, device))


def header_of(request: Request) -> Header:
    file = _own_file(request)
    return header_in(file) if file and disk.exists(file) else as_trained(request.config)


def name_of(request: Request) -> Name:
    """What `names.name_of` gives for that run, which need not be trained yet."""
    return name_from(presets_for(request.data), header_of(request))


def uploaded_run(name: str) -> Header | None:
    file = uploads.run_file(name)
    return header_in(file) if file else None


def is_recording(name: str) -> bool:
    """Of a user's own model or score, which answers whatever the settings."""
    header = uploaded_run(name)
    return header is not None and not header.can(Ability.TRAIN_AGAIN)


def request_to_open(name: str, config: Config) -> Request:
    """Of an uploaded run, with its own settings. `config` serves where there are none."""
    with suppress(InputError):  # damage is reported when the run is opened
        if header := uploaded_run(name):
            config = header.config or config
    return Request(name, presets_for(name).resolved(config))


def request_to_train(name: str, config: Config) -> Request:
    """An uploaded run stands in for training only if it is just what training gives."""
    header = uploaded_run(name)
    if header is None or not _answers(header, config):
        return Request(name, config)
    is_as_trained = header.can(Ability.TRAIN_AGAIN) and not (header.stopped or header.is_edited)
    return Request(name, config, retrain=not is_as_trained)


def is_uploaded(request: Request) -> bool:
    """Whether an upload's own run answers it."""
    if request.stopped or request.retrain:
        return False
    header = uploaded_run(request.data)
    return header is not None and _answers(header, request.config)


def is_same_run(one: Request, other: Request) -> bool:
    """A recording answers whatever the settings, so unequal requests can mean it."""
    with suppress(InputError):  # damage is reported when the run is opened
        if one.data == other.data and is_uploaded(one) and is_uploaded(other):
            return True
    return one == other


def _answers(header: Header, config: Config) -> bool:
    """Whether an uploaded run is what its own name gives with these settings."""
    return header.config == config or not header.can(Ability.TRAIN_AGAIN)


def stopped_runs(visitor: str, is_shared: bool) -> list[Request]:
    """The visitor's own, and all on uploads that they may open. The host has all but others'."""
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
    """Of a run that is the user's data: stopped, or uploaded."""
    if request.stopped:
        return stopped_file(request)
    return uploads.run_file(request.data) if is_uploaded(request) else None
