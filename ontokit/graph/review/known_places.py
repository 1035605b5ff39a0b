"""Finds the place that a reviewer names among those that the graph has, without the gazetteer."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ontokit.corpus import Document, Place
from ontokit.corpus.place_names import meaning_of
from ontokit.graph.rdf.terms import plain
from ontokit.graph.sparql.circumstances import geonames_id
from ontokit.graph.view import View, quads
from ontokit.ontology.names import name_key
from ontokit.ontology.vocabulary import GEO, OK, RDFS

log = logging.getLogger(__name__)


def place_named(name: str, document: Document, view: View) -> Place:
    """The document's one place of that name, or else the graph's, or else what the name says.

    After a comma may come what it lies in: "Dayton, Ohio".
    """
    own, *around = [part.strip() for part in name.split(",") if name_key(part)] or [name]
    places = list(_with_areas(event.place for event in document.events if event.place))
    if not (found := _matches(places, own, around)):
        places += places_of(view)
        found = _matches(places, own, around)
    if len(found) == 1:
        return found[0]
    if not found and around and len(areas := _matches(places, around[0], around[1:])) == 1:
        [area] = areas
        return Place(own, country=area.country, within=(replace(area, within=()), *area.within))
    log.warning(
        "the graph has %s called %r, so only the name is kept; give a Place to say where it is",
        "several places" if found else "no place",
        name,
    )
    return Place(name)


def _matches(places: Iterable[Place], name: str, around: list[str]) -> list[Place]:
    """One for each GeoNames id: the record that says most."""
    found = (each for each in places if each.geonames and _is_called(each, name))
    inside = [each for each in found if all(_lies_in(each, area) for area in around)]
    inside.sort(key=lambda each: len(each.within))
    return list({each.geonames: each for each in inside}.values())


def _is_called(place: Place, name: str) -> bool:
    return name_key(place.name) in map(name_key, meaning_of(name).names)


def _lies_in(place: Place, area: str) -> bool:
    is_its_country = place.country in meaning_of(area).countries
    return is_its_country or any(_is_called(each, area) for each in place.within)


def _with_areas(places: Iterable[Place]) -> Iterator[Place]:
    for place in places:
        yield place
        for at, area in enumerate(place.within, 1):
            yield replace(area, within=area.within or place.within[at:])


def places_of(view: View) -> Iterator[Place]:
    """From the cached triples, which spares reading every document."""
    facts: dict[str, dict[object, str]] = defaultdict(dict)
    for quad in quads(view.referents.places):
        facts[plain(quad.subject)][quad.predicate] = plain(quad.object)

    def record(iri: str) -> Place:
        own = facts[iri]
        lat, lon = (float(own[each]) if each in own else None for each in (GEO.lat, GEO.long))
        return Place(own[RDFS.label], geonames_id(iri), own.get(OK.country), lat, lon)

    labelled = {iri for iri, own in facts.items() if RDFS.label in own}
    for iri in sorted(labelled):
        chain = [iri]
        while (area := facts[chain[-1]].get(OK.within, "")) in labelled and area not in chain:
            chain.append(area)
        yield replace(record(iri), within=tuple(map(record, chain[1:])))
