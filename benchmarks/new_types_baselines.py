"""What new types are compared with: prototypes on the untouched encoder, and a BERT tagger."""

import random
from dataclasses import replace
from functools import cache

import numpy as np
import torch
from transformers import AutoModelForTokenClassification, get_linear_schedule_with_warmup

from ontokit.corpus import Document, Event
from ontokit.model.pieces import Pieces
from ontokit.model.torch.network import fast_precision
from ontokit.model.vectors import unit
from ontokit.population.extractor import locate
from ontokit.training.encoder import Encoder
from ontokit.training.settings import MINILM

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_BATCH = 16
_CUTS = np.arange(0.2, 0.9, 0.05)


class Prototypes:
    """Each type is the mean vector of its label, its seeds and its examples' triggers."""

    def __init__(self, task):
        self.names = list(task.types)
        words = [
            Document("", word, events=(Event("e", 0, len(word), word, name),))
            for name in self.names
            for word in (task.ontology.type(name).label, *task.ontology.type(name).seeds)
        ]
        documents = [*words, *task.examples]
        pieces, vectors = _untouched(tuple(each.text for each in documents))
        sums = np.zeros((len(self.names), vectors.shape[1]))
        for number, document in enumerate(documents):
            for event in document.events:
                if len(at := pieces.words(number, event)):
                    sums[self.names.index(event.type)] += unit(vectors[at].mean(0))
        self._prototypes = unit(sums)

    def scores(self, documents):
        """The documents' pieces, and each piece's cosine with each prototype."""
        pieces, vectors = _untouched(tuple(each.text for each in documents))
        return pieces, vectors @ self._prototypes.T

    def readings(self, documents):
        """The documents as read with each of several thresholds."""
        pieces, scores = self.scores(documents)
        for cut in _CUTS:
            tags = np.where(scores.max(1) > cut, 1 + 2 * scores.argmax(1), 0)
            yield _tagged(documents, pieces, tags, self.names)


def bert_tagger(train, test, epochs=3, name="google-bert/bert-base-uncased", rate=5e-5):
    """`test`, as read by a token classifier with B and I tags that was tuned on `train`."""
    torch.manual_seed(0)
    names = sorted({event.type for document in train for event in document.events})
    tokenizer = Encoder(name).tokenizer
    model = AutoModelForTokenClassification.from_pretrained(name, num_labels=1 + 2 * len(names))
    pieces = Pieces([document.text for document in train], tokenizer)
    tags = np.where(pieces.starts_word, 0, -100)
    for number, document in enumerate(train):
        for first, event in locate(pieces, number, document):
            tags[pieces.words(number, event)] = 2 + 2 * names.index(event.type)
            tags[first] -= 1
    batches = list(_batches(pieces))
    optimizer = torch.optim.AdamW(model.to(DEVICE).train().parameters(), rate, fused=True)
    steps = epochs * len(batches)
    schedule = get_linear_schedule_with_warmup(optimizer, steps // 10, steps)
    for epoch in range(epochs):
        for ids, positions in random.Random(epoch).sample(batches, len(batches)):
            labels = torch.from_numpy(np.where(positions >= 0, tags[positions], -100)).to(DEVICE)
            _run(model, ids, labels=labels).loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
    pieces = Pieces([document.text for document in test], tokenizer)
    return _tagged(test, pieces, _outputs(model, pieces).argmax(1), names)


@cache
def _minilm():
    encoder = Encoder(MINILM)
    return encoder.tokenizer, encoder.load(None).to(DEVICE)


@cache
def _untouched(texts):
    tokenizer, model = _minilm()
    pieces = Pieces(texts, tokenizer)
    return pieces, unit(_outputs(model, pieces))


@torch.no_grad()
def _outputs(model, pieces):
    kept, outputs = [], []
    for ids, positions in _batches(pieces):
        kept.append(positions[positions >= 0])
        outputs.append(_run(model.eval(), ids)[0].float().cpu().numpy()[positions >= 0])
    return np.concatenate(outputs)[np.argsort(np.concatenate(kept))]


def _run(model, ids, **arguments):
    ids = torch.from_numpy(ids).to(DEVICE)
    with fast_precision(DEVICE):
        return model(ids.clamp(min=0), attention_mask=ids >= 0, **arguments)


def _batches(pieces):
    windows = pieces.windows(128)
    windows = windows[np.argsort(windows[:, 1] - windows[:, 0], kind="stable")]
    return map(pieces.batch, np.array_split(windows, 1 + len(windows) // _BATCH))


def _tagged(documents, pieces, tags, names):
    """Tag 0 is outside any trigger. Each type then has one to begin it and one to go on."""
    read = []
    for number, document in enumerate(documents):
        own, events, last = pieces.of_text(number), [], None
        for at in own.start + np.flatnonzero(pieces.starts_word[own] & (tags[own] > 0)):
            start, end = pieces.offsets[at, 0], pieces.offsets[pieces.next_word[at] - 1, 1]
            name = names[(tags[at] - 1) // 2]
            if tags[at] % 2 == 0 and last == (at, name):
                start = events.pop().start
            events.append(Event(f"e{at}", start, end, document.text[start:end], name))
            last = pieces.next_word[at], name
        read.append(replace(document, events=tuple(events)))
    return read
