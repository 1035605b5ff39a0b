"""An exported .owl file, as the library under Protégé and its reasoner see it."""

import os
import shutil
import subprocess
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import pytest

from ontokit import EventGraph, Ontology
from ontokit.corpus import Argument, Document, Event, Place, Relation
from ontokit.graph.validation.hermit import ask_hermit
from ontokit.ontology.vocabulary import OK, OWL, RDF

JARS = Path("/usr/share/java")
EXPORTS = [
    f"{name}-{state}" for name in ("ontoevent", "maven", "news") for state in ("open", "closed")
]
TEXT = 'They\x0c attacked\r\n, <b>&"killed"\x00 and\x1b fled 😀.'
# Each is added to a good export.
SPOILERS = {
    "unreadable": "<unclosed>",
    "unparsed": f'<r:Description r:about="urn:x:a"><o:onProperty r:resource="{OK.iri}before"/>'
    '<o:annotatedSource r:resource="urn:x:b"/><o:members r:nodeID="nothing"/></r:Description>',
    "not DL": f'<o:IrreflexiveProperty r:about="{OK.iri}before"/>',
    "inconsistent": f'<o:Class r:about="{OK.iri}Event">'
    f'<o:disjointWith r:resource="{OK.iri}EventMention"/></o:Class>',
}


def document(name, date, ontology):
    first, second, third = (each.name for each in ontology.types[:3])
    labels = [("attacked", first), ("killed", second), ("killed", third), ("fled", None)]
    events = tuple(
        Event(f"e{n}", start, start + len(word), word, kind, "actual", 0.75, (0, len(TEXT)))
        for n, (word, kind) in enumerate(labels)
        for start in [TEXT.index(word)]
    )
    they = Argument("agent", 0, 5, TEXT[:5], 2, "Théy & Co", "organisation", 0.9)
    surname = Argument("patient", 6, 14, TEXT[6:14], None, "O'Neil", "person", 0.5)
    place = Place("Goma", 216281, "CD", -1.67, 29.0, (Place("Kivu"), Place("Congo", 203312)))
    details = {"time": date and f"{date}/2025", "time_basis": "stated", "place": place}
    events = (
        replace(events[0], arguments=(they, surname), **details),
        replace(events[1], arguments=(replace(they, role="patient", confidence=0.6),)),
        *events[2:],
    )
    links = (
        Relation("e0", "e1", "cause", 0.9),
        Relation("e1", "e3", "before", 1e-05),
        Relation("e1", "e0", "subEventOf"),
    )
    own = {"news desk": "a", "2024": 1e-05, "price (€)": [3, True, "x"], "": {"país": date}}
    return Document(name, TEXT, date, "A\ttitle", "https://x.org/a b", events, links, metadata=own)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    if not (shutil.which("java") and (JARS / "owlapi-api.jar").exists()):
        stop = pytest.fail if os.getenv("CI") == "true" else pytest.skip
        stop("needs a JDK and the OWL API: apt install default-jdk-headless libowlapi-java")
    folder = tmp_path_factory.mktemp("owl")
    for name in ("ontoevent", "maven", "news"):
        graph, ontology = EventGraph(folder / name), Ontology.load(name)
        dates = {"day é/1": "2024-05-01", "month": "2024-05", "year": "2024", "none": None}
        with graph.writer(ontology, "a model") as writer:
            writer.add(document(*entry, ontology) for entry in dates.items())
        graph.export(folder / f"{name}-open.owl")
        graph.infer()
        graph.export(folder / f"{name}-closed.owl")
    old = shutil.copytree(Path(__file__).parents[1] / "graph/format_1", folder / "format_1")
    EventGraph(old).export(folder / "format-1.owl")
    good = (folder / "maven-open.owl").read_text("utf-8")
    for name, spoiler in SPOILERS.items():
        spoiler = spoiler.replace(" r:about", f' xmlns:r="{RDF.iri}" xmlns:o="{OWL.iri}" r:about')
        bad = good.replace("</rdf:RDF>", f"{spoiler}</rdf:RDF>")
        (folder / f"{name}.owl").write_text(bad, "utf-8")
    return folder


@pytest.fixture(scope="module")
def owl_api(folder):
    """What the OWL API says of each file, by kind."""
    source = Path(__file__).with_name("CheckOwl.java")
    command = ["java", "-cp", JARS / "*", source, *folder.glob("*.owl")]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    assert result.returncode == 0, result.stderr
    said = defaultdict(lambda: defaultdict(list))
    for line in result.stdout.split("\n")[:-1]:
        path, kind, detail = line.split("\t")
        said[Path(path).stem][kind].append(detail)
    return said


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_is_parsed_whole_and_is_in_owl_2_dl(owl_api, name):
    said = dict(owl_api[name])
    assert int(said.pop("loaded")[0]) > 1000
    # Two links, a span's two types and a second role keep their confidence in four documents.
    assert said.pop("annotated").count("ObjectPropertyAssertion") == 20
    assert said == {}


def test_a_graph_of_format_1_exports_as_owl_2_dl_with_its_own_copy_of_the_core(owl_api):
    assert owl_api["format-1"].keys() - {"annotated"} == {"loaded"}


@pytest.mark.parametrize("name", [*EXPORTS, "format-1"])
def test_hermit_finds_an_export_consistent(folder, name):
    assert ask_hermit(folder / f"{name}.owl").fault is None


@pytest.mark.parametrize("fault", ["unreadable", "unparsed", "not DL"])
def test_the_owl_api_check_fails_on_a_bad_file(owl_api, fault):
    assert owl_api[fault][fault]


def test_the_hermit_check_fails_on_a_bad_file(folder):
    assert "inconsistent" in ask_hermit(folder / "inconsistent.owl").fault
