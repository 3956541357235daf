import torch
from playwright.sync_api import expect
from torch_geometric.nn import GAT

import gatviz
from gatviz.draw.words import percent
from scripts.driver import go_to, press, settle


def test_two_uploaded_recordings_are_compared_and_swapped(page, address, cora, tmp_path):
    data, gets = cora.to_pyg("gat"), {}
    for seed, name in enumerate(("solution.gatviz", "student.gatviz")):
        torch.manual_seed(seed)
        run = gatviz.from_model(GAT(data.num_features, 8, 2, 7, heads=2), data)
        run.save(tmp_path / name)
        gets[name] = f"{name} gets {percent(run.accuracy['val'])}"
        page.goto(f"{address}/data")
        page.locator("input[type=file]").set_input_files(tmp_path / name)
        press(page, "Open this run")
        expect(page.locator(".question")).to_contain_text("Your model")
        settle(page)

    go_to(page, "Compare")
    page.get_by_label("Compare with").select_option(label="solution.gatviz: Your model")
    solution, student = gets.values()
    expect(page.get_by_text(f"{student} and {solution}")).to_be_visible()
    press(page, "Swap")
    expect(page.get_by_text(f"{solution} and {student}")).to_be_visible()
    page.reload()
    expect(page.get_by_text(f"{solution} and {student}")).to_be_visible()
