from collections import Counter
from datetime import UTC, datetime, timedelta

import pyshacl
import pytest
import rdflib
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ontokit import EventGraph, Ontology
from ontokit.errors import GraphError, OntologyError
from ontokit.ontology.vocabulary import NIF
from ontokit.resources import REASONING

IS_DEATH = """:isDeath a sh:SPARQLFunction ; sh:parameter [ sh:path ev:word ] ;
    sh:returnType xsd:boolean ; sh:ask 'ASK { FILTER($word = "died") }' ."""
# Shapes that read a document alone, its neighbours, the shared triples and the whole graph.
SHAPES = {
    "own": """:Own sh:targetClass ev:Life ; sh:property [
        sh:path [ sh:inversePath ok:before ] ; sh:maxCount 1 ; sh:message "own" ] .""",
    "linked": """:Linked sh:targetSubjectsOf :echoes ; sh:property [
        sh:path ( :echoes ok:triggerIs ) ; sh:hasValue "died" ; sh:message "linked" ] .""",
    "echoed": """:Echoed sh:targetClass ok:EventMention ; sh:property [
        sh:path [ sh:inversePath :echoes ] ; sh:maxCount 0 ; sh:message "echoed" ] .""",
    "banned": """:Banned sh:targetClass ok:EventMention ; sh:property [
        sh:path ( ok:instanceOf :banned ) ; sh:maxCount 0 ; sh:message "banned" ] .""",
    "rare": """:Rare sh:targetObjectsOf ok:instanceOf ; sh:property [
        sh:path [ sh:inversePath ok:instanceOf ] ; sh:maxCount 5 ; sh:message "rare" ] .""",
    "same word": """:Word sh:targetClass ok:EventMention ; sh:property [ sh:maxCount 1 ;
        sh:path ( ok:triggerIs [ sh:inversePath [ sh:alternativePath ( ok:triggerIs :p ) ] ] ) ;
        sh:message "same word" ] .""",
    "named": ':Named sh:targetNode doc:c ; sh:class nif:Context ; sh:message "named" .',
    "closed": """:Closed sh:targetClass nif:Context ; sh:closed true ; sh:message "closed" ;
        sh:ignoredProperties ( rdf:type ) ; sh:property [ sh:path nif:isString ] .""",
    "off": """:Off sh:targetClass nif:Context ; sh:deactivated true ;
        sh:property [ sh:path :p ; sh:minCount 1 ; sh:message "off" ] .""",
    "selected": """:Selected a sh:NodeShape ; sh:target [ a sh:SPARQLTarget ;
        sh:select 'SELECT ?this { ?this <urn:ontokit:core#triggerIs> "sued" }' ] ;
        sh:class ev:Sue ; sh:message "selected" .""",
    "unique": """:Unique sh:targetClass nif:Context ; sh:sparql [ sh:message "unique" ;
        sh:select '''PREFIX nif: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#>
        SELECT $this ?value {
            $this nif:isString ?t . ?value nif:isString ?t FILTER(?value != $this) }''' ] .""",
    "expression": IS_DEATH
    + """:Both sh:targetClass ok:EventMention ; sh:property [ sh:path :p ; sh:maxCount 1 ] ;
        sh:expression [ :isDeath ( [ sh:path ok:triggerIs ] ) ] ; sh:message "expression" .""",
    "triple rule": """:Marker sh:targetClass ev:Death ;
        sh:rule [ a sh:TripleRule ; sh:subject :all ; sh:predicate :has ; sh:object sh:this ] .
        :Few sh:targetNode :all ;
        sh:property [ sh:path :has ; sh:maxCount 5 ; sh:message "triple rule" ] .""",
    "query rule": """:Doubter sh:targetClass ev:Death ; sh:rule [ a sh:SPARQLRule ; sh:construct
        'CONSTRUCT { $this <urn:x:doubt> 1 } WHERE { $this <urn:ontokit:core#before> ?o }' ] ;
        sh:property [ sh:path :doubt ; sh:maxCount 0 ; sh:message "query rule" ] .""",
}
STATEMENTS = [
    "mention:a_0-4 :echoes mention:b_0-4 .",
    ":note :echoes mention:c_0-4 .",
    "ev:Death :banned true .",
    "ev:Sue rdfs:subClassOf ev:Life .",
    "mention:b_0-4 ok:before mention:a_5-9 . mention:c_0-4 ok:before mention:a_5-9 .",
    'mention:a_0-4 ok:realis "perhaps" ; ok:cause ev:Sue .',
    ":same owl:propertyChainAxiom (ok:instanceOf [ owl:inverseOf ok:instanceOf ]) ;"
    " rdfs:subPropertyOf :echoes .",
    "ev:Death rdfs:subClassOf [ owl:onProperty ok:before ; owl:hasValue ev:Sue ] .",
]
CHANGES = st.one_of(
    st.tuples(
        st.just("add"),
        st.sampled_from("abc"),
        st.sampled_from([("died", "sued"), ("sued", "died"), ("paid", "fled", "died")]),
        st.sampled_from(["Death", "Sue"]),
    ),
    st.tuples(st.just("toggle"), st.sampled_from(range(len(STATEMENTS)))),
    st.tuples(st.just("remove"), st.sampled_from("abc")),
    st.tuples(st.just("infer")),
)


def faults(report):
    return [(f.focus, f.path, f.value) for f in report.findings if f.severity == "violation"]


def plain_pyshacl(graph, file):
    """What pySHACL finds when it is given the whole graph at once."""
    shapes = rdflib.Graph()
    for path in (file, *(REASONING / "shapes").glob("*.ttl")):
        shapes.parse(path)
    _, report, _ = pyshacl.validate(graph.to_rdflib(), shacl_graph=shapes, advanced=True)
    query = """SELECT DISTINCT ?focus ?message ?value { [] sh:result ?result .
        ?result sh:focusNode ?focus ; sh:resultMessage ?message
        OPTIONAL { ?result sh:value ?value } }"""
    return Counter((str(row.focus), str(row.message)) for row in report.query(query))


def by_focus(graph, file):
    """What `validate` finds, in the form of `plain_pyshacl`."""
    prefixes = graph.prefixes
    return Counter(
        (prefixes[prefix] + name if prefix in prefixes else f.focus[1:-1], f.message)
        for f in graph.validate([file]).findings
        for prefix, _, name in [f.focus.partition(":")]
        if f.check == "shape"
    )


@pytest.fixture
def part_sizes(monkeypatch):
    """How many documents pySHACL is given in each call, with one document to a chunk."""
    sizes, validate = [], pyshacl.validate
    context = rdflib.URIRef(NIF.Context.value)

    def counting(data, **options):
        sizes.append(len(set(data.subjects(rdflib.RDF.type, context))))
        return validate(data, **options)

    monkeypatch.setattr("ontokit.graph.view.CHUNK", 1)
    monkeypatch.setattr(pyshacl, "validate", counting)
    return sizes


def add_long(kg, name, *links, words=("died", "sued", "paid"), **options):
    """A document with more triples than the ontology, so that it makes a part by itself."""
    kg.add(name, *links, words=(*words, *(f"{name}{n:03}" for n in range(25))), **options)


@settings(max_examples=15)
@given(
    st.lists(CHANGES, max_size=6), st.sets(st.sampled_from(sorted(SHAPES)), min_size=1, max_size=2)
)
@example([("toggle", 0), ("toggle", 1), ("toggle", 2)], {"linked", "echoed", "banned", "named"})
@example([("toggle", 4), ("toggle", 5), ("infer",)], {"own", "closed", "off"})
@example([("toggle", 7), ("infer",)], {"own"})
def test_the_answer_is_that_of_pyshacl_on_the_whole_export(make, changes, names):
    kg, loaded = make(), set()
    file = kg.save("\n".join(SHAPES[name] for name in sorted(names)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ontokit.graph.view.CHUNK", 1)
        add_long(kg, "a", (0, "before", 1))
        add_long(kg, "b", (0, "before", 2), (1, "before", 2))
        add_long(kg, "c")
        for verb, *what in changes:
            if verb in ("add", "remove") and what[0] in {d.id for d in kg.graph.documents()}:
                kg.graph.remove(what[0])
            if verb == "add":
                add_long(kg, what[0], (0, "cause", 1), words=what[1], kind=what[2])
            elif verb == "toggle":
                loaded ^= {what[0]}
                if what[0] in loaded:
                    kg.load(STATEMENTS[what[0]], f"{what[0]}.ttl")
                else:
                    kg.graph.remove(str(kg.folder / f"{what[0]}.ttl"))
            elif verb == "infer":
                kg.graph.infer()
        assert by_focus(kg.graph, file) == plain_pyshacl(kg.graph, file)


@pytest.mark.parametrize(
    "name", ["rare", "same word", "selected", "unique", "expression", "triple rule", "query rule"]
)
def test_a_shape_that_may_cross_documents_gets_the_whole_graph(kg, part_sizes, name):
    for document in "ab":
        kg.add(document, (0, "before", 1))
    file = kg.save(SHAPES[name])
    found = by_focus(kg.graph, file)
    assert part_sizes == [2]
    assert {message for _, message in found} == {name}
    assert found == plain_pyshacl(kg.graph, file)


def test_core_shapes_get_a_few_documents_at_a_time(kg, part_sizes):
    for name in "abc":
        add_long(kg, name, (0, "cause", 1))
    kg.add("d", words=["died"], realis="perhaps")
    kg.graph.infer()
    report = kg.graph.validate([kg.save(SHAPES["own"])])
    assert faults(report) == [("mention:d_0-4", "ok:realis", '"perhaps"')]
    assert part_sizes == [1, 1, 1, 1]


def test_a_shape_that_reads_the_clock_is_run_again(kg, monkeypatch):
    now = datetime.now(UTC)
    kg.add("a")
    kg.load(f':task :due "{(now + timedelta(days=1)).isoformat()}"^^xsd:dateTime .')
    file = kg.save(""":S sh:targetSubjectsOf :due ;
        sh:sparql [ sh:select "SELECT $this { $this <urn:x:due> ?d FILTER(?d < NOW()) }" ] .""")
    assert kg.graph.validate([file]).conforms
    monkeypatch.setattr("rdflib.plugins.sparql.sparql.QueryContext.now", now + timedelta(days=2))
    assert not kg.graph.validate([file]).conforms


def test_what_a_rule_derives_is_not_stored(kg):
    kg.add("a")
    kg.graph.validate([kg.save(SHAPES["triple rule"])])
    assert not kg.graph.query("ASK { ?s <urn:x:has> ?o }")


def test_a_path_is_shown_in_the_syntax_of_sparql(kg):
    kg.add("a")
    shape = """:S sh:targetNode doc:a ; sh:minCount 99 ; sh:path (
        [ sh:inversePath ok:before ]
        [ sh:zeroOrMorePath [ sh:alternativePath ( ok:cause ok:equal ) ] ] ) ."""
    [(_, path, _)] = faults(kg.graph.validate([kg.save(shape)]))
    assert path == "(^ok:before) / ((ok:cause | ok:equal)*)"


def test_an_edit_to_the_shapes_or_the_ontology_takes_effect(kg):
    own = kg.save(":Gale rdfs:subClassOf ok:Event .", "own.ttl")
    kg.graph.load(kg.save(":g a :Gale .", "data.ttl"), ontology=Ontology.load(own))
    shape = ":S sh:targetClass :{} ; sh:property [ sh:path :speed ; sh:minCount 1 ] ."
    assert not kg.graph.validate([kg.save(shape.format("Gale"))]).conforms
    file = kg.save(shape.format("Storm"))
    assert kg.graph.validate([file]).conforms
    kg.save(":Gale rdfs:subClassOf ok:Event, :Storm .", "own.ttl")
    assert faults(kg.graph.validate([file])) == [("ev:g", "ev:speed", "")]


def test_shapes_see_learned_correlations(kg):
    kg.add("a")
    pair = ":d{0} a ev:Death ; ok:cause :s{0} . :s{0} a ev:Sue ."
    kg.load(" ".join(map(pair.format, range(40))))
    file = kg.save(":S sh:targetClass ok:Correlation ; sh:class :Nothing .")
    assert kg.graph.validate([file]).conforms
    kg.graph.correlate()
    learned = kg.graph.query("SELECT ?c { ?c a ok:Correlation }")
    assert len(faults(kg.graph.validate([file]))) == len(learned) > 0


@pytest.mark.parametrize("name", ["ontoevent", "maven"])
def test_the_built_in_ontologies_are_valid_when_closed(tmp_path, name):
    graph = EventGraph(tmp_path / "kg")
    with graph.writer(Ontology.load(name), "model"):
        pass
    graph.infer()
    assert graph.validate().findings == ()


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        (":e a ok:EventMention .", "one trigger"),
        ('mention:a_0-4 ok:triggerIs "other" .', "one trigger"),
        ("mention:a_0-4 ok:instanceOf :Unknown .", "event type"),
        (
            ':e a ok:EventMention ; ok:triggerIs "x" ; nif:beginIndex 3 ; nif:endIndex 2 .',
            "its end",
        ),
        (':e a ok:EventMention ; ok:triggerIs "x" ; ok:confidence 1.5 .', "0 to 1"),
        (':e a ok:EventMention ; ok:triggerIs "x" ; ok:confidence "hi"^^xsd:double .', "0 to 1"),
        ("[] a owl:Axiom ; ok:confidence -1 .", "link's confidence"),
        ("mention:a_0-4 ok:before ev:Sue .", "never a type and a mention"),
        ("ev:Sue ok:cause mention:a_0-4 .", "never a type and a mention"),
        (':d a nif:Context ; nif:isString "x" ; dcterms:date "May" .', "ISO 8601"),
    ],
)
def test_each_built_in_shape_can_fail(kg, statement, message):
    kg.add("a")
    kg.load(statement)
    [violation] = [f for f in kg.graph.validate().findings if f.severity == "violation"]
    assert message in violation.message


def test_a_number_keeps_its_datatype_when_it_is_reached_from_far_away(kg):
    kg.add("a")
    kg.load('mention:a_0-4 :rank "07"^^xsd:int . :list :holds mention:a_0-4 .')
    shape = ":S sh:targetSubjectsOf :holds ; sh:property [ sh:path (:holds :rank) ; {} ] ."
    assert kg.graph.validate(
        [kg.save(shape.format("sh:datatype xsd:int ; sh:minCount 1"))]
    ).conforms
    assert not kg.graph.validate([kg.save(shape.format("sh:datatype xsd:integer"))]).conforms


@pytest.mark.parametrize(
    ("shape", "cause"),
    [
        (":a :b :c .", "holds no SHACL shapes"),
        (":S sh:targetNode :a ; ;; oops", r"shapes\.ttl: line \d+"),
        (':S sh:targetNode :a ; sh:property [ sh:path :p ; sh:minCount "x" ] .', "minCount"),
        (':S sh:targetNode :a ; sh:sparql [ sh:select "SELEKT" ] .', "cannot be run"),
        (
            ':S sh:target [ sh:select "SELECT ?this { SERVICE <urn:x:s> { ?this a ?c } }" ] .',
            "refused",
        ),
        (':S sh:target [ sh:select "SELECT ?this FROM <urn:x:s> { ?this a ?c }" ] .', "refused"),
        (':S sh:targetNode :a ; sh:js [ sh:jsFunctionName "f" ] .', "JavaScript"),
        (':S sh:target [ a sh:JSTarget ; sh:jsFunctionName "f" ] .', "JavaScript"),
        (':S sh:targetNode :a ; sh:rule [ a sh:JSRule ; sh:jsFunctionName "f" ] .', "Rule must be"),
        (":S sh:targetNode :a ; sh:property [ sh:path :p ; sh:values 1 ] .", "sh:values"),
        (":shapes sh:entailment <http://www.w3.org/ns/entailment/RDFS> .", "entailment"),
        (
            ':S sh:targetNode :a ; sh:sparql [ sh:select "SELECT $this { MINUS { ?a ?b ?c } }" ] .',
            "MINUS",
        ),
    ],
)
def test_faulty_shapes_are_refused(kg, shape, cause):
    kg.add("a")
    with pytest.raises((GraphError, OntologyError), match=cause):
        kg.graph.validate([kg.save(shape)])


def test_the_command_fails_on_a_violation_and_not_on_a_warning(kg, cli):
    kg.add("a", words=["\x1b[2J"])
    options = ("validate", "--graph", kg.graph.path, "--shapes")
    shape = """:S sh:targetClass ok:EventMention ; sh:property [ sh:path ok:triggerIs ;
        sh:pattern "^[a-z]+$" ; sh:message "a word" ; sh:severity sh:{} ] ."""
    assert cli(*options, kg.save(shape.format("Violation")), status=1).stdout.splitlines() == [
        "violation: a word",
        r'  mention:a_0-4 ok:triggerIs "\u001B[2J"',
        "not valid: 1 violation",
    ]
    assert cli(*options, kg.save(shape.format("Warning"))).stdout.endswith("\nvalid: 1 warning\n")
    assert "no graph" in cli("validate", status=1).stderr
