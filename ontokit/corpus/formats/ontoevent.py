"""OntoEvent, whose instances have one trigger each and are listed by type, document or link."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from ontokit.corpus.formats.links import link_name
from ontokit.corpus.formats.tokens import token_span
from ontokit.corpus.sources import RawRecord
from ontokit.corpus.streams import is_named

_DEEPEST = 4


class _Instance(msgspec.Struct):
    doc_id: str | int
    sent_id: int
    event_mention: str
    event_mention_tokens: list[str]
    trigger: str
    trigger_pos: tuple[int, int] | int
    event_type: str
    doc_title: object = None


@dataclass(frozen=True, order=True)
class _Trigger:
    number: int
    sentence: str
    span: tuple[int, int]
    type: str


@dataclass
class _Gathered:
    title: object = None
    places: dict[_Trigger, str] = field(default_factory=dict)
    links: dict[tuple[_Trigger, _Trigger, str], None] = field(default_factory=dict)


def has_instances(record: object) -> bool:
    """Whether `record` is an instance, or holds some."""
    return any(_walk(record, ()))


class Instances:
    """Gathers instances, whose articles are scattered over the file, into documents."""

    def __init__(self, labels: bool) -> None:
        self._labels = labels
        self._articles: dict[str, _Gathered] = defaultdict(_Gathered)

    def add(self, place: str, record: object) -> Iterator[RawRecord]:
        """Take the instances in `record`, and give the faults."""
        heads: dict[tuple[object, ...], tuple[_Gathered, _Trigger]] = {}
        for path, fields in _walk(record, ()):
            own = f"{place}, at {''.join(f'[{step!r}]' for step in path)}" if path else place
            try:
                instance = msgspec.convert(fields, _Instance, strict=False)
                mention = self._mention(instance)
            except ValueError as error:
                yield RawRecord(own, error)
            else:
                article = self._articles[str(instance.doc_id)]
                article.title = instance.doc_title
                article.places.setdefault(mention, own)
                match path:
                    case (str(label), int(), int()) if link := link_name(label):
                        home, head = heads.setdefault(path[:2], (article, mention))
                        if home is not article:
                            yield RawRecord(own, ValueError("a link cannot join two documents"))
                        elif head != mention:
                            article.links[head, mention, link] = None

    def documents(self, path: Path | None) -> Iterator[RawRecord]:
        """Each article's listed sentences, one a line. Splits share articles, so ids name both."""
        prefix = f"{path.name.partition('.')[0]}/" if path and is_named(path) else ""
        for name, article in self._articles.items():
            starts: dict[tuple[int, str], int] = {}
            ids = {mention: f"e{n}" for n, mention in enumerate(sorted(article.places), 1)}
            events, length = [], 0
            for mention, event in ids.items():
                start = starts.setdefault((mention.number, mention.sentence), length)
                length = start + len(mention.sentence) + 1
                span = {"start": start + mention.span[0], "end": start + mention.span[1]}
                sentence = start, length - 1
                events.append({"id": event, **span, "type": mention.type, "sentence": sentence})
            record = {
                "id": prefix + name,
                "title": article.title,
                "text": "\n".join(sentence for _, sentence in starts),
                "events": events,
                "relations": [
                    {"head": ids[head], "tail": ids[tail], "type": link}
                    for head, tail, link in article.links
                ],
                "complete": False,
            }
            places = {ids[mention]: place for mention, place in article.places.items()}
            yield RawRecord(next(iter(places.values())), record, places)

    def _mention(self, instance: _Instance) -> _Trigger:
        sentence, at = instance.event_mention.rstrip(), instance.trigger_pos
        if not self._labels:
            return _Trigger(instance.sent_id, sentence, (0, 0), "")
        offset = (at, at + 1) if isinstance(at, int) else at
        span = token_span(sentence, instance.event_mention_tokens, offset, instance.trigger)
        return _Trigger(instance.sent_id, sentence, span, instance.event_type)


def _walk(value: object, path: tuple[object, ...]) -> Iterator[tuple[tuple[object, ...], object]]:
    if isinstance(value, dict) and "event_mention" in value:
        yield path, value
    elif isinstance(value, dict | list) and len(path) < _DEEPEST:
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _walk(inner, (*path, key))
