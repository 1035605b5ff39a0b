"""The parts of a text that are HTML or Markdown, and not words."""

import html.entities
import re
from collections.abc import Iterator

from ontokit.corpus.edits import Edit

# Only HTML's own names make a tag, so "<killed>" and "<ann@example.org>" stay words.
_HIDDEN = "script|style|head|noscript|template|svg|iframe|object"
_BLOCK = (
    "address|article|aside|blockquote|body|caption|center|dd|details|div|dl|dt|figcaption|figure"
    "|footer|form|h[1-6]|header|hr|html|li|main|nav|ol|option|p|pre|section|summary|table|tbody"
    "|td|tfoot|th|thead|title|tr|ul"
)
_INLINE = (
    "a|abbr|audio|b|bdi|big|button|cite|code|col|colgroup|del|dfn|em|embed|font|i|img|input|ins"
    "|kbd|label|link|mark|meta|nobr|o:p|path|picture|q|s|select|small|source|span|strike|strong"
    "|sub|sup|time|tt|u|var|video|wbr"
)
# Words with no "=" among them are no attributes: "if a<b and c>d".
_ATTRIBUTES = r"""(?:\s(?=[^<>=]*=)(?:"[^"<]*"|'[^'<]*'|[^<>])*+)?\s*/?"""
_TAG = re.compile(
    rf"<(?:(?P<comment>!--)|!doctype[^<>]*>|\?xml[^<>]*>|(?P<closing>/)?"
    rf"(?:(?P<hidden>{_HIDDEN})|(?P<block>{_BLOCK})|(?P<br>br)|{_INLINE}){_ATTRIBUTES}>)",
    re.IGNORECASE,
)
# Feeds often escape their text twice.
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z][a-zA-Z\d]{1,31});")
_LINK = re.compile(r"""\[([^\[\]]*)\]\((?=[^\s()]*[/#])(?:[^\s()]|\([^\s()]*\))+(?: "[^"]*")?\)""")
_BOLD = re.compile(r"\*\*(?<![\w*]..)(?=\w)([^*\n]+)(?<=\S)\*\*(?![\w*])")


def markup_edits(text: str) -> Iterator[Edit]:
    """The edits that leave what a reader of the page would see."""
    if "<" in text:
        yield from _tags(text)
    if "&" in text:
        for found in _ENTITY.finditer(text):
            if found[1][0] == "#" or f"{found[1]};" in html.entities.html5:
                yield Edit(*found.span(), html.unescape(f"&{found[1]};").replace("\xa0", " "))
            elif found[0].startswith("&amp;"):  # "AT&amp;T;"
                yield Edit(found.start(), found.start(1), "&")
    for mark, pattern in ("](", _LINK), ("**", _BOLD):
        for found in pattern.finditer(text) if mark in text else ():
            yield Edit(found.start(), found.start(1), "")
            yield Edit(found.end(1), found.end(), "")


def _tags(text: str) -> Iterator[Edit]:
    """An element that is never closed hides nothing, since prose may speak of a <script> tag."""
    unclosed: set[str] = set()
    at = 0
    while tag := _TAG.search(text, at):
        at = tag.end()
        opens = tag["hidden"] and not tag["closing"] and not tag[0].endswith("/>")
        ending = "-->" if tag["comment"] else rf"(?i)</{tag['hidden']}\s*>" if opens else None
        if ending and ending not in unclosed:
            if closing := re.compile(ending).search(text, at):
                at = closing.end()
            else:
                unclosed.add(ending)
        gap = "\n\n" if tag["block"] else "\n" if tag["br"] else " " if tag["hidden"] else ""
        yield Edit(tag.start(), at, gap)
