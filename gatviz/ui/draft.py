"""The settings in the sidebar. They become part of the State once they are trained."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from gatviz.presets import Choices
from gatviz.store import datasets
from gatviz.store.work import Request

IN_VIEW = ("layers", "top_k")  # the other settings are folded away


@dataclass(frozen=True)
class Draft:
    """The settings that the user chose. The others follow from the preset, as they do in Python."""

    data: str
    choices: Choices
    retrain: bool = False  # the settings are for training, and never mean an uploaded run

    @classmethod
    def of(cls, request: Request) -> "Draft":
        choices = datasets.presets_for(request.data).choices(request.config)
        return cls(request.data, choices, request.retrain)

    @property
    def settings(self) -> dict[str, Any]:
        """Every setting, chosen or not. Together they may not make a valid Config yet."""
        name, chosen = self.choices
        depth = {key: value for key, value in chosen.items() if key == "layers"}
        return asdict(datasets.request_for(self.data, name, **depth).config) | chosen

    def request(self) -> Request:
        """Return the request to train, or raise InputError if the settings make no valid Config."""
        request = datasets.request_for(self.data, self.choices.preset, **self.choices.settings)
        return datasets.request_to_train(self.data, request.config) if self.retrain else request

    def describes(self, request: Request) -> bool:
        """Whether these are the graph and the settings of the request."""
        is_alike = (self.data, self.settings) == (request.data, asdict(request.config))
        return is_alike and self.request().retrain == request.retrain

    def with_settings(self, **settings: Any) -> "Draft":
        return replace(self, choices=Choices(self.choices.preset, self.choices.settings | settings))

    def with_preset(self, name: str) -> "Draft":
        return replace(self, choices=self.choices.with_preset(name))

    def with_data(self, name: str) -> "Draft":
        """Return the draft for another graph, with only the settings that are in view.

        An uploaded run brings its own settings.
        """
        header = datasets.uploaded_run(name)
        if header and header.config:
            return Draft.of(Request(name, header.config))
        return Draft(name, self.without_folded().choices)

    def without_folded(self) -> "Draft":
        """Return the draft without the settings that the sidebar folds away."""
        folded = [key for key in self.choices.settings if key not in IN_VIEW]
        return replace(self, choices=self.choices.without(*folded))
