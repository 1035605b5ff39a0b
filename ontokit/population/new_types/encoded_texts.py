"""The text that types are learnt from, encoded once: records, examples, seeds and a background."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ontokit.corpus import Document, Event
from ontokit.corpus.plain_text import PlainDocument
from ontokit.model.encoding import Backend, encode
from ontokit.model.pieces import Floats, Pieces
from ontokit.population.english.background import FRAMES, background
from ontokit.population.new_types.descriptions import Description
from ontokit.population.new_types.examples import is_review, rejections
from ontokit.population.new_types.features import Features, Space
from ontokit.population.new_types.forms import Forms


@dataclass(frozen=True)
class Mark:
    """A labelled trigger: its rows, its content words' rows, and its likeliest trigger word's."""

    type: str | None
    rows: list[int]
    content: list[int]
    main: int


class EncodedTexts:
    """Every word's features, and where the marked words are.

    `marks` are keyed by the kind of text: "records", "reviews" for what a reviewer accepted,
    "rejected", "examples" for the ontology's sentences, and "seeds". `unmarked` has the other words
    of complete records, and `suspected` those of records that reject a type but do not say where.
    """

    def __init__(
        self,
        types: Sequence[Description],
        records: Sequence[Document],
        backend: Backend,
        embeddings: Floats,
    ) -> None:
        sources = [(kind, PlainDocument(each).document) for kind, each in _sources(types, records)]
        self.pieces = pieces = Pieces([each.text for _, each in sources], backend.tokenizer)
        words = encode(backend, pieces, 0)
        firsts = words.rows(pieces.first_piece[pieces.first_sentence])
        self.background = list(range(firsts[len(background())]))
        centres = embeddings.mean(0), words.vectors[self.background].mean(0)
        self.space = Space(embeddings, *centres)
        self.forms = forms = Forms(pieces, words.positions)
        self.features = Features(forms, words, self.space)
        self.stems = sorted(set(forms.stems))
        self.stem = forms.numbered({stem: number for number, stem in enumerate(self.stems)})
        content = forms.is_content[forms.form]
        trigger_scores = words.scores[:, : len(backend.config.types)].sum(1).clip(max=1)

        self.marks: dict[str, list[Mark]] = defaultdict(list)
        self.unmarked: list[int] = []
        self.suspected: list[tuple[str, int]] = []
        for number, (kind, document) in enumerate(sources):
            free = set(range(firsts[number], firsts[number + 1]))
            for event in document.events:
                if rows := words.rows(pieces.words(number, event)).tolist():
                    content_rows = [row for row in rows if content[row]] or rows
                    main = content_rows[trigger_scores[content_rows].argmax()]
                    self.marks[kind].append(Mark(event.type, rows, content_rows, main))
                    free.difference_update(content_rows)
            if kind == "records" and document.complete:
                self.unmarked += sorted(free)
            if kind == "reviews":
                names = (name for name, span in rejections(document) if span is None)
                self.suspected += ((name, row) for name in names for row in sorted(free))

    def shown(
        self, name: str, kinds: Sequence[str] = ("records", "reviews", "examples")
    ) -> list[Mark]:
        """The triggers of one type."""
        return [mark for kind in kinds for mark in self.marks[kind] if mark.type == name]


def _sources(
    types: Sequence[Description], records: Sequence[Document]
) -> Iterator[tuple[str, Document]]:
    yield from (("background", Document("", text)) for text in background())
    for record in records:
        yield "reviews" if is_review(record) else "records", record
        wrong = tuple(
            Event(f"e{n}", *span, record.text[slice(*span)], name)
            for n, (name, span) in enumerate(rejections(record))
            if span
        )
        if wrong:
            yield "rejected", Document("", record.text, events=wrong)
    for each in types:
        yield from (("examples", document) for document in each.examples)
        for seed in (each.label, *each.seeds, *each.known_seeds) if each.labelled else ():
            yield from (("seeds", _framed(each.name, seed, *frame)) for frame in FRAMES if seed)


def _framed(name: str, words: str, before: str, after: str) -> Document:
    words = words if words.isupper() else words.lower()
    event = Event("e1", len(before), len(before + words), words, name)
    return Document("", before + words + after, events=(event,))
