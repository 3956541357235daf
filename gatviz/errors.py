"""The errors and warnings that users are meant to see."""

import warnings
from collections.abc import Collection, Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """An error that the user can put right. Its message says what is wrong and how to fix it."""


class UnreadableError(InputError):
    """The operating system refused to read a file. The file itself may be fine."""


class DeviceError(InputError):
    """A GPU failed. The process that saw the failure may never be able to use that GPU again."""


class InputWarning(UserWarning):
    """A doubt about the input: the result stands, but may not mean what it seems to."""


def warn_of(doubts: Iterable[str]) -> None:
    """Raise an InputWarning for each doubt.

    Call this directly from a public function, so that the warning points at the user's own line.
    """
    for doubt in doubts:
        warnings.warn(doubt, InputWarning, stacklevel=3)


def quoted(value: object) -> str:
    """Return a user's value as text for a message, cut short so that it cannot flood the page."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def unknown(kind: str, value: object, known: Iterable[str]) -> InputError:
    """Return the error for an unknown name. It suggests a close match, or lists the choices."""
    names = list(known)
    close = get_close_matches(str(value)[:60].lower(), names, n=1)
    cure = f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(names)}."
    return InputError(f"There is no {kind} {quoted(value)}. {cure}")


def refuse_unknown(kind: str, names: Iterable[str], known: Collection[str]) -> None:
    """Raise the error for the first of these names that is unknown, in the user's own order."""
    for name in names:
        if name not in known:
            raise unknown(kind, name, known)
