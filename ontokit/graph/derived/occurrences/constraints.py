"""What the user has settled about the grouping: by merging, by splitting, and in loaded records."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Literal

from ontokit.corpus import Document, mentions_of
from ontokit.graph.derived.occurrences.names import word_uses
from ontokit.graph.rdf.iris import mention_iri
from ontokit.graph.store.journal_files import digest, encode
from ontokit.graph.store.regroupings import Pin
from ontokit.graph.view import View

# Where a mention is bound to be: in a part of a regrouping, or in a cluster of the user's own.
_Home = tuple[int, int] | str


@dataclass(frozen=True)
class Regrouping:
    """A merge or a split. Each of its `parts` has the IRIs of mentions that are one occurrence."""

    verdict: Literal["merged", "split"]
    parts: tuple[tuple[str, ...], ...]
    time: str
    number: int = field(repr=False)


def pins(document: Document) -> dict[str, Pin]:
    """The pin of each of a document's mentions, by its IRI."""
    mentions, text = mentions_of(document.events), document.text
    uses = word_uses(text, mentions)
    totals = {words: text.count(words) for words in {words for words, _ in uses.values()}}
    found = {}
    for span, (words, use) in uses.items():
        event = mentions[span].merged
        start, end = event.sentence or (0, len(text))
        sentence = digest(encode([text[start:end], event.start - start, words]))
        pin = Pin(document.id, sentence, digest(encode([words, use, totals[words]])))
        found[mention_iri(document.id, event)] = pin
    return found


def regroupings(view: View) -> list[Regrouping]:
    """Those in force, oldest first, with the mentions that the graph still has."""
    stored = view.snapshot.regroupings.values()
    entries = view.entries_of(pin.document for x in stored for part in x.parts for pin in part)
    by_mark: dict[tuple[str, str], list[str]] = defaultdict(list)
    for document, _, _ in view.reviewed(entries):
        for mention, pin in pins(document).items():
            by_mark[pin.document, pin.sentence].append(mention)
            by_mark[pin.document, pin.words].append(mention)

    def located(part: Iterable[Pin], number: int) -> Iterator[str]:
        for document, *marks in part:
            # Removing a document ends the decisions on it, even if it is added again.
            if document in view.entries and view.entries[document].arrived < number:
                candidates = (by_mark[document, mark] for mark in marks)
                yield from next((each for each in candidates if len(each) == 1), ())

    found = []
    for each in stored:
        parts = tuple(tuple(sorted({*located(part, each.number)})) for part in each.parts)
        if any(parts):
            found.append(Regrouping(each.verdict, parts, each.time, each.number))
    return found


def constraints(
    decided: Iterable[Regrouping], own_clusters: Mapping[str, str]
) -> tuple[list[list[str]], list[list[list[str]]]]:
    """The sets of mentions that are each one occurrence, and lists of sets that are all apart.

    A later regrouping overrules an earlier one, and any overrules the records' own clusters.
    """
    decided = list(decided)
    homes: dict[str, _Home] = {}
    for each in decided:
        for position, part in enumerate(each.parts):
            homes |= dict.fromkeys(part, (each.number, position))
    # A cluster's later mentions go where most of its earlier ones were put.
    moves = Counter((own_clusters[x], homes[x]) for x in sorted(own_clusters.keys() & homes.keys()))
    moved = dict(reversed([move for move, _ in moves.most_common()]))
    for mention, name in own_clusters.items():
        homes.setdefault(mention, moved.get(name, name))

    members: dict[_Home, list[str]] = defaultdict(list)
    for mention in sorted(homes):
        members[homes[mention]].append(mention)
    apart = {frozenset(homes[mention] for mention in own_clusters)}
    for each in decided:
        sides = ({homes[mention] for mention in part} for part in each.parts)
        apart.update(map(frozenset, product(*sides)))
    lists = (sorted(members[home] for home in each) for each in apart if len(each) > 1)
    return list(members.values()), sorted(lists)
