"""The entailment cases of the W3C's OWL 2 test suite."""

import json
import shutil

import pytest
from pyoxigraph import RdfFormat, Store, parse

from ontokit.ontology import read_rdf
from ontokit.ontology.vocabulary import OWL
from ontokit.reasoning import Closure

# The cases whose conclusion needs no rule but ours.
WITHIN_THE_RULES = {
    *(f"New-Feature-ObjectPropertyChain-{end}" for end in ("001", "BJP-003")),
    *(f"rdfbased-sem-char-{kind}-inst" for kind in ("symmetric", "transitive")),
    *(f"rdfbased-sem-eqdis-eqprop-{end}" for end in ("inst", "subprop-1", "subprop-2")),
    *(f"rdfbased-sem-eqdis-eqprop-{end}" for end in ("subst", "sym", "trans")),
    *(f"rdfbased-sem-rdfs-subprop-{end}" for end in ("cond", "trans")),
    *(f"rdfbased-sem-rdfsext-{kind}-subprop" for kind in ("domain", "range")),
    *(f"WebOnt-equivalentClass-00{n}" for n in (2, 3)),
    *(f"WebOnt-equivalentProperty-00{n}" for n in (1, 2, 3, 6)),
    *(f"WebOnt-{kind}-001" for kind in ("SymmetricProperty", "TransitiveProperty", "inverseOf")),
    "rdfbased-sem-inv-inst",
    "WebOnt-imports-011",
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
    return [folder / case["id"] for case in json.loads((suite / "manifest.json").read_text())]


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
            pattern = " . ".join(str(q.triple) for q in read_rdf(file) if q.object != OWL.Ontology)
            results[case.name] = bool(store.query(f"ASK {{ {pattern} }}"))
    return results


def test_conclusions_within_the_rules_follow(cases):
    results = entailed(cases, "conclusion")
    assert {name for name, holds in results.items() if holds} == WITHIN_THE_RULES
    assert (len(WITHIN_THE_RULES), len(results), len(cases)) == (25, 60, 122)


def test_no_nonconclusion_follows(cases):
    assert list(entailed(cases, "nonconclusion").values()) == [False] * 7


def test_owlrl_gets_no_further_with_the_same_rules(cases, owlrl_differences):
    for premise in (file for case in cases for file in case.glob("premise.*")):
        triples = [quad.triple for quad in read_rdf(premise)]
        assert not owlrl_differences(triples, Closure(triples)), premise
