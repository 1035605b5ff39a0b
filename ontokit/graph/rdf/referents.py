"""The IRIs of entities and places. Documents that name the same one share its node."""

from functools import lru_cache
from urllib.parse import quote

from ontokit.corpus import Argument, Place
from ontokit.corpus.institutions import is_generic
from ontokit.corpus.people import is_surname
from ontokit.corpus.records import PERSON, TIME
from ontokit.graph.rdf.iris import ENTITY, GEONAMES, LOCAL, PLACE, escaped
from ontokit.graph.store.journal_files import digest
from ontokit.ontology.individuals import Individuals
from ontokit.ontology.names import name_key


def entity_iri(argument: Argument, document_id: str, individuals: Individuals) -> str | None:
    """The user's individual that an argument names, or else a node for its name, if it has one."""
    name = argument.entity
    may_link = individuals and argument.role != TIME  # "May" is then a month.
    if may_link and (iri := _individual(argument, individuals)):
        return iri
    if not name or not (slug := _slug(name)):
        return None
    if (argument.kind == PERSON and is_surname(name)) or is_generic(name):
        # What follows the last `_` must be all that is not the document's id.
        return f"{LOCAL}{escaped(document_id)}_{slug.replace('_', '-')}"
    return ENTITY + slug


def place_iri(place: Place) -> str:
    """A place's IRI at GeoNames. Two without an id are one only if all else agrees."""
    if place.geonames is not None:
        return f"{GEONAMES}{place.geonames}/"
    known = [place.country, place.lat, place.lon, *map(place_iri, place.within)]
    if all(each is None for each in known):
        return PLACE + _slug(place.name)
    return f"{PLACE}{_slug(place.name)}-{digest(repr(known).encode())[:8]}"


def _individual(argument: Argument, individuals: Individuals) -> str | None:
    """The name that the document gives the words counts for more than the words do."""
    name, text = argument.entity, argument.text
    if not name:
        return individuals.written(text)
    if iri := individuals.named(name):
        return iri
    if argument.kind != PERSON:
        return individuals.written(text) or individuals.also_called(name)
    # "King Salman" says more than "Salman", but "Jordan" says less than "Michael Jordan".
    return individuals.written(text) if name_key(name) in name_key(text) else None


@lru_cache(maxsize=2**14)
def _slug(name: str) -> str:
    return quote(name_key(name).replace(" ", "_"), safe="", errors="surrogatepass")
