"""The graphs that the app knows by name: the catalogue, generated ones, and visitors' uploads.

An upload is named own-OWNER-DIGEST. If it came as a run file, that file lies beside its graph,
and own-OWNER-DIGEST-graph names the graph alone, for gatviz to train on.
"""

import hashlib
import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from gatviz.config import Config
from gatviz.data import archive, catalogue, synthetic
from gatviz.data.graph import Graph
from gatviz.errors import InputError, UnreadableError
from gatviz.jobs import store
from gatviz.jobs.work import Request
from gatviz.runs.file import config_in
from gatviz.runs.run import Run

MAX_UPLOADS = 20  # for one owner
_UPLOAD = re.compile(r"own-([0-9a-f]{16})-([0-9a-f]{16})(-graph)?")
_GONE = "That graph was uploaded from another browser, or has been removed. Upload it under Data."


def checked_name(name: str) -> str:
    cleaned = name.strip().lower()
    is_made = _UPLOAD.fullmatch(cleaned) or synthetic.recipe_in(cleaned)
    return cleaned if is_made else catalogue.catalogue_name(name)


def check_access(name: str, owner: str) -> None:
    if _UPLOAD.fullmatch(name) and _upload(name) not in uploads_of(owner):
        raise InputError(_GONE)


def title_of(name: str) -> str:
    if recipe := synthetic.recipe_in(name):
        return recipe.title
    if path := _upload_path(name):
        with suppress(*archive.DAMAGE):
            return str(archive.read_facts(path)["title"])
        return "A damaged upload"
    return catalogue.CATALOGUE[name].title


def app_settings(name: str) -> dict[str, object]:
    """The settings that the app starts a graph with."""
    if path := _upload_path(name):
        with suppress(*archive.DAMAGE):
            return {"split": "public"} if archive.read_facts(path)["has_split"] else {}
    return dict(catalogue.CATALOGUE[name].app_settings) if name in catalogue.CATALOGUE else {}


def is_downloaded(name: str) -> bool:
    """Whether `open_graph` needs neither torch nor the network."""
    entry = catalogue.CATALOGUE.get(name)
    return entry is None or entry.pyg is None or catalogue.graph_path(name).exists()


def open_graph(name: str) -> Graph:
    if path := _upload_path(name):
        try:
            return replace(Graph.from_record(*archive.read(path)), upload=_upload(name))
        except UnreadableError:
            raise
        except archive.DAMAGE as error:
            raise InputError("That upload is damaged or gone. Upload it again.") from error
    return catalogue.load(name)


def run_file(name: str) -> Path | None:
    path = _upload_path(name) if name == _upload(name) else None
    return file if path and (file := path.with_suffix(".gatviz")).exists() else None


def run_path(request: Request, graph: Graph, device: str = "auto") -> Path:
    """Where the run lies or will lie. One recorded from a user's model answers for any settings."""
    if request.stopped:
        return store.stopped_path(graph, request.stopped)
    if (file := run_file(request.data)) and config_in(file) in (None, request.config):
        return file
    return store.path_for(graph, request.config, device)


def graph_alone(name: str) -> str:
    """The name to train on: one that holds a user's own model answers with that."""
    return f"{name}-graph" if (file := run_file(name)) and not config_in(file) else name


def name_to_train(name: str, config: Config) -> str:
    """Nor does an uploaded run that was stopped answer for the finished one."""
    if (file := run_file(name)) and config_in(file) == config and _was_stopped(file):
        return f"{name}-graph"
    return graph_alone(name)


@lru_cache(maxsize=256)  # an upload is named after its content
def _was_stopped(file: Path) -> bool:
    return bool(archive.read_facts(file)["stopped"])


def stopped_runs(visitor: str, is_shared: bool) -> list[Request]:
    """Those that this visitor may see: on a shared server, only the ones that they stopped."""
    found = []
    for path in store.stopped_files():
        with suppress(InputError, *archive.DAMAGE):
            name, config = _name_of(path), config_in(path)
            check_access(name, visitor)
            is_own = not is_shared or store.owner_of(path) == visitor or _UPLOAD.fullmatch(name)
            if config and is_own:
                found.append(Request(name, config, store.stopped_name(path)))
    return found


def _name_of(run: Path) -> str:
    """Of the graph of a run in the store."""
    if upload := _UPLOAD.match(run.parent.name):
        return upload[0]
    title = archive.read_facts(run)["graph"]["title"]
    by_title = {entry.title: name for name, entry in catalogue.CATALOGUE.items()}
    return by_title.get(title) or synthetic.recipe_titled(title).name


def uploads_of(owner: str) -> list[str]:
    return [f"own-{owner}-{path.stem}" for path in sorted(_folder(owner).glob("[0-9a-f]*.npz"))]


def keep_upload(owner: str, graph: Graph, run: Run | None = None) -> str:
    digest = hashlib.sha256(graph.fingerprint.encode() + graph.title.encode())
    if run:
        digest.update(repr(run.config).encode() + run.trace.logits.tobytes())
        if not run.has_classes:  # its logits are empty
            digest.update(b"".join(layer.weights.tobytes() for layer in run.trace.layers))
    name = f"own-{owner}-{digest.hexdigest()[:16]}"
    if len({*uploads_of(owner), name}) > MAX_UPLOADS:
        raise InputError(f"You have {MAX_UPLOADS} uploads, which is the limit. Remove one first.")
    path = _folder(owner) / f"{name[-16:]}.npz"
    facts, arrays = graph.to_record()
    with archive.writing_in(path.parent):
        if run:
            run.save(path.with_suffix(".gatviz"))
        archive.write(path, (facts | {"has_split": graph.public_splits is not None}, arrays))
    return name


def remove_upload(name: str) -> None:
    if path := _upload_path(name):
        with suppress(InputError):
            store.forget(open_graph(name))
        with archive.writing_in(path.parent):
            for suffix in (".npz", ".gatviz", ".json"):  # the graph, its run and the summary
                path.with_suffix(suffix).unlink(missing_ok=True)


def _upload(name: str) -> str:
    return name.removesuffix("-graph")


def _folder(owner: str) -> Path:
    return archive.home() / "uploads" / owner


def _upload_path(name: str) -> Path | None:
    return _folder(found[1]) / f"{found[2]}.npz" if (found := _UPLOAD.fullmatch(name)) else None
