"""Lists the graphs of the catalogue, with the settings that each needs in the presets."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from gatviz.presets import Presets

if TYPE_CHECKING:  # Graph.to_pyg uses this module, so it must not import graph.py when it runs
    from gatviz.data.graph import Graph


@dataclass(frozen=True)
class Entry:
    title: str
    noun: str = "paper"
    classes: tuple[str, ...] = ()  # in the order of the source's class numbers
    pyg: tuple[str, str] | None = None  # data set class and name, for graphs that are downloaded
    has_split: bool = False  # whether it comes with a published split
    needs: Mapping[str, Any] = field(default_factory=dict)  # settings that it starts with


CORA_CLASSES = (
    "Theory",
    "Reinforcement Learning",
    "Genetic Algorithms",
    "Neural Networks",
    "Probabilistic Methods",
    "Case Based",
    "Rule Learning",
)

CATALOGUE = {
    "cora": Entry("Cora", classes=CORA_CLASSES),
    "citeseer": Entry(
        "CiteSeer", classes=("AI", "ML", "IR", "DB", "Agents", "HCI"), has_split=True
    ),
    "blackboard": Entry(
        "Blackboard (synthetic)",
        noun="node",
        classes=("Sea", "Sky"),
        has_split=True,
        needs={
            "heads": 1,
            "output_heads": 1,
            "hidden": 2,
            "dropout": 0.0,
            "split": "public",
        },
    ),
    "lookup": Entry(
        "Dictionary look-up (synthetic)",
        noun="node",
        needs={
            "layers": 1,
            "heads": 2,  # a single GATv2 head gets stuck on about one seed in four
            "hidden": 32,
            "dense_ends": True,
            "direction": "forward",
            "self_loops": False,
            "dropout": 0.0,
            "attention_dropout": 0.0,
            "lr": 0.03,
            "epochs": 200,
        },
    ),
    "cora-planetoid": Entry(
        "Cora (Planetoid)", classes=CORA_CLASSES, pyg=("Planetoid", "Cora"), has_split=True
    ),
    "pubmed": Entry(
        "PubMed",
        classes=("Experimental diabetes", "Type 2 diabetes", "Type 1 diabetes"),
        pyg=("Planetoid", "PubMed"),
        has_split=True,
    ),
    "wisconsin": Entry(
        "Wisconsin",
        noun="page",
        classes=tuple(f"Class {number}" for number in range(5)),
        pyg=("WebKB", "wisconsin"),
        has_split=True,
    ),
}


def presets_on(graph: Graph) -> Presets:
    """Return the presets as they apply to this graph."""
    return presets_for(graph.catalogue, graph.public_splits is not None)


def presets_for(name: str, has_split: bool) -> Presets:
    """Return the presets for the catalogue's graph of this name, or for any other graph.

    If another graph has a split, that is the user's own, so the presets use it.
    """
    if name not in CATALOGUE:
        return Presets(has_split, prefers_split=has_split)
    needs = CATALOGUE[name].needs
    return Presets(has_split, needs.get("split") == "public", tuple(needs.items()))
