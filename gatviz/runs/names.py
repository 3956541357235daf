"""A run's name: its model, and every way in which it differs from that preset at its depth.

Headings, lists, legends and files all take it from here.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gatviz.config import SETTINGS, Config, serialize, top_k_in_force
from gatviz.data.entries import presets_on
from gatviz.presets import Presets, model_name, preset
from gatviz.runs.run import Header, Run

RECORDED = "Your model"
_RECIPES = {"gat-paper": "GAT (paper's recipe)", "keras-tutorial": "GAT (Keras tutorial)"}
_SPECIAL: dict[tuple[str, Any], str] = {
    ("layers", 1): "1 layer",
    ("heads", 1): "1 head",
    ("output_heads", 1): "1 output head",
    ("epochs", 0): "untrained",
    ("epochs", 1): "1 epoch",
    ("top_k", None): "no top-K",
    ("norm", "pair"): "PairNorm",
    ("norm", "layer"): "LayerNorm",
    ("init", "orthogonal"): "orthogonal weights",
    ("renormalize", True): "renormalised",
    ("renormalize", False): "not renormalised",
    ("normalize_features", True): "normalised features",
    ("normalize_features", False): "raw features",
}
_PATTERNS = {
    "layers": "{} layers",
    "heads": "{} heads",
    "output_heads": "{} output heads",
    "hidden": "{} features a head",
    "epochs": "{} epochs",
    "top_k": "K={}",
    "split": "{} split",
    "drop_edges": "DropEdge {}",
}


class Name(NamedTuple):
    """A run's name in parts. As text, it reads like "GAT, 4 layers, PairNorm"."""

    model: str
    traits: dict[
        str, str
    ]  # a phrase for each setting or later change, such as "layers": "4 layers"

    def __str__(self) -> str:
        return ", ".join([self.model, *self.traits.values()])

    def on(self, graph: str) -> str:
        """Return the name with the graph in it, such as "GAT on Cora, 4 layers"."""
        return str(self._replace(model=f"{self.model} on {graph}"))


def name_of(run: Run) -> Name:
    return name_from(presets_on(run.graph), run.header)


def full_name(run: Run) -> str:
    return name_of(run).on(run.graph.title)


def config_name(presets: Presets, config: Config) -> Name:
    """Return the name of the run that these settings would give."""
    return name_from(presets, as_trained(config))


def as_trained(config: Config) -> Header:
    """Return the Header of a run that trained with this config and was never stopped or edited."""
    return Header(config, top_k_in_force(config), config.epochs, False, 0, 0)


def name_from(presets: Presets, header: Header) -> Name:
    """Name a run by its settings, followed by whatever was changed after training."""
    name = _by_settings(presets, header.config) if header.config else Name(RECORDED, {})
    if header.score_name:
        name = name._replace(model=f"{name.model} with your score {header.score_name}")
    if header.name:
        name = Name(header.name, {})
    later = {}
    if header.stopped:
        later["stopped"] = f"stopped at epoch {header.epochs}"
    if header.is_uniform:
        later["uniform"] = "attention made uniform"
    elif header.top_k != header.own_k:
        later["later K"] = f"K={header.top_k or 'all'} after training"
    for key, pattern, number in (
        ("cut", "{} link{} cut", header.cut_links),
        ("added", "{} link{} added", header.added_links),
        ("changed nodes", "features of {} node{} changed", header.changed_nodes),
        ("added nodes", "{} node{} added", header.added_nodes),
        ("dropped heads", "{} head{} off", len(header.dropped_heads)),
    ):
        if number:
            later[key] = pattern.format(f"{number:,}", "s" * (number != 1))
    return Name(name.model, name.traits | later)


def names_apart(presets: Presets, headers: Sequence[Header]) -> list[str]:
    """Return short, distinct names for runs that are shown side by side.

    Settings that all the runs share are left out, because the heading names one run in full.
    """
    configs = [header.config for header in headers]
    shared = {key for key in SETTINGS if len({getattr(x, key, x) for x in configs}) == 1}
    names = []
    for header in headers:
        model, traits = name_from(presets, header)
        names.append(str(Name(model, {k: x for k, x in traits.items() if k not in shared})))
    return [f"{name} ({n})" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]


def trait(key: str, value: object) -> str:
    """Describe one setting in a few words, such as "4 layers" or "no top-K"."""
    if special := _SPECIAL.get((key, value)):
        return special
    label = SETTINGS[key].label.lower()
    if value is True:
        return label
    if value is False or value in (None, "none"):
        return f"no {label}"
    text = f"{value:.10g}" if isinstance(value, float) else serialize(value)
    return _PATTERNS.get(key, f"{label} {{}}").format(text)


def _by_settings(presets: Presets, config: Config) -> Name:
    """Name a config by its model and the settings in which it differs from its preset."""
    config = presets.resolved(config)
    name, passed = presets.choices(config)
    changed = {*passed}
    model = model_name(config)
    if model == model_name(preset(name)):
        model = _RECIPES.get(name, model)
    changed.discard("scoring")  # the model's name tells it
    traits = {key: trait(key, getattr(config, key)) for key in SETTINGS if key in changed}
    if preset(name).split == "public" != config.split:
        traits["split"] = f"{trait('split', config.split)} (not the public one)"
    return Name(model, traits)
