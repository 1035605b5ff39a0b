"""All that grouping needs of a document, made from that document alone."""

import re
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from hashlib import blake2b
from itertools import pairwise
from math import log

import msgspec
import numpy as np

from ontokit.coreference.circumstances import Circumstances, Days, circumstances_of, days
from ontokit.coreference.phrasing import Phrasing, phrasing_of
from ontokit.coreference.words import WORD, Term, has_meaning, term, terms
from ontokit.corpus import Document, Event, Span, mentions_of, split_sentences
from ontokit.corpus.clauses import lowered
from ontokit.corpus.plain_text import PlainDocument
from ontokit.corpus.records import PATIENT, PERSON, ROLES
from ontokit.corpus.tense import Form
from ontokit.stems import stems

Key = tuple[str, int, int]  # A mention: its document's id, its start and its end.

# A longer document is cut into passages, so that the pairs of its mentions stay in proportion.
_MOST_MENTIONS, _LONGEST = 80, 8000
_REACH = 300  # characters on each side of a trigger, where a sentence is longer than that
_KEYWORDS = 64
_COMMON = 30  # A word of no more than this weight says little, as "take" does.
_NAME = 1.6  # Reports of one story differ in their words more than in their names.
_LEAD = 30  # The words that open a news text say most about its subject.
_DATELINE = re.compile(r"(?:[^\sa-z]\S{0,30}\s){1,6}?[-–—]{1,2}\s")
_FINITE = (Form.PAST, Form.PERFECT, Form.PRESENT)
_TOWN = re.compile("[A-Z]{4}")

KEYWORD = np.dtype([("code", "<u4"), ("weight", "<u2")])


class Profile(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """One mention. Its ranges count the terms of its passage."""

    start: int
    end: int
    trigger: str  # in lower case
    head: str  # the stem of the trigger's main word
    type: str | None
    confidence: float  # in its type
    realis: str | None
    phrasing: Phrasing
    wording: int  # a hash of its sentence and of its position there
    own: Span
    sentence: Span
    arguments: tuple[tuple[int, int, int], ...]  # a role's index in ROLES, and a range
    count: int | None  # of its patients
    people: tuple[str, ...]  # the stems of its patients' names, if they are people
    circumstances: Circumstances


class Content(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """The terms and the mentions of a passage."""

    stems: str  # with a space between them
    weights: bytes  # one for each stem
    names: bytes  # 1 for each stem that is a name
    profiles: tuple[Profile, ...]
    generic: tuple[Span, ...]  # mentions of no particular event, which have no profile


class Passage(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A stretch of a document: nearly always the whole of it."""

    size: int  # in terms
    mentions: int
    keywords: bytes  # an array of KEYWORD, the weightiest first
    packed: bytes  # Its content is needed only if its story must be grouped again.

    def content(self) -> Content:
        return _CONTENT.decode(self.packed)


class Summary(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A document as grouping sees it. `digest` covers every field but the id."""

    id: str
    digest: bytes
    days: Days | None
    passages: tuple[Passage, ...]


_CONTENT = msgspec.msgpack.Decoder(Content)


def summarise(document: Document) -> Summary:
    """It reads the text, the date and the events, but not their `cluster`."""
    plain = PlainDocument(document)
    document = plain.document
    events = [mention.merged for _, mention in sorted(mentions_of(document.events).items())]
    written, lower = days(document.date), lowered(document.text)
    located = list(zip(events, sentences_of(document.text, events), strict=True))
    passages = tuple(_passage(plain, lower, *each) for each in _cut(document.text, located))
    digest = blake2b(msgspec.msgpack.encode((written, passages)), digest_size=12).digest()
    return Summary(document.id, digest, written, passages)


def head_of(trigger: str) -> str:
    """The stem that stands for a trigger: "take over" has one, and "car crash" that of "crash"."""
    found = terms(trigger)
    words = WORD.findall(trigger)
    if len(words) != 1 and has_meaning(whole := " ".join(stems(words))):
        return whole
    if not found:
        return trigger.lower()
    # A phrase with a function word starts with its head, as "loss of life" does. Others end in it.
    known = [each for each in found if has_meaning(each.stem) and not each.is_name] or found
    if len(found) == len(words):
        known.reverse()
    return next((each for each in known if each.weight > _COMMON), known[0]).stem


def sentences_of(text: str, events: list[Event]) -> Iterator[Span]:
    spans = [] if all(event.sentence for event in events) else split_sentences(text)
    starts = [start for start, _ in spans]
    for event in events:
        start, end = event.sentence or (spans or [(0, 0)])[bisect_right(starts, event.start) - 1]
        start, end = min(start, event.start), max(end, event.end)
        yield max(start, event.start - _REACH), min(end, event.end + _REACH)


def _cut(
    text: str, located: list[tuple[Event, Span]]
) -> Iterator[tuple[Span, list[tuple[Event, Span]]]]:
    """Each passage's span and its mentions."""
    first = start = 0
    for index, (_, (opening, end)) in enumerate(located, 1):
        following = located[index][1][0] if index < len(located) else None
        if index == first + 1:
            start = max(min(start, opening), opening - _LONGEST)
        # A passage ends with a sentence, unless that has far too many mentions.
        full = index - first >= _MOST_MENTIONS or (following or 0) - start > _LONGEST
        if following is None or (full and following >= end) or index - first >= 2 * _MOST_MENTIONS:
            last = min(len(text) if following is None else following, start + _LONGEST)
            yield (start, max(end, last)), located[first:index]
            first, start = index, end


def _passage(
    plain: PlainDocument, lower: str, span: Span, located: list[tuple[Event, Span]]
) -> Passage:
    document, text = plain.document, plain.document.text
    found = [(m.start(), own) for m in WORD.finditer(text, *span) if (own := term(m[0]))]
    offsets, words = [start for start, _ in found], [own for _, own in found]

    def within(start: int, end: int) -> Span:
        return bisect_left(offsets, start), bisect_left(offsets, end)

    def profile(event: Event, sentence: Span) -> Profile:
        trigger, arguments = text[event.start : event.end], event.arguments or ()
        patients = [each for each in arguments if each.role == PATIENT]
        counts = [each.count for each in patients if each.count]
        people = " ".join(each.entity or "" for each in patients if each.kind == PERSON)
        phrasing = phrasing_of(lower, event, sentence[0])
        is_lead = sentence[0] == 0 and phrasing.form in _FINITE and not phrasing.refers_back
        return Profile(
            *plain.stored_span((event.start, event.end)),
            trigger.lower(),
            head_of(trigger),
            event.type,
            float(bool(event.type) if event.confidence is None else event.confidence),
            event.realis,
            phrasing,
            _wording(text, event, sentence),
            within(event.start, event.end),
            within(*sentence),
            tuple(
                (ROLES.index(each.role), *within(each.start, each.end))
                for each in arguments
                if each.role in ROLES
            ),
            min(max(counts), 1 << 52) if counts else None,
            tuple(each.stem for each in terms(people)),
            circumstances_of(text, event, is_lead),
        )

    dateline = opening.end() if (opening := _DATELINE.match(text)) else 0
    content = Content(
        " ".join(each.stem for each in words),
        bytes(each.weight for each in words),
        bytes(each.is_name and not _is_agency(text, at, dateline) for at, each in found),
        tuple(profile(*each) for each in located if each[0].realis != "generic"),
        tuple(plain.stored_span((e.start, e.end)) for e, _ in located if e.realis == "generic"),
    )
    title = terms(document.title[:_REACH]) if document.title and span[0] == 0 else []
    packed = msgspec.msgpack.encode(content)
    return Passage(len(words), len(content.profiles), _keywords(title + words), packed)


def _wording(text: str, event: Event, sentence: Span) -> int:
    """The same for the same trigger of the same sentence, however its lines are broken."""
    parts = pairwise((sentence[0], event.start, event.end, sentence[1]))
    marked = "\n".join(" ".join(text[start:end].split()) for start, end in parts)
    return zlib.crc32(marked.encode(errors="replace"))


def _is_agency(text: str, at: int, dateline: int) -> bool:
    """Whether a name is a publisher's, as in "GOMA (AP) -" or "Reuters -". Reprints change it."""
    return text[at - 1 : at] == "(" or (at < dateline and not _TOWN.match(text, at))


def _keywords(words: list[Term]) -> bytes:
    """The tf-idf vector of the weightiest terms."""
    counts: dict[int, int] = {}
    weights: dict[int, float] = {}
    for index, (_, code, weight, is_name) in enumerate(words):
        counts[code] = counts.get(code, 0) + (2 if index < _LEAD else 1)
        weights[code] = weight * (_NAME if is_name else 1)
    scored = [(round(weights[code] * (1 + log(count))), code) for code, count in counts.items()]
    best = sorted(scored, reverse=True)[:_KEYWORDS]
    return np.array([(code, weight) for weight, code in best], KEYWORD).tobytes()
