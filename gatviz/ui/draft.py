"""The settings in the sidebar. They become part of the State once they are trained."""

from dataclasses import asdict, dataclass
from typing import Any

from gatviz.config import Config, nearest_preset, preset, switch_preset
from gatviz.jobs import datasets
from gatviz.jobs.work import Request
from gatviz.runs.file import config_in


@dataclass
class Draft:
    data: str
    preset: str
    settings: dict[str, Any]  # which need not make a valid Config yet

    @classmethod
    def of(cls, request: Request) -> "Draft":
        return cls(request.data, nearest_preset(request.config), asdict(request.config))

    def request(self) -> Request:
        """Raises InputError if the settings are no valid Config."""
        return Request(self.data, Config(**self.settings))

    def describes(self, request: Request) -> bool:
        return (self.data, self.settings) == (request.data, asdict(request.config))

    def choose_preset(self, name: str) -> None:
        """What the graph needs stays as it is."""
        for_graph = {key: self.settings[key] for key in datasets.app_settings(self.data)}
        self.settings = switch_preset(self.settings, self.preset, name) | for_graph
        self.preset = name

    def choose_data(self, name: str) -> None:
        """Undo the settings that came with the old graph, and take those of the new."""
        usual = asdict(preset(self.preset))
        self.settings |= {key: usual[key] for key in datasets.app_settings(self.data)}
        self.settings |= datasets.app_settings(name)
        self.data = name
        if (file := datasets.run_file(name)) and (config := config_in(file)):
            self.settings, self.preset = asdict(config), nearest_preset(config)
