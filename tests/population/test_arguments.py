import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontokit import Populator
from ontokit.model.roles import Name
from ontokit.population.arguments import Phrases
from ontokit.population.english.numbers import count_of
from ontokit.population.entities.short_names import Names
from ontokit.population.entities.whole_names import whole_names

GOMA = {"text": "Rebels killed 14 people in Goma on Tuesday.", "date": "2026-03-05"}


def roles(event):
    return {(each.role, each.text) for each in event.arguments}


def test_an_event_has_its_participants_place_and_date(populator):
    [document] = populator.read([GOMA])
    [event] = document.events
    assert [(each.role, each.start, each.end, each.count) for each in event.arguments] == [
        ("agent", 0, 6, None),
        ("patient", 14, 23, 14),
        ("place", 27, 31, None),
        ("time", 35, 42, None),
    ]
    assert all(0.5 < each.confidence <= 1 for each in event.arguments)
    assert (event.time, event.place.geonames, event.place.country) == ("2026-03-03", 216281, "CD")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Two guards were shot by a gunman.", {("patient", "Two guards"), ("agent", "a gunman")}),
        ("The arrest of the mayor was a surprise.", {("patient", "the mayor")}),
        ("No one was killed.", set()),
        ("None of the passengers died.", set()),
        ("No fewer than 30 miners died.", {("patient", "No fewer than 30 miners")}),
        ("France and Germany signed it.", {("agent", "France"), ("agent", "Germany")}),
        (
            "Trinidad and Tobago and Cuba signed it.",
            {("agent", "Trinidad and Tobago"), ("agent", "Cuba")},
        ),
    ],
)
def test_roles_follow_the_sentence(populator, text, expected):
    trigger = re.search("shot|arrest|killed|died|signed", text)
    record = {"text": text, "events": [{"start": trigger.start(), "end": trigger.end()}]}
    [document] = populator.annotate([record])
    assert roles(document.events[0]) - {("patient", "it")} == expected


@pytest.mark.parametrize(
    ("span", "expected"),
    [("about 6", [6000]), ("000 people", [6000]), (",000", [6000]), ("about", [])],
)
def test_a_span_that_the_model_cut_short_gives_no_wrong_count(span, expected):
    start = (text := "It killed about 6,000 people.").index(span)
    found = Phrases(text, []).arguments("patient", start, start + len(span), 0.9)
    assert [each.count for each in found] == expected


@pytest.mark.parametrize(
    ("role", "text", "name", "kind", "expected"),
    [
        ("patient", "five US Marines", "US Marines", "organisation", (5, None, None)),
        (
            "patient",
            "the US Marines",
            "US Marines",
            "organisation",
            (None, "US Marines", "organisation"),
        ),
        ("patient", "the son of Ann Lee", "Ann Lee", "person", (None, None, None)),
        ("agent", "Hamas militants", "Hamas", "organisation", (None, "Hamas", "organisation")),
        ("agent", "Walmart shoppers", "Walmart", "organisation", (None, None, None)),
        ("agent", "rebels in eastern Ukraine", "Ukraine", "place", (None, None, None)),
        ("patient", "the victory over Ann Lee", "Ann Lee", "person", (None, None, None)),
        ("agent", "Kent Police", "Kent Police", "place", (None, "Kent Police", "organisation")),
        ("agent", "Ann Court", "Ann Court", "person", (None, "Ann Court", "person")),
        ("place", "Leer", "Leer", "person", (None, "Leer", "place")),
    ],
)
def test_an_argument_has_an_entity_only_if_it_is_that_name(role, text, name, kind, expected):
    names = [Name(start := text.index(name), start + len(name), kind)]
    [found] = Phrases(text, names).arguments(role, 0, len(text), 0.9)
    assert (found.count, found.entity, found.kind) == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("It killed [at least 17 people].", [("at least 17 people", 17)]),
        ("It was hit at [about 8 p.m]. today.", [("about 8 p.m.", None)]),
        ("It killed at [least 17 people].", [("at least 17 people", 17)]),
        ("It hit [the site of] the fair.", [("the site", None)]),
        ("It hit [a ship (the Ada]).", [("a ship (the Ada)", 1)]),
        ("It killed Ann Lee, [16], today.", [("16", None)]),
        ("In Homs, [16] died.", [("16", 16)]),
        ("KYIV, July 8 ([Reuters) - Two men] died.", [("Two men", 2)]),
        ("Two die\n[PARIS], Texas — Two men died.", []),
        ("[Ann Lee] - the mayor - died.", [("Ann Lee", None)]),
        ("By [Ann Lee Staff Writer Two men] died.", [("Two men", 2)]),
        ("By ANN LEE, [Associated Press Writer Two men] died.", [("Two men", 2)]),
        ("By [Ann Lee and Tod Roe] | Staff Reporters. Two men died.", []),
        ("By [Ann Lee] alee@example.com Two men died.", []),
        ("By [Ann Lee A man] died.", [("A man", 1)]),
        ("Two die\nBy [Ann Lee]\nTwo men died.", []),
        ("LIMA (AP) Peru's mayor died. [LIMA] mourned.", [("LIMA", None)]),
        ("[LIMA (AP) Two men] died.", [("Two men", 2)]),
        ("It hit a 14-[year-old boy].", [("14-year-old boy", 1)]),
        ("[17]-year-old shot", [("17-year-old", 1)]),
        ("It hit Lee'[s family].", [("family", None)]),
        ("An anti-[Assad] rally", [("Assad", None)]),
        ("By March [Ann Lee] had died.", [("Ann Lee", None)]),
        ("By March [two CNN reporters] had died.", [("two CNN reporters", 2)]),
        ("By March [CNN reporters] had died.", [("CNN reporters", None)]),
        ("Man Hit By [Drunk Driver], Reporter Says", [("Drunk Driver", None)]),
        ("A flood. Photo: [AP Two men] died.", [("Two men", 2)]),
        ("It killed [two men (AP Photo/Ann Lee]).", [("two men", 2)]),
        ("Call [953-6010 or 800]-555-0106.", []),
        ("Call [two men at (318) 555]-0146.", [("two men", 2)]),
        ("Call [01632 960123].", []),
        ("Write to [desk@example.com].", []),
        ("Not [a single person] died.", []),
        ("[Not one person] died.", []),
        ("Not one but [two men] died.", [("two men", 2)]),
        ("Neither [driver] died.", []),
        ("Neither the driver nor [a child] died.", []),
        ("None of the injured were [British].", []),
        ("None of the men shot [a child].", [("a child", 1)]),
        ("No fewer than [30 men] died.", [("30 men", 30)]),
        ("It killed [500-1000] there.", [("500-1000", 500)]),
        ("It killed [850-1250 people].", [("850-1250 people", 850)]),
    ],
)
def test_a_span_is_mended_and_kept_out_of_credits_and_contact_details(marked, expected):
    phrases = Phrases(re.sub(r"[][]", "", marked), [])
    found = phrases.arguments("patient", marked.index("["), marked.index("]") - 1, 0.9)
    assert [(each.text, each.count) for each in found] == expected


@pytest.mark.parametrize(
    ("marked", "kind", "expected"),
    [
        ("Gen[. Tod Lee] spoke", "person", ["Tod Lee"]),
        ("[Ms Lee] spoke", "person", ["Lee"]),
        ("U[.S]. forces", "place", ["U.S"]),
        ("an Al-[Qaeda] cell", "organisation", ["Al-Qaeda"]),
        ("an [Al]-Qaeda-led cell", "organisation", ["Al-Qaeda"]),
        ("the Israel-[Gaza] border", "place", ["Gaza"]),
        ("Hurricane [Dorian] hit", "person", []),
        ("Capt[.] Lee", "person", []),
        ("[Armed Forces of] the north", "organisation", ["Armed Forces"]),
        ("The Free Syrian [Army] fled", "organisation", ["Free Syrian Army"]),
        ("On Monday Brazil's [Senate] met", "organisation", ["Brazil's Senate"]),
        ("the Palestinian [Hamas] met", "organisation", ["Hamas"]),
        ("At Addenbrooke's [Hospital] today", "place", ["Addenbrooke's Hospital"]),
        ("a block of 58th [Avenue]", "place", ["58th Avenue"]),
        ("Man Shot Outside [Hospital]", "place", ["Hospital"]),
        ("Warren's [Hamilton Township]", "place", ["Hamilton Township"]),
        ("its [booker Ben Wu] left", "person", ["Ben Wu"]),
        ("[van der Bellen] left", "person", ["van der Bellen"]),
        ("[Marks] & [Spencer] left", "person", ["Marks & Spencer"]),
        ("[Johnson] and [Johnson] left", "person", ["Johnson and Johnson"]),
        ("[Ernst] and [Young] LLP left", "organisation", ["Ernst and Young"]),
        ("[Ford] and [Fiat] left", "organisation", ["Ford", "Fiat"]),
        ("[Marks] and [Spencer] has left", "person", ["Marks and Spencer"]),
        ("[Marks] and [Spencer] shut 20 of its shops", "person", ["Marks and Spencer"]),
        ("the retailer [Marks] and [Spencer] left", "person", ["Marks and Spencer"]),
        ("Police held [Lee] and [Roe] was freed", "person", ["Lee", "Roe"]),
        ("Police [Scotland] left", "place", ["Police Scotland"]),
        ("[Peru] & [Chile] left", "place", ["Peru", "Chile"]),
    ],
)
def test_a_name_is_whole_and_has_no_title(marked, kind, expected):
    text, marks = re.sub(r"[][]", "", marked), enumerate(re.finditer(r"\[.*?]", marked))
    names = [Name(each.start() - 2 * n, each.end() - 2 * n - 2, kind) for n, each in marks]
    found = whole_names(text, names)
    assert [text[each.start : each.end] for each in found] == expected


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("The death toll from Monday's attack in Kano has risen to 31 from 17.", [31]),
        ("The death toll from the floods in Laos is expected to rise.", []),
        ("The death toll from the floods is one of the highest in Laos.", []),
    ],
)
def test_a_toll_is_the_number_of_the_dead(populator, text, counts):
    death = next(each for each in populator.extract(text).events if each.trigger == "death")
    assert [each.count for each in death.arguments if each.count] == counts


@pytest.mark.parametrize(
    "text",
    [
        "A bombing at a market in Homs, Syria, kills at least eight people.",
        "A car bombing in the western part of Kabul kills at least 24 people.",
        "Four policemen are killed and another seven wounded.",
        "Ann Lee, a British actress, dies at the age of 104.",
        "A storm makes landfall in Madagascar, killing eleven people.",
    ],
)
def test_a_bulletin_tells_the_news_of_its_day(populator, text):
    [document] = populator.read([{"text": text, "date": "2020-07-26"}])
    assert document.events[-1].time == "2020-07-26"


@pytest.mark.parametrize(
    ("text", "tagged", "expected"),
    [
        ("[Taliban fighters] left.", {}, ("Taliban", "organisation")),
        ("[The Taliban] left.", {}, ("Taliban", "organisation")),
        ("[Iran-backed Houthi rebels] left.", {}, ("Houthi", "organisation")),
        ("[Syrian rebels] left.", {}, (None, None)),
        ("[Kurdish fighters] left.", {}, (None, None)),
        ("[Sunni militants] left.", {}, (None, None)),
        ("[Government forces] left.", {}, (None, None)),
        ("[The Israelis] left.", {}, (None, None)),
        ("[The MPs] left.", {}, (None, None)),
        ("[Protesters] left.", {}, (None, None)),
        (
            "The World Health Organization came. [The WHO] left.",
            {"World Health Organization": "organisation"},
            ("World Health Organization", "organisation"),
        ),
        ("[Al-Shabaab militants] left.", {"Al-Shabaab": "person"}, ("Al-Shabaab", "organisation")),
        ("[Haftar forces] left.", {"Haftar": "person"}, (None, None)),
        (
            "Tom Houston came. [Houston] left.",
            {"Tom Houston": "person", "(?<!Tom )Houston": "place"},
            ("Tom Houston", "person"),
        ),
        (
            "Tom Houston lives in Houston. [Houston] left.",
            {"Tom Houston": "person", "(?<!Tom )Houston": "place"},
            (None, None),
        ),
    ],
)
def test_a_name_that_the_tagger_missed_or_mistyped_is_read_from_the_text(text, tagged, expected):
    start, end, text = text.index("["), text.index("]") - 1, re.sub(r"[][]", "", text)
    names = [
        Name(*m.span(), kind) for name, kind in tagged.items() for m in re.finditer(name, text)
    ]
    [found] = Phrases(text, sorted(names)).arguments("agent", start, end, 0.9)
    assert (found.entity, found.kind) == expected


def test_the_label_of_an_individual_is_no_list(tmp_path):
    (ontology := tmp_path / "own.ttl").write_text(
        """@prefix owl: <http://www.w3.org/2002/07/owl#> .
        <urn:example> a owl:Ontology ; owl:imports <urn:ontokit:news> .
        <urn:example#firm> a owl:NamedIndividual ;
            <http://www.w3.org/2000/01/rdf-schema#label> "Marks and Spencer plc" ."""
    )
    [event] = Populator(ontology).extract("Marks and Spencer fired 200 staff.").events
    assert [each.entity for each in event.arguments if each.entity] == ["Marks and Spencer"]


def test_a_new_type_has_roles_with_no_training(tmp_path):
    (ontology := tmp_path / "own.ttl").write_text(
        """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
        @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        <urn:example#Bake> a <http://www.w3.org/2002/07/owl#Class> ;
            rdfs:subClassOf <urn:ontokit:core#Event> ; skos:altLabel "bake" ."""
    )
    [event] = Populator(ontology).extract("The woman baked two dozen loaves in Paris.").events
    assert roles(event) == {
        ("agent", "The woman"),
        ("patient", "two dozen loaves"),
        ("place", "Paris"),
    }


def test_a_surname_takes_the_full_name_from_a_sentence_with_no_event(populator):
    text = "Maria Lopez is the mayor of the town. Police arrested Lopez on Monday."
    [event] = populator.extract(text).events
    patient = next(each for each in event.arguments if each.role == "patient")
    assert (patient.text, patient.entity, patient.kind) == ("Lopez", "Maria Lopez", "person")


@given(
    st.lists(
        st.sampled_from([*GOMA["text"].split(), "and", "“", "🙂", "\n", "x" * 90]), max_size=200
    )
)
def test_arguments_are_whole_spans_of_their_sentence(populator, words):
    text = " ".join([*words, "killed"])
    for event in populator.extract(text).events:
        for each in event.arguments:
            assert event.sentence[0] <= each.start < each.end <= event.sentence[1]
            assert each.text == text[each.start : each.end] == each.text.strip()


@pytest.mark.parametrize(
    ("phrase", "count"),
    [
        ("At least 12 people", 12),
        ("two dozen", 24),
        ("twenty-one soldiers", 21),
        ("one hundred and five people", 105),
        ("half a million people", 500_000),
        ("1.5 million homes", 1_500_000),
        ("two to three million refugees", 2_000_000),
        ("between 10 and 20 people", 10),
        ("a man and two children", 3),
        ("14 people, including 3 children", 14),
        ("five people, three men and two women", 5),
        ("three homes, two barns and a shed", 6),
        ("12 passengers and the driver", 13),
        ("12 passengers and the crew", None),
        ("12 passengers and crew", 12),
        ("20 men, women and children", 20),
        ("a policeman and civilians", None),
        ("two soldiers and others", None),
        ("a couple and their two children", 4),
        ("an elderly couple and a child", 3),
        ("a couple of people", None),
        ("3 people in Lyon and 5 in Marseille", 8),
        ("two men, aged 20 and 30", 2),
        ("a man, 34, and a woman, 30", 2),
        ("Ann Lee and her two sons", 3),
        ("Dr. Ann Lee, Tom Roe and three guards", 5),
        ("Ann Lee and her cabinet", None),
        ("Ann Lee, a nurse, and a boy", None),
        ("two people, Ann Lee and Tom Roe", 2),
        ("two nurses, Ann Lee and Tom Roe", 2),
        ("the parents of Ann Lee and a boy", None),
        ("another publisher and two writers", 3),
        ("a policeman and dozens of civilians", None),
        ("a family of five", 5),
        ("the last 23 passengers", 23),
        ("both drivers", 2),
        ("both Iran and Iraq", None),
        ("the 64-year-old mayor", 1),
        ("the 12-year-old twins", None),
        ("a 12-year-old boy", 1),
        ("a teacher, 34", 1),
        ("2000 people", 2000),
        ("dozens of people", None),
        ("several hundred people", None),
        ("a few people", None),
        ("the 2019 budget", None),
        ("5 million dollars", None),
        ("5,000 tons of grain", None),
        ("Flight 370", None),
    ],
)
def test_counts(phrase, count):
    assert count_of(phrase, ["Ann Lee", "Tom Roe"]) == count


@given(st.integers(0, 10**9), st.text(max_size=30))
def test_any_number_in_digits_is_read_and_no_text_fails(number, text):
    assert count_of(f"more than {number:,} people") == number
    assert (count_of(f"{number} {text}") or 0) >= 0


@pytest.mark.parametrize(
    ("marked", "entity"),
    [
        ("[Ann Lee] spoke. [Lee] left.", "Ann Lee"),
        ("[Ann Lee] met [Tom Lee]. [Lee] left.", "Lee"),
        ("[Tom Lee] and his wife came. Mrs [Lee] left.", "Mrs Lee"),
        ("[Tom Lee] came. Mr [Lee] spoke. Ms [Lee] left.", "Ms Lee"),
        ("Mr [Tom Lee] came. Mrs [Lee] left.", "Mrs Lee"),
        ("[Ann Lee] came. Dr [Lee] left.", "Ann Lee"),
        ("Dr [Lee] was shot. [Tom Lee] fled. Dr [Lee] died.", "Dr Lee"),
        ("[Tom Lee], 30, shot Officer [Lee].", "Officer Lee"),
        ("[Tom Lee] shot Officer [Lee]. [Lee] left.", "Lee"),
        ("Prince [Mohammed bin Salman] came. King [Salman] left.", "King Salman"),
        ("[Tom Lee], the president's son, came. President [Lee] left.", "President Lee"),
        ("[Ann Lee], the town's mayor, came. Mayor [Lee] left.", "Ann Lee"),
        ("Secretary of State [Ann Lee] came. Secretary [Lee] left.", "Ann Lee"),
        ("Sergeant [Ann Lee] met [Tom Lee]. Sgt. [Lee] left.", "Ann Lee"),
        ("Officer [Lee] left.", "Lee"),
        ("[Bashar al-Assad] spoke. [Assad] left.", "Bashar al-Assad"),
        ("[Ann Lee] came. {Lee} spoke. [Lee] ate. {Lee} left.", "Ann Lee"),
        ("[Henry Ford] ran {Ford Motor}. [Ford] ate. {Ford} grew. {Ford} fell.", "Ford"),
        ("[Henry Ford] founded {Ford}.", "Ford"),
        ("The {U.S. Supreme Court} met. The {Court} ruled.", "United States Supreme Court"),
        ("The {High Court} and the {Supreme Court} met. The {Court} ruled.", "Court"),
        (
            "The {Federal Bureau of Investigation} came. The {F.B.I}. left.",
            "Federal Bureau of Investigation",
        ),
        ("{Islamic State} ({ISIS}) came. {ISIS} left.", "Islamic State"),
        ("{Air Berlin} and {Acme Bank} met. {AB} left.", "AB"),
        ("{Acme Corp} left.", "Acme"),
    ],
)
def test_a_short_name_resolves_only_if_it_can_mean_one_thing(marked, entity):
    found = [
        Name(m.start() - 2 * n, m.end() - 2 * n - 2, "person" if m[0][0] == "[" else "organisation")
        for n, m in enumerate(re.finditer(r"\[.+?\]|\{.+?\}", marked))
    ]
    assert Names(re.sub(r"[][{}]", "", marked), found).resolve(found[-1])[0] == entity
