import inspect
import io
import json
from dataclasses import asdict
from functools import reduce

import pandas as pd
import pytest
import torch
from torch_geometric.data import Data

import gatviz
from gatviz.cli import main
from gatviz.data.entries import presets_on
from tests.compatibility.conftest import FACTS, RELEASE, RELEASES

SMALL = {"heads": 2, "output_heads": 1, "hidden": 2}
MEASURES = ["val_accuracy", "test_accuracy", "train_accuracy", "effective_rank", "error"]


SIGNATURES = [each for release in RELEASES for each in release.facts["signatures"].items()]
CHANGED = {("Config", "split"): "'auto'"}  # defaults whose upgrade step is in the changelog


@pytest.mark.parametrize(("name", "arguments"), SIGNATURES, ids=[name for name, _ in SIGNATURES])
def test_every_argument_keeps_its_name_place_and_default(name, arguments):
    now = inspect.signature(reduce(getattr, name.split("."), gatviz)).parameters
    for place, (argument, kind, default) in enumerate(arguments):
        assert now[argument].kind.name == kind or now[argument].kind.name == "POSITIONAL_OR_KEYWORD"
        assert default is None or repr(now[argument].default) == CHANGED.get(
            (name, argument), default
        )
        assert not kind.startswith("POSITIONAL") or list(now)[place] == argument
    added = now.keys() - {argument for argument, *_ in arguments}
    optional = [
        x for x in added if now[x].default is not now[x].empty or now[x].kind.name == "VAR_KEYWORD"
    ]
    assert set(optional) == added


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.folder.name)
def test_a_preset_keeps_its_values_on_a_graph_of_the_catalogue(release):
    presets = presets_on(gatviz.load("citeseer"))
    for name, values in release.facts["presets"].items():
        assert asdict(presets.resolved(gatviz.preset(name))).items() >= values.items()


@pytest.mark.parametrize(
    ("command", "flags"), [x for r in RELEASES for x in r.facts["flags"].items()]
)
def test_every_flag_is_still_offered(command, flags, capsys):
    with pytest.raises(SystemExit):
        main([*command.split(), "--help"])
    assert set(capsys.readouterr().out.replace(",", " ").split()) >= set(flags)


def test_a_program_that_uses_every_call_gets_what_it_got(tmp_path):
    files = RELEASE / "edges.csv", RELEASE / "nodes.csv"
    graph = gatviz.load(*files, label="class", id="id", name="name", features=["size"])
    assert (graph.num_nodes, graph.num_links, graph.classes) == (6, 6, ("blue", "red"))
    assert graph.ids[0] == "007" and graph.notes
    run = gatviz.train(graph, gatviz.preset("cgat", epochs=3, **SMALL), device="cpu")
    assert run.graph is graph and run.config.epochs == 3
    assert list(run.accuracy) == ["train", "val", "test"]

    tables = {
        "node split label predicted confidence": gatviz.predictions(run),
        "layer head source target score weight kept added": gatviz.attention(run, "007", 1, "mean"),
        "source target influence": gatviz.influence(run, node="007"),
        "step val_accuracy test_accuracy spread": gatviz.diffuse(run, steps=2),
    }
    assert [" ".join(table.columns) for table in tables.values()] == list(tables)
    edited = gatviz.what_if(run, top_k=9, drop_links=[("007", "12")], add_links=[("x", "007")])
    assert set(gatviz.attention(edited, "007")["source"]) == {"007", "x", "z", "w"}

    picture = gatviz.show(run, ["007", "x"], layer=2, head=1, hops=2)
    for suffix, mark in {"html": b"vis.Network", "svg": b"<svg", "pdf": b"%PDF"}.items():
        picture.save(path := tmp_path / f"figure.{suffix}")
        assert mark in path.read_bytes()
    assert "<iframe" in picture._repr_html_()
    with pytest.raises(ValueError, match="nobody") as refusal:
        gatviz.attention(run, "nobody")
    assert refusal.type is gatviz.InputError


def test_pygs_data_and_the_layer_work_together():
    links, y = torch.tensor([[0, 1, 2], [1, 2, 0]]), torch.tensor([0, 1, 0])
    data = Data(torch.eye(3), links, y=y, train_mask=torch.ones(3, dtype=torch.bool))
    assert gatviz.from_pyg(data).ids == ("0", "1", "2")
    assert gatviz.from_pyg(data, names="abc").ids == ("a", "b", "c")
    conv = gatviz.CGATConv(3, 2, 4, False, top_k=1, scoring="gat", residual=True)
    assert len(conv.margin_losses(data.x, links, y, data.train_mask, batch=None)) == 2
    assert gatviz.attention(gatviz.from_model(conv, data))["kept"].sum() == 3 * 4


def test_the_commands_print_what_they_printed(released_store, capsys, tmp_path):
    small = "--data blackboard --preset cgat --epochs 5 --heads 2 --output-heads 1 --hidden 2"
    assert main(f"train {small} --device cpu --json --save {tmp_path}/a.gatviz".split()) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed.keys() >= {"data", "accuracy", "device", "epochs_run", "best_epoch", "config"}
    assert printed["accuracy"] == gatviz.load_run(tmp_path / "a.gatviz").accuracy
    assert main(f"sweep {small} --workers 1".split()) == 0
    table = pd.read_csv(io.StringIO(capsys.readouterr().out))
    assert set(table) >= {"preset", *FACTS["presets"]["cgat"], *MEASURES}
    assert main(["train", "--top-k", "many"]) == 2
