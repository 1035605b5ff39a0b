"""The text that heads are fitted on, encoded once: records, examples, seeds and a background."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ontokit.corpus import Document, Event
from ontokit.model.encoding import Backend, encode
from ontokit.model.pieces import Floats, Ints, Pieces
from ontokit.population.english.background import FRAMES, background, is_content
from ontokit.population.new_types.descriptions import Description
from ontokit.population.new_types.features import Features, Space


@dataclass(frozen=True)
class Mark:
    """A labelled trigger: its rows, those that are content words, and the one that says most."""

    type: str | None
    rows: list[int]
    content: list[int]
    main: int


@dataclass
class Passage:
    """The rows of some texts, and their marks."""

    rows: list[int] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)


class Material:
    """`passages` are keyed by a type's name, or "" if shared, and by the kind of text."""

    def __init__(
        self,
        descriptions: Sequence[Description],
        records: Sequence[Document],
        backend: Backend,
        embeddings: Floats,
    ) -> None:
        texts = [("", "background", Document("", text)) for text in background()]
        texts += [("", "complete" if each.complete else "partial", each) for each in records]
        for each in descriptions:
            texts += [(each.name, "examples", document) for document in each.examples]
            words = {"label": [each.label], "seeds": each.seeds, "unlike": each.unlike}
            words["familiar"] = each.familiar
            for kind, own in words.items():
                texts += [(each.name, kind, _framed(w, *f)) for w in own if w for f in FRAMES]
        pieces = Pieces([document.text for *_, document in texts], backend.tokenizer)
        found = encode(backend, pieces, 0)
        neutral = found.positions < pieces.of_text(len(background())).start
        self.space = Space(embeddings, embeddings.mean(0), found.vectors[neutral].mean(0))
        self.features = features = Features(pieces, found, self.space)
        self.stems = sorted(set(features.stems))
        self.stem: Ints = np.searchsorted(self.stems, features.stems)[features.form]
        content = np.array(list(map(is_content, features.spellings)))[features.form]
        eventful = found.scores[:, : len(backend.config.types)].sum(1).clip(max=1)

        self.passages: dict[tuple[str, str], Passage] = defaultdict(Passage)
        firsts = found.rows(pieces.first_piece[pieces.first_sentence])
        for number, (name, kind, document) in enumerate(texts):
            passage = self.passages[name, kind]
            passage.rows += range(firsts[number], firsts[number + 1])
            for event in document.events:
                if rows := found.rows(pieces.words(number, event)).tolist():
                    meant = [row for row in rows if content[row]] or rows
                    passage.marks.append(
                        Mark(event.type, rows, meant, meant[eventful[meant].argmax()])
                    )

    def resembling(
        self, rows: Sequence[int], others: Sequence[int], least: float
    ) -> NDArray[np.bool_]:
        """Which of `rows` have the stem of one of `others`, or an embedding that close to one."""
        ours, theirs = (self.features.embedded[self.features.form[list(r)]] for r in (rows, others))
        near = (ours @ theirs.T).max(1, initial=-1) > least
        alike: NDArray[np.bool_] = near | np.isin(self.stem[list(rows)], self.stem[list(others)])
        return alike


def _framed(words: str, before: str, after: str) -> Document:
    words = words if words.isupper() else words.lower()
    event = Event("e1", len(before), len(before + words), words)
    return Document("", before + words + after, events=(event,))
