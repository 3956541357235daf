"""The settings in the sidebar. They become part of the State once they are trained."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from gatviz.presets import Choices
from gatviz.store import datasets
from gatviz.store.work import Request

IN_VIEW = ("layers", "top_k")  # the other settings are folded away


@dataclass(frozen=True)
class Draft:
    """It holds only what the user chose. Every other setting follows, as it does in Python."""

    data: str
    choices: Choices
    retrain: bool = False  # the settings are for training, and never mean an uploaded run

    @classmethod
    def of(cls, request: Request) -> "Draft":
        choices = datasets.presets_for(request.data).choices(request.config)
        return cls(request.data, choices, request.retrain)

    @property
    def settings(self) -> dict[str, Any]:
        """All of them. They need not make a valid Config yet."""
        name, chosen = self.choices
        depth = {key: value for key, value in chosen.items() if key == "layers"}
        return asdict(datasets.request_for(self.data, name, **depth).config) | chosen

    def request(self) -> Request:
        """Raises InputError if the settings are no valid Config."""
        request = datasets.request_for(self.data, self.choices.preset, **self.choices.settings)
        return datasets.request_to_train(self.data, request.config) if self.retrain else request

    def describes(self, request: Request) -> bool:
        is_alike = (self.data, self.settings) == (request.data, asdict(request.config))
        return is_alike and self.request().retrain == request.retrain

    def with_settings(self, **settings: Any) -> "Draft":
        return replace(self, choices=Choices(self.choices.preset, self.choices.settings | settings))

    def with_preset(self, name: str) -> "Draft":
        return replace(self, choices=self.choices.with_preset(name))

    def with_data(self, name: str) -> "Draft":
        """Only what is in view goes along to another graph. An uploaded run brings its own."""
        header = datasets.uploaded_run(name)
        if header and header.config:
            return Draft.of(Request(name, header.config))
        return Draft(name, self.without_folded().choices)

    def without_folded(self) -> "Draft":
        folded = [key for key in self.choices.settings if key not in IN_VIEW]
        return replace(self, choices=self.choices.without(*folded))
