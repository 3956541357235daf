"""A browser tab without the browser: it speaks Streamlit's protocol, and draws nothing."""

import json
import time
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import ClientConnection


class Tab:
    def __init__(self, socket: ClientConnection, page: str) -> None:
        self.socket, self.page = socket, page
        self.query, self.page_hash = "", ""
        self.elements: dict[tuple[int, ...], ForwardMsg] = {}  # by their place on the page
        self.cached: dict[str, ForwardMsg] = {}
        self.timers: dict[str, tuple[float, float]] = {}  # by fragment: interval, and when next due
        self.run()

    def run(self, *changes: WidgetState, fragment: str = "", is_timer: bool = False) -> None:
        """Ask for a rerun, and take in the answer."""
        request = BackMsg()
        state = request.rerun_script
        state.query_string, state.page_name = self.query, self.page
        state.page_script_hash, state.fragment_id = self.page_hash, fragment
        state.is_auto_rerun = is_timer
        state.widget_states.widgets.extend(changes)
        state.cached_message_hashes.extend(self.cached)
        self.socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(self.socket.recv(120, decode=False))
            if not message.HasField("script_finished"):
                self._take(message)
            elif message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                return

    def idle(self, seconds: float) -> None:
        """Poll meanwhile, as progress bars ask."""
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            for fragment, (interval, due) in list(self.timers.items()):
                if due <= now and fragment in self.timers:
                    self.timers[fragment] = interval, now + interval
                    self.run(fragment=fragment, is_timer=True)
            time.sleep(0.05)

    def all_of(self, kind: str) -> list[tuple[Any, str]]:
        """Each element of a kind, with the fragment that holds it."""
        deltas = (message.delta for message in self.elements.values())
        return [
            (getattr(x.new_element, kind), x.fragment_id)
            for x in deltas
            if x.new_element.WhichOneof("type") == kind
        ]

    def component(self, key: str) -> tuple[Any, str]:
        return next(x for x in self.all_of("bidi_component") if x[0].id.endswith(f"-{key}"))

    def pick(self, key: str, **pick: Any) -> None:
        component, fragment = self.component(key)
        event = json.dumps([{"event": "pick", "value": pick}])
        name = f"$$STREAMLIT_INTERNAL_KEY_{component.id}__events"
        self.run(WidgetState(id=name, json_trigger_value=event), fragment=fragment)

    def set(self, kind: str, label: str, **value: Any) -> None:
        widget, fragment = next(x for x in self.all_of(kind) if x[0].label == label)
        self.run(WidgetState(id=widget.id, **value), fragment=fragment)

    def _take(self, message: ForwardMsg) -> None:
        place = tuple(message.metadata.delta_path)
        if message.metadata.cacheable:
            self.cached[message.hash] = message
        if message.ref_hash:
            message = self.cached[message.ref_hash]
        match message.WhichOneof("type"):
            case "new_session" if not message.metadata.run.fragment_ids:
                self.elements, self.timers = {}, {}
            case "navigation":
                self.page_hash = message.navigation.page_script_hash
            case "page_info_changed":
                self.query = message.page_info_changed.query_string
            case "auto_rerun":
                interval = message.auto_rerun.interval
                self.timers[message.auto_rerun.fragment_id] = interval, time.monotonic() + interval
            case "delta":
                self.elements[place] = message
