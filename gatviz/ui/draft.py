"""The settings in the sidebar. They become part of the State once they are trained."""

from dataclasses import asdict, dataclass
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

    @classmethod
    def of(cls, request: Request) -> "Draft":
        return cls(request.data, datasets.presets_for(request.data).choices(request.config))

    @property
    def settings(self) -> dict[str, Any]:
        """All of them. They need not make a valid Config yet."""
        name, chosen = self.choices
        depth = {key: value for key, value in chosen.items() if key == "layers"}
        return asdict(datasets.request_for(self.data, name, **depth).config) | chosen

    def request(self) -> Request:
        """Raises InputError if the settings are no valid Config."""
        return datasets.request_for(self.data, self.choices.preset, **self.choices.settings)

    def describes(self, request: Request) -> bool:
        return (self.data, self.settings) == (request.data, asdict(request.config))

    def with_settings(self, **settings: Any) -> "Draft":
        return Draft(self.data, Choices(self.choices.preset, self.choices.settings | settings))

    def with_preset(self, name: str) -> "Draft":
        return Draft(self.data, self.choices.with_preset(name))

    def with_data(self, name: str) -> "Draft":
        """Only what is in view goes along to another graph. An uploaded run brings its own."""
        header = datasets.uploaded_run(name)
        if header and header.config:
            return Draft.of(Request(name, header.config))
        return Draft(name, self.without_folded().choices)

    def without_folded(self) -> "Draft":
        folded = [key for key in self.choices.settings if key not in IN_VIEW]
        return Draft(self.data, self.choices.without(*folded))
