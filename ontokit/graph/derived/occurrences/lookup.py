"""Finds the mentions and occurrences that a user names."""

import re

from ontokit.errors import GraphError
from ontokit.graph.derived.occurrences.records import Occurrence
from ontokit.graph.rdf.iris import MENTION, OCCURRENCE, escaped, mention_span, span_iri
from ontokit.graph.view import View


def mention_named(view: View, name: str) -> str:
    """The IRI of one of the graph's mentions, which may be written `mention:...`."""
    if not isinstance(name, str) or not (place := mention_span(name)):
        raise GraphError(f"{name!r:.80} is not a mention's IRI, such as mention:d1_4-9")
    document, start, end = place
    if (iri := span_iri(MENTION, escaped(document), start, end)) not in view.occurrences.of:
        raise GraphError(f"{view.folder.path} has no mention {name}")
    return iri


def occurrence_named(view: View, name: str | Occurrence) -> Occurrence:
    """The occurrence with an IRI, which may be written `occurrence:...`, or that of a mention."""
    name = name.iri if isinstance(name, Occurrence) else name
    if isinstance(name, str) and mention_span(name):
        return view.occurrences.of[mention_named(view, name)]
    if not (found := re.fullmatch(rf"<?(?:{OCCURRENCE}|occurrence:)(\w+)>?", str(name))):
        raise GraphError(f"{name!r:.80} is the IRI of neither an occurrence nor a mention")
    for occurrence in view.occurrences.all:
        if occurrence.iri == OCCURRENCE + found[1]:
            return occurrence
    raise GraphError(f"{view.folder.path} has no occurrence {name}")
