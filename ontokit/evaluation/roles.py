"""Scores predicted arguments, with one slot for each labelled trigger and role."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from operator import itemgetter

from ontokit.corpus import Argument, Document, Event, Span, split_sentences
from ontokit.evaluation.scores import Score

# Labellers differ on where a phrase ends, and some mark only its head word.
EXTRA_WORDS = 8

Slots = dict[str, list[Argument]]


def score_roles(
    gold: Sequence[Document], predicted: Sequence[Document], roles: Collection[str] | None = None
) -> dict[str, Score]:
    """A score for each of `roles`, by default those that the gold uses, and one for `all`.

    The two lists hold the same texts. Only gold triggers whose `arguments` are not None count, and
    only the arguments in the trigger's sentence. A trigger that was not predicted has empty slots.
    """
    if roles is None:
        roles = role_names(gold)
    right, wanted, found = Counter[str](), Counter[str](), Counter[str]()
    for truth, guess in zip(gold, predicted, strict=True):
        for labelled, guessed in _paired_slots(truth, guess):
            wanted.update(labelled.keys())
            found.update(guessed.keys())
            right.update(
                role
                for role in labelled.keys() & guessed.keys()
                if any(fits(truth.text, a, b) for a in labelled[role] for b in guessed[role])
            )
    scores = {role: Score.of(right[role], wanted[role], found[role]) for role in sorted(roles)}
    if scores:
        totals = [sum(counts[role] for role in scores) for counts in (right, wanted, found)]
        scores["all"] = Score.of(*totals)
    return scores


def role_names(documents: Iterable[Document]) -> set[str]:
    events = (event for document in documents for event in document.events)
    return {argument.role for event in events for argument in event.arguments or ()}


def fits(text: str, gold: Argument, guess: Argument) -> bool:
    """Whether `guess` overlaps `gold` and is at most `EXTRA_WORDS` words longer."""
    gold_words, words = (len(text[each.start : each.end].split()) for each in (gold, guess))
    return overlap(gold, guess) and words - gold_words <= EXTRA_WORDS


def overlap(first: Argument | Event, second: Argument | Event) -> bool:
    return first.start < second.end and second.start < first.end


def _paired_slots(truth: Document, guess: Document) -> Iterator[tuple[Slots, Slots]]:
    labelled, guessed = _by_trigger(truth), _by_trigger(guess)
    given = {(event.start, event.end): event.sentence for event in truth.events if event.sentence}
    sentences = split_sentences(truth.text) if labelled.keys() - given.keys() else []
    for trigger, arguments in labelled.items():
        sentence = given.get(trigger) or _sentence_around(trigger, sentences)
        yield _slots(arguments, sentence), _slots(guessed.get(trigger, ()), sentence)


def _by_trigger(document: Document) -> dict[Span, list[Argument]]:
    """The arguments of each labelled trigger. The events on one span share theirs."""
    arguments: dict[Span, list[Argument]] = defaultdict(list)
    for event in document.events:
        if event.arguments is not None:
            arguments[event.start, event.end] += event.arguments
    return arguments


def _sentence_around(trigger: Span, sentences: Sequence[Span]) -> Span:
    """A trigger that crosses the end of a sentence has both sentences."""
    first = bisect_right(sentences, trigger[0], key=itemgetter(1))
    last = bisect_left(sentences, trigger[1], key=itemgetter(0)) - 1
    return (sentences[first][0], sentences[last][1]) if first <= last else trigger


def _slots(arguments: Iterable[Argument], sentence: Span) -> Slots:
    slots = defaultdict(list)
    for argument in arguments:
        if argument.start < sentence[1] and sentence[0] < argument.end:
            slots[argument.role].append(argument)
    return slots
