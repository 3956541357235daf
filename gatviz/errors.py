"""The errors and warnings that users are meant to see."""

import warnings
from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Something the user can put right. The message names the cause and the cure."""


class UnreadableError(InputError):
    """The system would not hand over a file, which says nothing about what the file holds."""


class DeviceError(InputError):
    """A GPU failed. The process that met this may never be able to use it again."""


class InputWarning(UserWarning):
    """A doubt about the input: the result stands, but may not mean what it seems to."""


def warn_of(doubts: Iterable[str]) -> None:
    """From a public function, so that each warning points at the user's own line."""
    for doubt in doubts:
        warnings.warn(doubt, InputWarning, stacklevel=3)


def quoted(value: object) -> str:
    """A user's value for a message, cut short so that it cannot flood the page."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def unknown(kind: str, value: object, known: Iterable[str]) -> InputError:
    """The error for a name that is not among a few known ones."""
    names = list(known)
    close = get_close_matches(str(value)[:60].lower(), names, n=1)
    cure = f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(names)}."
    return InputError(f"There is no {kind} {quoted(value)}. {cure}")
