import re
import tempfile
from pathlib import Path
from unittest.mock import patch

import owlrl
import pytest
import rdflib
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pyoxigraph import RdfFormat, parse

from ontokit import EventGraph, Ontology
from ontokit.corpus import Document, Event, Relation
from ontokit.errors import QueryError, ReasoningError
from ontokit.graph.derived.closure import Inference
from ontokit.reasoning import Closure

STORM, FLOOD, RESCUE = "mention:d1_4-9", "mention:d1_10-17", "mention:d1_34-41"


def holds(graph, pattern):
    return graph.query(f"ASK {{ {pattern} }}")


def test_the_closure_follows_the_axioms_and_the_class_tree(graph):
    inferred = [
        f"{RESCUE} ok:after {STORM}",
        f"{FLOOD} ok:causedBy {STORM} ; ok:causal {STORM}",
        f"{STORM} a ev:Hazard, ok:Event",
        "ev:Storm ok:subSuper ev:Hazard ; ok:coSuper ev:Flood ; ok:before ev:Flood",
        "ev:Hazard ok:superSub ev:Flood",
    ]
    assert not any(holds(graph, pattern) for pattern in inferred)
    size = len(graph.query("CONSTRUCT WHERE { ?s ?p ?o }"))
    count = graph.infer()
    assert all(holds(graph, pattern) for pattern in inferred)
    assert len(graph.query("CONSTRUCT WHERE { ?s ?p ?o }")) == size + count
    assert not holds(graph, f"{STORM} ok:instanceOf ev:Hazard")
    assert not holds(graph, "ev:Storm ok:coSuper ev:Rescue")


def test_what_is_inferred_of_mentions_is_what_owlrl_infers(graph):
    def of_mentions(triples):
        return {
            (s, p, o)
            for s, p, o in triples
            if s.startswith("urn:ontokit:mention:") and not isinstance(o, rdflib.BNode)
            if p != rdflib.OWL.sameAs and o != rdflib.OWL.Thing
        }

    expected = graph.to_rdflib()
    owlrl.DeductiveClosure(owlrl.OWLRL_Semantics).expand(expected)
    assert of_mentions(graph.to_rdflib(inferred=True)) == of_mentions(expected)


def test_an_edit_to_the_ontology_file_is_followed(graph, weather):
    graph.infer()
    assert holds(graph, f"{RESCUE} a ev:Response")
    weather.write_text(weather.read_text().replace("subClassOf :Response", "subClassOf :Hazard"))
    assert holds(graph, f"{RESCUE} a ev:Hazard")
    assert not holds(graph, f"{RESCUE} a ev:Response")
    assert graph.info()["documents_read_with_an_older_ontology"] == 3


def test_events_keep_a_type_that_an_edit_deletes(graph, weather, caplog):
    weather.write_text(weather.read_text().replace(":Rescue", ":Relief"))
    assert holds(graph, f"{RESCUE} ok:instanceOf ev:Rescue")
    assert "no longer has Rescue" in caplog.text


def test_only_the_changed_chunk_is_closed_again(graph, documents):
    close = patch.object(
        Inference, "_close_documents", autospec=True, side_effect=Inference._close_documents
    )
    with patch("ontokit.graph.view.CHUNK", 1), close as spy:
        graph.infer()
        with graph.writer(graph.ontology, "model 1") as writer:
            writer.add(documents[1:2])
        spy.reset_mock()
        graph.infer()
    assert [[entry.id for entry in call.args[1]] for call in spy.mock_calls] == [["d 2/é"]]


def test_a_refused_closure_leaves_the_graph_open(graph):
    total = graph.infer()
    graph._folder.update(closed=False)
    with pytest.raises(ReasoningError):
        graph.infer(limit=total - 1)
    assert not graph.info()["closed"]


def test_a_proof_ends_in_sentences_and_axioms(graph):
    proof = str(tree := graph.explain(RESCUE, "ok:after", STORM))
    assert "<" not in proof + "".join(map(str, tree.premises))
    assert tree.render({}).startswith("<urn:ontokit:mention:")
    assert "ok:cause rdfs:subPropertyOf ok:before" in proof
    assert 'd1: "The storm flooded the town." ... "Crews rescued ten people."' in proof
    assert "class tree" in str(graph.explain("ev:Flood", "ok:coSuper", "ev:Storm"))
    with pytest.raises(ReasoningError):
        graph.explain(STORM, "ok:after", RESCUE)
    with pytest.raises(QueryError, match="not an IRI"):
        graph.explain("storm", "a", "ok:Event")


def test_a_proof_crosses_documents_by_the_users_link(graph, tmp_path):
    link = "<urn:ontokit:mention:d%202%2F%C3%A9_2-7> <urn:ontokit:core#before> "
    (path := tmp_path / "links.nt").write_text(f"{link}<urn:ontokit:mention:d1_4-9> .")
    graph.load(path)
    proof = str(graph.explain(RESCUE, "ok:after", "mention:d%202%2F%C3%A9_2-7"))
    assert "links.nt" in proof
    assert "Crews rescued" in proof


PREFIXES = """@prefix : <http://example.org/weather#> . @prefix ok: <urn:ontokit:core#> .
@prefix m: <urn:ontokit:mention:> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix doc: <urn:ontokit:doc:> .
"""
STATEMENTS = [
    "m:a_2-3 ok:before m:b_0-1 . m:b_1-2 ok:cause m:c_0-1 .",
    "m:a_0-1 ok:before m:a_1-2 ; a :Storm, :Hazard ; ok:triggerIs 'x' .",
    "doc:a :publisher [ :name 'Post' ] . m:b_0-1 :note 'checked' .",
    "[] a owl:Axiom ; owl:annotatedSource m:a_0-1 ; rdfs:comment 'doubtful' .",
    ":near owl:propertyChainAxiom (ok:instanceOf [ owl:inverseOf ok:instanceOf ]) .",
    "ok:causal a owl:TransitiveProperty . :Rescue rdfs:subClassOf :Storm .",
    "[] ok:before m:c_1-2 ; ok:after m:a_1-2 . :Flood ok:before :Rescue .",
    "<http://www.w3.org/ns/prov#wasAttributedTo> rdfs:range :Tool .",
]
EDITS = ["", ":Storm rdfs:label 'storm' .", ":Flood rdfs:subClassOf :Response ."]

types = st.lists(st.sampled_from(["Storm", "Flood", "Rescue", None]), min_size=3, max_size=3)
links = st.lists(
    st.tuples(st.sampled_from("012"), st.sampled_from("012"), st.sampled_from(["before", "cause"])),
    max_size=3,
)
steps = st.one_of(
    st.tuples(st.just("put"), st.sampled_from("abc"), types, links),
    st.tuples(st.just("remove"), st.sampled_from("abc")),
    st.tuples(st.just("toggle"), st.integers(0, len(STATEMENTS) - 1)),
    st.tuples(st.just("edit"), st.sampled_from(EDITS)),
    st.tuples(st.just("infer")),
)


def put(graph, ontology, name, kinds, pairs):
    events = (Event(str(n), n, n + 1, "x", kind, None, 0.5, (0, 3)) for n, kind in enumerate(kinds))
    relations = tuple(Relation(*pair, 0.5) for pair in pairs)
    with graph.writer(Ontology.load(ontology), "m") as writer:
        writer.add([Document(name, "xxx", events=tuple(events), relations=relations)])


def comparable(triples):
    """Blank nodes differ between a store and a file, so they count but are not told apart."""
    rows = ([str(term) for term in triple] for triple in set(triples))
    rows = (row for row in rows if "ardinality" not in row[1])  # The store rewrites its datatype.
    return sorted(tuple("_" if term[0] == "_" else term for term in row) for row in rows)


def exported(graph, path, inferred):
    graph.export(path, inferred=inferred)
    return {quad.triple for quad in parse(path.read_bytes(), RdfFormat.N_TRIPLES)}


def of_data(rows):
    """Without the schema, which an export completes and leaves as it was stated."""
    return [r for r in rows if r[0] == "_" or not re.search("owl#|rdf-schema#", r[1] + r[2])]


@settings(max_examples=8)
@given(st.lists(steps, min_size=3, max_size=7), st.sampled_from([1, 10_000]))
@example([("infer",), *[("toggle", n) for n in (0, 1, 3)], ("remove", "a"), ("toggle", 0)], 1)
@example([("toggle", 1), ("toggle", 2), ("infer",), ("toggle", 1), ("remove", "b")], 10_000)
@example([("infer",), ("toggle", 4), ("remove", "c"), ("toggle", 7), ("toggle", 4)], 1)
@example([("toggle", 3), ("toggle", 6), ("put", "a", [None] * 3, []), ("toggle", 6)], 10_000)
def test_no_history_leaves_a_stale_or_missing_triple(weather_text, history, chunk):
    with tempfile.TemporaryDirectory() as name, patch("ontokit.graph.view.CHUNK", chunk):
        folder = Path(name)
        (ontology := folder / "weather.ttl").write_text(weather_text)
        graph = EventGraph(folder / "kg")
        for each in "abc":
            chain = [("0", "1", "before"), ("1", "2", "cause")]
            put(graph, ontology, each, ["Storm", "Flood", "Rescue"], chain)
        graph.query("ASK {}")
        for action, *arguments in history:
            if action == "put":
                put(graph, ontology, *arguments)
            elif action == "remove" and arguments[0] in {each.id for each in graph.documents()}:
                graph.remove(*arguments)
            elif action == "toggle" and (path := folder / f"{arguments[0]}.ttl").exists():
                graph.remove(str(path))
                path.unlink()
            elif action == "toggle":
                path.write_text(PREFIXES + STATEMENTS[arguments[0]])
                graph.load(path)
            elif action == "edit":
                ontology.write_text(weather_text + arguments[0])
            elif action == "infer":
                graph.infer()
            indexed = comparable(graph.query("CONSTRUCT WHERE { ?s ?p ?o }"))
            assert of_data(indexed) == of_data(comparable(exported(graph, folder / "x.nt", None)))

        # Closing in parts gives what closing everything at once gives.
        stated = exported(graph, folder / "x.nt", False)
        closed = exported(graph, folder / "x.nt", True)
        seeds = {t for t in closed if t.predicate.value.endswith(("subSuper", "coSuper"))}
        whole = stated | seeds | set(Closure(stated | seeds))
        named = [[r for r in comparable(each) if "_" not in r] for each in (closed, whole)]
        assert of_data(named[0]) == of_data(named[1])
