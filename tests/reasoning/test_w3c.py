"""The entailment and consistency cases of the W3C's OWL 2 test suite."""

import json
import shutil

import pytest
from pyoxigraph import RdfFormat, Store, parse

from ontokit.ontology import read_rdf
from ontokit.ontology.vocabulary import OWL
from ontokit.reasoning import Closure
from ontokit.reasoning.general_rules import truism

# The positive entailment cases that the RL rules cannot decide, by the reason.
UNDECIDED = {
    "no rule concludes that things are different": [
        "New-Feature-DisjointDataProperties-002",
        "New-Feature-DisjointObjectProperties-001",
        "New-Feature-DisjointObjectProperties-002",
        "owl2-rl-rules-fp-differentFrom",
        "owl2-rl-rules-ifp-differentFrom",
        "WebOnt-differentFrom-001",
    ],
    "no rule makes up a class expression": [
        "DisjointClasses-001",
        "DisjointClasses-003",
        "New-Feature-ObjectQCR-002",
        "WebOnt-I5.26-010",
        "WebOnt-I5.5-005",
    ],
    "no rule concludes that axiom about properties": [
        "chain2trans1",
        "Disjoint_Props_via_Disjoint_Domains",
        "Disjoint_Props_via_Disjoint_Ranges",
        "New-Feature-ObjectPropertyChain-BJP-002",
        "WebOnt-equivalentProperty-004",
        "WebOnt-equivalentProperty-005",
        "WebOnt-FunctionalProperty-003",
        "WebOnt-InverseFunctionalProperty-003",
        "WebOnt-SymmetricProperty-002",
        "WebOnt-SymmetricProperty-003",
        "WebOnt-TransitiveProperty-002",
    ],
    "no rule compares datatypes": ["WebOnt-I5.8-006", "WebOnt-I5.8-008", "WebOnt-I5.8-009"],
    "only the direct semantics ignores annotations": [
        "WebOnt-equivalentClass-008-Direct",
        "WebOnt-I4.6-005-Direct",
    ],
    "the profile has no rule for reflexive properties": ["New-Feature-ReflexiveProperty-001"],
}


@pytest.fixture(scope="module")
def cases(shared, tmp_path_factory):
    """A copy of the cases, with the one ontology that is imported put beside its importer."""
    suite, folder = shared / "owl/w3c-owl2-rl", tmp_path_factory.mktemp("w3c") / "cases"
    shutil.copytree(suite / "cases", folder, copy_function=shutil.copyfile)
    texts = (q.object.value for q in read_rdf(suite / "all.rdf") if "Input" in q.predicate.value)
    (folder / "WebOnt-imports-011").chmod(0o755)
    (folder / "WebOnt-imports-011/support011-A.rdf").write_text(
        next(text for text in texts if "imports/support011-A" in text)
    )
    manifest = json.loads((suite / "manifest.json").read_text())
    return {folder / case["id"]: case["expected"] for case in manifest}


def entailed(cases, kind):
    """For each case with such a file, whether the closure of its premise holds the file's graph."""
    results = {}
    for case in cases:
        for file in sorted(case.glob(f"{kind}.*"))[-1:]:
            closure, store = Closure.of_files(case / f"premise{file.suffix}"), Store()
            store.extend(
                parse(b"".join([*closure.stated(), *closure.inferred()]), RdfFormat.N_TRIPLES)
            )
            # Blank nodes in a query stand for anything, as they do in a conclusion.
            claims = (q.triple for q in read_rdf(file) if q.object != OWL.Ontology)
            pattern = " . ".join(str(claim) for claim in claims if not truism(claim))
            results[case.name] = bool(store.query(f"ASK {{ {pattern} }}"))
    return results


def test_conclusions_within_the_rules_follow(cases):
    results = entailed(cases, "conclusion")
    undecided = {name for names in UNDECIDED.values() for name in names}
    assert {name for name, holds in results.items() if not holds} == undecided
    assert (len(undecided), len(results), len(cases)) == (28, 60, 122)


def test_the_inconsistent_cases_and_no_others_have_a_proved_contradiction(cases):
    for case, kinds in cases.items():
        for premise in case.glob("premise.*"):
            found = Closure(read_rdf(premise)).proved_contradictions()
            assert bool(found) == ("InconsistencyTest" in kinds), premise


def test_no_nonconclusion_follows(cases):
    assert list(entailed(cases, "nonconclusion").values()) == [False] * 7


def test_owlrl_gets_no_further(cases, owlrl_differences):
    """The inconsistent cases are left out: owlrl goes on to take 18 and 19 for one number."""
    consistent = (case for case, kinds in cases.items() if "InconsistencyTest" not in kinds)
    for premise in (file for case in consistent for file in sorted(case.glob("premise.*"))[-1:]):
        triples = [quad.triple for quad in read_rdf(premise)]
        assert not owlrl_differences(triples, Closure(triples)), premise
