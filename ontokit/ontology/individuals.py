"""Finds an ontology's individuals by their labels."""

import re
from collections import defaultdict
from functools import cached_property

from ontokit.corpus.institutions import INITIALS, LEGAL_FORM
from ontokit.ontology.digest import digest_lines
from ontokit.ontology.index import Index
from ontokit.ontology.names import name_key
from ontokit.ontology.vocabulary import OK, OWL, RDF, RDFS, RESERVED, SKOS

_LABELS = (RDFS.label, SKOS.prefLabel, SKOS.altLabel)
_PLAIN_CLASSES = {OWL.NamedIndividual.value, OWL.Thing.value}
_ARTICLE = re.compile(r"^\s*the\s+", re.IGNORECASE)


class Individuals:
    """A label that several individuals share stands for none of them."""

    def __init__(self, index: Index) -> None:
        self._index = index
        # The individuals with each name, and how their labels spell it.
        bearers: dict[str, dict[str, list[str]]] = defaultdict(dict)
        for iri in filter(self._is_individual, index.subjects(RDF.type)):
            for label in (text for each in _LABELS for text in index.texts(iri, each)):
                bearers[name_key(label)].setdefault(iri, []).append(label)
        self._by_name = {k: v.popitem() for k, v in bearers.items() if k and len(v) == 1}
        usual: dict[str, set[str]] = defaultdict(set)
        for iri, labels in self._by_name.values():
            for key in {name_key(_usual_form(label)) for label in labels} - bearers.keys():
                usual[key].add(iri)
        self._by_usual_form = {k: v.pop() for k, v in usual.items() if k and len(v) == 1}

    def __len__(self) -> int:
        return len(self._by_name)

    def named(self, name: str) -> str | None:
        """The IRI of the one individual that has this name."""
        found = self._by_name.get(name_key(name))
        return found[0] if found else None

    def also_called(self, name: str) -> str | None:
        """The one individual whose label has this usual form, as "Apple Inc." has "Apple"."""
        return self._by_usual_form.get(name_key(name))

    @property
    def joined(self) -> frozenset[str]:
        """The keys of the names that look like lists, such as "Marks and Spencer"."""
        keys = (*self._by_name, *self._by_usual_form)
        return frozenset(key for key in keys if " and " in key)

    def written(self, text: str) -> str | None:
        """As `named`, for words that may be no name: "us" is not "US", nor "shell" "Shell"."""
        found = self._by_name.get(name_key(text))
        if found and _capitals(text) >= min(map(_capitals, found[1])):
            return found[0]
        return None

    def missing_label(self, iri: str) -> str | None:
        """What to give an individual as its `rdfs:label`, unless it has one."""
        if self._index.texts(iri, RDFS.label):
            return None
        return min(self._index.texts(iri, *_LABELS), default=None)

    @cached_property
    def digest(self) -> str:
        """A hash of what decides the answers of `named`, `also_called` and `written`."""
        return digest_lines(map(ascii, [*self._by_name.items(), *self._by_usual_form.items()]))

    def _is_individual(self, iri: str) -> bool:
        classes = self._index.links(iri, RDF.type) - _PLAIN_CLASSES
        is_term = OK.EventType.value in classes or any(c.startswith(RESERVED) for c in classes)
        return not is_term


def _usual_form(label: str) -> str:
    """A label as an argument's `entity` would have it."""
    return INITIALS.get(_ARTICLE.sub("", label).replace(".", "")) or LEGAL_FORM.sub("", label)


def _capitals(text: str) -> int:
    """2 for a text in capitals, 1 for one that has any, and else 0. Its article does not count."""
    text = _ARTICLE.sub("", text)
    return 2 if text.isupper() else int(text != text.lower())
