"""A browser tab without the browser: it does what hosts/app.js does, and draws nothing."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import parse_qs, urlsplit

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

PATIENCE_SECONDS = 120


class Tab:
    """It sends one message at a time. Each method returns once the answer is all there."""

    def __init__(self, socket: ClientConnection, link: str) -> None:
        self.reply: dict[str, Any] = {}  # the last that ui/stage.py sent
        self.parts: set[str] = set()
        self.errors: list[str] = []  # every one that was on screen
        self._socket, self._stage, self._fragment = socket, "", ""
        self._path, self._query = urlsplit(link).path.strip("/"), urlsplit(link).query
        self._cached: dict[str, ForwardMsg] = {}
        self._timers: dict[str, tuple[float, float]] = {}  # by fragment: interval, and when due
        self._poll_due = 0.0

    @classmethod
    @asynccontextmanager
    async def open(cls, address: str, link: str) -> AsyncIterator["Tab"]:
        url = f"{address.replace('http', 'ws')}/_stcore/stream"
        async with connect(
            url, max_size=None, ping_interval=None, open_timeout=PATIENCE_SECONDS, proxy=None
        ) as socket:
            tab = cls(socket, link)
            await tab._run()
            yield tab

    @property
    def page(self) -> dict[str, Any]:
        return self.reply["page"]

    @property
    def is_settled(self) -> bool:
        return not self.reply["poll"]

    def blocks(self, kind: str) -> list[dict[str, Any]]:
        return [each for each in _dicts_in(self.page) if each.get("kind") == kind]

    async def go(self, change: str) -> None:
        """Streamlit runs the whole script for a new path, and otherwise only the stage."""
        (path,) = parse_qs(change).get("page", [self._path or "home"])
        is_same = path == (self._path or "home")
        self._path = "" if path == "home" else path
        await self._send({"change": change}, self._fragment if is_same else "")

    async def act(self, name: str, argument: str) -> None:
        await self._send({"action": [name, argument]}, self._fragment)

    async def prefetch(self) -> None:
        """The explorer asks for the layers beside the one on show."""
        for explorer in self.blocks("Explorer"):
            layers = explorer["parts"].get("layers", [])  # none where the page runs the network
            shown = int(parse_qs(self.page["query"]).get("layer", [len(layers)])[0])
            if names := set(layers[max(shown - 2, 0) : shown + 1]) - self.parts:
                await self._send({"need": list(names)}, self._fragment)

    async def settle(self) -> None:
        """Until the page waits for nothing."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not self.is_settled:
                await asyncio.sleep(self._poll_due - time.monotonic())
                await self._send({}, self._fragment)

    async def idle(self, seconds: float) -> None:
        """Meanwhile it asks again as often as the page and the sidebar want."""
        end = time.monotonic() + seconds
        while True:
            dues = {fragment: due for fragment, (_, due) in self._timers.items()}
            if not self.is_settled:
                dues[self._fragment] = self._poll_due
            fragment = min(dues, key=dues.__getitem__, default="")
            if not fragment or max(dues[fragment], time.monotonic()) >= end:
                return await asyncio.sleep(end - time.monotonic())
            await asyncio.sleep(dues[fragment] - time.monotonic())
            if fragment == self._fragment:
                await self._send({}, fragment)
            else:
                self._set_timer(fragment, self._timers[fragment][0])
                await self._run(fragment, is_timer=True)

    async def _send(self, message: dict[str, Any], fragment: str) -> None:
        turn = self.reply["turn"] + 1
        outbox = {"channel": self.reply["channel"], "messages": [message | {"turn": turn}]}
        await self._run(fragment, outbox)
        if self.reply["turn"] != turn:
            self.errors.append("A message got no answer.")

    async def _run(self, fragment: str = "", outbox: object = None, is_timer: bool = False) -> None:
        request = BackMsg()
        state = request.rerun_script
        state.page_name, state.query_string = self._path, self._query
        state.fragment_id, state.is_auto_rerun = fragment, is_timer
        state.cached_message_hashes.extend(self._cached)
        if outbox:
            state.widget_states.widgets.add(
                id=self._stage, json_value=json.dumps({"outbox": outbox})
            )
        await self._socket.send(request.SerializeToString())
        async with asyncio.timeout(PATIENCE_SECONDS):
            while True:
                message = ForwardMsg.FromString(await self._socket.recv(decode=False))
                if not message.HasField("script_finished"):
                    self._take(message)
                elif message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                    return

    def _take(self, message: ForwardMsg) -> None:
        # A page never comes twice, and a class's pages would fill the memory.
        if message.metadata.cacheable and not _is_stage(message.delta.new_element):
            self._cached[message.hash] = message
        element = message.delta.new_element
        match message.WhichOneof("type"):
            case "new_session" if not message.metadata.run.fragment_ids:
                self._timers.clear()
            case "auto_rerun":
                self._set_timer(message.auto_rerun.fragment_id, message.auto_rerun.interval)
            case "delta" if _is_stage(element):
                self._stage, self._fragment = element.bidi_component.id, message.delta.fragment_id
                self._read(json.loads(element.bidi_component.bytes))
            case "delta" if element.HasField("exception"):
                self.errors.append(f"{element.exception.type}: {element.exception.message}")
            case "delta" if element.alert.format == Alert.ERROR:
                self.errors.append(element.alert.body)

    def _read(self, reply: dict[str, Any]) -> None:
        self.parts.update(reply.pop("parts"))
        self.reply, self._query = reply, reply["page"]["query"]
        self._poll_due = time.monotonic() + (reply["poll"] or 0)
        notices = _dicts_in(self.page["notices"])
        self.errors += [each["text"] for each in notices if each.get("tone") == "error"]
        if not self.parts.issuperset(self.page["needed"]):
            self.errors.append("A page came without a part that it needs.")

    def _set_timer(self, fragment: str, interval: float) -> None:
        self._timers[fragment] = interval, time.monotonic() + interval


def _is_stage(element: Element) -> bool:
    return element.bidi_component.component_name == "gatviz_stage"


def _dicts_in(value: object) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from _dicts_in(each)
