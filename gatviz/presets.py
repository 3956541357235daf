"""From a preset's name and some settings to a Config, and back.

Python, the command, a link and the sidebar all come through here, so the same words give the same
run.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from gatviz.config import SETTINGS, Config, differences, is_constrained
from gatviz.errors import refuse_unknown, unknown
from gatviz.model.scorings import SCORINGS

# Past this depth the usual rate and dropout keep a network from training, even one with no links.
# That looks like oversmoothing and is not. `benchmarks.tune deep` chose the rule for deep ones.
SHALLOW_LAYERS = 4
DEEP_RATE, DEEP_EPOCHS = 0.032, 200  # The rate is divided by the number of layers.
DROPOUTS = ("dropout", "attention_dropout")
FOLLOW_DEPTH = ("lr", "epochs", *DROPOUTS)
CONSTRAINTS = tuple(name for name, setting in SETTINGS.items() if setting.group == "Constraints")
_LAYER_SHAPE = ("heads", "output_heads", "hidden")
_WITHOUT_OWN_SPLIT = {"auto": "60/20/20", "auto-50/50": "50/50"}

PRESETS: dict[str, dict[str, Any]] = {
    "gat": {},
    "cgat": {
        "scoring": "gatv2",
        "top_k": 4,
        "attention_dropout": 0.0,
        "class_margin": 0.5,
        "graph_weight": 2.0,
        "class_weight": 1.0,
    },
    "cgat-original": {
        "top_k": 3,
        "renormalize": False,
        "attention_dropout": 0.0,
        "graph_margin": 0.1,
        "class_margin": 0.1,
        "graph_weight": 2.0,
        "class_weight": 4.0,
    },
    "gat-paper": {
        "output_heads": 1,
        "normalize_features": True,
        "split": "public",
        "lr": 0.005,
        "epochs": 1000,
        "patience": 100,
    },
    "keras-tutorial": {
        "layers": 3,
        "hidden": 100,
        "activation": "relu",
        "residual": True,
        "dense_ends": True,
        "score_clip": 2.0,
        "split": "auto-50/50",
        "direction": "forward",
        "self_loops": False,
        "patience": 5,
        "optimizer": "sgd",
        "lr": 0.3,
        "momentum": 0.9,
        "weight_decay": 0.0,
        "batch_size": 256,
        "dropout": 0.0,
        "attention_dropout": 0.0,
    },
    "gatv2": {"scoring": "gatv2"},
    "cosine": {"scoring": "cosine"},
    "gcn": {
        "scoring": "gcn",
        "heads": 1,
        "output_heads": 1,
        "hidden": 64,
        "attention_dropout": 0.0,
    },
    "mlp": {"links": False},
}


def preset(name: str, /, **overrides: Any) -> Config:
    """Return the Config of a named recipe, with any of its fields overridden.

    Past four layers, the learning rate is at most 0.032 / layers, there is no dropout, and there
    are at least 200 epochs, unless you pass these.

    Args:
        name: gat, cgat, cgat-original, gatv2, cosine, gcn, mlp, gat-paper or keras-tutorial.
        overrides: Fields of Config, such as `root_weight=True`.
    """
    if not isinstance(name, str) or name not in PRESETS:
        raise unknown("preset", name, PRESETS)
    refuse_unknown("setting", overrides, SETTINGS)
    config = Config(**(PRESETS[name] | overrides))
    if config.layers <= SHALLOW_LAYERS:
        return config
    return replace(config, **(_deep_settings(Config(**PRESETS[name]), config.layers) | overrides))


def _deep_settings(shallow: Config, layers: int) -> dict[str, Any]:
    """Return the settings that let a deep network train.

    The rule was chosen for Adam, so a recipe with SGD keeps its own rate and epochs.
    """
    settings: dict[str, Any] = dict.fromkeys(DROPOUTS, 0.0)
    if shallow.optimizer == "adam":
        rate = float(f"{DEEP_RATE / layers:.2g}")  # two digits, which read well in a name or a link
        settings |= {"lr": min(shallow.lr, rate), "epochs": max(shallow.epochs, DEEP_EPOCHS)}
    return settings


def model_name(config: Config) -> str:
    if is_constrained(config):
        names = {"gat": "C-GAT (the article's code)", "gatv2": "C-GAT"}
        return names.get(config.scoring, f"C-GAT ({config.scoring})")
    is_mlp = config.scoring == "gat" and not config.links
    return "MLP" if is_mlp else SCORINGS[config.scoring].title


class Choices(NamedTuple):
    """What a user says to get a run. The settings need not make a valid Config yet."""

    preset: str
    settings: dict[str, Any]

    def without(self, *names: str) -> "Choices":
        return Choices(self.preset, {k: x for k, x in self.settings.items() if k not in names})

    def with_preset(self, name: str) -> "Choices":
        """Switch to another preset, and forget the settings in which the two presets differ."""
        old, new = preset(self.preset), preset(name)
        gone = {"scoring", *differences(old, new)} - set(_LAYER_SHAPE)
        if is_constrained(old) and not is_constrained(new):
            gone.update(CONSTRAINTS)
        return Choices(name, self.without(*gone).settings)


@dataclass(frozen=True)
class Presets:
    """The presets as they are on one graph. Get them with `entries.presets_on(graph)`."""

    has_split: bool = False
    prefers_split: bool = False  # whether "auto" takes it: a user's own, but not a benchmark's
    needs: tuple[tuple[str, Any], ...] = ()  # settings that the graph starts with

    def config(self, name: str, /, **settings: Any) -> Config:
        return self.resolved(preset(name, **(dict(self.needs) | settings)))

    def resolved(self, config: Config) -> Config:
        """Return the config with the split that it will really use on this graph."""
        split = config.split
        if split in _WITHOUT_OWN_SPLIT:
            split = "public" if self.prefers_split else _WITHOUT_OWN_SPLIT[split]
        if split == "public" and not self.has_split:
            split = "per-class"
        return config if split == config.split else replace(config, split=split)

    def choices(self, config: Config) -> Choices:
        """Return the fewest choices that give this config, from a preset of its model if any."""
        name, changed = _fewest_changes(self, self.resolved(config))
        return Choices(name, {key: getattr(self.resolved(config), key) for key in changed})

    def as_model(self, config: Config, name: str) -> Config:
        """Return another model under the same recipe, so that the two can be compared."""
        plain = {"GCN": "gcn", "MLP": "mlp"}.get(model_name(config), "gat")
        own = "cgat" if is_constrained(config) else plain
        before, wanted = (self.config(each, layers=config.layers) for each in (own, name))
        names = {"scoring", *differences(before, wanted)}
        if own == "cgat":
            names.update(CONSTRAINTS)
        if any(getattr(config, key) != getattr(before, key) for key in _LAYER_SHAPE):
            names -= set(_LAYER_SHAPE)  # a GCN takes any heads, as its width
        return replace(config, **{key: getattr(wanted, key) for key in names})

    def counterpart(self, config: Config) -> Config:
        """Return the model to compare with: GAT for one with margins, and C-GAT for any other."""
        return self.as_model(config, "gat" if is_constrained(config) else "cgat")


@lru_cache(maxsize=4096)
def _fewest_changes(presets: Presets, config: Config) -> tuple[str, tuple[str, ...]]:
    def changes(name: str) -> tuple[str, ...]:
        at_depth = differences(config, presets.config(name, layers=config.layers))
        is_deeper = config.layers != presets.config(name).layers
        return ("layers", *at_depth) if is_deeper else tuple(at_depth)

    alike = [name for name in PRESETS if model_name(preset(name)) == model_name(config)]
    nearest = min(alike or PRESETS, key=lambda name: len(changes(name)))
    return nearest, changes(nearest)
