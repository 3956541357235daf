"""The page's scripts in a browser, on runs that a test holds. There is no server and no store."""

import json
import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from urllib.parse import parse_qs

import numpy as np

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
    "gat": {"preset": "gat"},
    "cgat": {"top_k": 2},
    "cosine": {"preset": "cosine"},
    "gcn": {"preset": "gcn"},
    "noisy, not renormalised": {"noise": 1, "renormalize": False, "top_k": 3},
    "root weight": {"preset": "gat", "root_weight": True},
    "residuals": {"preset": "gat", "layers": 3, "residual": True, "initial_residual": 0.3},
    "no loops": {"preset": "gat", "self_loops": False, "direction": "forward"},
}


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


class Bench:
    def __init__(self, page):
        self.page = page
        page.set_content(f"<!doctype html><style>{bundle.style(WEB / 'static.css')}</style><body>")
        page.add_script_tag(content=bundle.script(Path(__file__).parent / "host.js"))

    def open(self, run, view="explore", change="", versus=None):
        run = replace(run, graph=replace(run.graph, positions=ensure_positions(run.graph)))
        self.held = HeldRuns([run, versus] if versus else [run])
        state = State(view=view, run=self.held.requests[0], network="own")
        state = replace(state, versus=self.held.requests[1] if versus else None)
        return self._show(query.changed(address.write(state), change))

    def go(self, change):
        """With no word to Python."""
        self.page.evaluate("change => stage.go(change)", change)
        return self.settle()

    def click(self, css, text=None):
        self.page.locator(css, has_text=text).first.click()
        return self.settle()

    def ask_python(self):
        return self._show(parse_qs(self.page.evaluate("String(stage.query)")))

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
        """What a function makes of the view's Subject."""
        text = f"JSON.stringify(({read})(stage.slots.body.view.subject))"
        return json.loads(self.page.evaluate(text))

    @property
    def answer(self):
        return self.texts(".answer")[0]

    def _show(self, wanted):
        state, problems = address.read(wanted)
        assert not problems
        run = self.held.run(state.run)
        self.context = Context(state, self.held, run.graph, run)
        self.composed = page = compose(self.context)
        texts = {name: part.text() for name, part in page.parts.items()}
        show = "([texts, page]) => { stage.hold(texts); stage.show(JSON.parse(page)); }"
        self.page.evaluate(show, [texts, Part("", page.as_json).text()])
        return self.settle()
