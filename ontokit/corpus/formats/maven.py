"""MAVEN (its `DataFormat.md`) and MAVEN-ERE (its `README.md`): one document a record."""

from collections import defaultdict
from itertools import accumulate, chain, product
from typing import Any

import msgspec

from ontokit.corpus.formats.links import link_name, vocabulary
from ontokit.corpus.formats.tokens import token_span
from ontokit.ontology.index import reach


class _Sentence(msgspec.Struct):
    sentence: str
    tokens: list[str]


class _MavenMention(msgspec.Struct):
    id: str | int
    trigger_word: str
    sent_id: int
    offset: tuple[int, int]


class _Event(msgspec.Struct):
    id: str | int
    type: str
    mention: list[_MavenMention]


class _Time(msgspec.Struct):
    id: str | int


_Id = str | int
_Pairs = list[tuple[_Id, _Id]]


class _MavenArticle(msgspec.Struct):
    content: list[_Sentence] = []
    sentences: list[str] = []
    tokens: list[list[str]] = []
    events: list[_Event] | None = None
    TIMEX: list[_Time] = []
    temporal_relations: dict[str, _Pairs] = {}
    causal_relations: dict[str, _Pairs] = {}
    subevent_relations: _Pairs = []


class _Timeline:
    """What an article's links say of the order of its events.

    Our `cause` implies `before`, while a cause in MAVEN-ERE may last into its effect.
    """

    def __init__(self, article: _MavenArticle) -> None:
        labels = vocabulary()["maven-ere"]
        self._before: set[tuple[_Id, _Id]] = set()
        self._overlapping: set[frozenset[_Id]] = set()
        self._starts_by: dict[_Id, set[_Id]] = defaultdict(set)  # no later than each of these
        self._contains: dict[_Id, set[_Id]] = defaultdict(set)
        temporal = [(label.lower(), pairs) for label, pairs in article.temporal_relations.items()]
        for label, pairs in [*temporal, (labels["contains"][0], article.subevent_relations)]:
            for head, tail in pairs:
                if label == labels["before"]:
                    self._before.add((head, tail))
                else:
                    self._overlapping.add(frozenset((head, tail)))
                ways = [(head, tail), (tail, head)] if label in labels["mutual"] else [(head, tail)]
                for first, second in ways:
                    if label in labels["starts_by"]:
                        self._starts_by[first].add(second)
                    if label in labels["contains"]:
                        self._contains[first].add(second)
        for cause, effect in chain.from_iterable(article.causal_relations.values()):
            self._starts_by[cause].add(effect)

    def may_precede(self, first: _Id, second: _Id) -> bool:
        """Whether `first` can be over when `second` begins, as far as the other links say."""
        if frozenset((first, second)) in self._overlapping:
            return False
        return (first, second) in self._before or not (
            first in reach([second], self._starts_by.__getitem__)
            or second in reach([first], self._contains.__getitem__)
        )


def is_maven(record: dict[str, Any]) -> bool:
    """Whether `record` holds its sentences, each with its tokens, as either dataset does."""
    match record:
        case {"content": [{"sentence": _, "tokens": _}, *_]} | {"sentences": [*_], "tokens": [*_]}:
            return True
    return False


def convert(record: dict[str, Any], labels: bool) -> dict[str, Any]:
    """Our form of `record`, with a sentence on each line of its text. Raises `ValueError`."""
    article = msgspec.convert(record, _MavenArticle, strict=False)
    if len(article.sentences) != len(article.tokens):
        raise ValueError('"sentences" and "tokens" differ in length')
    lines = article.content or list(map(_Sentence, article.sentences, article.tokens))
    result = {key: value for key, value in record.items() if not isinstance(value, list | dict)}
    result["text"] = "\n".join(line.sentence for line in lines)
    if not labels or article.events is None:  # the test splits list only candidates
        return result | {"complete": False}
    exhaustive = vocabulary()["maven-ere"]["exhaustive"]
    return result | {
        "events": _events(article.events, lines),
        "relations": _relations(article),
        "exhaustive": [name for key, name in exhaustive.items() if key in record],
    }


def _events(events: list[_Event], lines: list[_Sentence]) -> list[dict[str, Any]]:
    starts = list(accumulate((len(line.sentence) + 1 for line in lines), initial=0))
    found: list[dict[str, Any]] = []
    for event in events:
        for mention in event.mention:
            index = mention.sent_id
            try:
                if not 0 <= index < len(lines):
                    raise ValueError(f"there are only {len(lines)} sentences, counted from 0")
                line = lines[index]
                span = token_span(line.sentence, line.tokens, mention.offset, mention.trigger_word)
            except ValueError as error:
                raise ValueError(f"mention {mention.id!r}, sentence {index}: {error}") from None
            start, end = (starts[index] + at for at in span)
            own = {"id": mention.id, "start": start, "end": end, "type": event.type}
            found.append(own | {"sentence": (starts[index], starts[index + 1] - 1)})
    return sorted(found, key=lambda event: (event["start"], event["end"]))


def _relations(article: _MavenArticle) -> list[dict[str, Any]]:
    """A link between two events holds between all their mentions. Times have no mentions here."""
    chains = {event.id: [each.id for each in event.mention] for event in article.events or ()}
    chains |= {time.id: [] for time in article.TIMEX}
    timeline, unordered = _Timeline(article), vocabulary()["maven-ere"]["unordered_cause"]
    links = [
        (name, head, tail)
        for label, pairs in article.temporal_relations.items()
        if (name := link_name(label))
        for head, tail in pairs
    ]
    links += [
        (name if timeline.may_precede(head, tail) else unordered, head, tail)
        for label, pairs in article.causal_relations.items()
        if (name := link_name(label))
        for head, tail in pairs
    ]
    part_of = vocabulary()["maven-ere"]["subevent"]
    links += [(part_of, part, whole) for whole, part in article.subevent_relations]
    return [
        {"head": head, "tail": tail, "type": name}
        for name, a, b in dict.fromkeys(links)
        for head, tail in product(chains.get(a, [a]), chains.get(b, [b]))
    ]
