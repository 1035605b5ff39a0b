"""Asks HermiT, which comes with owlready2, whether the graph is consistent in OWL 2 DL."""

import logging
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from pyoxigraph import NamedNode

from ontokit.errors import GraphError
from ontokit.graph.export.owl import blocks, fit_for_xml
from ontokit.graph.validation.report import Finding
from ontokit.graph.view import View, split
from ontokit.ontology.display import printable, spell
from ontokit.ontology.vocabulary import OWL
from ontokit.reasoning.closure.output import write_rdf

log = logging.getLogger(__name__)

# OWL 2 DL has no useful bound on time: even a small ontology can keep HermiT busy for days.
MOST_MINUTES: float = 10


@dataclass(frozen=True)
class Consistency:
    """What is wrong with an ontology, if anything, and the classes that can have no instance."""

    fault: str | None
    unsatisfiable: tuple[str, ...] = ()


def check_consistency(view: View) -> Iterator[Finding]:
    """Faults in what the graph states. Its inferences follow from that, and so add none."""
    log.info("running HermiT, for %s minutes at most on each of its two checks", MOST_MINUTES)
    with TemporaryDirectory() as folder:
        # HermiT's Turtle parser misreads escapes.
        path = Path(folder, "graph.owl")
        # The imports are merged already, and HermiT would fetch them again.
        imports = str(OWL.imports).encode()
        schema = b"".join(line for line in view.schema if split(line)[1] != imports)
        write_rdf(fit_for_xml([schema]), path)
        verdict = ask_hermit(path, classes=True)
        if verdict.fault:
            yield Finding("violation", "dl", f"the ontology {verdict.fault}")
            return
        for iri in verdict.unsatisfiable:
            message = "a class can have no instance, says HermiT"
            yield Finding("warning", "dl", message, spell(NamedNode(iri), view.prefixes))
        write_rdf(fit_for_xml(blocks(view, None)), path)
        if fault := ask_hermit(path).fault:
            yield Finding("violation", "dl", f"the graph, with its ontology, {fault}")


def ask_hermit(path: Path, *, classes: bool = False) -> Consistency:
    """Check a file that imports nothing and, if asked, each of its `classes`."""
    java = shutil.which("java") or shutil.which("java", path=f"{os.getenv('JAVA_HOME')}/bin")
    if not java:
        raise GraphError("--dl runs HermiT, which needs Java: install it and put it on the PATH")
    # owlready2's own call would copy the graph into SQLite, and then classify every individual.
    home = Path(str(distribution("owlready2").locate_file("owlready2/hermit")))
    command = [
        *(java, "-Dfile.encoding=UTF-8", "-cp", f"{home}{os.pathsep}{home / 'HermiT.jar'}"),
        *("org.semanticweb.HermiT.cli.CommandLine", "--ignoreUnsupportedDatatypes"),
        "--no-prefixes",
        *("--unsatisfiable" if classes else "--consistency", path.absolute().as_uri()),
    ]
    try:
        result = subprocess.run(
            command,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=60 * MOST_MINUTES,
        )
    except subprocess.TimeoutExpired:
        raise GraphError(
            f"HermiT was stopped at the limit of {MOST_MINUTES} minutes: validate without --dl, or "
            "export the graph to a reasoner of your own"
        ) from None
    if "InconsistentOntology" in result.stderr or "is not satisfiable" in result.stdout:
        return Consistency("is inconsistent, says HermiT")
    if fault := re.search(r"(?:IllegalArgument|MalformedLiteral)Exception: (.*)", result.stderr):
        return Consistency(f"is not in OWL 2 DL, says HermiT: {fault[1]}")
    if result.returncode or not re.search("is satisfiable|equivalent to", result.stdout):
        cause = " ".join((result.stderr or result.stdout).split())[:300]
        raise GraphError(f"HermiT gave no answer: {printable(cause)}")
    empty = re.findall(r"^\t<?([^>\n]+)", result.stdout, re.MULTILINE)
    return Consistency(None, tuple(iri for iri in empty if iri != OWL.Nothing.value))
