"""Labels the names in training sentences with a published tagger, for the role head to learn."""

import json
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer

from ontokit.corpus.records import ORGANISATION, PERSON, PLACE
from ontokit.model.roles import Name
from ontokit.model.torch.network import fast_precision

TEACHER, REVISION = "dslim/distilbert-NER", "dfa2838a127384aabb82ed7719e16dab84c42a2a"
KINDS = {"PER": PERSON, "ORG": ORGANISATION, "LOC": PLACE}  # MISC is mostly nationalities.
BATCH = 32


def label(texts: Sequence[str], work: Path) -> list[list[Name]]:
    """Each text's names. The result is kept in the folder `work`."""
    path = work / f"names-{sha256(repr((REVISION, texts)).encode()).hexdigest()[:12]}.json"
    if not path.exists():
        path.write_text(json.dumps(_tag(texts)))
    return list(map(_joined, texts, json.loads(path.read_text())))


def _joined(text: str, parts: list[list]) -> list[Name]:
    """The tagger often starts anew inside a name: "St" and ". John", "North" and "Carolina"."""
    names: list[Name] = []
    for part in (Name(*each) for each in parts):
        gap = text[names[-1].end : part.start] if names else None
        if gap in ("", ".", "-") or (gap == " " and part.kind != PERSON):
            longer = max(last := names.pop(), part, key=lambda name: name.end - name.start)
            names.append(Name(last.start, part.end, longer.kind))
        elif any(map(str.isalpha, text[part.start : part.end])):
            names.append(part)
    return names


@torch.no_grad()
def _tag(texts: Sequence[str]) -> list[list[list]]:
    tokenizer = AutoTokenizer.from_pretrained(TEACHER, revision=REVISION)
    model = AutoModelForTokenClassification.from_pretrained(TEACHER, revision=REVISION)
    order = sorted(range(len(texts)), key=lambda number: len(texts[number]))
    names = [[] for _ in texts]
    for first in range(0, len(order), BATCH):
        numbers = order[first : first + BATCH]
        batch = tokenizer([texts[n] for n in numbers], padding=True, return_tensors="pt")
        with fast_precision(model.device):
            best = model(batch.input_ids, batch.attention_mask).logits.argmax(-1).tolist()
        for number, encoding, tags in zip(numbers, batch.encodings, best, strict=True):
            previous = ""
            for word in sorted(set(encoding.word_ids) - {None}):
                tag = model.config.id2label[tags[encoding.word_to_tokens(word)[0]]]
                start, end = encoding.word_to_chars(word)
                if (kind := KINDS.get(tag[2:])) and tag == f"I-{previous}":
                    names[number][-1][1] = end
                elif kind:
                    names[number].append([start, end, kind])
                previous = tag[2:]
    return names
