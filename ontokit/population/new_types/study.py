"""Works out all that the ontology, the examples and a review say of some types."""

from collections.abc import Callable, Sequence

import numpy as np

from ontokit.corpus import Document
from ontokit.model.config import Config
from ontokit.model.encoding import Backend, Words
from ontokit.model.folder import Model
from ontokit.model.pieces import Floats
from ontokit.ontology import type_key
from ontokit.population.new_types.descriptions import Description
from ontokit.population.new_types.encoded_texts import EncodedTexts
from ontokit.population.new_types.fitting import Fitter, sample
from ontokit.population.new_types.forms import Forms
from ontokit.population.new_types.heads import CUT, Heads, prior
from ontokit.population.new_types.learnt import Learnt
from ontokit.population.new_types.meanings import Meanings, Uses
from ontokit.population.new_types.neighbours import Bearings, Links
from ontokit.population.new_types.rejections import Claims
from ontokit.population.new_types.scores import Scorer
from ontokit.population.new_types.senses import read_senses

Score = Callable[[Forms, Words], Floats]


def study(
    types: Sequence[Description],
    records: Sequence[Document],
    links: Links,
    model: Model,
    backend: Backend,
) -> Learnt:
    meanings = Meanings.of(types)
    bearings = Bearings.of([each.name for each in types], links, model, model.heads())
    if not records and not any(each.examples for each in types):
        return Learnt(meanings, bearings, Uses.none(), Uses.none())
    texts = EncodedTexts(types, records, backend, backend.word_embeddings())
    accepted, shown = _examples(types, texts, model.config)
    scorer = Scorer(types, model.config, meanings, shown, bearings)
    labelled = [number for number, each in enumerate(types) if each.labelled]
    others = sorted(set(accepted.types.tolist()).difference(labelled))
    starts = _scores(scorer, scorer.start, texts, labelled)
    starts |= _scores(scorer, _reader(scorer, texts, None), texts, others)
    heads = Fitter(texts, model.config).fit(types, starts)
    return Learnt(
        meanings, bearings, shown, accepted, _rejected(types, texts, scorer, heads), heads
    )


def _examples(
    types: Sequence[Description], texts: EncodedTexts, config: Config
) -> tuple[Uses, Uses]:
    """All of them, and those that have something to teach: not what the model finds already."""
    marked = [(m.main, n) for n, each in enumerate(types) for m in sample(texts.shown(each.name))]
    rows, owners = np.array(marked, dtype=np.int64).reshape(-1, 2).T
    uses = Uses.of(texts.forms, rows, owners, read_senses(texts.forms, rows))
    scores = texts.features.words.scores
    return uses, uses.among(
        [
            not types[n].is_extended or prior(config, scores[[row]], types[n].heads)[0] <= CUT
            for row, n in marked
        ]
    )


def _rejected(
    types: Sequence[Description], texts: EncodedTexts, scorer: Scorer, heads: Heads
) -> Claims | None:
    """Where a record does not say which word it rejects, it is any that would be found."""
    numbers = {type_key(each.name): number for number, each in enumerate(types)}
    spans = [(mark.content, type_key(mark.type or "")) for mark in texts.marks["rejected"]]
    words = [(row, type_key(name)) for name, row in texts.suspected]
    wanted = sorted({numbers[key] for _, key in (*spans, *words) if key in numbers})
    scores = _scores(scorer, _reader(scorer, texts, heads), texts, wanted)
    placed = ((rows, numbers[key]) for rows, key in spans if key in numbers)
    unplaced = ((row, numbers[key]) for row, key in words if key in numbers)
    claims = [(rows[scores[number][rows].argmax()], number) for rows, number in placed]
    claims += [(row, number) for row, number in unplaced if scores[number][row] > CUT]
    own = np.array([scores[number][row] for row, number in claims])
    return Claims.of(texts.forms, claims, own) if claims else None


def _reader(scorer: Scorer, texts: EncodedTexts, heads: Heads | None) -> Score:
    """Scores the examples as it would any other text."""
    return lambda forms, some: scorer.read(forms, some, heads, texts.space.embeddings, ()).scores


def _scores(
    scorer: Scorer, score: Score, texts: EncodedTexts, types: list[int]
) -> dict[int, Floats]:
    """Every word's score for each of `types`."""
    if not types:
        return {}
    blocks = scorer.blocks(texts.pieces, texts.features.words)
    scores = np.concatenate([score(forms, words)[:, types] for _, forms, words in blocks])
    return dict(zip(types, scores.T, strict=True))
