"""Turn text into an event knowledge graph that an OWL 2 ontology reasons over."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ontokit.errors import OntokitError

if TYPE_CHECKING:
    from ontokit.corpus import Corpus
    from ontokit.evaluation import evaluate
    from ontokit.graph import EventGraph, Occurrence
    from ontokit.ontology import Ontology
    from ontokit.population import Populator
    from ontokit.training import train

__all__ = [
    "Corpus",
    "EventGraph",
    "Occurrence",
    "OntokitError",
    "Ontology",
    "Populator",
    "evaluate",
    "train",
]

# Imported on first use: a query must not wait for ONNX Runtime, nor `populate` for torch.
_HOMES = {
    "Corpus": "corpus",
    "EventGraph": "graph",
    "Occurrence": "graph",
    "Ontology": "ontology",
    "Populator": "population",
    "evaluate": "evaluation",
    "train": "training",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'ontokit' has no attribute {name!r}")
    return getattr(import_module(f"ontokit.{_HOMES[name]}"), name)
