"""Roles by question answering: one question for each role of a trigger, on its sentence."""

from dataclasses import replace

import numpy as np
import spacy
import torch
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

from ontokit.corpus import Argument, split_sentences
from ontokit.corpus.records import AGENT, PATIENT, PLACE
from ontokit.evaluation.roles import score_roles

# The trigger as it is written, and its lemma.
VERBAL = {
    AGENT: "Who or what {word}?",
    PATIENT: "Who or what did they {lemma}?",
    PLACE: "Where did they {lemma}?",
}
NOMINAL = {
    AGENT: "Who or what made the {word}?",
    PATIENT: "Who or what was the {word} of?",
    PLACE: "Where was the {word}?",
}
LONGEST_ANSWER = 30  # word pieces
MARGINS = np.arange(-12, 12.1, 1.0)


class Peer:
    name = "deepset/roberta-base-squad2"

    def __init__(self):
        self._tokenizer = AutoTokenizer.from_pretrained(self.name)
        self._model = AutoModelForQuestionAnswering.from_pretrained(self.name)
        self._tagger = spacy.load("en_core_web_sm", disable=["parser", "ner"])
        self._margins = {}

    def tune(self, dev, roles):
        """For each role, choose how far an answer's score must be above that of no answer."""
        answered = list(map(self._answered, dev))
        for role in roles:
            scores = [
                score_roles(dev, _kept(answered, {role: margin}), [role])["all"].f1
                for margin in MARGINS
            ]
            self._margins[role] = MARGINS[np.argmax(scores)]

    def annotate(self, documents):
        return _kept(map(self._answered, documents), self._margins)

    def _answered(self, document):
        sentences, events = split_sentences(document.text), []
        for event in document.events:
            start, end = next(span for span in sentences if event.start < span[1])
            events.append(
                replace(event, arguments=self._answers(document.text[start:end], start, event))
            )
        return replace(document, events=tuple(events))

    @torch.no_grad()
    def _answers(self, sentence, offset, event):
        word = next(t for t in self._tagger(sentence) if t.idx + len(t) > event.start - offset)
        templates = VERBAL if word.pos_ in ("VERB", "AUX") else NOMINAL
        questions = [t.format(word=event.trigger, lemma=word.lemma_) for t in templates.values()]
        contexts = [sentence] * len(questions)
        batch = self._tokenizer(
            questions, contexts, padding=True, truncation=True, return_tensors="pt"
        )
        output, answers = self._model(**batch), []
        for row, (role, encoding) in enumerate(zip(templates, batch.encodings, strict=True)):
            scores = output.start_logits[row, :, None] + output.end_logits[row]
            inside = torch.tensor([part == 1 for part in encoding.sequence_ids])
            allowed = (inside[:, None] & inside).triu().tril(LONGEST_ANSWER)
            first, last = divmod(scores.masked_fill(~allowed, -1e4).argmax().item(), len(inside))
            span = offset + encoding.offsets[first][0], offset + encoding.offsets[last][1]
            margin = (scores[first, last] - scores[0, 0]).item()
            answers.append(Argument(role, *span, extra={"margin": margin}))
        return tuple(answers)


def _kept(documents, margins):
    def sure(event):
        kept = (a for a in event.arguments if a.extra["margin"] >= margins.get(a.role, np.inf))
        return replace(event, arguments=tuple(kept))

    return [replace(each, events=tuple(map(sure, each.events))) for each in documents]
