"""Every setting of a run, declared once: sidebar, URL and command line derive from here."""

from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any

from gatviz.errors import InputError, quoted
from gatviz.model.scorings import SCORINGS

MAX_WIDTH = 2048  # heads x hidden
MAX_SEED = 2**32 - 1
NORM_EPSILON = 1e-5  # Both norms add this under the square root, as PyG's do.
_WORDS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


@dataclass(frozen=True)
class Setting:
    """What a setting is called, what it does and which values it takes."""

    kind: type
    group: str
    label: str
    help: str
    low: float = 0
    high: float = 0
    step: float = 1
    choices: tuple[str, ...] = ()
    optional: bool = False

    @property
    def accepts(self) -> str:
        if self.kind is bool:
            return "true or false"
        if self.kind is str:
            return "one of " + ", ".join(self.choices)
        number = "a whole number" if self.kind is int else "a number"
        return f"{number} from {self.low} to {self.high}" + (", or none" if self.optional else "")

    def check(self, name: str, value: Any) -> Any:
        """Check a value, and return it in one type, so that equal settings hash alike."""
        if value is None and self.optional:
            return None
        if self.kind is bool:
            valid = isinstance(value, bool)
        elif self.kind is str:
            valid = isinstance(value, str) and value in self.choices
        else:
            number = Integral if self.kind is int else Real
            valid = isinstance(value, number) and not isinstance(value, bool)
            valid = valid and self.low <= value <= self.high
        if not valid:
            raise InputError(f"{name} must be {self.accepts}, not {quoted(value)}.")
        return abs(self.kind(value)) if self.kind is float else self.kind(value)  # no -0.0

    def parse(self, name: str, text: str) -> Any:
        """Return the value that a URL or a command line spells as ``text``."""
        word = text.strip().lower()
        try:
            if self.optional and word == "none":
                return None
            return self.check(name, _WORDS[word] if self.kind is bool else self.kind(word))
        except (KeyError, ValueError):
            raise InputError(f"{name} must be {self.accepts}, not {quoted(text)}.") from None


def serialize(value: object) -> str:
    """Return a setting's value as text that `Setting.parse` reads back."""
    return str(value).lower()


def _setting(default: Any, kind: type, group: str, label: str, help: str, **limits: Any) -> Any:
    return field(default=default, metadata={"setting": Setting(kind, group, label, help, **limits)})


# fmt: off
@dataclass(frozen=True, kw_only=True)
class Config:
    """All that decides a run on a given graph. Start from `preset` rather than from here."""

    scoring: str = _setting(
        "gat", str, "Network", "Scoring",
        "How the attention score e_ij is computed. "
        + " ".join(f"'{name}' {each.about}." for name, each in SCORINGS.items()),
        choices=tuple(SCORINGS))
    layers: int = _setting(
        2, int, "Network", "Depth",
        "The number of attention layers. Each is one round of message passing, and widens the "
        "receptive field by one hop.",
        low=1, high=64)
    heads: int = _setting(
        8, int, "Network", "Heads",
        "Independent sets of attention weights in each hidden layer.",
        low=1, high=32)
    output_heads: int = _setting(
        8, int, "Network", "Output heads",
        "Heads in the last layer, whose outputs are averaged. Unused with an output linear layer.",
        low=1, high=32)
    hidden: int = _setting(
        8, int, "Network", "Features per head",
        "The length of the message z_j that each head passes along an edge.",
        low=1, high=512)
    activation: str = _setting(
        "elu", str, "Network", "Activation",
        "The nonlinearity after each hidden layer.",
        choices=("elu", "relu"))
    residual: bool = _setting(
        False, bool, "Network", "Residual connections",
        "Between hidden layers, add a layer's input to its output after the activation.")
    dense_ends: bool = _setting(
        False, bool, "Network", "Input and output linear layers",
        "Put a linear layer before and after the attention layers, as the Keras tutorial does.")
    score_clip: float | None = _setting(
        None, float, "Network", "Score clip",
        "Clip attention scores to plus or minus this value before the softmax.",
        low=0.01, high=100, step=0.5, optional=True)

    top_k: int | None = _setting(
        None, int, "Constraints", "K",
        "A node aggregates only from the K edges with the highest attention scores, in training "
        "too. None keeps every edge.",
        low=1, high=100_000, optional=True)
    renormalize: bool = _setting(
        True, bool, "Constraints", "Renormalise kept weights",
        "After top-K, scale the kept attention weights so that they sum to 1 again.")
    graph_margin: float = _setting(
        1.0, float, "Constraints", "Graph margin",
        "How far a neighbour should outscore a non-neighbour (negative sample).",
        high=100, step=0.1)
    class_margin: float = _setting(
        1.0, float, "Constraints", "Class margin",
        "How far a same-class neighbour should outscore one of another class.",
        high=100, step=0.1)
    graph_weight: float = _setting(
        0.0, float, "Constraints", "Graph loss weight",
        "The weight of the graph-structure loss. 0 turns it off.",
        high=1000, step=0.5)
    class_weight: float = _setting(
        0.0, float, "Constraints", "Class loss weight",
        "The weight of the class-boundary loss. 0 turns it off.",
        high=1000, step=0.5)
    negatives: str = _setting(
        "uniform", str, "Constraints", "Negatives",
        "How negative samples (non-neighbours) are drawn: all alike, or in proportion to the "
        "attention they get.",
        choices=("uniform", "importance"))
    confident_labels: float | None = _setting(
        None, float, "Constraints", "Confident labels",
        "Our extension, not part of C-GAT: predictions at least this confident join the training "
        "labels in the class loss. None turns it off.",
        low=0.5, high=1, step=0.05, optional=True)

    split: str = _setting(
        "auto", str, "Graph", "Split",
        "Which nodes train, validate and test. 'auto' is the split that you brought, or else "
        "60/20/20; 'auto-50/50' falls back on 50/50. 'public' is the graph's own split, or "
        "'per-class' (20 a class, 500, 1,000) where it has none.",
        choices=("auto", "auto-50/50", "60/20/20", "50/50", "per-class", "public"))
    direction: str = _setting(
        "both", str, "Graph", "Direction",
        "Which way messages flow. 'forward' is source to target: citing paper to cited paper.",
        choices=("both", "forward", "reverse"))
    self_loops: bool = _setting(
        True, bool, "Graph", "Self-loops",
        "Let each node attend to itself.")
    noise: float = _setting(
        0.0, float, "Graph", "Noise",
        "Add this many random links for each real one.",
        high=10, step=0.25)
    normalize_features: bool = _setting(
        False, bool, "Graph", "Normalise features",
        "Scale each node's features so that their absolute values sum to 1.")

    epochs: int = _setting(
        100, int, "Training", "Epochs",
        "The most passes over the training nodes. The best on validation nodes is kept. 0 gives "
        "the untrained network.",
        high=100_000, step=50)
    patience: int | None = _setting(
        None, int, "Training", "Patience",
        "Stop after this many epochs without better validation accuracy. None never stops early.",
        low=1, high=100_000, step=5, optional=True)
    optimizer: str = _setting(
        "adam", str, "Training", "Optimiser",
        "The rule that updates the parameters.",
        choices=("adam", "sgd"))
    lr: float = _setting(
        0.01, float, "Training", "Learning rate",
        "The size of each update.",
        low=1e-8, high=1_000_000, step=0.005)
    momentum: float = _setting(
        0.0, float, "Training", "Momentum",
        "How much of the last update SGD carries into the next. Adam ignores it.",
        high=0.999, step=0.1)
    weight_decay: float = _setting(
        5e-4, float, "Training", "Weight decay",
        "The L2 penalty that pulls parameters towards zero.",
        high=1, step=0.0005)
    batch_size: int | None = _setting(
        None, int, "Training", "Batch size",
        "Training nodes in each update, which always sees the whole graph. None takes them all.",
        low=1, high=10_000_000, step=64, optional=True)
    dropout: float = _setting(
        0.6, float, "Training", "Dropout",
        "The share of each layer's inputs set to zero at random during training.",
        high=0.95, step=0.1)
    attention_dropout: float = _setting(
        0.6, float, "Training", "Attention dropout",
        "The share of attention weights set to zero at random during training.",
        high=0.95, step=0.1)
    seed: int = _setting(
        0, int, "Training", "Seed",
        "Drives the starting parameters, dropout and sampling.",
        high=MAX_SEED)
    data_seed: int = _setting(
        0, int, "Graph", "Data seed",
        "Drives the split and the added links, so that runs can share a graph.",
        high=MAX_SEED)

    norm: str = _setting(
        "none", str, "Network", "Norm",
        "Before a hidden layer's activation, 'pair' (PairNorm) centres and scales all nodes "
        "together, and 'layer' (LayerNorm) each node by itself.",
        choices=("none", "pair", "layer"))
    initial_residual: float = _setting(
        0.0, float, "Network", "Initial residual",
        "The share of each later hidden layer's output that is taken from the first.",
        high=1, step=0.1)
    drop_edges: float = _setting(
        0.0, float, "Training", "DropEdge",
        "The share of links hidden at random in each training step. Self-loops stay.",
        high=0.95, step=0.1)
    root_weight: bool = _setting(
        False, bool, "Network", "Root weight",
        "Each attention layer adds W_root h_i, a learnt map of the node's own features that "
        "bypasses attention. It lets a node ignore its neighbours, as heterophily calls for.")
    links: bool = _setting(
        True, bool, "Graph", "Links",
        "Pass messages along the graph's links. Without them each node has only its self-loop, so "
        "the network is an MLP. That is the control for any claim about message passing.")
    init: str = _setting(
        "glorot", str, "Network", "Starting weights",
        "How the weights are drawn before training. 'orthogonal' makes each square matrix a "
        "rotation or reflection, which by itself brings no two nodes closer together.",
        choices=("glorot", "orthogonal"))
    # fmt: on

    def __post_init__(self) -> None:
        for name, setting in SETTINGS.items():
            object.__setattr__(self, name, setting.check(name, getattr(self, name)))
        if (width := self.heads * self.hidden) > MAX_WIDTH:
            raise InputError(
                f"heads x hidden is {width}, and a layer can be at most {MAX_WIDTH} wide. "
                "Lower one of them."
            )


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Config)}

# Runs stored by earlier versions lack these. At their defaults they change nothing.
ADDED_SETTINGS = ("norm", "initial_residual", "drop_edges", "root_weight", "links", "init")

_NEED_SCORES = ("score_clip", "top_k", "graph_weight", "class_weight", "confident_labels")


def differences(config: Config, other: Config) -> list[str]:
    """Return the names of the settings in which two configs differ."""
    return [name for name in SETTINGS if getattr(config, name) != getattr(other, name)]


def has_scores(config: Config) -> bool:
    """Return whether edges are scored. A GCN takes its weights from the degrees instead."""
    return SCORINGS[config.scoring].has_scores


def has_self_loops(config: Config) -> bool:
    """Return whether nodes attend to themselves. Without links they must, or they get nothing."""
    return config.self_loops or not config.links


def ignored_settings(config: Config) -> list[str]:
    """Return the settings that are turned on, but have no scores to act on."""
    return [] if has_scores(config) else [name for name in _NEED_SCORES if getattr(config, name)]


def top_k_in_force(config: Config) -> int | None:
    return config.top_k if has_scores(config) else None


def is_constrained(config: Config) -> bool:
    return has_scores(config) and bool(config.graph_weight or config.class_weight)
