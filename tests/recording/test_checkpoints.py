"""The manual's example of two checkpoints works as it is written."""

import re
from pathlib import Path

import pytest
import torch
from torch_geometric.datasets import KarateClub
from torch_geometric.nn import GAT

import gatviz

MANUAL = Path(__file__).parents[2] / "docs" / "own-model.md"


def test_the_manuals_example_compares_two_checkpoints(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data, predicted = KarateClub()[0], []
    data.test_mask = torch.arange(34) >= 32
    for epoch in (5, 50):
        torch.manual_seed(epoch)
        model = GAT(34, 8, num_layers=2, out_channels=4)
        torch.save(model.state_dict(), f"epoch{epoch}.pt")
        predicted.append(model(data.x, data.edge_index).argmax(dim=1))
    code = re.search(r"```py\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    exec(code, names := {"model": model, "data": data, "torch": torch, "gatviz": gatviz})
    changed = (predicted[0] != predicted[1]).nonzero().flatten().tolist()
    assert changed and names["changed"].node.tolist() == [str(node) for node in changed]
    assert names["agreement"].between(-1, 1).tolist() == [True, True]


def test_a_state_dict_is_refused_with_the_way_to_load_it():
    with pytest.raises(gatviz.InputError, match="load_state_dict"):
        gatviz.from_model(GAT(34, 4, num_layers=1).state_dict(), KarateClub()[0])
