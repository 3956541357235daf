"""What every benchmark needs: its data, and a line on the machine."""

import os
import platform
import shutil
from pathlib import Path

import numpy as np

from gatviz.data import disk
from gatviz.data.graph import Graph


def use_local_data() -> None:
    """Take PyG's raw files from GATVIZ_TEST_DATA where that is set, instead of the network."""
    if folder := os.environ.get("GATVIZ_TEST_DATA"):
        source, graphs = Path(folder, "pyg"), disk.cache_folder() / "graphs"
        for file in source.glob("*/*/raw/*"):
            copy = graphs / file.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)


def synthetic(nodes: int, links: int, hub: int = 0, classes: int = 7) -> Graph:
    """Random links, 128 dense features, random classes and places. Node 0 gets `hub` more links."""
    rng = np.random.default_rng(0)
    spokes = np.stack([np.zeros(hub, int), np.arange(1, hub + 1)])
    return Graph(
        title="Synthetic",
        ids=tuple(map(str, range(nodes))),
        classes=tuple(map(str, range(classes))),
        features=rng.standard_normal((nodes, 128), dtype=np.float32),
        labels=rng.integers(classes, size=nodes),
        links=np.hstack([rng.integers(nodes, size=(2, links)), spokes]),
        positions=rng.uniform(-1, 1, (nodes, 2)).astype(np.float32),
    )


def machine() -> str:
    import torch

    gpu = torch.cuda.get_device_name() if torch.cuda.is_available() else "no GPU"
    return (
        f"{platform.system()} {platform.machine()}, {torch.get_num_threads()} threads, {gpu}, "
        f"Python {platform.python_version()}, torch {torch.__version__}"
    )
