"""Learns the types that a model lacks, and caches the result. It runs without torch."""

import logging
from hashlib import sha256
from pathlib import Path

from ontokit.corpus import Source
from ontokit.errors import OntologyError
from ontokit.model.cache import cache_folder, keep, recall
from ontokit.model.encoding import Backend
from ontokit.model.folder import Model
from ontokit.ontology import Ontology
from ontokit.population import english
from ontokit.population.english import thesaurus
from ontokit.population.new_types import senses
from ontokit.population.new_types.descriptions import describe
from ontokit.population.new_types.examples import is_review, read_examples, rejections
from ontokit.population.new_types.finder import NewTypes
from ontokit.population.new_types.learnt import Learnt
from ontokit.population.new_types.neighbours import neighbours
from ontokit.population.new_types.study import study
from ontokit.versioned import portable_bytes

log = logging.getLogger(__name__)

MAX_TYPES = 5_000  # Memory grows with the types times the words that describe them.


def learn_types(
    model: Model, backend: Backend, ontology: Ontology, examples: Source | None = None
) -> NewTypes | None:
    """A finder for the types that `model` lacks or that have new examples, if there are any."""
    known = model.config.columns_of(each.name for each in ontology.types)
    records = [] if examples is None else read_examples(examples, ontology)
    if not (types := describe(ontology, model, known, records)):
        return None
    if len(types) > MAX_TYPES:
        raise OntologyError(
            f"{ontology.name} has {len(types):,} types to learn, and {MAX_TYPES:,} are the "
            "most; give --root the class that the event types are under"
        )
    links = neighbours(ontology, known, types)
    labels = [(x.text, x.events, x.complete, is_review(x), [*rejections(x)]) for x in records]
    inputs = repr((model.digest, _method_digest(), types, labels, links))
    digest = sha256(inputs.encode(errors="replace")).hexdigest()[:12]
    # Another device has slightly different vectors.
    path = cache_folder() / f"types-{digest}-{type(backend).__name__}.safetensors"
    if cached := recall(path):
        learnt = Learnt.from_tensors(cached)
    else:
        rest = f" and {len(types) - 5} more" if types[5:] else ""
        log.info("learning %s%s", ", ".join(each.name for each in types[:5]), rest)
        learnt = study(types, records, links, model, backend)
        keep(path, learnt.to_tensors(), "the new types")
    return NewTypes(types, learnt, digest, ontology, model.config, backend.word_embeddings())


def _method_digest() -> str:
    """A hash of the code and of what it was trained to, so that a change in them learns again."""
    folders = (Path(__file__).parent, Path(english.__file__).parent)
    code = [path for each in folders for path in each.iterdir() if path.suffix in (".py", ".txt")]
    files = [*sorted(code), thesaurus.PATH, *sorted(senses.FOLDER.rglob("*.safetensors"))]
    return sha256(b"".join(map(portable_bytes, files))).hexdigest()
