"""Occurrences as RDF. They share no property with mentions but `sem:eventType`, and quote no text.

So a query on mentions never meets them, and no axiom about mentions applies to them.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from ontokit.corpus.periods import bounds
from ontokit.graph.derived.occurrences.records import Occurrence, OccurrenceLink, Toll
from ontokit.graph.rdf.lines import INTEGER, A, dated, literal
from ontokit.graph.rdf.referents import place_iri
from ontokit.graph.store.journal_files import digest, encode
from ontokit.ontology.vocabulary import OK, SEM

_BLOCK = 10_000  # Occurrences or links to a block: about 100,000 triples.

_NAMES = """Occurrence mentionOf mentionCount sourceCount bestMention firstReported agreedRealis
    agreedDate agreedDateBasis agreedEarliest agreedLatest agreedLocation agreedAgent agreedPatient
    Toll toll counts latestFigure lowestFigure highestFigure
    OccurrenceLink Contradiction headOccurrence linkedBy tailOccurrence conflict"""
TERMS = frozenset({SEM.eventType, *(OK[name] for name in _NAMES.split())})

_OCCURRENCE, _MENTION_OF, _TYPE = map(str, (OK.Occurrence, OK.mentionOf, SEM.eventType))
_MENTIONS, _SOURCES, _BEST = map(str, (OK.mentionCount, OK.sourceCount, OK.bestMention))
_REALIS, _LOCATION, _REPORTED = map(str, (OK.agreedRealis, OK.agreedLocation, OK.firstReported))
_DATE, _EARLIEST, _LATEST = map(str, (OK.agreedDate, OK.agreedEarliest, OK.agreedLatest))
_AGENT, _PATIENT = map(str, (OK.agreedAgent, OK.agreedPatient))


def occurrence_blocks(described: Iterable[Occurrence | OccurrenceLink]) -> Iterator[bytes]:
    """N-Triples, in blocks that each hold whole occurrences and links."""
    remaining = iter(described)
    while some := list(islice(remaining, _BLOCK)):
        lines = (_about(x) if isinstance(x, Occurrence) else _about_link(x) for x in some)
        yield "".join(line for each in lines for line in each).encode()


def _about(found: Occurrence) -> Iterator[str]:
    node = f"<{found.iri}>"
    yield f"{node} {A} {_OCCURRENCE} .\n"
    yield from (f"<{mention}> {_MENTION_OF} {node} .\n" for mention in found.mentions)
    yield from (f"{node} {_TYPE} <{iri}> .\n" for iri in found.types)
    yield f'{node} {_MENTIONS} "{len(found.mentions)}"^^{INTEGER} .\n'
    yield f'{node} {_SOURCES} "{found.sources}"^^{INTEGER} .\n'
    yield f"{node} {_BEST} <{found.best_mention}> .\n"
    if found.realis:
        yield f"{node} {_REALIS} {literal(found.realis)} .\n"
    if found.reported:
        yield f"{node} {_REPORTED} {dated(found.reported)} .\n"
    if found.time and (days := bounds(found.time)):
        yield f"{node} {_DATE} {dated(found.time.partition('/')[0])} .\n"
        yield f"{node} {_EARLIEST} {dated(days[0])} .\n"
        yield f"{node} {_LATEST} {dated(days[1])} .\n"
        yield f'{node} {OK.agreedDateBasis} "{found.time_basis}" .\n'
    if found.place:
        yield f"{node} {_LOCATION} <{place_iri(found.place)}> .\n"
    yield from (f"{node} {_AGENT} <{each.argument}> .\n" for each in found.agents)
    yield from (f"{node} {_PATIENT} <{each.argument}> .\n" for each in found.patients)
    for toll in found.tolls:
        yield from _about_toll(found.iri, toll)


def _about_toll(occurrence: str, toll: Toll) -> Iterator[str]:
    node = f"<{occurrence}_toll-{digest(encode(toll.of))[:8]}>"
    yield f"<{occurrence}> {OK.toll} {node} .\n"
    yield f"{node} {A} {OK.Toll} .\n"
    yield f"{node} {OK.counts} {literal(toll.of)} .\n"
    yield f'{node} {OK.latestFigure} "{toll.latest}"^^{INTEGER} .\n'
    yield f'{node} {OK.lowestFigure} "{toll.lowest}"^^{INTEGER} .\n'
    yield f'{node} {OK.highestFigure} "{toll.highest}"^^{INTEGER} .\n'


def _about_link(link: OccurrenceLink) -> Iterator[str]:
    node = f"<{link.iri}>"
    yield f"{node} {A} {OK.Contradiction if link.conflict else OK.OccurrenceLink} .\n"
    yield f"{node} {OK.headOccurrence} <{link.head}> .\n"
    yield f"{node} {OK.linkedBy} <{link.relation}> .\n"
    yield f"{node} {OK.tailOccurrence} <{link.tail}> .\n"
    yield f'{node} {_SOURCES} "{link.sources}"^^{INTEGER} .\n'
    if link.conflict:
        yield f"{node} {OK.conflict} {literal(link.conflict)} .\n"
