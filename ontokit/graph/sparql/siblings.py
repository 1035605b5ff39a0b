"""Lets a query see every `ok:coSuper` link of a family too wide to have them all written out."""

import logging
import re

from ontokit.graph.derived.closure import Inference
from ontokit.graph.sparql import checking
from ontokit.graph.view import View
from ontokit.ontology.vocabulary import OK

log = logging.getLogger(__name__)

# The relation's name, or else something that can hold the same characters without being it.
_NAME = re.compile(rf"({OK.coSuper}|(?<![\w:-])([\w-]*):coSuper(?![\w:-]|\.\w))|{checking.OPAQUE}")
_PATH = f"({OK.coSuper}|{OK.coSuper}/{OK.coSuper})"
_DECLARATION = re.compile(r"(?i:prefix)\s*([\w-]*):\s*<([^>]*)>")


def with_all_siblings(text: str, view: View) -> str:
    """The query with a path of one or two steps wherever `ok:coSuper` is and a path can stand.

    Oxigraph gives each pair of such a path once, and as it goes. For `ok:coSuper+` it would find
    every pair before it gave the first.
    """
    if not view.closed or "coSuper" not in text:
        return text
    prefixes = view.prefixes | dict(_DECLARATION.findall(text))
    names = [
        found
        for found in _NAME.finditer(text)
        if found[1] and (found[2] is None or prefixes.get(found[2]) == OK.iri)
    ]
    if not names or not Inference(view).premises.tree.wide:
        return text
    rewritten = text
    for found in reversed(names):
        attempt = f"{rewritten[: found.start()]}{_PATH}{rewritten[found.end() :]}"
        if not checking.syntax_error(attempt, view.prefixes):
            rewritten = attempt
    if rewritten == text:
        log.warning("with so many sibling types, only `?a ok:coSuper ?b` in WHERE matches them all")
    return rewritten
