"""A queue in which lanes take turns, so that one long line cannot hold up the others."""

import threading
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
            self._changed.notify()

    def get(self) -> Item | None:
        """Wait for the next item. None once the queue is closed and empty."""
        with self._changed:
            self._changed.wait_for(lambda: self._lanes or self._closed)
            if not self._lanes:
                return None
            lane = next(iter(self._lanes))
            item, *rest = self._lanes.pop(lane)
            if rest:
                self._lanes[lane] = rest
            return item

    def in_order(self) -> list[Item]:
        with self._changed:
            rounds = zip_longest(*self._lanes.values())
            return [item for item in chain.from_iterable(rounds) if item is not None]

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
