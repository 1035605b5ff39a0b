"""Reads how classes are mapped to those of other ontologies, and to FrameNet's frames."""

import re
from collections import defaultdict
from collections.abc import Iterator

from pyoxigraph import Literal, NamedNode

from ontokit.ontology.annotation_properties import AnnotationProperties
from ontokit.ontology.event_types import Match, MatchKind
from ontokit.ontology.index import Index
from ontokit.ontology.vocabulary import BUILT_IN, OK, OWL, RDFS, SKOS

FRAME = "frame:"

# For each kind, its standard properties and the end of any other's name or label.
_KINDS: dict[MatchKind, tuple[list[NamedNode], str]] = {
    "exact": ([SKOS.exactMatch, OWL.equivalentClass, OWL.sameAs], "exact match"),
    "close": ([SKOS.closeMatch], "close match|frame ?net( frame)?"),
    "narrow": ([SKOS.narrowMatch], "narrow match"),
    "broad": ([SKOS.broadMatch, RDFS.subClassOf], "broad match"),
    "other": ([SKOS.relatedMatch, OWL.disjointWith], "related match"),
}
INVERSE: dict[MatchKind, MatchKind] = {"narrow": "broad", "broad": "narrow"}

# These also hold among an ontology's own classes, where they are no mappings.
_AXIOMS = (RDFS.subClassOf, OWL.disjointWith)

# FrameNet has no IRIs of its own, so each project that publishes it has made some.
_FRAMENET = re.compile(r"frame ?net|framester|framebase|premon\.fbk\.eu|^fn\d*:", re.IGNORECASE)
_FRAME_NAME = re.compile(r"(?:^|[#/:=])(?:fn\d+-|frame[-.])?([A-Za-z][\w -]*)(?:\.xml)?$")


def read_mappings(index: Index, properties: AnnotationProperties) -> dict[str, set[Match]]:
    """The mappings of each IRI, in whichever direction they are stated."""
    found = defaultdict(set)
    for kind, predicate in _mapping_properties(properties):
        to_frames = any(map(_FRAMENET.search, properties.names[predicate]))
        for subject, value in index.pairs(predicate):
            if not (isinstance(subject, NamedNode) and isinstance(value, NamedNode | Literal)):
                continue
            start, end = subject.value, value.value.strip()
            for iri, match in (
                (start, Match(kind, _target(end, to_frames))),
                (end, Match(INVERSE.get(kind, kind), _target(start, False))),
            ):
                if predicate not in _AXIOMS or _is_mapping(iri, match.target):
                    found[iri].add(match)
    return found


def _mapping_properties(properties: AnnotationProperties) -> Iterator[tuple[MatchKind, NamedNode]]:
    # SKOS itself puts exactMatch under closeMatch, so a property has the first kind that fits.
    seen = set()
    for kind, (standard, ending) in _KINDS.items():
        for predicate in properties.under([*standard, *properties.named(ending)]):
            if predicate not in seen:
                seen.add(predicate)
                yield kind, predicate


def _target(text: str, is_frame: bool) -> str:
    name = _FRAME_NAME.search(text) if is_frame or _FRAMENET.search(text) else None
    return FRAME + name[1].replace(" ", "_").capitalize() if name else text


def _is_mapping(iri: str, target: str) -> bool:
    """Whether an axiom ties a user's class to a frame or to a built-in type."""
    outside = target.startswith((FRAME, BUILT_IN)) and not target.startswith(OK.iri)
    return outside and not iri.startswith(BUILT_IN)
