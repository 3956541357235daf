"""Loads the graphs that have a name, such as "cora"."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from gatviz.data import archive, disk, synthetic
from gatviz.data.entries import CATALOGUE, Entry
from gatviz.data.graph import Graph
from gatviz.data.pyg import from_pyg
from gatviz.errors import InputError, UnreadableError, unknown

BUNDLED = Path(__file__).parent / "bundled"
CONNECT_SECONDS = 3


def load(name: str, /) -> Graph:
    """Return a graph of the catalogue. One that does not ship with gatviz is downloaded once."""
    if generated := synthetic.config_named(name):
        return replace(synthetic.generate(generated), catalogue=generated.name)
    name = catalogue_name(name)
    return replace(_listed(name), catalogue=name)


def _listed(name: str) -> Graph:
    if name == "lookup":
        return synthetic.dictionary_lookup()
    path = graph_path(name)
    if disk.exists(path):
        try:
            return Graph.from_record(*archive.read(path))
        except UnreadableError:
            raise
        except archive.DAMAGE as error:
            raise InputError(f"{path} is damaged ({error}). Delete it and try again.") from error
    graph = _through_pyg(CATALOGUE[name])
    archive.keep(path, graph.to_record())
    return graph


def offers(name: str) -> bool:
    """Whether `load` knows a graph of exactly this name."""
    return name in CATALOGUE or synthetic.config_named(name) is not None


def catalogue_name(name: object) -> str:
    """Return the name as the catalogue spells it, or raise an InputError if it is unknown."""
    cleaned = str(name).strip().lower()
    if cleaned not in CATALOGUE:
        raise unknown("data set", name, CATALOGUE)
    return cleaned


def graph_path(name: str) -> Path:
    """Return the graph's file. If that exists, loading needs neither torch nor a network."""
    folder = BUNDLED if CATALOGUE[name].pyg is None else disk.cache_folder() / "graphs"
    return folder / f"{name}.npz"


@contextmanager
def _writable(folder: Path) -> Iterator[Path]:
    """Yield the folder, or a temporary copy if it takes no files, since PyG writes as it reads."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        disk.probe(folder)
    except OSError:
        with TemporaryDirectory() as copy:
            for file in (x for x in folder.glob("*/raw/*") if x.is_file()):
                (place := copy / file.relative_to(folder)).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, place)
            yield Path(copy)
    else:
        yield folder


def _through_pyg(entry: Entry) -> Graph:
    """Download a graph with PyG, or read its raw files if they are there, and convert it."""
    from urllib.error import HTTPError
    from urllib.request import Request, urlopen

    from torch_geometric import datasets

    assert entry.pyg is not None
    family, name = entry.pyg
    root = disk.cache_folder() / "graphs" / family

    class Dataset(getattr(datasets, family)):  # type: ignore[misc]
        def download(self) -> None:
            try:
                # PyG sets no time limit of its own, and would hang on a dead network.
                with suppress(HTTPError):  # any answer shows that the host is there
                    urlopen(Request(self.url, method="HEAD"), timeout=CONNECT_SECONDS).close()
                super().download()
            except Exception as error:  # each of PyG's download libraries has its own
                raw = root / Path(self.raw_dir).relative_to(self.root)
                raise InputError(
                    f"{entry.title} could not be downloaded ({error}). Connect to the network, or "
                    f"copy these files from {self.url} into {raw}: "
                    f"{', '.join(self.raw_file_names)}."
                ) from error

    try:
        with _writable(root) as folder:
            data = Dataset(str(folder), name, force_reload=True)[0]
    except InputError:
        raise
    except Exception as error:  # a cut-off download fails in many ways
        raise InputError(
            f"{entry.title} could not be read from {root / name} ({error}). "
            "Delete that folder and try again."
        ) from error
    return replace(from_pyg(data), title=entry.title, noun=entry.noun, classes=entry.classes)
