"""The pipeline of sections 6 to 8: triggers, then their types, then their realis."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ontokit.corpus import Event
from ontokit.model.pieces import Floats
from ontokit.nugget import voting
from ontokit.nugget.member import REALIS, TRIGGER, TYPE, Member
from ontokit.nugget.roster import MAXENT, SEEDS
from ontokit.nugget.seeds import Seeds
from ontokit.nugget.tagging import Sentence, Span, locate, words_of

# A trigger gets its usual combination of types when the best two are closer than this.
_CLOSE = 0.5

# Each trigger's types, with their confidences.
Typed = dict[Span, dict[str, float]]


@dataclass(frozen=True)
class Ensemble:
    """The members of every stage with their voting rules. `labels` and `members` are by stage."""

    labels: Mapping[str, tuple[str, ...]]
    members: Mapping[str, Mapping[str, Member]]
    rules: voting.Rules

    def events(self, sentences: Sequence[Sentence]) -> list[Event]:
        """The events of one document, in text order."""
        typed = self.types(self.triggers(sentences))
        if self.rules.trusted:
            typed = self._trusting(typed, sentences)
        realis = self.realis(spans := sorted(typed, key=lambda span: span.offsets))
        events: list[Event] = []
        for span in spans:
            start, end = span.offsets
            sentence = span.sentence.starts[0], span.sentence.ends[-1]
            for name, confidence in typed[span].items():
                fields = span.text, name, realis.get(span), round(confidence, 3), sentence
                events.append(Event(f"e{len(events) + 1}", start, end, *fields))
        return events

    def annotate(self, sentences: Sequence[Sentence], events: Sequence[Event]) -> list[Event]:
        """The given events in text order, with the realis that the ensemble gives them."""
        located = locate(sentences, events)
        realis = self.realis(list(located))
        found = [replace(e, realis=realis.get(span)) for span in located for e in located[span]]
        return sorted(found, key=lambda event: event.start)

    def triggers(self, sentences: Sequence[Sentence]) -> dict[Span, float]:
        if not (scores := self.scores(TRIGGER, words := words_of(sentences))):
            return {}
        return voting.triggers(words, scores, self.rules)

    def types(self, triggers: Mapping[Span, float]) -> Typed:
        """The voted type of each trigger, or the combination that the co-occurrence rule gives."""
        if not (scores := self.scores(TYPE, spans := list(triggers))):
            return {}
        names, weights = self.labels[TYPE], self.rules.weights[TYPE]
        winners, means = voting.vote(scores, weights), voting.mean(scores, weights)
        typed: Typed = {}
        for span, winner, shares in zip(spans, winners, means, strict=True):
            chosen = self.rules.combinations.get(span.text.lower(), ())
            if not chosen or not self._is_close(span):
                chosen = (names[winner],)
            # The types of a combination split one probability between them.
            share = min(1.0, sum(float(shares[names.index(name)]) for name in chosen))
            typed[span] = dict.fromkeys(chosen, triggers[span] * share)
        return typed

    def realis(self, spans: Sequence[Span]) -> dict[Span, str]:
        if not (scores := self.scores(REALIS, spans)):
            return {}
        winners = voting.vote(scores, self.rules.weights[REALIS])
        return {span: self.labels[REALIS][n] for span, n in zip(spans, winners, strict=True)}

    def seeded(self, sentences: Sequence[Sentence]) -> Typed:
        """What the seed method finds alone."""
        seeds, names = self.members[TYPE][SEEDS], self.labels[TYPE]
        assert isinstance(seeds, Seeds)
        return {
            span: {names[kind]: share for kind, share in shares.items()}
            for sentence in sentences
            for span, shares in seeds.triggers(sentence).items()
        }

    def scores(self, stage: str, spans: Sequence[Span]) -> dict[str, Floats]:
        """What each member with a vote makes of `spans`."""
        weights = self.rules.weights.get(stage, {}) if spans else {}
        return {name: self.members[stage][name].scores(spans) for name in weights if weights[name]}

    def _is_close(self, span: Span) -> bool:
        second, best = np.sort(self.members[TYPE][MAXENT].scores([span])[0])[-2:]
        return bool(best - second < _CLOSE)

    def _trusting(self, typed: Typed, sentences: Sequence[Sentence]) -> Typed:
        """A seed hit of a trusted type overrules the vote's type, or adds a trigger (section 7)."""
        voted: dict[Sentence, list[Span]] = {}
        for span in typed:
            voted.setdefault(span.sentence, []).append(span)
        for hit, shares in self.seeded(sentences).items():
            if trusted := {name: shares[name] for name in shares if name in self.rules.trusted}:
                span = next(filter(hit.meets, voted.get(hit.sentence, ())), hit)
                if not trusted.keys() <= typed.get(span, {}).keys():
                    typed[span] = trusted
        return typed
