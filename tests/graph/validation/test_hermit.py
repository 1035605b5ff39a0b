import pytest

from ontokit import Ontology
from ontokit.errors import GraphError


def dl_findings(kg):
    return [f for f in kg.graph.validate(dl=True).findings if f.check == "dl"]


def test_a_clash_between_data_and_axioms_is_a_violation(kg, java):
    kg.add("a", (0, "before", 1), words=["é\f\r\0", '"\\😀\n'])
    kg.load("ev:Death owl:disjointWith ev:Sue .")
    assert dl_findings(kg) == []
    kg.load("mention:a_0-4 a ev:Sue .", "more.ttl")
    [finding] = dl_findings(kg)
    assert finding.severity == "violation"
    assert finding.message == "the graph, with its ontology, is inconsistent, says HermiT"


@pytest.mark.parametrize(
    ("axioms", "severity", "words"),
    [
        ("ev:Gale owl:disjointWith ok:Event .", "warning", "no instance"),
        (
            "ev:Gale owl:disjointWith ok:Event . :g a ev:Gale .",
            "violation",
            "ontology is inconsistent",
        ),
        ("ok:before a owl:IrreflexiveProperty .", "violation", "not in OWL 2 DL"),
    ],
)
def test_faults_of_the_ontology_are_told_apart(kg, java, axioms, severity, words):
    own = kg.save(f"ev:Gale a owl:Class ; rdfs:subClassOf ok:Event . {axioms}", "own.ttl")
    with kg.graph.writer(Ontology.load(own), "model"):
        pass
    [finding] = dl_findings(kg)
    assert finding.severity == severity
    assert words in finding.message


def test_a_missing_java_is_a_clear_error(kg, monkeypatch):
    kg.add("a")
    monkeypatch.setenv("PATH", str(kg.folder))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    assert kg.graph.validate().conforms
    with pytest.raises(GraphError, match="needs Java"):
        kg.graph.validate(dl=True)


def test_hermit_is_stopped_at_its_limit(kg, java, monkeypatch):
    kg.add("a")
    monkeypatch.setattr("ontokit.graph.validation.hermit.MOST_MINUTES", 1e-5)
    with pytest.raises(GraphError, match="stopped at the limit"):
        kg.graph.validate(dl=True)
