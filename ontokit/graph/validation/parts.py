"""Divides a graph's subjects into parts that can each be validated, and cached, alone."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import chain, groupby

from ontokit.graph.correlations import Correlations
from ontokit.graph.inference import Inference
from ontokit.graph.journal import digest, encode
from ontokit.graph.nodes import OWNED, owner
from ontokit.graph.snapshot import Entry
from ontokit.graph.validation.lines import Table, by_object, by_subject
from ontokit.graph.view import View

# Documents, events and relations, or other subjects, to a part: about 10,000 triples.
PART = 1_000


@dataclass(frozen=True)
class Part:
    """Some subjects. `load` gives all their triples, and `key` changes whenever those do."""

    key: str
    load: Callable[[], Table]
    documents: frozenset[str] = frozenset()


class Partition:
    """What queries see of a view: its documents, and the shared triples that come from none."""

    def __init__(self, view: View, inference: Inference) -> None:
        self.view = view
        self._inference = inference
        self._chunks = view.chunks()
        # The user's statements come first, where later changes do not move them to another part.
        lines = list(dict.fromkeys([*view.statements, *view.shared]))
        if view.closed:
            lines += inference.of_shared().splitlines(True)
        if view.correlated:
            lines += Correlations(view).lines()
        self._lines = lines
        self.shared = by_subject(lines)
        self._inferred = lru_cache(maxsize=1)(self._inferred_in)

    @cached_property
    def shared_inverse(self) -> Table:
        """The shared triples by object."""
        return by_object(self._lines)

    def parts(self) -> Iterator[Part]:
        """Every subject of the graph is in exactly one of these."""
        subjects = defaultdict(list)
        for subject in self.shared:
            subjects[self.document_of(subject)].append(subject)
        axioms = self.view.closed and self._inference.key
        for number, chunk in enumerate(self._chunks):
            for _, group in groupby(chunk, lambda entry: entry.position // PART):
                entries = list(group)
                added = [subject for entry in entries for subject in subjects.get(entry.id, ())]
                key = digest(encode([axioms, [e.version for e in entries], self._digest(added)]))
                ids = frozenset(entry.id for entry in entries)
                yield Part(key, partial(self._load_documents, number, entries, added), ids)
        for start in range(0, len(subjects[None]), PART):
            others = subjects[None][start : start + PART]
            yield Part(self._digest(others), partial(self._load_shared, others))

    def document_of(self, node: bytes) -> str | None:
        """The id of the document in the graph that `node` belongs to, if any."""
        name = owner(node) if self.view.entries and OWNED.fullmatch(node) else None
        return name if name in self.view.entries else None

    def fingerprint(self, subjects: list[str], objects: list[str]) -> str:
        """A hash of the shared triples from `subjects` and to `objects`, and of who owns them."""
        nodes = [node.encode() for node in subjects], [node.encode() for node in objects]
        inward = (line for node in nodes[1] for line in self.shared_inverse.get(node, ()))
        owners = [self.document_of(node) for node in chain(*nodes)]
        return digest(encode([self._digest(nodes[0]), owners]) + b"".join(sorted(inward)))

    def _digest(self, subjects: Iterable[bytes]) -> str:
        return digest(b"".join([b"".join(sorted(self.shared.get(s, ()))) for s in subjects]))

    def _load_shared(self, subjects: list[bytes]) -> Table:
        return {subject: self.shared[subject] for subject in subjects}

    def _load_documents(self, chunk: int, entries: list[Entry], added: list[bytes]) -> Table:
        table = by_subject(self.view.stated(entries).splitlines(True))
        inferred = self._inferred(chunk) if self.view.closed else {}
        return {
            subject: table.get(subject, [])
            + inferred.get(subject, [])
            + self.shared.get(subject, [])
            for subject in chain(table, added)
        }

    def _inferred_in(self, chunk: int) -> Table:
        return by_subject(self._inference.of_chunk(self._chunks[chunk]).splitlines(True))
