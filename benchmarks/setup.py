"""What every benchmark needs: its data, and a line on the machine."""

import os
import platform
import shutil
from pathlib import Path

from gatviz.data import disk


def use_local_data() -> None:
    """Take PyG's raw files from GATVIZ_TEST_DATA where that is set, instead of the network."""
    if folder := os.environ.get("GATVIZ_TEST_DATA"):
        source, graphs = Path(folder, "pyg"), disk.cache_folder() / "graphs"
        for file in source.glob("*/*/raw/*"):
            copy = graphs / file.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)


def machine() -> str:
    import torch

    gpu = torch.cuda.get_device_name() if torch.cuda.is_available() else "no GPU"
    return (
        f"{platform.system()} {platform.machine()}, {torch.get_num_threads()} threads, {gpu}, "
        f"Python {platform.python_version()}, torch {torch.__version__}"
    )
