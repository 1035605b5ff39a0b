"""The text that heads are fitted on, encoded once: records, examples, seeds and a background."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ontokit.corpus import Document, Event
from ontokit.corpus.plain_text import PlainDocument
from ontokit.model.encoding import Backend, encode
from ontokit.model.pieces import Bools, Floats, Ints, Pieces
from ontokit.population.english.background import FRAMES, background, is_content
from ontokit.population.new_types.descriptions import Description
from ontokit.population.new_types.features import Features, Space


@dataclass(frozen=True)
class Mark:
    """A labelled trigger: its rows, its content words' rows, and its likeliest trigger word's."""

    type: str | None
    rows: list[int]
    content: list[int]
    main: int


@dataclass
class Passage:
    """The rows of some texts, and their marks."""

    rows: list[int] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)


class EncodedTexts:
    """Every word's features. `passages` are keyed by type name ("" if shared) and kind of text."""

    def __init__(
        self,
        descriptions: Sequence[Description],
        records: Sequence[Document],
        backend: Backend,
        embeddings: Floats,
    ) -> None:
        sources = [("", "background", Document("", text)) for text in background()]
        sources += [("", "complete" if each.complete else "partial", each) for each in records]
        for each in descriptions:
            sources += [(each.name, "examples", document) for document in each.examples]
            words = {"label": [each.label], "seeds": each.seeds, "inherited": each.inherited}
            words["known_seeds"] = each.known_seeds
            for kind, own in words.items():
                sources += [(each.name, kind, _framed(w, *f)) for w in own if w for f in FRAMES]
        sources = [(name, kind, PlainDocument(each).document) for name, kind, each in sources]
        pieces = Pieces([document.text for *_, document in sources], backend.tokenizer)
        found = encode(backend, pieces, 0)
        neutral = found.positions < pieces.of_text(len(background())).start
        self.space = Space(embeddings, embeddings.mean(0), found.vectors[neutral].mean(0))
        self.features = features = Features(pieces, found, self.space)
        self.stems = sorted(set(features.stems))
        self.stem: Ints = np.searchsorted(self.stems, features.stems)[features.form]
        content = np.array(list(map(is_content, features.spellings)))[features.form]
        trigger_scores = found.scores[:, : len(backend.config.types)].sum(1).clip(max=1)

        self.passages: dict[tuple[str, str], Passage] = defaultdict(Passage)
        firsts = found.rows(pieces.first_piece[pieces.first_sentence])
        for number, (name, kind, document) in enumerate(sources):
            passage = self.passages[name, kind]
            passage.rows += range(firsts[number], firsts[number + 1])
            for event in document.events:
                if rows := found.rows(pieces.words(number, event)).tolist():
                    content_rows = [row for row in rows if content[row]] or rows
                    main = content_rows[trigger_scores[content_rows].argmax()]
                    passage.marks.append(Mark(event.type, rows, content_rows, main))

    def resembling(self, rows: Sequence[int], others: Sequence[int], least: float) -> Bools:
        """Which of `rows` have the stem of one of `others`, or an embedding that close to one."""
        ours, theirs = (self.features.embedded[self.features.form[list(r)]] for r in (rows, others))
        near = (ours @ theirs.T).max(1, initial=-1) > least
        alike: Bools = near | np.isin(self.stem[list(rows)], self.stem[list(others)])
        return alike


def _framed(words: str, before: str, after: str) -> Document:
    words = words if words.isupper() else words.lower()
    event = Event("e1", len(before), len(before + words), words)
    return Document("", before + words + after, events=(event,))
