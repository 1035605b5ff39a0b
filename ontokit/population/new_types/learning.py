"""From an ontology and examples to heads: fitted at first use, and then cached."""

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
from ontokit.population.new_types.descriptions import describe
from ontokit.population.new_types.encoded_texts import EncodedTexts
from ontokit.population.new_types.examples import read_examples
from ontokit.population.new_types.finder import NewTypes
from ontokit.population.new_types.fitting import Fitter
from ontokit.population.new_types.heads import Heads
from ontokit.population.new_types.neighbours import directions, neighbours
from ontokit.population.new_types.thesaurus import PATH
from ontokit.versioned import portable_bytes

log = logging.getLogger(__name__)

MAX_TYPES = 5_000  # Memory grows with the types times the words that describe them.


def learn_types(
    model: Model, backend: Backend, ontology: Ontology, examples: Source | None = None
) -> NewTypes | None:
    """A finder for the types that `model` lacks or that have new examples, if there are any."""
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
    inputs = repr((model.digest, _code_digest(), descriptions, labels, links))
    digest = sha256(inputs.encode(errors="replace")).hexdigest()[:12]
    # Another device has slightly different vectors.
    path = cache_folder() / f"types-{digest}-{type(backend).__name__}.safetensors"
    embeddings = backend.word_embeddings()
    if cached := recall(path):
        heads = Heads.from_tensors(cached)
    else:
        names = [each.name for each in descriptions]
        rest = f" and {len(names) - 5} more" if names[5:] else ""
        log.info("learning %s%s", ", ".join(names[:5]), rest)
        weights = model.heads()
        texts = EncodedTexts(descriptions, records, backend, embeddings)
        fitter = Fitter(texts, model.config, weights["project.weight"])
        heads = fitter.fit(descriptions, known, directions(links, model, weights))
        keep(path, heads.to_tensors(), "the new types")
    return NewTypes(heads, digest, ontology, model.config, known, embeddings)


def _code_digest() -> str:
    """A hash of the fitting code, so that heads are fitted again when it changes."""
    folders = (Path(__file__).parent, Path(english.__file__).parent)
    own = [path for each in folders for path in each.iterdir() if path.suffix in (".py", ".txt")]
    files = [*sorted(own), PATH]
    return sha256(b"".join(map(portable_bytes, files))).hexdigest()
