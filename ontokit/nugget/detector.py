"""A nugget model as a `Detector`."""

from collections.abc import Sequence
from dataclasses import replace
from threading import Lock

from ontokit.corpus import Document, Event
from ontokit.errors import ModelError
from ontokit.model.encoding import Mapper
from ontokit.model.folder import CONFIG
from ontokit.nugget import voting
from ontokit.nugget.folder import METHOD, checksum, read_config, read_ensemble
from ontokit.nugget.member import TYPE
from ontokit.nugget.tagging import Sentence, Span, locate, pipeline, tag
from ontokit.ontology import Ontology, type_key
from ontokit.population.detector import Setup
from ontokit.population.triggers import with_types

# spaCy's pipeline and CRFsuite's tagger keep state between calls.
_LOCK = Lock()


class NuggetDetector:
    def __init__(self, setup: Setup) -> None:
        if setup.examples is not None or setup.device != "cpu":
            raise ModelError("a nugget model runs on the CPU, and takes no examples; train it anew")
        folder, config = setup.folder, read_config(setup.folder)
        own = folder / config.ontology if config.ontology in config.files else config.ontology
        self.ontology = setup.ontology or Ontology.load(own, config.root)
        self.id = f"{METHOD}-{checksum(folder / CONFIG)[:12]}"
        by_key = {type_key(each.name): each.name for each in self.ontology.types}
        self._names = {name: by_key.get(type_key(name)) for name in config.labels[TYPE]}
        if not any(self._names.values()):
            raise ModelError(f"the model knows no type of {self.ontology.name}; train one for it")
        pipeline()  # A missing spaCy model is reported now, before a graph is made.
        self.ensemble = read_ensemble(folder, config, self.ontology)

    def extract(
        self, documents: Sequence[Document], given: bool = False, mapper: Mapper = map
    ) -> list[Document]:
        """Reads one document at a time, so that a neighbour cannot change a result."""
        with _LOCK:
            return [self._extract(document, given) for document in documents]

    def _extract(self, document: Document, given: bool) -> Document:
        sentences = tag(document)
        if given:
            events = self._typed(sentences, self.ensemble.annotate(sentences, document.events))
        else:
            found = self.ensemble.events(sentences)
            events = [replace(e, type=name) for e in found if (name := self._names[e.type or ""])]
        return replace(document, events=tuple(events), relations=(), complete=True, exhaustive=())

    def _typed(self, sentences: Sequence[Sentence], events: list[Event]) -> list[Event]:
        """`events`, with the voted types for those that have none."""
        located = locate(sentences, [event for event in events if event.type is None])
        types: dict[str, list[tuple[str, float]]] = {}
        for span, voted in self.ensemble.types(dict.fromkeys(located, 1.0)).items():
            chosen = self._in_ontology(voted) or [self._likeliest(span)]
            types |= {event.id: chosen for event in located[span]}
        return [each for event in events for each in with_types(event, types.get(event.id, []))]

    def _likeliest(self, span: Span) -> tuple[str, float]:
        """The best of the ontology's types, for a trigger whose vote went to another."""
        scores = self.ensemble.scores(TYPE, [span])
        [shares] = voting.mean(scores, self.ensemble.rules.weights[TYPE]).tolist()
        named = self._in_ontology(dict(zip(self.ensemble.labels[TYPE], shares, strict=True)))
        return max(named, key=lambda each: each[1])

    def _in_ontology(self, beliefs: dict[str, float]) -> list[tuple[str, float]]:
        return [(name, each) for label, each in beliefs.items() if (name := self._names[label])]
