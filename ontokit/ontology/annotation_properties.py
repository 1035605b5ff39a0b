"""The properties under which an ontology defines its classes, and gives synonyms and examples."""

import re
from collections.abc import Iterable
from functools import cached_property
from urllib.parse import unquote

from pyoxigraph import NamedNode

from ontokit.ontology.index import Index, reach
from ontokit.ontology.vocabulary import DCTERMS, RDFS, SKOS, Namespace, local_name

# These properties have numbers for names, and the files that use them seldom label them.
_OBO = Namespace("http://purl.obolibrary.org/obo/")
_NCIT = Namespace("http://ncicb.nci.nih.gov/xml/owl/EVS/Thesaurus.owl#")

# Each of these is the end of a property's name or label, as in `hasExactSynonym`.
_DEFINITION = "definition|def|gloss"
_DESCRIPTION = "description"
_SYNONYM = "syn(onyms?)?|alt(ernate|ernative)? (label|name|term)"
_EXAMPLE = "examples?( sentence| of usage)?"
# These say something else of a class, whatever property they are under.
_UNSUITED = re.compile(
    r"\b(notes?|todo|to do|source|editorial|curator|broad|related|obsolete|deprecated|counter)\b"
)

# Between the words of HavingAValue and IPOFiling, but not inside mRNA or IPOs.
_HUMP = re.compile(r"(?<=\w[a-z])(?=[A-Z]\w)|(?<=[A-Z])(?=[A-Z][a-z]{2})")


class AnnotationProperties:
    """A property counts if it is a standard one, is under one, or is named for what it holds."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self.names = {each: self._names(each.value) for each in index.predicates()}

    @cached_property
    def definitions(self) -> list[NamedNode]:
        return self._find([SKOS.definition, _OBO.IAO_0000115, _NCIT.P97], _DEFINITION)

    @cached_property
    def comments(self) -> list[NamedNode]:
        return self._find([RDFS.comment, DCTERMS.description], _DESCRIPTION)

    @cached_property
    def synonyms(self) -> list[NamedNode]:
        standard = [SKOS.altLabel, _OBO.IAO_0000118, _NCIT.P90, DCTERMS.alternative]
        return self._find(standard, _SYNONYM)

    @cached_property
    def examples(self) -> list[NamedNode]:
        return self._find([SKOS.example, _OBO.IAO_0000112], _EXAMPLE)

    def named(self, ending: str) -> list[NamedNode]:
        """The properties in use whose name or label ends in a match of the pattern `ending`."""
        pattern = re.compile(rf"\b({ending})$")
        return [each for each, names in self.names.items() if any(map(pattern.search, names))]

    def under(self, properties: Iterable[NamedNode]) -> list[NamedNode]:
        """The properties in use that are one of `properties`, or under one."""
        iris = {each.value for each in properties}
        return [
            each
            for each in self.names
            if iris & reach([each.value], lambda iri: self._index.links(iri, RDFS.subPropertyOf))
        ]

    def _find(self, standard: list[NamedNode], ending: str) -> list[NamedNode]:
        """`standard`, and then the others, the more plainly named first."""
        others = [
            each
            for each in self.under([*standard, *self.named(ending)])
            if each not in standard and not any(map(_UNSUITED.search, self.names[each]))
        ]
        return standard + sorted(others, key=lambda each: (len(self.names[each][0]), each.value))

    def _names(self, iri: str) -> list[str]:
        """The property's labels and its name, as words in lower case."""
        names = (*self._index.texts(iri, RDFS.label), unquote(local_name(iri)))
        return [as_words(name.replace("-", " ")).lower() for name in names]


def as_words(name: str) -> str:
    """`Product Recall` for `ProductRecall`, and `data leak` for `data_leak`."""
    return " ".join(_HUMP.sub(" ", name).replace("_", " ").split()) or name
