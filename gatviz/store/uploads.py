"""Visitors' own graphs and runs, and who may open them.

An upload is named own-OWNER-DIGEST. If it came as a run file, that file is kept beside its graph.
Removing an upload only marks it, so its files and runs stay until it is deleted for good. The host,
who started the app, may open anything that was uploaded while the app was not shared.
"""

import hashlib
import json
import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gatviz.data import archive, disk
from gatviz.data.graph import Graph
from gatviz.errors import InputError, UnreadableError
from gatviz.runs.run import Run
from gatviz.store import runs, stopped

NAME = re.compile(r"own-([0-9a-f]{16})-([0-9a-f]{16})")
COMMAND = "0" * 16  # the owner of the runs that `gatviz open` is given
MAX_FILE_NAME = 40
_LOCAL = ".local"  # in the folder of an owner who has come to a server that is not shared
_REMOVED = ".removed"  # the suffix of the mark beside a removed upload


class UploadFacts(NamedTuple):
    """The facts about an upload that can be read without loading its arrays."""

    title: str
    catalogue: str = ""  # the graph that it was made from
    has_split: bool = False
    is_from_shared_server: bool = False
    file_name: str = ""  # of a run, which may be all that tells two checkpoints apart
    ids_hash: int = 0  # hash(graph.ids), to pass over other graphs without opening them
    summary: str = ""  # its size, and which columns were read as ids, features and words


def root() -> Path:
    return disk.data_folder() / "uploads"


def graph_file(name: str) -> Path:
    _, owner, digest = name.split("-")
    return root() / owner / f"{digest}.npz"


def run_file(name: str) -> Path | None:
    """Return the file of an uploaded run, or None if the name is not that of an uploaded run."""
    if not NAME.fullmatch(name):
        return None
    file = graph_file(name).with_suffix(".gatviz")
    return file if file.exists() else None


def facts_about(name: str) -> UploadFacts:
    try:
        return _facts_in(graph_file(name))
    except archive.DAMAGE:
        return UploadFacts("A damaged upload", is_from_shared_server=True)


def open_graph(name: str) -> Graph:
    try:
        return replace(Graph.from_record(*archive.read(graph_file(name))), upload=name)
    except UnreadableError:
        raise
    except archive.DAMAGE as error:
        raise InputError("That upload is damaged or gone. Upload it again.") from error


def keep(
    owner: str,
    graph: Graph,
    run: Run | None = None,
    *,
    is_shared: bool = False,
    file_name: str = "",
) -> str:
    """Store a graph, and its run if there is one, as this owner's upload. Return its name."""
    facts, arrays = graph.to_record()
    name = f"own-{owner}-{_digest(run.to_record() if run else (facts, arrays))}"
    facts |= {"has_split": graph.public_splits is not None, "is_shared": is_shared}
    facts["file_name"] = file_name[-MAX_FILE_NAME:]
    called = "file_name" if file_name else "title"  # a run keeps the title of its graph
    if file_name or not run:
        facts[called] = _numbered(facts[called], called, name, owner)
    path = graph_file(name)
    disk.clear_abandoned(root())
    with disk.writing_in(path.parent, private=True):
        if run:
            run.save(path.with_suffix(".gatviz"))
        archive.write(path, (facts, arrays))  # last, since this is what lists it
    restore(name)
    _facts_in.cache_clear()  # the same content may have come under another file name
    if not is_shared:
        note_local(owner)
    return name


def _numbered(text: str, field: str, name: str, owner: str) -> str:
    """Return the text, with "(2)" or the like if another of the owner's uploads is called so."""
    taken = {getattr(facts_about(other), field) for other in _stored_by(owner) if other != name}
    numbered = (x for n in count(1) if (x := f"{text} ({n})" if n > 1 else text) not in taken)
    own = getattr(facts_about(name), field)  # if it has come before, it keeps its number
    return own if re.fullmatch(rf"{re.escape(text)} \(\d+\)", own) else next(numbered)


def set_aside(name: str) -> None:
    """Take an upload off every list. `restore` brings it back, with all its runs."""
    with disk.writing_in(graph_file(name).parent):
        graph_file(name).with_suffix(_REMOVED).touch()


def restore(name: str) -> None:
    with disk.writing_in(graph_file(name).parent):
        graph_file(name).with_suffix(_REMOVED).unlink(missing_ok=True)


def remove(name: str) -> None:
    """Delete an upload for good, with all the runs on it."""
    runs.forget(name)
    stopped.remove_all(name)
    path = graph_file(name)
    with disk.writing_in(path.parent):
        for suffix in (".npz", ".gatviz", ".json", _REMOVED):  # its graph, run, summary and mark
            path.with_suffix(suffix).unlink(missing_ok=True)


def owned_by(owner: str) -> list[str]:
    return [name for name in _stored_by(owner) if not _is_set_aside(name)]


def open_to(visitor: str) -> list[str]:
    """Return the uploads that the visitor may open."""
    return [name for name in _stored_for(visitor) if not _is_set_aside(name)]


def set_aside_for(visitor: str) -> list[str]:
    """Return the removed uploads that the visitor may restore."""
    return [name for name in _stored_for(visitor) if _is_set_aside(name)]


def _is_set_aside(name: str) -> bool:
    return graph_file(name).with_suffix(_REMOVED).exists()


def _stored_by(owner: str) -> list[str]:
    files = sorted((root() / owner).glob("[0-9a-f]*.npz"))
    return [f"own-{owner}-{path.stem}" for path in files]


def _stored_for(visitor: str) -> list[str]:
    names = _stored_by(visitor)
    if is_host(visitor):
        owners = [COMMAND, *sorted(mark.parent.name for mark in root().glob(f"*/{_LOCAL}"))]
        local = (name for owner in owners for name in _stored_by(owner))
        names += [name for name in local if not facts_about(name).is_from_shared_server]
    return list(dict.fromkeys(names))


def note_local(owner: str) -> None:
    """Mark the owner as a browser on an app that is not shared, whose uploads the host may open."""
    with suppress(OSError):  # as when they have no uploads
        (root() / owner / _LOCAL).touch()


def admit_host(visitor: str) -> None:
    """Record that this browser is the host's, because it opened the link in the terminal."""
    with disk.writing_in(_hosts(), private=True):
        (_hosts() / visitor).touch()


def is_host(visitor: str) -> bool:
    return bool(visitor) and (_hosts() / visitor).exists()


def _hosts() -> Path:
    return disk.data_folder() / "hosts"


@lru_cache(maxsize=4096)  # an upload is named after its content
def _facts_in(path: Path) -> UploadFacts:
    facts = archive.read_facts(path)
    catalogue, is_shared = facts.get("catalogue", ""), facts.get("is_shared", False)
    file_name, ids_hash = facts.get("file_name", ""), hash(tuple(facts["ids"]))
    size = f"Nodes: {len(facts['ids']):,}. Classes: {len(facts['classes']):,}."
    roles = [x for x in facts.get("notes", ()) if x.startswith(("Id: ", "Features: ", "Words "))]
    title, summary = str(facts["title"]), " ".join([size, *roles])
    return UploadFacts(
        title, catalogue, facts["has_split"], is_shared, file_name, ids_hash, summary
    )


def _digest(record: archive.Record) -> str:
    """Return a hash of everything that is stored, so that no upload ever overwrites another."""
    facts, arrays = record
    digest = hashlib.sha256(json.dumps(facts, sort_keys=True).encode())
    for name, array in sorted(arrays.items()):
        digest.update(f"{name}{array.dtype}{array.shape}".encode())
        digest.update(np.ascontiguousarray(array).ravel().view(np.uint8).data)
    return digest.hexdigest()[:16]
