"""The old model's predictions as targets, wherever the user's records have no labels.

It labels the user's text, and also a rehearsal set, for the types that this text may lack.
"""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from ontokit.corpus import Document
from ontokit.model.encoding import Backend, Words, encode
from ontokit.model.pieces import Pieces
from ontokit.population.english.background import FRAMES, background
from ontokit.population.extractor import Extractor
from ontokit.population.new_types.examples import labelled_types
from ontokit.training.data.inheritance import Inheritance
from ontokit.training.data.schema import Schema
from ontokit.training.data.targets import Dataset

_FLOOR = 0.01  # A smaller probability is taken as 0.
_LIKELY = 0.1  # A word with this much belief in some type may be a trigger.
_STORIES = 5  # The background is joined into this many documents, so that its events have links.
_LINKED_SHARE = 8  # One document in this many rehearses links, as that encodes it once more.
_LINKED_FEW = 20  # A small corpus gives up to this many all the same.


def rehearsal(teacher: Backend, schema: Schema) -> list[Document]:
    """Text with no labels, for `add_soft_targets` to label."""
    types = [each for ontology in schema.ontologies for each in ontology.types]
    known = teacher.config.columns_of(each.name for each in types)
    seeds = [seed for each in types if each.name in known for seed in each.seeds[:1]]
    texts = [seed.join(FRAMES[n % len(FRAMES)]) for n, seed in enumerate(seeds)]
    stories = [" ".join(part) for part in np.array_split(background(), _STORIES)]
    pieces = Pieces([*texts, *stories], teacher.tokenizer)
    _, found = Extractor(teacher, schema.main).mentions(pieces)
    bare = (tuple(replace(e, type=None, realis=None) for _, e in own) for own in found)
    return [
        Document("", text, events=events, complete=False)
        for text, events in zip(pieces.texts, bare, strict=True)
    ]


def add_soft_targets(dataset: Dataset, teacher: Backend, inheritance: Inheritance) -> Words:
    """Fill in `dataset`, which ends with the rehearsal. Returns the teacher's likely triggers."""
    # Unless the pair head learns, it is enough to hold still the vectors that it reads.
    rehearses_links = bool(inheritance.own.outcomes and teacher.config.outcomes)
    if rehearses_links:
        _add_unlinked(dataset)
    marked = np.flatnonzero(dataset.targets.sum(1))
    wanted = np.concatenate([marked, *(run.positions for run in dataset.pairs)])
    words = encode(teacher, dataset.pieces, _LIKELY, wanted)
    _add_beliefs(dataset, words, inheritance)
    # The stories show the new types what text of another domain is like.
    stories = slice(dataset.pieces.of_text(len(dataset.documents) - _STORIES).start, None)
    dataset.known[stories, len(inheritance.kept) : -1] = dataset.pieces.starts_word[stories, None]
    dataset.known[words.positions, -1] |= bool(teacher.config.realis)
    new, old = inheritance.outcomes
    for number, run in enumerate(dataset.pairs if rehearses_links else []):
        soft_targets = np.zeros(run.allowed.shape, dtype=np.float32)
        soft_targets[:, new] = run.predict(teacher, words)[:, old]
        dataset.pairs[number] = replace(run, soft_targets=soft_targets)
    return words


def _add_unlinked(dataset: Dataset) -> None:
    """The pairs of some documents that have no links, and those of the rehearsal's stories."""
    documents = enumerate(dataset.documents)
    unlinked = [(n, d) for n, d in documents if not (d.relations or d.exhaustive)]
    own = [(n, d) for n, d in unlinked[:-_STORIES] if len(d.events) > 1]
    step = min(_LINKED_SHARE, 1 + len(own) // _LINKED_FEW)
    for text, document in own[::step] + unlinked[-_STORIES:]:
        dataset.pairs += dataset.pair_targets(text, document)


def _add_beliefs(dataset: Dataset, words: Words, inheritance: Inheritance) -> None:
    # The old model is overruled for the types that the records were labelled for, for the whole
    # group of columns on a word that they mark, and for the new inventories.
    config, kept = dataset.config, len(inheritance.kept)
    groups = config.column_groups
    labelled = {key for document in dataset.documents for key in labelled_types(document)}
    is_labelled = np.isin(range(config.columns), list(config.columns_of(labelled).values()))
    members = groups[:, None] == np.arange(dataset.known.shape[1])
    decided = (dataset.targets[words.positions] @ members) > 0
    decided[:, kept:-1] = True
    undecided = ~(decided[:, groups] | dataset.known[words.positions][:, groups] & is_labelled)
    new, old = inheritance.columns
    beliefs = words.scores[:, old] * undecided[:, new]
    rows, columns = np.nonzero(beliefs >= _FLOOR)
    cells = (beliefs[rows, columns], (words.positions[rows], np.array(new)[columns]))
    dataset.targets = csr_array(dataset.targets + csr_array(cells, shape=dataset.targets.shape))
    dataset.known[:, :kept] = dataset.pieces.starts_word[:, None]
