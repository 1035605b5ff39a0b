"""What an occurrence takes from its mentions. Records' own clusters fix the grouping here."""

import pytest

from ontokit import Ontology
from ontokit.corpus import Argument
from ontokit.graph.derived.occurrences.records import Toll
from ontokit.graph.derived.occurrences.tolls import TollKinds
from ontokit.graph.patient_count import patient_count

# Words that keep one report from being taken for a copy of another.
ASIDES = [
    "Markets reopened slowly after heavy rain.",
    "Parliament debates the budget next spring.",
    "Bishops appealed for calm during evening prayers.",
    "Copper exports doubled over the decade.",
]


@pytest.fixture
def one(grouped, report):
    """The occurrence of some sentences, each in a document of its own with its own fields."""

    def make(*reports):
        documents = []
        for number, each in enumerate(reports):
            text, fields = (each, {}) if isinstance(each, str) else each
            fields = {"date": f"2026-03-0{number + 1}", "cluster": "x"} | fields
            documents.append(report(f"d{number}", f"{text} {ASIDES[number]}", **fields))
        [found] = grouped(*documents).occurrences()
        return found

    return make


def test_the_toll_is_the_latest_and_the_dead_and_injured_stay_apart(one):
    found = one(
        "Rebels killed 14 people and wounded 30 others.",
        ("They killed 25 people. They killed 3 children.", {}),
        "In all there died 20 people.",
        ("Somebody killed 99 people.", {"date": None}),
    )
    assert found.type == "Killing"
    assert found.tolls == (Toll("dead", 20, 14, 99), Toll("injured", 30, 30, 30))


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["It killed 30 people.", "It killed 4 Iranians."], (30, 30, 30)),
        (["It killed 30 people.", "It killed 1 person."], (30, 30, 30)),
        (["It killed 30 miners.", "It killed 24 miners."], (24, 24, 30)),
        (["It killed 30 miners.", "It killed 24 people."], (24, 24, 30)),
        (["It killed 30 people.", "It killed 41 miners."], (41, 30, 41)),
        (["It killed 30 people.", "A revised count says that it killed 24 miners."], (24, 24, 30)),
        (
            ["It killed 25 people.", ("Correction: it killed 16 people.", {"date": "2026-03-01"})],
            (16, 16, 25),
        ),
    ],
)
def test_a_lower_figure_is_the_latest_unless_it_is_of_some_victims(one, texts, expected):
    assert one(*texts).tolls == (Toll("dead", *expected),)


def test_a_late_reprint_does_not_take_the_toll_back(grouped, report, news):
    first = news["wire"].text + " They attacked at noon, when the stalls were full of shoppers."
    texts = first, first.replace("14", "17"), first
    graph = grouped(*(report(f"d{n}", x, f"2026-03-0{n}") for n, x in enumerate(texts, 1)))
    [found] = (each for each in graph.occurrences() if each.type == "Killing")
    assert (found.sources, found.tolls) == (1, (Toll("dead", 17, 14, 17),))


def test_the_best_sentence_has_the_latest_toll(one):
    found = one("M23 killed 14 people in Goma.", "They killed 20 people.", "Some were killed.")
    assert (found.sentence, found.reported) == ("They killed 20 people.", "2026-03-01")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3 men, 4 women and 2 children", 9),
        ("14 people, among them 3 children", 14),
        ("14 people, 3 children", 14),
        ("3 men in Lyon and 5 women in Nice", 8),
        ("3 men in Lyon and five in Nice", None),
        ("3 men in Lyon and five were hurt", 3),
    ],
)
def test_only_a_list_of_patients_is_summed(text, expected):
    words = text.replace(",", "").split()
    spans = [f"{word} {words[n + 1]}" for n, word in enumerate(words) if word.isdigit()]
    patients = [
        Argument("patient", at := text.index(span), at + len(span), span, int(span.split()[0]))
        for span in spans
    ]
    assert patient_count(patients, text) == expected


@pytest.mark.parametrize(
    ("ontology", "dead", "injured"),
    [("ontoevent", "Killing Death", "Bodily-Harm"), ("news", "Die", "Injure")],
)
def test_the_built_in_ontologies_say_what_their_tolls_count(ontology, dead, injured):
    kinds = TollKinds(ontology := Ontology.load(ontology))
    assert {kinds[ontology.type(name).iri] for name in dead.split()} == {"dead"}
    assert kinds[ontology.type(injured).iri] == "injured"
    assert kinds[ontology.type("Attack").iri] == "Attack"


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        (["2026-03", "2026", "2026-03-03"], "2026-03-03"),
        (["2026-03-03", "2026-03-02", "2026-03-03"], "2026-03-03"),
        (["2026-03-03", "2026-03-01"], "2026-03-01/2026-03-03"),
        (["2026-03-01", "story 2026-03-04", "story 2026-03-04"], "2026-03-01"),
        (["2026-03", "story 2026-03-04"], "story 2026-03-04"),
        (["2026-03-04", "story 2026-03-04"], "2026-03-04"),
        ([None, None], None),
    ],
)
def test_the_time(one, times, expected):
    def fields(time):
        basis, _, time = (time or "").rpartition(" ")
        return {"time": time or None, "time_basis": basis or (time and "stated") or None}

    found = one(*(("They fled.", fields(time)) for time in times))
    assert {"time": found.time, "time_basis": found.time_basis} == fields(expected)


@pytest.mark.parametrize(
    ("towns", "expected"),
    [
        ("Congo Congo Goma", "Goma"),
        ("Beni Goma Goma", "Goma"),
        ("Beni Goma", "North Kivu"),
        ("Goma Kano", None),
    ],
)
def test_the_place(one, towns, expected):
    place = one(*(f"They fled {town}." for town in towns.split())).place
    assert (place and place.name) == expected
    assert not place or place.within[-1].name == "DR Congo"


@pytest.mark.parametrize(
    ("agents", "expected"),
    [
        (["Rebels", "Rebels", "M23"], ["M23"]),
        (["M23", "Boko Haram", "M23"], ["M23"]),
        (["M23", "Boko Haram"], ["M23", "Boko Haram"]),
        (["Rebels", "Smith", "Smith"], ["Smith"]),
        (["Rebels", "They"], ["Rebels"]),
    ],
)
def test_the_agents(one, agents, expected):
    assert [each.name for each in one(*(f"{x} fled." for x in agents)).agents] == expected


def test_copies_have_one_vote(grouped, report, news):
    text = news["wire"].text.replace("attacked", "entered")
    copies = (report(f"c{n}", text, "2026-03-03", cluster="x", realis="other") for n in range(3))
    others = (report(f"d{n}", f"Many died. {ASIDES[n]}", cluster="x") for n in range(2))
    [found] = grouped(*copies, *others).occurrences()
    assert (found.sources, len(found.mentions)) == (3, 5)
    assert (found.type, found.realis) == ("Death", "actual")
