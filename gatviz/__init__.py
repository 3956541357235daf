"""Train a graph attention network and see what it attends to.

The names in ``__all__`` are the public interface. Submodules are internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gatviz.analysis.collapse import collapse
    from gatviz.analysis.diffusion import diffuse
    from gatviz.analysis.edits import what_if
    from gatviz.analysis.explanation import explain_edge
    from gatviz.analysis.faithfulness import faithfulness
    from gatviz.analysis.hidden import hidden
    from gatviz.analysis.history import history
    from gatviz.analysis.influence import influence
    from gatviz.analysis.sensitivity import sensitivity
    from gatviz.analysis.similarity import similarity
    from gatviz.analysis.tables import attention, predictions
    from gatviz.config import Config
    from gatviz.data.graph import Graph
    from gatviz.data.pyg import from_pyg
    from gatviz.errors import InputError, InputWarning
    from gatviz.export.notebook import explore
    from gatviz.export.show import show
    from gatviz.jobs.sweeps import compare, sweep
    from gatviz.model.conv import CGATConv
    from gatviz.presets import preset
    from gatviz.reading.loading import load
    from gatviz.recording import from_model
    from gatviz.recording.checking import check_layer
    from gatviz.runs.file import load_run
    from gatviz.runs.run import Run
    from gatviz.training.loop import train

__version__ = "0.3.0"

__all__ = [
    "CGATConv",
    "Config",
    "Graph",
    "InputError",
    "InputWarning",
    "Run",
    "attention",
    "check_layer",
    "collapse",
    "compare",
    "diffuse",
    "explain_edge",
    "explore",
    "faithfulness",
    "from_model",
    "from_pyg",
    "hidden",
    "history",
    "influence",
    "load",
    "load_run",
    "predictions",
    "preset",
    "sensitivity",
    "show",
    "similarity",
    "sweep",
    "train",
    "what_if",
]

# Names load on first use, because torch takes seconds to import.
_MODULE_OF = {
    "CGATConv": "model.conv",
    "Config": "config",
    "Graph": "data.graph",
    "InputError": "errors",
    "InputWarning": "errors",
    "Run": "runs.run",
    "attention": "analysis.tables",
    "check_layer": "recording.checking",
    "collapse": "analysis.collapse",
    "compare": "jobs.sweeps",
    "diffuse": "analysis.diffusion",
    "explain_edge": "analysis.explanation",
    "explore": "export.notebook",
    "faithfulness": "analysis.faithfulness",
    "from_model": "recording",
    "from_pyg": "data.pyg",
    "hidden": "analysis.hidden",
    "history": "analysis.history",
    "influence": "analysis.influence",
    "load": "reading.loading",
    "load_run": "runs.file",
    "predictions": "analysis.tables",
    "preset": "presets",
    "sensitivity": "analysis.sensitivity",
    "show": "export.show",
    "similarity": "analysis.similarity",
    "sweep": "jobs.sweeps",
    "train": "training.loop",
    "what_if": "analysis.edits",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'gatviz' has no attribute {name!r}")
    return getattr(import_module(f"gatviz.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
