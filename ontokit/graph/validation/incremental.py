"""Runs the shapes part by part, and only where something that they read has changed."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import astuple
from functools import cache
from typing import Any

from ontokit.graph.index import open_index
from ontokit.graph.inference import Inference
from ontokit.graph.journal import digest, encode
from ontokit.graph.validation.memo import Memo
from ontokit.graph.validation.parts import Part, Partition
from ontokit.graph.validation.report import Finding
from ontokit.graph.validation.shacl import Checker
from ontokit.graph.validation.shapes import Shapes
from ontokit.graph.validation.window import Window
from ontokit.graph.view import View

log = logging.getLogger(__name__)

# The part that checks the nodes which shapes name or select, and that has no subjects of its own.
_SELECTED = Part("selected", dict)


def check_shapes(view: View, inference: Inference, shapes: Shapes) -> Iterator[Finding]:
    """What pySHACL finds in the graph as queries see it."""
    partition = Partition(view, inference)
    checker = Checker(shapes, view.prefixes)
    memo = Memo(view, shapes.lines, checker.version)
    state = digest(encode([view.files, view.ontology.digest, view.closed, view.correlated]))
    work = []
    for part in (*partition.parts(), _SELECTED):
        result = memo.old.get(part.key)
        if not result or result["fingerprint"] != partition.fingerprint(*result["read"]):
            result = {"read": [[], []], "findings": {}, "wide": list(checker.shapes), "state": None}
        memo.new[part.key] = result
        # A shape that looked beyond its part is current only until anything at all changes.
        if result["wide"] and result["state"] != state:
            work.append((part, result))
    if len(work) > 10:
        log.info("checking shapes on %d of the graph's %d parts", len(work), len(memo.new))
    with ExitStack() as stack:
        index = cache(lambda: stack.enter_context(open_index(view)))
        for part, result in work:
            window = Window(partition, part, index, checker.prepare)
            _rerun(checker, window, result, selected=part is _SELECTED)
            result |= {"state": state, "fingerprint": partition.fingerprint(*result["read"])}
    memo.save()
    for result in memo.new.values():
        yield from (Finding.from_row(row) for rows in result["findings"].values() for row in rows)


def _rerun(checker: Checker, window: Window, result: dict[str, Any], *, selected: bool) -> None:
    names, result["wide"] = result["wide"], []
    for name in names:
        window.used_index = False
        result["findings"][name] = list(map(astuple, checker.check(name, window, selected)))
        if window.used_index:
            result["wide"].append(name)
    read = zip(result["read"], (window.subjects_read, window.objects_read), strict=True)
    result["read"] = [sorted({*old, *map(bytes.decode, new)}) for old, new in read]
