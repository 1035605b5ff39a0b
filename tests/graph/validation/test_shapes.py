import shutil
from collections import Counter

import pyshacl
import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st

from ontokit import EventGraph, Ontology
from ontokit.errors import GraphError, OntologyError
from ontokit.graph.validation import incremental, parts
from ontokit.resources import REASONING

# Shapes that read a document alone, its neighbours, the shared triples and the whole graph.
SHAPES = """
:Own sh:targetClass ev:Life ; sh:property [
    sh:path [ sh:inversePath ok:before ] ; sh:maxCount 1 ; sh:message "own" ] .
:Linked sh:targetSubjectsOf :echoes ; sh:property [
    sh:path ( :echoes ok:triggerIs ) ; sh:hasValue "died" ; sh:message "linked" ] .
:Echoed sh:targetClass ok:EventMention ; sh:property [
    sh:path [ sh:inversePath :echoes ] ; sh:maxCount 0 ; sh:message "echoed" ] .
:Banned sh:targetClass ok:EventMention ; sh:property [
    sh:path ( ok:instanceOf :banned ) ; sh:maxCount 0 ; sh:message "banned" ] .
:Rare sh:targetObjectsOf ok:instanceOf ; sh:property [
    sh:path [ sh:inversePath ok:instanceOf ] ; sh:maxCount 3 ; sh:message "rare" ] .
:Named sh:targetNode doc:a ; sh:class nif:Context ; sh:message "named" .
:Selected a sh:NodeShape ; sh:target [ a sh:SPARQLTarget ;
    sh:select 'SELECT ?this { ?this <urn:ontokit:core#triggerIs> "sued" }' ] ;
    sh:class ev:Sue ; sh:message "selected" .
:Unique sh:targetClass nif:Context ; sh:sparql [ sh:message "unique" ; sh:select '''
    PREFIX nif: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#>
    SELECT $this ?value { $this nif:isString ?t . ?value nif:isString ?t FILTER(?value != $this) }
    ''' ] .
"""
STATEMENTS = [
    "mention:a_0-4 :echoes mention:b_0-4 .",
    ":note :echoes mention:c_0-4 .",
    "ev:Death :banned true .",
    "ev:Sue rdfs:subClassOf ev:Life .",
    "mention:b_0-4 ok:before mention:a_5-9 . mention:c_0-4 ok:before mention:a_5-9 .",
    'mention:a_0-4 ok:realis "perhaps" ; ok:cause ev:Sue .',
    ":same owl:propertyChainAxiom (ok:instanceOf [ owl:inverseOf ok:instanceOf ]) ;"
    " rdfs:subPropertyOf :echoes .",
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


@settings(max_examples=12)
@given(st.lists(CHANGES, min_size=4, max_size=8), st.sampled_from([1, 6, 1000]))
def test_after_any_changes_the_answer_is_that_of_pyshacl_on_the_whole_graph(make, changes, size):
    kg, loaded = make(), set()
    file = kg.save(SHAPES)
    kg.add("a", (0, "before", 1))
    kg.add("b", (0, "before", 2), (1, "before", 2))
    prefixes = kg.graph.prefixes
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parts, "PART", size)
        kg.graph.validate([file])
        for verb, *what in changes:
            if verb == "add":
                kg.add(what[0], (0, "cause", 1), words=what[1], kind=what[2])
            elif verb == "toggle":
                loaded ^= {what[0]}
                if what[0] in loaded:
                    kg.load(STATEMENTS[what[0]], f"{what[0]}.ttl")
                else:
                    kg.graph.remove(str(kg.folder / f"{what[0]}.ttl"))
            elif verb == "infer":
                kg.graph.infer()
            elif what[0] in {document.id for document in kg.graph.documents()}:
                kg.graph.remove(what[0])
            found = Counter(
                (
                    prefixes.get(prefix, "") + name if prefix in prefixes else f.focus[1:-1],
                    f.message,
                )
                for f in kg.graph.validate([file]).findings
                for prefix, _, name in [f.focus.partition(":")]
                if f.check == "shape"
            )
            assert found == plain_pyshacl(kg.graph, file)


def test_only_what_changed_is_checked_again(kg, monkeypatch):
    monkeypatch.setattr(parts, "PART", 5)
    for name in "abc":
        kg.add(name)
    kg.graph.infer()
    assert kg.graph.validate().findings == ()
    checked, window = [], incremental.Window
    monkeypatch.setattr(
        incremental, "Window", lambda *a: checked.append(set(a[1].documents)) or window(*a)
    )
    kg.add("d", words=["died"], realis="perhaps")
    assert faults(kg.graph.validate()) == [("mention:d_0-4", "ok:realis", '"perhaps"')]
    assert checked == [{"d"}]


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


def test_a_damaged_or_missing_cache_changes_nothing(kg):
    kg.add("a", (0, "before", 0), realis="perhaps")
    report, cache = kg.graph.validate(), kg.folder / "kg/cache/validation"
    assert {finding.check for finding in report.findings} == {"shape", "cycle"}
    assert kg.graph.validate() == report
    for path in list(cache.iterdir()):
        path.write_bytes(path.read_bytes()[:50])
    assert kg.graph.validate() == report
    shutil.rmtree(cache)
    assert kg.graph.validate() == report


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
