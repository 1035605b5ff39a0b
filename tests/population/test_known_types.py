"""Which classes the model knows: by IRI, by a mapping or by name."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import RdfFormat, parse

from ontokit import Ontology, Populator
from ontokit.model.config import Config, Inventory
from ontokit.model.folder import Model
from ontokit.ontology import EventType
from ontokit.ontology.vocabulary import PREFIXES
from ontokit.population.evidence import evidence
from ontokit.population.known_types.catalogue import Catalogue
from ontokit.population.known_types.namesakes import compare

NAMESPACES = {
    "": "http://x.org/w#",
    "ev": "urn:ontokit:ontoevent#",
    "news": "urn:ontokit:news#",
    "maven": "urn:ontokit:maven#",
    "frame": "https://w3id.org/framester/framenet/abox/frame/",
    **PREFIXES,
}
HEADER = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in NAMESPACES.items())
HERE = Path(__file__).parent


def own(*classes, imports=None):
    """Each of `classes` is a name, and what is said of it in Turtle."""
    said = (each.partition(" ") for each in classes)
    turtle = "".join(f":{name} rdfs:subClassOf ok:Event ; {rest} .\n" for name, _, rest in said)
    triples = [quad.triple for quad in parse(HEADER + turtle, RdfFormat.TURTLE)]
    return Ontology("own", [*triples, *(Ontology.load(imports).triples if imports else ())])


def lines(ontology, **options):
    classes = evidence(ontology, **options)
    return [str(each) for each in classes if each.iri.startswith(NAMESPACES[""])]


def found(ontology, text):
    return [(event.trigger, event.type) for event in Populator(ontology).extract(text).events]


@pytest.mark.parametrize(
    ("said", "line"),
    [
        ("Attack", "known by name as ontoevent:Attack"),
        ("Flood", "known by name as news:Flood; 1 seed"),
        ("Justice.Fine", "known by name as ontoevent:Fine"),
        ("Warning", "known by name as maven:Warning"),
        (
            'Attack skos:definition "Ataque violento contra alguien."',
            "known by name as ontoevent:Attack",
        ),
        ('Attack rdfs:label "SYN attack"', "new; label"),
        ("Attack skos:broadMatch ev:Attack", "new; label; under ontoevent:Attack"),
        ("Attack owl:disjointWith ev:Attack", "new; label"),
        ("Attack skos:exactMatch news:Cyberattack", "known by mapping as news:Cyberattack"),
        ("Hit owl:equivalentClass maven:Attack", "known by mapping as maven:Attack"),
        ("Hit skos:closeMatch frame:Attack", "known by mapping as ontoevent:Attack"),
        ("Hit skos:closeMatch frame:Cause_harm", "known by mapping as ontoevent:Bodily-Harm"),
        ("Hit skos:broadMatch frame:Attack", "new; label; under ontoevent:Attack"),
        ("Hit skos:relatedMatch frame:Attack", "new; label"),
        ("Stay skos:closeMatch frame:Presence", "new; label; under maven:Presence"),
        ("Disaster skos:narrowMatch news:Flood", "known by mapping as news:Flood; 1 seed"),
        ("Wrong skos:closeMatch news:Crime", "known by mapping as news:Kidnap, news:Theft; 1 seed"),
        (
            'Hit skos:exactMatch ev:Attack ; skos:altLabel "bomb"',
            "known by mapping as ontoevent:Attack",
        ),
        ('Leak skos:example "Gas leaked out.", "It [seeped]."', "new; label, 2 examples"),
        ('Attack skos:example "She had an asthma [attack]."', "new; label, 1 example"),
        ('Attack skos:example "Gout attacks hurt."', "new; label, 1 example"),
        (
            'Attack skos:example "Rebels [attacked] the town."',
            "known by name as ontoevent:Attack; 1 example",
        ),
        (
            'Arrest skos:example "He was [nicked] on Friday."',
            "known by name as ontoevent:Arrest; 1 example",
        ),
        ('Robbery rdfs:comment "UCR offence code 120."', "known by name as ontoevent:Robbery"),
        (
            'Drowning skos:closeMatch ev:Death ; skos:definition "A person dies under water."',
            "new; label, definition; under ontoevent:Death",
        ),
        (
            'Drowning skos:exactMatch frame:Death ; skos:definition "A person dies under water."',
            "known by mapping as ontoevent:Death",
        ),
        (
            'Larceny skos:closeMatch ev:Theft ; skos:definition "Someone steals property."',
            "known by mapping as ontoevent:Theft",
        ),
        ("E17", "nothing to go on"),
    ],
)
def test_what_a_class_is_to_the_model(said, line):
    assert lines(own(said)) == [f"{said.split()[0]}: {line}"]


def test_a_definition_says_whether_a_name_is_the_known_one():
    catalogue = Catalogue(Model())
    rows = [line.split("\t") for line in (HERE / "namesakes.tsv").read_text().splitlines()]
    parted = {"same": [], "other": []}
    for kind, name, definition in rows:
        known = catalogue.types[catalogue.named(name)]
        parted[kind].append(compare(EventType("", name, name, definition), known) == "other")
    assert not any(parted["same"])
    assert sum(parted["other"]) >= 0.95 * len(parted["other"])


@pytest.mark.parametrize(
    "said",
    [
        'Elect skos:definition "A taxpayer chooses a tax treatment."',
        'Pardon skos:definition "A priest absolves a penitent of sin."',
    ],
)
def test_a_doubtful_namesake_is_named(said, caplog):
    lines(own(said))
    assert f"owl:disjointWith <urn:ontokit:ontoevent#{said.split()[0]}>" in caplog.text


def test_an_illness_gets_no_bombings(caplog):
    text = "Jets bombed the town."
    assert found(own('Attack rdfs:comment "Violence against people."'), text) == [
        ("bombed", "Attack")
    ]
    assert "not taken" not in caplog.text
    assert found(own('Attack rdfs:comment "An episode of illness."'), text) == []
    assert "skos:exactMatch <urn:ontokit:ontoevent#Attack>" in caplog.text
    insisted = 'Attack rdfs:comment "An episode of illness." ; skos:exactMatch ev:Attack'
    assert found(own(insisted), text) == [("bombed", "Attack")]


def test_a_namesake_in_another_sense_leaves_the_words_that_the_model_is_sure_of():
    ontology = own('Attack rdfs:comment "An episode of illness."')
    assert found(ontology, "The attack on the embassy left four dead.") == []
    assert found(ontology, "She had an asthma attack.") == [("attack", "Attack")]


def test_half_of_a_compound_label_is_not_enough():
    ontology = own('SchoolClosure skos:definition "A school is shut."')
    assert found(ontology, "The college closed for a week.") == [("closed", "SchoolClosure")]
    assert found(ontology, "The hospital closed in 2010.") == []


def test_a_class_takes_the_events_of_all_its_heads():
    harm = own("Harm skos:closeMatch ev:Bodily-Harm, news:Earthquake, maven:Warning")
    triggers = [each for each, _ in found(harm, "The quake injured six. Officials warned them.")]
    assert triggers == ["quake", "injured", "warned"]


def test_classes_that_are_the_same_share_a_trigger():
    ontology = own("Assault skos:exactMatch ev:Attack", imports="ontoevent")
    assert found(ontology, "Jets bombed it.") == [("bombed", "Assault"), ("bombed", "Attack")]


def test_one_of_the_classes_that_are_close_to_a_type_takes_its_events():
    choking = 'Choking skos:closeMatch frame:Death ; rdfs:comment "Someone gets no air."'
    dying = "Dying skos:closeMatch frame:Death"
    drowning = "Drowning rdfs:subClassOf :Dying ; skos:closeMatch frame:Death"
    assert lines(own(choking, dying, drowning)) == [
        "Choking: new; label, definition; under ontoevent:Death",
        "Drowning: new; label; under ontoevent:Death",
        "Dying: known by mapping as ontoevent:Death",
    ]


@pytest.mark.parametrize("target", ["ev:Killing", "frame:Killing"])
def test_exact_matches_keep_their_events_from_a_close_one(target):
    exact = (f"{name} skos:exactMatch {target}" for name in ("E1", "E2"))
    assert lines(own(*exact, f"Murder skos:closeMatch {target}")) == [
        "E1: known by mapping as ontoevent:Killing",
        "E2: known by mapping as ontoevent:Killing",
        "Murder: new; label; under ontoevent:Killing",
    ]


def test_a_subclass_keeps_its_trigger_whatever_the_inventories():
    shooting = "Shooting rdfs:subClassOf :Force ; skos:exactMatch ev:Use-Firearm"
    ontology = own("Force skos:exactMatch news:Attack", shooting)
    events = found(ontology, "Jets bombed the town. Police shot a man.")
    assert events == [("bombed", "Force"), ("shot", "Shooting")]


def test_a_mapping_to_no_type_is_named(caplog):
    assert lines(own("Deluge skos:exactMatch news:Flod")) == ["Deluge: new; label"]
    assert "urn:ontokit:news#Flod" in caplog.text


def test_a_trained_model_lends_its_own_types():
    folder = HERE / "format_1" / "ontoed"
    mapped = f"Dice skos:exactMatch <{Model(folder).ontology().type('Chop').iri}>"
    assert lines(own("Attack", "Bake", mapped), model=folder) == [
        "Attack: new; label",
        "Bake: known by name as Bake",
        "Dice: known by mapping as Chop",
    ]


@given(st.dictionaries(st.sampled_from("ABXY"), st.lists(st.integers(0, 3), unique=True)))
def test_lending_gives_each_class_its_columns_and_no_others(heads):
    config = Config("", (Inventory(("A", "B")), Inventory(("C", "D")))).lending(heads)
    assert len(set(config.types)) == 4
    assert {name: sorted(config.heads_of(name)) for name in heads} == {
        name: sorted(columns) for name, columns in heads.items()
    }


def test_info_needs_no_graph(cli, tmp_path):
    classes = ":Flood a owl:Class . :Frost a owl:Class . :E17 a owl:Class ."
    (tmp_path / "own.ttl").write_text(HEADER + classes)
    assert cli("info", "--ontology", "own.ttl").stdout.splitlines() == [
        "classes: 1 known, 1 new, 1 nothing to go on",
        "  E17: nothing to go on",
        "  Flood: known by name as news:Flood; 1 seed",
        "  Frost: new; label",
    ]
    assert not (tmp_path / "kg").exists()


def test_info_uses_the_examples_that_a_graph_remembers(cli, tmp_path):
    record = {"text": "It froze.", "events": [{"start": 3, "end": 8, "type": "E17"}]}
    Populator(own("E17"), examples=[record]).populate([record], graph=tmp_path / "kg")
    summary = json.loads(cli("info", "--json").stdout)
    (only,) = summary["classes"]
    assert (summary["documents"], only["status"], only["labelled"]) == (1, "new", 1)


def test_eso_is_known_through_its_frames(shared):
    classes = {each.name: each for each in evidence(shared / "owl/eso/ESO_Version2.owl")}
    assert classes["Injuring"].heads == ("ontoevent:Bodily-Harm",)
    assert not classes["Decreasing"].heads
    assert "ontoevent:Cause-Change-Of-Position-On-A-Scale" in classes["Decreasing"].broader


@pytest.mark.parametrize(("file", "known"), [("ESO_Version2.owl", 32), ("CEO_version_1.owl", 53)])
def test_real_close_matches_are_not_taken_for_narrower_classes(shared, file, known):
    assert sum(bool(each.heads) for each in evidence(shared / "owl/eso" / file)) == known


def test_a_close_match_takes_only_the_surer_events():
    def confidences(kind):
        read = Populator(own(f"Shift skos:{kind} maven:Motion"), links=False).read(texts)
        return [event.confidence for document in read for event in document.events]

    verbs = ["moved", "pushed", "drove", "rolled", "slid", "swung", "drifted", "pulled", "shifted"]
    texts = [{"text": f"The {what} {verb} on."} for verb in verbs for what in ("cart", "debate")]
    exact, close = confidences("exactMatch"), confidences("closeMatch")
    assert [each for each in exact if each >= 0.55] == close != exact
