"""A network, its data and its optimiser on one device, advanced an epoch at a time."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from gatviz.config import Config, has_scores
from gatviz.data.edges import build_edges
from gatviz.data.entries import presets_on
from gatviz.data.graph import UNLABELLED, Graph
from gatviz.data.scaling import network_input
from gatviz.data.splits import TRAIN, VAL, split_nodes
from gatviz.model.inputs import edge_tensors, feature_tensor, indices
from gatviz.model.losses import ClassLoss, GraphLoss
from gatviz.model.network import Network, NetworkOutput
from gatviz.model.ops import Ops, ops_for
from gatviz.model.own_score import Score
from gatviz.model.sampling import DropEdge


class Trainer:
    """Trains a network one epoch at a time.

    It holds training labels for the losses and validation labels for scoring, but no test labels.
    """

    def __init__(
        self,
        graph: Graph,
        config: Config,
        device: torch.device,
        ops: Ops | None = None,
        score: Score | None = None,
    ) -> None:
        config = presets_on(graph).resolved(config)
        self.config, self.score, self.ops = config, score, ops or ops_for(device)
        self.device = device
        self.edges, self.split = build_edges(graph, config), split_nodes(graph, config)
        self._edges = edge_tensors(self.edges, device)
        features = network_input(graph.features, config.normalize_features)
        self._features = feature_tensor(features, device)
        nodes_and_labels = np.stack([np.arange(graph.num_nodes), graph.labels])  # [2, N]
        self._train = indices(nodes_and_labels[:, self.split == TRAIN], device)
        self._val = indices(nodes_and_labels[:, self.split == VAL], device)

        self._known = known = np.where(self.split == TRAIN, graph.labels, UNLABELLED)
        self.graph_loss = self._class_loss = None
        if config.graph_weight and has_scores(config):
            margin = config.graph_margin
            self.graph_loss = GraphLoss(self.edges, known, margin, config.negatives, device)
        if config.class_weight and has_scores(config):
            self._class_loss = ClassLoss(self.edges, known, config.class_margin, device)
        self._drop_edge = None
        if config.drop_edges:
            self._drop_edge = DropEdge(self.edges, config.drop_edges, device)

        network = Network(config, graph.features.shape[1], len(graph.classes), score)
        self.network = network.to(device)
        self._random = generator(config.seed, device)
        # Without dropout of any kind, an epoch's evaluation is also the next step's forward pass.
        # A user's score may have a dropout of its own.
        rates = config.dropout, config.attention_dropout, config.drop_edges
        self._reuses_evaluation = not any(rates) and score is None
        self._next_pass: NetworkOutput | None = None

    @cached_property
    def _optimizer(self) -> torch.optim.Optimizer:
        """The optimiser.

        It is made on first use, because making it imports torch's slow compiler.
        """
        return _optimizer(self.network, self.config)

    def epoch(self, see: Callable[[NetworkOutput], None] | None = None) -> dict[str, Tensor]:
        """Train on every batch, then evaluate. The measures stay on the device.

        `see` is called with the pass that evaluates.
        """
        steps = [self._step(batch) for batch in self._batches()]
        losses = {name: torch.stack([step[name] for step in steps]).mean() for name in steps[0]}
        return losses | self._measure(see)

    @torch.no_grad()
    def evaluate(self) -> NetworkOutput:
        """Run one forward pass without dropout."""
        self._next_pass = None  # so that two passes never take memory at once
        return self.network(self._features, self._edges, self.ops)

    def adopt_confident_labels(self) -> None:
        """Rebuild the class loss's pairs, using the network's confident predictions as extra
        labels.

        Unlike an epoch, this copies data from the device to the CPU.
        """
        if self._class_loss and self.config.confident_labels:
            confidence, guess = (x.cpu().numpy() for x in self.evaluate().logits.softmax(1).max(1))
            guess[confidence < self.config.confident_labels] = UNLABELLED
            labels = np.where(self._known == UNLABELLED, guess, self._known)
            margin, device = self.config.class_margin, self._train.device
            self._class_loss = ClassLoss(self.edges, labels, margin, device)

    def _batches(self) -> tuple[Tensor, ...]:
        if self.config.batch_size is None:
            return (self._train,)
        count, device = self._train.shape[1], self._train.device
        order = torch.randperm(count, generator=self._random, device=device)
        return self._train[:, order].split(self.config.batch_size, dim=1)

    def _step(self, batch: Tensor) -> dict[str, Tensor]:
        nodes, labels = batch
        result, self._next_pass = self._next_pass or self._training_pass(), None
        total = F.cross_entropy(result.logits.index_select(0, nodes), labels)
        terms = {"loss": total}
        if self.graph_loss:
            layers = self.network.layers
            terms["graph_loss"] = self.graph_loss(layers, result.outputs, self.ops, self._random)
            total = total + self.config.graph_weight * terms["graph_loss"]
        if self._class_loss:
            terms["class_loss"] = self._class_loss(result.outputs, self.ops, self._random)
            total = total + self.config.class_weight * terms["class_loss"]
        self._optimizer.zero_grad()
        total.backward()
        self._optimizer.step()
        return {name: term.detach() for name, term in terms.items()}

    def _training_pass(self) -> NetworkOutput:
        edges = self._edges
        if self._drop_edge:
            edges = edges._replace(visible=self._drop_edge.draw(self._random))
        return self.network(self._features, edges, self.ops, self._random)

    def _measure(self, see: Callable[[NetworkOutput], None] | None) -> dict[str, Tensor]:
        """Return the validation loss and the accuracies, from a pass without dropout."""
        if self._reuses_evaluation:
            result = self._next_pass = self._training_pass()
        else:
            with torch.inference_mode():
                result = self.evaluate()
        if see:
            see(result)
        logits = result.logits.detach()
        train, val = (logits.index_select(0, part[0]) for part in (self._train, self._val))
        return {
            "val_loss": F.cross_entropy(val, self._val[1]),
            "train_accuracy": (train.argmax(1) == self._train[1]).float().mean(),
            "val_accuracy": (val.argmax(1) == self._val[1]).float().mean(),
        }


def _optimizer(network: Network, config: Config) -> torch.optim.Optimizer:
    # A GPU keeps torch's default implementation until the fused one has been seen to run there.
    fused = True if next(network.parameters()).is_cpu else None
    common: dict[str, Any] = {"lr": config.lr, "weight_decay": config.weight_decay, "fused": fused}
    if config.optimizer == "sgd":
        return torch.optim.SGD(network.parameters(), momentum=config.momentum, **common)
    return torch.optim.Adam(network.parameters(), **common)


def generator(seed: int, device: torch.device) -> torch.Generator:
    """Return a random generator whose stream differs from the one that initialised the weights."""
    (state,) = np.random.SeedSequence(seed).generate_state(1)
    home = device if device.type in ("cuda", "mps") else "cpu"
    return torch.Generator(home).manual_seed(int(state))
