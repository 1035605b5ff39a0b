"""Records a reviewer's decision on one span."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from datetime import UTC, datetime
from operator import index

from ontokit.corpus import Span, mentions_of, split_sentences
from ontokit.corpus.spans import checked_words
from ontokit.errors import GraphError, StaleError
from ontokit.graph.general_roles import general_role
from ontokit.graph.rdf.iris import document_id, mention_span
from ontokit.graph.review.correcting import Request, with_request
from ontokit.graph.review.known_places import place_named
from ontokit.graph.store.anchors import Anchor
from ontokit.graph.store.corrections import Corrections
from ontokit.graph.store.decisions import Decision, Verdict, stamp
from ontokit.graph.store.journal import read_documents
from ontokit.graph.view import View


def span_named(mention: str) -> tuple[str, int, int]:
    """The document and the offsets in a mention's IRI."""
    if not isinstance(mention, str) or not (place := mention_span(mention)):
        raise GraphError(f"{mention!r:.80} is not a mention's IRI, such as mention:d1_4-9")
    return place


def record(view: View, decision: Decision) -> Decision:
    """Write a decision in the journal, with the time."""
    decision = replace(decision, time=datetime.now(UTC).isoformat(timespec="milliseconds"))
    view.folder.journal.append(view.snapshot.copy(), {"decision": asdict(decision)})
    return decision


class Review:
    """One span of one document, about to be decided.

    It is refused unless it still has the `trigger` and the `stamp` that the reviewer saw.
    """

    def __init__(
        self,
        view: View,
        place: tuple[str, int, int],
        trigger: str | None = None,
        stamp: str | None = None,
    ) -> None:
        document, start, end = place
        try:  # NumPy's integers, as a table gives them, cannot be written as JSON.
            start, end = index(start), index(end)
        except TypeError:
            raise GraphError(f"offsets are whole numbers; {start!r} and {end!r} are not") from None
        if (trigger or stamp) and document_id(document, view.entries) not in view.entries:
            raise _stale(f"the document {document!r} has been removed")
        self._view, self._span, self._is_checked = view, (start, end), bool(trigger or stamp)
        self._entry = view.entry(document)
        [(self._document, self._batch, decisions)] = view.reviewed([self._entry])
        self._last = decisions.get(self._span)
        self._mention = mentions_of(self._document.events).get(self._span)
        self._check(trigger, stamp)
        if not 0 <= start < end <= len(self._document.text):
            raise GraphError(f"document {document!r} has no text from {start} to {end}")

    @property
    def stamp(self) -> str:
        return stamp(self._document.text, self._mention.types if self._mention else (), self._last)

    def of_mention(self) -> "Review":
        """Itself, if the span is a mention that the graph has, or one that was rejected."""
        if not self._mention and not self._last:
            start, end = self._span
            raise (StaleError if self._is_checked else GraphError)(
                f"{self._entry.id!r} has no mention on {self._trigger!r:.80} ({start}-{end}). If "
                "it had one, a later `populate` has dropped it; add it if it is an event"
            )
        return self

    def accept(self) -> Decision:
        """Keep the types that the span has, or if it was rejected, those that it had."""
        last = self._last
        return self._keep(last.types if last and not self._mention else self._types)

    def reject(self) -> Decision:
        return self._record("rejected", self._last.types if self._last else self._types)

    def retype(self, names: Iterable[str]) -> Decision:
        if not (types := self._known(names)):
            raise GraphError("a mention needs a type; reject it if it is no event")
        return self._keep(types)

    def add(self, name: str) -> Decision:
        """A span that is a mention already gains the type. It is the decision's last."""
        if (trigger := self._trigger) != trigger.strip():
            raise GraphError(f"the trigger {trigger!r} begins or ends with white space")
        if not self._is_checked and not self._mention:
            try:
                checked_words(self._document.text, self._span, "", "trigger")
            except ValueError as error:
                raise GraphError(f"in {self._entry.id!r}, {error}") from None
        [new] = self._known([name])
        return self._keep([*(each for each in self._types if each != new), new])

    def correct(self, request: Request) -> Decision:
        """Who, where and when matter only if it is an event, so an undecided one is accepted."""
        if not self._mention:
            raise GraphError("this mention is rejected; accept it before you correct it")
        event, ontology = self._mention.merged, self._view.ontology
        if isinstance(request.place, str) and request.place.strip():
            place = place_named(request.place.strip(), self._document, self._view)
            request = replace(request, place=place)
        try:
            corrections = with_request(self._corrections, request, event, self._document, ontology)
        except ValueError as error:
            raise GraphError(f"cannot correct “{self._trigger}”: {error}") from None
        verdict = self._last.verdict if self._last else "accepted"
        return self._record(verdict, self._types, corrections)

    def undo(self, roles: Sequence[str] = ()) -> Decision:
        """Take back the corrections of some roles, or with none, all that was decided."""
        if not (last := self._last):
            raise GraphError("there is no decision on this mention to undo")
        if not roles:
            return self._record(None, (), Corrections())
        names = {general_role(name, self._view.ontology) for name in roles}
        if others := sorted(names - set(last.corrections.roles)):
            raise GraphError(f"this mention's {others[0]} has not been corrected")
        return self._record(last.verdict, last.types, last.corrections.without(names))

    def restore(self, earlier: str) -> Decision:
        """Put back the decision that the span had when its stamp was `earlier`, if it had one."""
        text = self._document.text
        for each in self._entry.decisions:
            found = each.located(text) if stamp(text, decision=each) == earlier else None
            if found and (found.start, found.end) == self._span:
                last = self._last or found  # A revision has the anchor of what it revises.
                where = {x: getattr(last, x) for x in ("anchor", "sentence", "sentence_start")}
                return record(self._view, replace(found, **where))
        if not earlier.startswith(stamp(text)):
            raise _stale("the document's text has changed")
        return self.undo()

    @property
    def _trigger(self) -> str:
        return self._document.text[slice(*self._span)]

    @property
    def _types(self) -> list[tuple[str, str]]:
        names = self._mention.types if self._mention else ()
        return [(name, self._batch.types[name]) for name in names]

    @property
    def _corrections(self) -> Corrections:
        return self._last.corrections if self._last else Corrections()

    def _check(self, trigger: str | None, seen: str | None) -> None:
        if trigger and trigger != self._trigger:
            raise _stale(f"the text there is now {self._trigger!r:.80}, not {trigger!r:.80}")
        if not seen or seen == self.stamp:
            return
        if not seen.startswith(stamp(self._document.text)):
            raise _stale("the document's text has changed")
        if self._last:
            raise _stale(f"“{self._trigger}” has been {self._last.verdict} elsewhere")
        if not self._mention:
            raise _stale(f"“{self._trigger}” is no longer an event, after `populate` or an undo")
        raise _stale(f"“{self._trigger}” has changed, after `populate` or an undo")

    def _known(self, names: Iterable[str]) -> list[tuple[str, str]]:
        return [(each.name, each.iri) for each in map(self._view.ontology.mention_type, names)]

    def _keep(self, types: Sequence[tuple[str, str]]) -> Decision:
        """Record that the span has `types`, with a verdict on how they differ from the model's."""
        [(original, _)] = read_documents([self._entry])
        if not (read := mentions_of(original.events).get(self._span)):
            return self._record("added", types)
        same = read.types.keys() == {name for name, _ in types}
        return self._record("accepted" if same else "retyped", types)

    def _record(
        self,
        verdict: Verdict | None,
        types: Sequence[tuple[str, str]],
        corrections: Corrections | None = None,
    ) -> Decision:
        last, text, (start, end) = self._last, self._document.text, self._sentence()
        realis = self._mention.merged.realis if self._mention else None
        had = dict.fromkeys([*(last.wrong_types if last else ()), *self._types])
        decision = Decision(
            self._entry.id,
            *self._span,
            verdict,
            tuple(dict.fromkeys(types)),
            realis=realis or (last.realis if last else None),
            sentence=text[start:end],
            sentence_start=start,
            time="",
            anchor=last.anchor if last else Anchor.of(text, start, end),
            dropped=tuple(each for each in had if verdict and each not in types),
            corrections=corrections or self._corrections,
        )
        return record(self._view, decision)

    def _sentence(self) -> Span:
        """The span's sentence: that of an event in it, or else what the splitter finds."""
        start, end = self._span
        if self._last:
            return self._last.sentence_span
        own = [self._mention.merged] if self._mention else []
        known = [each.sentence for each in (*own, *self._document.events) if each.sentence]
        if found := next((s for s in known if s[0] <= start and end <= s[1]), None):
            return found
        touched = [s for s in split_sentences(self._document.text) if s[0] < end and start < s[1]]
        return min([start, *(s[0] for s in touched)]), max([end, *(s[1] for s in touched)])


def _stale(cause: str) -> StaleError:
    return StaleError(f"nothing was decided: {cause}")
