"""A queue in which lanes take turns, so that one long line cannot hold up the others."""

import threading
from collections.abc import Callable
from itertools import chain, zip_longest
from typing import Generic, TypeVar

Item = TypeVar("Item")


class FairQueue(Generic[Item]):
    def __init__(self) -> None:
        self._lanes: dict[str, list[Item]] = {}  # in the order of their next turns
        self._changed = threading.Condition()
        self._closed = False

    def put(self, item: Item, lane: str) -> None:
        with self._changed:
            self._lanes.setdefault(lane, []).append(item)
            self._changed.notify_all()

    def get(self, suits: Callable[[Item], bool] = lambda item: True) -> Item | None:
        """Wait for an item that `suits` accepts.

        Return None if the queue is closed and has none.
        """
        with self._changed:
            while (item := self._take(suits)) is None and not self._closed:
                self._changed.wait()
            return item

    def in_order(self) -> list[Item]:
        """Return the waiting items in the order in which they will be taken."""
        with self._changed:
            rounds = zip_longest(*self._lanes.values())
            return [item for item in chain.from_iterable(rounds) if item is not None]

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _take(self, suits: Callable[[Item], bool]) -> Item | None:
        for lane, items in self._lanes.items():
            if (item := next(filter(suits, items), None)) is not None:
                items.remove(item)
                del self._lanes[lane]
                if items:
                    self._lanes[lane] = items  # to the back
                return item
        return None
