"""A saved web page: its article without the menus, and its headline, date and address."""

import codecs
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ontokit.corpus.dates import iso_date
from ontokit.corpus.documents.paragraphs import as_text
from ontokit.corpus.streams import undecoded

with warnings.catch_warnings(action="ignore"):  # It warns of what its downloader lacks.
    from trafilatura import bare_extraction, extract_metadata, load_html

_CHARSET = re.compile(rb"""<(?:meta|\?xml)\s[^>]*(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.I)
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(https?://\S+)")
_PUBLISHED = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')
_DATE_NAMES = re.compile(
    r"(?:\w+[:.-])?(?:published[_-]?(?:time|date|at)?|pub(?:lish|lication)?[_-]?date"
    r"|datepublished|date(?:\.issued)?|issued)",
    re.IGNORECASE,
)
_DATE_CLASSES = frozenset({"date", "pubdate", "published", "timestamp"})
_LATER_CLASSES = frozenset({"updated", "modified"})
_DATE_LABEL = re.compile(r"^\s*(?:published|posted)(?: on)?:?", re.IGNORECASE)
# The extractor falls back on the whole page if an article is short, so these go first.
_AROUND_THE_ARTICLE = (
    "(//nav | //aside | //footer | //header[not(ancestor::article or ancestor::main)]"
    " | //*[@role='navigation' or @role='banner' or @role='contentinfo'])[not(.//h1)]"
    " | //div[@title='header' or @title='footer']"  # a word processor's running heads
)
_PARAGRAPHS = frozenset({"p", "head", "item", "quote", "cell", "list", "div"})


def read_web_page(content: bytes, encoding: str | None) -> dict[str, Any]:
    """Nothing is fetched, and no script is run."""
    source = _decoded(content, encoding)
    # The parser wants a whole page, and refuses a text that still names an encoding.
    whole = re.sub(r"\A\s*<\?xml[^>]*>", "", source)
    page = load_html(whole if re.search("(?i)<html", whole) else f"<html><body>{whole}")
    if page is None:
        raise ValueError("cannot be read as HTML")
    about = extract_metadata(page, extensive=False)
    saved_from = _SAVED_FROM.search(source)
    for element in page.xpath(_AROUND_THE_ARTICLE):
        element.drop_tree()
    date = _date(page, source)
    article = bare_extraction(page, include_comments=False)
    body = getattr(article, "body", None)
    if body is None or not (paragraphs := _paragraphs(body)):
        raise ValueError(
            "this page has no article; if a script writes its text, save it from a browser "
            "as a complete page"
        )
    if about.title and about.title not in paragraphs[:3] and _is_shown(about.title, page):
        paragraphs.insert(0, about.title)
    url = about.url or (saved_from and saved_from[1])
    return {"text": as_text(paragraphs), "title": about.title, "date": date, "url": url}


def _decoded(content: bytes, encoding: str | None) -> str:
    """Pages are often saved as Unicode with their old declaration, so that comes second."""
    text = content.decode(encoding or json.detect_encoding(content), "surrogateescape")
    if not encoding and undecoded(text) and (declared := _CHARSET.search(content)):
        with suppress(LookupError):
            name = codecs.lookup(declared[1].decode()).name
            # As in browsers: https://encoding.spec.whatwg.org/#names-and-labels
            name = "cp1252" if name in ("ascii", "iso8859-1") else name
            text = content.decode(name, "surrogateescape")
    if fault := undecoded(text):
        raise fault
    return text.removeprefix("\ufeff")


def _date(page: Any, source: str) -> str | None:
    """Only one that is marked as the page's own. The extractor would take any in its text."""
    for written in _marked_dates(page, source):
        with suppress(ValueError):
            if date := iso_date(written.strip()):
                return date
    return None


def _marked_dates(page: Any, source: str) -> Iterator[str]:
    for tag in page.xpath("//meta[@content] | //*[@itemprop]"):
        if _DATE_NAMES.fullmatch(tag.get("property") or tag.get("name") or tag.get("itemprop", "")):
            yield tag.get("content") or tag.get("datetime") or tag.text_content()
    yield from _PUBLISHED.findall(source)
    # Farther from the headline are today's date and those of other articles.
    for tag in page.xpath("(//h1/ancestor::*[self::article or self::main][1] | //h1/..)//*"):
        classes = set(re.split(r"[\s_-]", tag.get("class", "").lower()))
        if (tag.tag == "time" or classes & _DATE_CLASSES) and not classes & _LATER_CLASSES:
            around = tag.getparent()
            # One in the middle of a sentence is the date of something else.
            if not (around.tag == "p" and around.text_content().rstrip().endswith(".")):
                yield tag.get("datetime") or _DATE_LABEL.sub("", tag.text_content())


def _paragraphs(body: Any) -> list[str]:
    for element in body.iter():
        gap = "\n\n" if element.tag in _PARAGRAPHS else "\n" if element.tag == "lb" else ""
        # A line break in a page's source is only a space.
        element.text = gap + re.sub(r"\s+", " ", element.text or "")
        element.tail = (gap if element.tag != "lb" else "") + re.sub(
            r"\s+", " ", element.tail or ""
        )
    return [each.strip() for each in "".join(body.itertext()).split("\n\n") if each.strip()]


def _is_shown(title: str, page: Any) -> bool:
    """Whether a title is the headline, and not just the name of the browser's tab."""
    headings = (" ".join(each.text_content().split()) for each in page.xpath("//h1 | //h2"))
    return title in headings or bool(page.xpath("//meta[@property='og:title']"))
