"""The kernels' cache can only save time: whatever its state, they run, and run today's source."""

import errno
import runpy
import shutil
from pathlib import Path

import numba
import numpy as np
import pytest

from gatviz.model.fused import compiling, kernels
from tests.graphs import messy_graph, quick_run

KERNEL = """
import runpy
from pathlib import Path

WIDTH = runpy.run_path(Path(__file__).with_name("lanes.py"))["WIDTH"]

@runpy.run_path(Path(__file__).with_name("compiling.py"))["kernel"]
def widen(x):
    x[0] *= WIDTH
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Laid out as `fused` is, with one kernel that compiles quickly."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    shutil.copy(compiling.__file__, tmp_path)
    (tmp_path / "lanes.py").write_text("WIDTH = 8")
    (tmp_path / "kernels.py").write_text(KERNEL)
    return tmp_path


def start(folder):
    """As a new process would. What the kernel computes, and whether it came from the cache."""
    widen = runpy.run_path(str(folder / "kernels.py"), run_name=__name__)["widen"]
    widen(x := np.ones(1))
    return x[0], bool(widen.stats.cache_hits)


def test_an_edit_to_lanes_refreshes_the_cache(folder):
    assert [start(folder), start(folder)] == [(8, False), (8, True)]
    (folder / "lanes.py").write_text("WIDTH = 4")
    assert [start(folder), start(folder)] == [(4, False), (4, True)]


def test_the_real_kernels_are_cached_that_way():
    quick_run(messy_graph(1))
    used = [x for x in vars(kernels).values() if getattr(x, "targetoptions", {}).get("nogil")]
    used = [kernel for kernel in used if kernel.signatures]
    assert len(used) > 5
    assert all(any(Path(x.stats.cache_path).glob(f"{x.__name__}-*.nbc")) for x in used)


@pytest.mark.parametrize(
    "damage", [lambda x: b"", lambda x: x[:-99], lambda x: x[:999] + bytes(99) + x[1098:]]
)
def test_a_damaged_cache_is_replaced(folder, damage):
    start(folder)
    (file,) = folder.rglob("*.nbc")
    file.write_bytes(damage(file.read_bytes()))
    assert [start(folder), start(folder)] == [(8, False), (8, True)]


def refuse(*arguments, **keywords):  # permissions would not stop root, which CI often is
    raise OSError(errno.EROFS, "Read-only file system")


@pytest.mark.parametrize(
    "step", ["os.makedirs", "pathlib.Path.write_bytes", "pathlib.Path.replace"]
)
def test_a_cache_that_cannot_be_written_is_done_without(folder, monkeypatch, step):
    monkeypatch.setattr(step, refuse)
    assert [start(folder), start(folder)] == [(8, False), (8, False)]
    assert not [*folder.rglob("*.nbc"), *folder.rglob("*.tmp")]
