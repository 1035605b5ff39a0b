"""A document as HTML for a notebook: its text, with the triggers and the arguments marked."""

from collections import defaultdict
from collections.abc import Iterator
from html import escape
from itertools import pairwise

from ontokit.corpus.mentions import Mention, mentions_of
from ontokit.corpus.records import Document, Span
from ontokit.corpus.streams import SURROGATE

_LONGEST = 20_000  # A notebook stores all that it shows.

# The colours are translucent, to suit light and dark themes.
_TRIGGER = "background: rgba(255, 190, 0, 0.35); color: inherit; border-radius: 0.2em"
_ARGUMENT = "border-bottom: 2px solid rgba(60, 140, 230, 0.7)"
_LABEL = "font-size: 0.7em; opacity: 0.75; margin-left: 0.3em; user-select: none"
# Notebooks would otherwise typeset whatever stands between two dollar signs as a formula.
_NO_FORMULAS = "tex2jax_ignore mathjax_ignore"


def marked_text(document: Document) -> str:
    """Whatever comes from the document is escaped, and so stays text."""
    parts = []
    if heading := " · ".join(filter(None, (document.title, document.date))):
        parts.append(f"<p><b>{escape(heading)}</b></p>")
    text = "".join(_pieces(document, document.text[:_LONGEST]))
    parts.append(f'<div style="white-space: pre-wrap; line-height: 1.9">{text}</div>')
    if len(document.text) > _LONGEST:
        parts.append(f"<p><i>… and {len(document.text) - _LONGEST:,} more characters</i></p>")
    return SURROGATE.sub("\ufffd", f'<div class="{_NO_FORMULAS}">{"".join(parts)}</div>')


def _pieces(document: Document, text: str) -> Iterator[str]:
    """Spans may overlap, so the text is cut wherever one starts or ends."""
    mentions = mentions_of(event for event in document.events if event.end <= len(text))
    roles: dict[Span, list[str]] = defaultdict(list)
    for mention in mentions.values():
        for each in mention.merged.arguments or ():
            roles[each.start, min(each.end, len(text))].append(each.role)
    cuts = {0, len(text), *(at for span in (*mentions, *roles) for at in span if at < len(text))}
    for start, end in pairwise(sorted(cuts)):
        piece = escape(text[start:end])
        if around := [each for span, each in mentions.items() if span[0] <= start < span[1]]:
            types = [name for each in around if each.merged.end == end for name in each.types]
            details = escape("\n\n".join(map(_details, around)))
            piece = f'<mark style="{_TRIGGER}" title="{details}">{piece}{_label(types)}</mark>'
        if filled := [span for span in roles if span[0] <= start < span[1]]:
            ending = [role for span in filled if span[1] == end for role in roles[span]]
            piece = f'<span style="{_ARGUMENT}">{piece}</span>{_label(ending)}'
        yield piece


def _label(names: list[str]) -> str:
    listed = escape(", ".join(dict.fromkeys(names)))
    return listed and f'<sub style="{_LABEL}">{listed}</sub>'


def _details(mention: Mention) -> str:
    """What the pointer reveals over a trigger, one line for each thing that is known."""
    event = mention.merged
    rows = [
        ("realis", event.realis),
        ("confidence", event.confidence and f"{event.confidence:.2f}"),
        *((each.role, each.text) for each in event.arguments or ()),
        ("date", event.time),
        ("location", event.place and event.place.name),
    ]
    return "\n".join(f"{name}: {value}" for name, value in rows if value)
