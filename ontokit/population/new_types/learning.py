"""From an ontology and examples to heads: fitted at first use, and then cached."""

import logging
from hashlib import sha256
from pathlib import Path

import numpy as np

from ontokit.corpus import Source
from ontokit.errors import OntologyError
from ontokit.model.encoding import Backend
from ontokit.model.folder import Model, portable_bytes
from ontokit.model.onnx_backend import cache_folder, keep, recall
from ontokit.ontology import Ontology
from ontokit.population import english
from ontokit.population.new_types.descriptions import describe
from ontokit.population.new_types.encoded_texts import Material
from ontokit.population.new_types.examples import read_examples
from ontokit.population.new_types.finder import NewTypes
from ontokit.population.new_types.fitting import Fitter
from ontokit.population.new_types.heads import Heads
from ontokit.population.new_types.neighbours import directions, neighbours
from ontokit.population.new_types.thesaurus import PATH

log = logging.getLogger(__name__)

MAX_TYPES = 5_000  # Memory grows with the types times the words that describe them.


def learn_types(
    model: Model, backend: Backend, ontology: Ontology, examples: Source | None = None
) -> NewTypes | None:
    """What finds the types that `model` lacks or that the user says more of, if there are any."""
    known = model.config.columns_of(each.name for each in ontology.types)
    records = [] if examples is None else read_examples(examples, ontology)
    if not (descriptions := describe(ontology, model, known, records)):
        return None
    if len(descriptions) > MAX_TYPES:
        raise OntologyError(
            f"{ontology.name} has {len(descriptions):,} types to learn, and {MAX_TYPES:,} are the "
            "most; give --root the class that the event types are under"
        )
    links = neighbours(ontology, known)
    labels = [(each.text, each.events, each.complete) for each in records]
    said = repr((model.digest, _method(), descriptions, labels, links))
    digest = sha256(said.encode(errors="replace")).hexdigest()[:12]
    # Another device has slightly different vectors.
    path = cache_folder() / f"types-{digest}-{type(backend).__name__}.safetensors"
    embeddings = backend.word_embeddings()
    if cached := recall(path):
        heads = Heads.from_bytes(cached.pop("heads").tobytes())
    else:
        names = [each.name for each in descriptions]
        rest = f" and {len(names) - 5} more" if names[5:] else ""
        log.info("learning %s%s", ", ".join(names[:5]), rest)
        weights = model.heads()
        material = Material(descriptions, records, backend, embeddings)
        fitter = Fitter(material, model.config, weights["project.weight"])
        heads = fitter.fit(descriptions, known, directions(links, model, weights))
        keep(path, {"heads": np.frombuffer(heads.to_bytes(), dtype=np.uint8)}, "the new types")
    return NewTypes(heads, digest, ontology, model.config, known, embeddings)


def _method() -> str:
    """The fitting's own files, so that a cached head never outlives the code that fitted it."""
    folders = (Path(__file__).parent, Path(english.__file__).parent)
    own = [path for each in folders for path in each.iterdir() if path.suffix in (".py", ".txt")]
    files = [*sorted(own), PATH]
    return sha256(b"".join(map(portable_bytes, files))).hexdigest()
