"""A model's folder: its config, what was trained, and ONNX graphs without weights."""

import json
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
from safetensors import SafetensorError
from safetensors.numpy import load_file

from ontokit.errors import ModelError
from ontokit.model.config import FORMAT, Config
from ontokit.model.hub import published_file
from ontokit.model.lexicon import Lexicon
from ontokit.model.weights import Tensors, restore
from ontokit.ontology import Ontology
from ontokit.versioned import portable_bytes, versioned_json

SHIPPED = Path(__file__).parents[1] / "models" / "default"

CONFIG = "model.json"
WEIGHTS = "weights.safetensors"
TOKENIZER = "tokenizer.json"
BASE_WEIGHTS = "model.safetensors"
ONTOLOGY = "ontology.nt"
LEXICON = "lexicon.safetensors"
EXAMPLES = "model-examples.jsonl"
EXAMPLES_ONTOLOGY = "model-examples.nt"
WORK = ".training"  # a folder of checkpoints, until training ends
GRAPHS = {"encoder": "encoder.onnx", "links": "links.onnx", "roles": "roles.onnx"}
FILES = (
    WEIGHTS,
    LEXICON,
    TOKENIZER,
    ONTOLOGY,
    EXAMPLES,
    EXAMPLES_ONTOLOGY,
    *GRAPHS.values(),
    CONFIG,
)


@dataclass(frozen=True)
class Examples:
    """Says that a folder holds examples, and for which ontology. Its network has not seen them."""

    ontology: str
    root: str | None = None


class Model:
    """The model in `folder`, or the shipped one.

    With a `revision` in its config it downloads that commit of its encoder on the hub, and without
    one the folder holds everything.
    """

    def __init__(self, folder: str | Path | None = None) -> None:
        self.folder = Path(folder or SHIPPED).expanduser()
        if not (path := self.folder / CONFIG).is_file():
            if (self.folder / WORK).is_dir():
                raise ModelError(
                    f"the training in {self.folder} has not finished; if it was stopped, the same "
                    "`ontokit train` command goes on with it"
                )
            raise ModelError(f"{self.folder} is not a model folder: it has no {CONFIG}")
        with versioned_json(path, FORMAT, ModelError) as stated:
            self.config = msgspec.convert(stated, Config)
            self.graph_weights = msgspec.convert(stated["graphs"], dict[str, list[str]])
            self.examples = msgspec.convert(stated.get("examples"), Examples | None)

    def serving(self, *ontologies: Ontology) -> "Model":
        """The same model, with its columns named for the types of `ontologies`."""
        served = copy(self)
        served.digest = self.digest
        served.config = self.config.serving(t for each in ontologies for t in each.types)
        return served

    @cached_property
    def digest(self) -> str:
        """A hash of everything that decides the model's results."""
        names = [CONFIG, WEIGHTS, *(GRAPHS[graph] for graph in self.graph_weights)]
        if self.config.lexical:
            names.append(LEXICON)
        if self.examples:
            names.append(EXAMPLES)
        digest = sha256()
        for name in names:
            digest.update(portable_bytes(self.file(name)))
        return digest.hexdigest()[:12]

    def file(self, name: str) -> Path:
        if not (path := self.folder / name).is_file():
            raise ModelError(f"the model in {self.folder} lacks its file {name}")
        return path

    def weights(self) -> Tensors:
        """Every weight of the network, in full."""
        try:
            base = load_file(self._base_file(BASE_WEIGHTS)) if self.config.revision else {}
            return restore(load_file(self.folder / WEIGHTS), base)
        except SafetensorError as error:
            raise ModelError(f"the weights of {self.folder} are damaged: {error}") from None

    def heads(self) -> Tensors:
        """The weights that are not the encoder's, which need no base."""
        stored = load_file(self.folder / WEIGHTS)
        return {name: value for name, value in stored.items() if not name.startswith("encoder.")}

    def lexicon(self) -> Lexicon | None:
        try:
            return Lexicon(**load_file(self.folder / LEXICON)) if self.config.lexical else None
        except (SafetensorError, TypeError) as error:
            raise ModelError(f"the lexicon of {self.folder} is damaged: {error}") from None

    def ontology(self) -> Ontology:
        """The ontology that the network was trained for."""
        return self._load(self.config.ontology, self.config.root)

    def default_ontology(self) -> Ontology:
        """The one to read with, if the user names none."""
        own = self.examples or self.config
        return self._load(own.ontology, own.root)

    def tokenizer(self) -> str:
        """The tokenizer's definition."""
        own = self.folder / TOKENIZER
        return (own if own.is_file() else self._base_file(TOKENIZER)).read_text(encoding="utf-8")

    def _load(self, ontology: str, root: str | None) -> Ontology:
        is_file = ontology in (ONTOLOGY, EXAMPLES_ONTOLOGY)
        return Ontology.load(self.folder / ontology if is_file else ontology, root)

    def _base_file(self, name: str) -> Path:
        return published_file(self.config.encoder, name, self.config.revision)


def write_config(folder: Path, fields: dict[str, Any]) -> None:
    stated = json.dumps(fields | {"format": FORMAT}, indent=1)
    (folder / CONFIG).write_text(stated + "\n", "utf-8", newline="\n")
