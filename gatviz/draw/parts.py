"""Large payloads for the browser. Each is named after its content, and is sent only once."""

import base64
import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Part:
    name: str
    make: Callable[[], dict[str, Any]]  # called only when the browser lacks the part
    is_lazy: bool = False  # the picture can be drawn without it, and asks for it when in need

    def text(self) -> str:
        """Return the content as JSON. Arrays travel as base64, and arrive as typed arrays."""
        return json.dumps(self.make(), default=_packed, allow_nan=False, separators=(",", ":"))


def part_of(**content: Any) -> Part:
    """Return a part with this content, named after it. Use it for what is quick to make."""
    return Part(digest(*content.values()), lambda: content)


def digest(*contents: object) -> str:
    hashed = hashlib.sha256()
    for each in contents:
        hashed.update(each.tobytes() if isinstance(each, np.ndarray) else repr(each).encode())
    return hashed.hexdigest()[:16]


def _packed(array: np.ndarray) -> dict[str, Any]:
    kind = {"f": "f4", "i": "i4", "b": "u1", "u": "u1"}[array.dtype.kind]
    if kind == "i4" and abs(array).max(initial=0) < 2**15:
        kind = "i2"
    frame = 0
    if array.dtype == np.uint8 and array.ndim == 3:
        # These are the frames of an animation. Their differences, modulo 256, compress far better.
        frame, array = array[0].size, np.diff(array, axis=0, prepend=np.uint8(0))
    # All first bytes, then all second ones: alike bytes side by side compress better.
    planes = array.astype(f"<{kind}").reshape(-1, 1).view(np.uint8).T
    return {"packed": kind, "frame": frame, "bytes": base64.b64encode(planes.tobytes()).decode()}
