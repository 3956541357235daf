"""The page's scripts in a browser or under Node, on runs that a test holds, with no server."""

import json
import re
import subprocess
from dataclasses import replace
from functools import cache
from pathlib import Path
from urllib.parse import parse_qs

import numpy as np

from gatviz.config import SETTINGS
from gatviz.data.layout import ensure_positions
from gatviz.draw import bundle
from gatviz.draw.parts import Part
from gatviz.export.static import WEB
from gatviz.screens.context import Context
from gatviz.screens.page import compose
from gatviz.state import address, query
from gatviz.state.state import State
from gatviz.store.held import HeldRuns
from tests.graphs import messy_graph, quick_run

WORDS = ["network", "genetic", "theory", "rule", *(f"word{letter}" for letter in "abcdefgh")]
MODELS = {
    "cgat": {"top_k": 2},
    "gcn": {"preset": "gcn"},
    "noisy, not renormalised": {"noise": 1, "renormalize": False, "top_k": 3},
    "root weight": {"preset": "gat", "root_weight": True},
    "residuals": {"preset": "gat", "layers": 3, "residual": True, "initial_residual": 0.3},
    "no loops": {"preset": "gat", "self_loops": False, "direction": "forward"},
}
# Every scoring is a model here, so that a new one meets every test of the page.
MODELS = {x: {"preset": "gat", "scoring": x} for x in SETTINGS["scoring"].choices} | MODELS


def worded_graph(seed):
    graph = messy_graph(seed)
    has_word = np.random.default_rng(seed).random((24, 12)) < 0.3
    has_word[3:6] = has_word[2]  # so that scores tie
    names = tuple(f"Paper {id_}" for id_ in graph.ids)
    return replace(graph, features=has_word * 1.0, feature_names=tuple(WORDS), names=names)


@cache
def run_of(model):
    return quick_run(worded_graph(1), **{"epochs": 20, "output_heads": 2} | MODELS[model])


def figures_in(text):
    text = re.sub("“.*?”", "", text).replace("−", "-").replace(",", "")
    return [float(figure) for figure in re.findall(r"-?\d+(?:\.\d+)?", text)]


class Composer:
    """Python's side of a page. A subclass shows each page, and knows the address."""

    def open(self, run, view="explore", change="", versus=None):
        run = replace(run, graph=replace(run.graph, positions=ensure_positions(run.graph)))
        self.held = HeldRuns([run, versus] if versus else [run])
        state = State(view=view, run=self.held.requests[0], network="own")
        state = replace(state, versus=self.held.requests[1] if versus else None)
        return self._compose(query.changed(address.write(state), change))

    def ask_python(self):
        return self._compose(parse_qs(self.query))

    def _compose(self, wanted):
        state, problems = address.read(wanted)
        assert not problems
        run = self.held.run(state.run)
        self.context = Context(state, self.held, run.graph, run)
        self.composed = page = compose(self.context)
        texts = {name: part.text() for name, part in page.parts.items()}
        return self.show(texts, Part("", page.as_json).text())


class NodeBench(Composer):
    """The page's arithmetic, with nothing drawn."""

    def __init__(self):
        command = ["node", Path(__file__).parent / "under_node.js"]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )

    def show(self, texts, page):
        self._ask(texts=texts, page=page)
        return self

    def go(self, change):
        self._ask(change=change)
        return self

    def subject(self, read):
        """Return what a JavaScript function makes of the view's Subject."""
        return self._ask(read=read)

    @property
    def query(self):
        return self.subject("(x) => String(x.stage.query)")

    def _ask(self, **question):
        print(json.dumps(question), file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        assert answer, "Node has ended; its error is on stderr"
        return json.loads(answer)


class Bench(Composer):
    """The whole page, in a browser."""

    def __init__(self, page):
        self.page = page
        page.set_content(f"<!doctype html><style>{bundle.style(WEB / 'static.css')}</style><body>")
        page.add_script_tag(content=bundle.script((Path(__file__).parent / "host.js").read_text()))

    def show(self, texts, page):
        show = "([texts, page]) => { stage.hold(texts); stage.show(JSON.parse(page)); }"
        self.page.evaluate(show, [texts, page])
        return self.settle()

    @property
    def query(self):
        return self.page.evaluate("String(stage.query)")

    def go(self, change):
        """Make a change, with no word to Python."""
        self.page.evaluate("change => stage.go(change)", change)
        return self.settle()

    def click(self, css, text=None):
        self.page.locator(css, has_text=text).first.click()
        return self.settle()

    def settle(self):
        self.page.wait_for_function("!document.querySelector('[aria-busy=true]')", polling=5)
        return self

    def texts(self, css):
        return self.page.locator(css).all_text_contents()

    def numbers(self, css):
        return np.array([figure for text in self.texts(css) for figure in figures_in(text)])

    def by_id(self, css, inner):
        read = "(all, inner) => all.map(x => [x.dataset.id, x.querySelector(inner).textContent])"
        return dict(self.page.locator(css).evaluate_all(read, inner))

    def subject(self, read):
        """Return what a JavaScript function makes of the view's Subject."""
        text = f"JSON.stringify(({read})(page.Subject.of(stage, stage.page.body)))"
        return json.loads(self.page.evaluate(text))

    @property
    def answer(self):
        return self.texts(".answer")[0]
