"""A view's occurrences. While the cache is current, they load without coreference and SciPy."""

from functools import cached_property

from ontokit.graph.derived.occurrences.kept import Kept, Layer
from ontokit.graph.derived.occurrences.records import Occurrence, OccurrenceLink
from ontokit.graph.selection import EVERYTHING
from ontokit.graph.view import View


class Occurrences:
    """The occurrences of a view, in the order of their first mentions, and their links.

    A slice has the groups and the names of the whole graph, with what its own mentions say. The
    cache quotes text, so whoever asks for them must keep writers from erasing meanwhile.
    """

    def __init__(self, view: View) -> None:
        layer = _of_whole(view) if view.selection == EVERYTHING else _of_slice(view)
        self.all, self.links, self.originals = layer.occurrences, layer.links, layer.originals

    @cached_property
    def of(self) -> dict[str, Occurrence]:
        """The occurrence of each mention's IRI."""
        return {mention: found for found in self.all for mention in found.mentions}

    @property
    def with_links(self) -> list[Occurrence | OccurrenceLink]:
        """All that has triples."""
        return [*self.all, *self.links]

    @property
    def iris(self) -> dict[str, str]:
        """As `of`, with only the occurrence's IRI."""
        return {mention: found.iri for found in self.all for mention in found.mentions}


def _of_whole(view: View) -> Layer:
    kept = Kept(view)
    old = kept.read(kept.layer, Layer)
    if old and old.files == view.files:
        return old
    from ontokit.graph.derived.occurrences.update import Update

    return Update(view).layer(old)


def _of_slice(view: View) -> Layer:
    from ontokit.graph.derived.occurrences.assembly import Assembly
    from ontokit.graph.derived.occurrences.reports import SourceReader

    whole, reader = view.whole.occurrences, SourceReader(view.ontology, summarising=False)
    read = (reader.read(*each) for each in view.documents(view.entries.values()))
    sources = {source.id: source for source in read}
    assembly = Assembly(view, sources, whole.originals)
    kept = {mention for source in sources.values() for mention in source.mentions}
    groups = ((tuple(filter(kept.__contains__, x.mentions)), x.iri) for x in whole.all)
    found = [assembly.occurrence(group, iri) for group, iri in sorted(groups) if group]
    return Layer(view.files, whole.originals, found, assembly.links(found))
