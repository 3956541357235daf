"""Writing the site to a folder. An earlier site there keeps working until the new one is whole.

Each file in parts/ is named after its content, and index.html, which names them, is replaced last.
"""

import json
import re
from pathlib import Path
from typing import Any

from gatviz.data import disk
from gatviz.errors import InputError
from gatviz.export.static import Catalogue, name_of

MARKER = ".gatviz-site"  # an empty file, which says that the folder may be written again
_OURS = re.compile(r"[0-9a-f]{16}\.js|.*\.partial")


def check(folder: Path) -> None:
    """Create the folder, or raise InputError if it holds anything other than a gatviz site."""
    is_ours = (folder / MARKER).is_file()
    if folder.exists() and not is_ours and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(
            f"{folder} is not a site that gatviz wrote, so it is left as it is. Name a new folder "
            "or an empty one."
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(folder, error) from error


def write(folder: Path, catalogue: Catalogue, **manifest: Any) -> int:
    """Write the site, and return its size in bytes. Files that others added are left alone."""
    check(folder)
    scripts = {
        name: f"gatvizPart({json.dumps(name)},{json.dumps(text)})"
        for name, text in catalogue.texts.items()
    }
    files = {name: f"parts/{name_of(script)}.js" for name, script in scripts.items()}
    index = catalogue.html("gatviz", files=files, **manifest)
    contents = {files[name]: script for name, script in scripts.items()} | {"index.html": index}
    try:
        (folder / MARKER).touch()
        (folder / "parts").mkdir(exist_ok=True)
        for name, text in contents.items():
            disk.write_text(folder / name, text)
        for path in (folder / "parts").iterdir():
            if _OURS.fullmatch(path.name) and f"parts/{path.name}" not in contents:
                path.unlink()
    except OSError as error:
        raise _unwritable(folder, error) from error
    return sum((folder / name).stat().st_size for name in contents)


def _unwritable(folder: Path, error: OSError) -> InputError:
    return InputError(f"{folder} cannot be written: {error.strerror}.")
