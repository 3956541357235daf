"""AppTest, with the few moves that these tests make."""

import html
import json
import re
from pathlib import Path

from streamlit.testing.v1 import AppTest

from gatviz.ui.library import library
from gatviz.ui.visitor import COOKIE


class Visitor:
    def __init__(self, page="home", cookie="a" * 32, **query):
        self.app = AppTest.from_file(Path(__file__).parents[2] / "app.py", default_timeout=120)
        self.app.session_state[COOKIE] = cookie
        self.app.query_params.update(
            {
                name: str(value) if not isinstance(value, list) else value
                for name, value in query.items()
            }
        )
        self.run()
        if page != "home":
            self.go_to(page)

    def run(self):
        self.app.run()
        assert not self.app.exception, self.app.exception[0].stack_trace
        return self

    def go_to(self, page):
        self.app.switch_page(f"pages/{page}.py")
        return self.run()

    def wait(self):
        """Until every job that has been started has ended."""
        for job in library().workshop.unfinished():
            job.ended.wait()
        return self.run()

    def set(self, key, value):
        (widget,) = [node for node in self.app if getattr(node, "key", None) == key]
        widget.set_value(value)
        return self.run()

    def press(self, label):
        next(button for button in self.app.button if button.label.startswith(label)).click()
        return self.run()

    def pick(self, **pick):
        """What a click on a canvas or a table sends."""
        self.session.pick(pick)
        return self.run()

    @property
    def session(self):
        return self.app.session_state["session"]

    @property
    def notices(self):
        return " ".join(box.value for box in [*self.app.error, *self.app.warning]).replace("\\", "")

    @property
    def text(self):
        """All that the page says, in its own sentences and in its components."""
        parts = [node.proto.body for node in self.app.get("html")]
        parts += [box.value for box in self.app.info]
        for node in self.app.get("bidi_component"):
            if "delivery" not in node.proto.id:
                data = json.loads(node.proto.json or node.proto.mixed.json)
                parts += [data.get("html", ""), data.get("sentence", "")]
        plain = re.sub(r"<style>.*?</style>|<[^>]*>", " ", " ".join(parts), flags=re.S)
        return " ".join(html.unescape(plain).split())

    def component(self, key):
        (node,) = [
            n
            for n in self.app.get("bidi_component")
            if n.proto.id.endswith(f"-{key}") and "delivery" not in n.proto.id
        ]
        return json.loads(node.proto.json or node.proto.mixed.json)

    def cells(self, key, kind):
        """The text of a panel's cells of one CSS class."""
        found = re.findall(
            rf'<td class="[^"]*\b{kind}\b[^"]*"[^>]*>([^<]*)<', self.component(key)["html"]
        )
        return [text.strip().replace("−", "-") for text in found]

    def chart(self, key):
        (node,) = [n for n in self.app.get("plotly_chart") if n.proto.id.endswith(f"-{key}")]
        return json.loads(node.proto.spec)


def shown_weights(table):
    """A table from gatviz.attention, as the page should list it."""
    ranked = table.sort_values(["kept", "weight"], ascending=False)
    return [f"{row.weight:.3f}" if row.kept else "dropped" for row in ranked.itertuples()]
