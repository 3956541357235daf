"""Stored runs lie under their graph's fingerprint, so files must keep giving the same one."""

import pytest

import gatviz

RELEASED = {  # as version 0.2 computed them
    "cases/edges-use-other-id/*": "673f0c966817b129",
    "cases/hash-in-title/*": "a4415bf6d3d82351",
    "cases/json-features/*": "98aa832d059db817",
    "cases/long-features/*": "98aa832d059db817",
    "cases/modularity-class/*": "02bda0d9680068cf",
    "cases/neo4j-import/*": "b4e0cce420780f94",
    "cases/node-link-json/*": "b4e0cce420780f94",
    "cases/npz/*": "46c3b6f2b838b8b9",
    "cases/pajek/*": "f430b08e571b7de7",
    "cases/second-id-as-feature/*": "6ce8275b482ea644",
    "cases/unknown-class/*": "aa7863daab55546f",
    "cases/vector-in-cell/*": "2ebb47a0ec01fab7",
    "cases/single/default-for-all.graphml": "8951ba45ce11a74b",
    "cases/single/hex-colour.gexf": "82a34e16407233dd",
    "cases/single/hidden-sheet.xlsx": "39499c7e5e7ca24a",
    "cases/single/latin-2.graphml": "f7261c5e190e90db",
    "cases/single/merged-cells.xlsx": "676c6d5b03555df9",
    "cases/single/mixed-directions.gexf": "59b987c9cf1f4ac0",
    "cases/single/nested.graphml": "274d95e72d103409",
    "cases/single/short-type.gexf": "914a0af65eab51c5",
    "cases/single/small-numbers.gml": "5d4586eaa39e8ab2",
    "cases/single/yed.graphml": "367ecd5856ee00e2",
    "linqs/cora.tgz": "5b22dbeffabd6a40",
    "linqs/citeseer.zip": "28be06629e22bff1",
    "own/political-books-*.csv": "ee39b7210f11d88a",
    "own/polbooks.gml": "14cc81102ce90a16",
    "own/polblogs.gml": "0a52beabae363b18",
    "own/*.gexf": "0b13dcd66d07942c",
    "own/email*": "26030a355a23ec34",
}


@pytest.mark.parametrize("pattern", RELEASED)
def test_files_load_as_they_did_in_the_last_release(real_data, pattern):
    assert gatviz.load(*real_data.glob(pattern)).fingerprint.startswith(RELEASED[pattern])
