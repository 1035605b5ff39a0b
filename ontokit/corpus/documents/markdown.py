"""Markdown, which is kept as it is written."""

import re
from typing import Any

_FRONT_MATTER = re.compile(r"--- *\n(.*?\n)--- *(?:\n|\Z)", re.DOTALL)
_FIELD = re.compile(r"""^(title|date|url):[ \t]*(["']?)([^\s>|{].*?)\2 *$""", re.MULTILINE)
_HEADLINE = re.compile(r"\s*# +(.*\S)")


def read_markdown(text: str) -> dict[str, Any]:
    """The title, date and address come from its front matter, or the title from its heading."""
    front = _FRONT_MATTER.match(text)
    headline = _HEADLINE.match(text, front.end() if front else 0)
    stated = {name: value for name, _, value in _FIELD.findall(front[1] if front else "")}
    return {"text": text, "title": headline and headline[1], **stated}
