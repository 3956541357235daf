"""A split under any of its usual names, from PyG's data, tables and arrays alike."""

import io
import json

import numpy as np
import pandas as pd
import pytest
import torch
from torch_geometric.data import Batch, Data

import gatviz
from gatviz.data.splits import NONE, TEST, TRAIN, VAL
from tests.reading.samples import notes_of

pytestmark = pytest.mark.filterwarnings("error::gatviz.InputWarning")

Y = np.arange(12) // 4
SPLIT = np.tile([TRAIN, TRAIN, VAL, TEST], 3)
MASKS = [part == SPLIT for part in (TRAIN, VAL, TEST)]
RING = np.stack([np.arange(12), np.roll(np.arange(12), 1)])
HEIGHT = np.array([9, 1, 5, 3, 7, 2, 8, 4, 6, 0, 11, 10]) / 10


def pyg_data(y=Y, **parts):
    parts = {"x": HEIGHT[:, None], "edge_index": RING, "y": y} | parts
    return Data(
        **{k: torch.tensor(v) if isinstance(v, np.ndarray) else v for k, v in parts.items()}
    )


def through_pyg(load, y=Y, **masks):
    return gatviz.from_pyg(pyg_data(y, **masks))


def through_arrays(load, y=Y, **masks):
    np.savez(stream := io.BytesIO(), x=HEIGHT[:, None], edge_index=RING, y=y, **masks)
    return load({"graph.npz": stream.getvalue()})


def through_tables(load, y=Y, **masks):
    columns = {"id": np.arange(12), "class": y, "height": HEIGHT} | masks
    nodes = pd.DataFrame({name: pd.Series(values) for name, values in columns.items()})
    edges = pd.DataFrame(RING.T, columns=["source", "target"])
    return load({"nodes.csv": nodes.to_csv(index=False), "edges.csv": edges.to_csv(index=False)})


@pytest.fixture(params=[through_pyg, through_arrays, through_tables])
def read(request, load):
    return lambda **parts: request.param(load, **parts)


@pytest.mark.parametrize(
    "names",
    [
        "train_mask val_mask test_mask",
        "train_mask valid_mask test_mask",
        "is_train is_val is_test",
        "is_train is_valid is_test",
        "trainMask validationMask testMask",
        "train dev test",
    ],
)
def test_masks_by_any_name_are_the_split_and_no_features(read, names):
    graph = read(**dict(zip(names.split(), MASKS, strict=True)))
    assert graph.public_splits.tolist() == [SPLIT.tolist()]
    assert graph.features.shape[1] == 1
    usual = read(train_mask=MASKS[0], val_mask=MASKS[1], test_mask=MASKS[2])
    assert graph.fingerprint == usual.fingerprint


@pytest.mark.parametrize(
    "names",
    ["train_idx valid_idx test_idx", "idx_train idx_val idx_test", "train_ids val_ids test_nodes"],
)
def test_lists_of_nodes_are_the_split(read, names):
    graph = read(**dict(zip(names.split(), map(np.flatnonzero, MASKS), strict=True)))
    assert graph.public_splits.tolist() == [SPLIT.tolist()]
    assert graph.features.shape[1] == 1


@pytest.mark.parametrize("form", [np.flatnonzero, lambda x: np.flatnonzero(x).tolist(), np.int64])
@pytest.mark.parametrize("through", [through_pyg, through_arrays])
def test_a_mask_may_be_given_as_indices_or_numbers(load, through, form):
    train, val, test = map(form, MASKS)
    graph = through(load, train_mask=train, val_mask=val, test_mask=test)
    assert graph.public_splits.tolist() == [SPLIT.tolist()]


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        (np.array([1, 0, 1, 1]), "true or false for each of the 12 nodes"),
        (np.array([True, False]), "true or false for each of the 12 nodes"),
        (SPLIT, "true or false for each of the 12 nodes"),
        (np.array([3, 12]), "holds 12, where whole numbers from 0 to 11"),
        (np.array([3, -1]), "holds -1"),
        (np.array([0.5, 2]), "holds 0.5"),
    ],
)
@pytest.mark.parametrize("through", [through_pyg, through_arrays])
def test_what_is_neither_a_mask_nor_a_list_is_refused(load, through, values, cause):
    with pytest.raises(gatviz.InputError, match=f"train_mask.*{cause}"):
        through(load, train_mask=values)


@pytest.mark.parametrize("case", ["valid-mask", "is-train"])
def test_published_forms_of_masks(real_data, case):
    graph = gatviz.load(real_data / "cases" / case)
    assert np.bincount(graph.public_splits[0]).tolist() == [0, 6, 3, 3]
    assert graph.feature_names == ("height",)


def test_an_everyday_name_is_no_mask_unless_the_content_says_so(read):
    graph = read(train_mask=MASKS[0], test_mask=MASKS[2], is_valid=np.arange(12) > 0)
    assert graph.public_splits.tolist() == [np.where(SPLIT == VAL, NONE, SPLIT).tolist()]


@pytest.mark.parametrize("name", ["is_train", "valid_mask", "test_idx"])
def test_a_column_with_a_masks_sure_name_is_never_a_feature(load, name):
    with pytest.raises(gatviz.InputError, match=f"line 2: '0.9' under '{name}' is neither true"):
        through_tables(load, **{name: HEIGHT})


def test_features_that_are_named_like_masks_stay_features(load):
    columns = {"train": MASKS[0], "test": HEIGHT[::-1], "test_index": HEIGHT**2}
    graph = through_tables(load, **columns)
    assert graph.public_splits is None
    assert graph.feature_names == ("height", "train", "test", "test_index")
    assert through_pyg(load, val=HEIGHT, is_train=True).public_splits is None


def test_nodes_of_both_validation_and_test_count_as_test_only(read):
    with pytest.warns(gatviz.InputWarning, match="count as test only: 3"):
        graph = read(train_mask=MASKS[0], val_mask=~MASKS[0], test_mask=MASKS[2])
    assert graph.public_splits.tolist() == [SPLIT.tolist()]


def test_training_nodes_in_another_mask_are_refused(read):
    with pytest.raises(gatviz.InputError, match=r"two masks.*'is_test' puts a node of 'is_train'"):
        read(is_train=MASKS[0] | MASKS[2], is_test=MASKS[2])


def test_without_a_training_mask_all_other_nodes_train(read):
    graph = read(val_mask=MASKS[1], test_mask=MASKS[2])
    assert graph.public_splits.tolist() == [SPLIT.tolist()]
    assert "No mask names training nodes" in notes_of(graph)


def test_of_two_names_for_a_part_the_mask_is_used(read):
    alone = read(train_mask=MASKS[0])
    both = read(train_idx=np.flatnonzero(MASKS[0]), train_mask=MASKS[0])
    with pytest.warns(gatviz.InputWarning, match="'train_mask' and 'train_idx' differ"):
        at_odds = read(train_idx=np.array([2, 3, 4]), train_mask=MASKS[0])
    assert alone.fingerprint == both.fingerprint == at_odds.fingerprint


def test_masks_may_lie_in_several_files(load):
    graph = load(
        {
            "nodes.csv": "id,class,is_train\na,x,1\nb,y,1\nc,x,0\n",
            "held_out_nodes.csv": "id,is_test\nc,1\na,0\n",
            "edges.csv": "from,to\na,b\nb,c\n",
        }
    )
    split = dict(zip(graph.ids, graph.public_splits[0], strict=True))
    assert split == {"a": TRAIN, "b": TRAIN, "c": TEST}


TABLES = {"nodes.csv": "id,class\na,x\nb,y\nc,x\nd,y\n", "edges.csv": "from,to\na,b\nb,c\n"}


def test_a_part_may_be_a_file_of_ids(load):
    graph = load(
        TABLES | {"train_idx.txt": "b\r\na\r\n", "valid.csv": "id\nc\n", "idx_test.csv": "d"}
    )
    assert graph.ids == tuple("abcd")
    assert graph.public_splits.tolist() == [[TRAIN, TRAIN, VAL, TEST]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a\nz\n", "'z' under 'id' is no node"),
        ("0\n1\n", "is no node"),
        ("1\n1\n0\n0\n", "each once"),
    ],
)
def test_a_file_of_other_than_ids_is_refused(load, text, cause):
    with pytest.raises(gatviz.InputError, match=f"train_idx.txt.*{cause}"):
        load(TABLES | {"train_idx.txt": text})


def test_json_may_hold_masks_and_lists_beside_its_nodes(load):
    nodes = [{"id": id_, "class": label} for id_, label in zip("abcd", "xyxy", strict=True)]
    parts = {"train_idx": ["b", "a"], "test_mask": [False, False, False, True]}
    text = json.dumps({"nodes": nodes, "links": [{"source": "a", "target": "b"}]} | parts)
    assert load({"graph.json": text}).public_splits.tolist() == [[TRAIN, TRAIN, NONE, TEST]]


def test_split_index_picks_one_of_several_splits():
    splits = np.stack([np.roll(SPLIT, shift) for shift in range(3)])
    lists = [torch.tensor(np.flatnonzero(split == TEST)) for split in splits]
    data = pyg_data(train_mask=splits.T == TRAIN, val_mask=splits == VAL, test_idx=lists)
    assert gatviz.from_pyg(data).public_splits.tolist() == splits.tolist()
    data.split_index = 2
    assert gatviz.from_pyg(data).public_splits.tolist() == splits[2:].tolist()
    data.split_index = 3
    with pytest.raises(gatviz.InputError, match="a number from 0 to 2, not 3"):
        gatviz.from_pyg(data)


def test_a_list_that_a_batch_does_not_renumber_is_refused():
    nodes = np.flatnonzero(MASKS[0])
    with pytest.raises(gatviz.InputError, match="which graph of the batch"):
        gatviz.from_pyg(Batch.from_data_list([pyg_data(train_idx=nodes)] * 2))
    graph = gatviz.from_pyg(Batch.from_data_list([pyg_data(train_index=nodes)] * 2))
    assert (graph.public_splits[0] == TRAIN).tolist() == 2 * MASKS[0].tolist()


@pytest.mark.parametrize(
    ("unknown", "labels"), [(2, [0] * 4 + [1] * 4 + [-1] * 4), (0, [-1] * 4 + [0] * 4 + [1] * 4)]
)
def test_a_class_outside_every_mask_means_unknown(read, unknown, labels):
    is_known = unknown != Y
    with pytest.warns(gatviz.InputWarning, match=f"class '{unknown}', which is taken to mean unk"):
        graph = read(train_mask=MASKS[0] & is_known, test_mask=~MASKS[0] & is_known)
    assert graph.classes == tuple(str(n) for n in range(3) if n != unknown)
    assert graph.labels.tolist() == labels


def test_a_large_class_outside_sparse_masks_means_unknown():
    y, place = torch.arange(300) % 3, torch.arange(300)
    data = Data(edge_index=torch.tensor(RING), y=y, train_mask=(y < 2) & (place < 60))
    with pytest.warns(gatviz.InputWarning, match="Nodes left unlabelled: 100"):
        assert gatviz.from_pyg(data).classes == ("0", "1")


def test_a_class_that_the_masks_miss_by_chance_stays(read):
    with pytest.warns(gatviz.InputWarning, match="class '2', which is thus neither learnt nor"):
        graph = read(train_idx=np.array([2, 4]))
    assert graph.labels.tolist() == Y.tolist()
