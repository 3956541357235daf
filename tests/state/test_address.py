from dataclasses import fields, replace
from random import Random

import pytest

import gatviz
from gatviz.analysis.depth import POINTS, RIVALS
from gatviz.analysis.diffusion import STEPS
from gatviz.config import SETTINGS, Config
from gatviz.screens.registry import SCREENS
from gatviz.state import address, query
from gatviz.state.edits import MAX_EDITS, Edit
from gatviz.state.state import CONTROLS, MAX_NODES, State
from gatviz.store import datasets
from gatviz.store.work import Request

IDS = ["35", "007", "a&b=c", "a,b", '"q"', " x ", "1+1", "%2C", "#?/", "é٣", "two\nlines", "same"]
DATA = ["cora", "blackboard", "lookup", "synthetic-0.3-0.5-1000", f"own-{'a' * 16}-{'0' * 16}"]
VALUES = {
    "cell": ["1-1", "2-5"],
    "view": list(SCREENS),
    "at": ["what-if", "seeds", "a b&c"],
    "source": IDS,
    "layer": [1, 2, 64],
    "head": ["mean", 1, 32],
    "k": [None, 1, 100_000],
    "epoch": [0, 7, 100_000],
    "hops": [2],
    "draw": [1, 2**32 - 1],
    "loss": ["class", "graph"],
    "against": IDS,
    "colour": ["class", "prediction", "error"],
    "step": [*STEPS, "limit"],
    "control": CONTROLS,
    "network": ["orthogonal", "untrained", "trained", "own"],
    "cure": list(RIVALS),
    "picture": ["likeness", "reach"],
    "reach": [0, 12],
    "point": list(POINTS),
    "depth": [1, 63],
    "sweep_noise": [0.5, 1],
    "seeds": [5, 10],
    "scene": ["margins"],
    "goal": [2],
    "board": ["A:2,-0.5,1,10,14/links:AB,BC"],
    "lesson": ["top-k", "own-My first & best"],
    "slide": [2, 9],
}


def random_setting(rng, setting):
    if setting.optional and rng.random() < 0.3:
        return None
    if setting.kind in (bool, str):
        return rng.choice(setting.choices or [False, True])
    draw = rng.randint if setting.kind is int else rng.uniform
    return rng.choice([setting.low, draw(setting.low, min(setting.high, 45))])


def random_run(rng):
    names = rng.sample(list(SETTINGS), rng.randint(0, len(SETTINGS)))
    config = Config(**{name: random_setting(rng, SETTINGS[name]) for name in names})
    data = rng.choice(DATA)
    return Request(
        data, datasets.presets_for(data).resolved(config), rng.choice(["", rng.randbytes(16).hex()])
    )


def random_state(rng):
    """A field that this does not know fails the test, so that none is forgotten."""
    run, edits = random_run(rng), range(rng.choice([1, 2, MAX_EDITS]))
    values = VALUES | {
        "run": [run],
        "versus": [run, run._replace(stopped=""), random_run(rng)],
        "nodes": [tuple(rng.sample(IDS, rng.randint(1, MAX_NODES)))],
        "edits": [tuple(Edit(rng.choice(["cut", "add"]), *rng.choices(IDS, k=2)) for _ in edits)],
    }
    values |= {each.name: [not each.default] for each in fields(State) if each.type is bool}
    chosen = [each.name for each in fields(State) if rng.random() < 0.6]
    state = State(**{name: rng.choice(values[name]) for name in chosen})
    return state if state.view == "training" else replace(state, epoch=None)


def test_only_training_has_an_epoch_and_an_old_replay_link_leads_there():
    views = {
        link: address.read(address.query_in(f"{link}?epoch=7"))[0]
        for link in ("/training", "/attention", "/depth")
    }
    assert [(x.view, x.epoch) for x in views.values()] == [
        ("training", 7),
        ("training", 7),
        ("layers", None),
    ]


def test_any_state_goes_through_the_url_and_back():
    rng = Random(0)
    for _ in range(300):
        state = random_state(rng)
        assert address.read(address.query_in(address.link(state))) == (state, [])


def test_a_jump_leads_from_any_state_to_any_other():
    rng = Random(1)
    for _ in range(100):
        start, end = random_state(rng), random_state(rng)
        reached = address.read(query.changed(address.write(start), address.jump(end)))
        assert reached == (replace(end, is_presenting=start.is_presenting), [])
        change = query.change_between(address.write(start), address.write(end))
        assert address.read(query.changed(address.write(start), change)) == (end, [])


def test_a_page_opens_on_its_first_view():
    assert address.read(address.query_in("/depth"))[0].view == "layers"


def test_a_short_link_opens_its_run_on_its_node():
    found = address.read(address.query_in("/attention?preset=gat&noise=1&node=35&epochs=3"))
    run = Request("cora", gatviz.preset("gat", noise=1, epochs=3, split="60/20/20"))
    assert found == (State(view="explore", run=run, nodes=("35",)), [])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("layer=x", "layer must be"),
        ("head=max", "head must be"),
        ("k=0", "k must be"),
        ("lr=nan", "lr must be"),
        ("data=../../etc", "no data set"),
        ("heads=32&hidden=512", "at most 2048 wide"),
        ("nod=35", "Did you mean 'node'"),
        ("preset=gta", "no preset 'gta'"),
        ("view=margin", "Did you mean 'margins'"),
        ("view=every-k", "There is no view 'every-k'"),
        ("edit=cut,35", "edit must be like"),
        ("versus=layres:3", "Did you mean 'layers'"),
        ("stopped=../x", "does not name a stopped run"),
    ],
)
def test_a_mangled_link_names_the_cause_and_keeps_the_rest(change, cause):
    state, (problem,) = address.read(address.query_in(f"/top-k?node=35&{change}"))
    assert cause in problem
    assert state == State(view="kept", nodes=("35",))


def test_random_links_never_raise():
    rng = Random(0)
    names = [*query.KNOWN, "page", "view", "", "é"]
    texts = ["", "none", "-1", "1e999", "9" * 5000, "0x10", "٣", "\0", "true", "1.5", "2", "[]"]
    for _ in range(600):
        state, problems = address.read({name: [rng.choice(texts)] for name in rng.sample(names, 3)})
        assert address.read(address.write(state)) == (state, [])
        assert all(len(problem) < 600 for problem in problems)
