from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from ontokit import evaluate
from ontokit.corpus import Argument, Document, Event, Place
from ontokit.evaluation import Score
from ontokit.evaluation.roles import score_roles

TEXT = (
    "Rebels from the hills to the north of the old lake killed 14 people in Goma. "
    "The army withdrew."
)


def span(words):
    return TEXT.index(words), TEXT.index(words) + len(words)


def event(trigger="killed", **roles):
    arguments = tuple(Argument(role, *span(words)) for role, words in roles.items())
    return Event(trigger, *span(trigger), trigger, arguments=arguments)


def scores(gold, predicted, roles=None):
    """(right, gold, found) for each row."""
    pair = ([Document("d", TEXT, events=tuple(side))] for side in (gold, predicted))
    rows = score_roles(*pair, roles).items()
    return {name: (round(s.recall * s.gold / 100), s.gold, s.found) for name, s in rows}


def test_each_role_has_a_row_and_all_pools_them():
    gold = event(agent="Rebels", patient="14 people", place="Goma")
    guess = event(agent="Goma", patient="people", time="old")
    assert scores([gold], [guess]) == {
        "agent": (0, 1, 1),
        "patient": (1, 1, 1),
        "place": (0, 1, 0),
        "all": (1, 3, 2),
    }
    assert scores([gold], [guess], {"patient", "time"})["all"] == (1, 1, 2)


def test_a_span_may_be_eight_words_longer_and_any_number_shorter():
    nine, ten = "Rebels from the hills to the north of the", TEXT[: TEXT.index(" lake")]
    assert scores([event(agent="Rebels")], [event(agent=nine)])["all"] == (1, 1, 1)
    assert scores([event(agent="Rebels")], [event(agent=ten)])["all"] == (0, 1, 1)
    assert scores([event(agent=ten)], [event(agent="Rebels")])["all"] == (1, 1, 1)


def test_the_events_on_a_trigger_share_one_slot_for_a_role():
    gold = [event(agent="Rebels"), event(agent="hills")]
    assert scores(gold, [event(agent="hills"), event(agent="Goma")])["all"] == (1, 1, 1)


def test_only_the_triggers_sentence_counts():
    gold = [event("withdrew", agent="army", place="Goma")]
    guess = [event("withdrew", agent="Rebels")]
    assert scores(gold, guess)["all"] == (0, 1, 0)
    assert scores([replace(gold[0], sentence=(0, len(TEXT)))], guess)["all"] == (0, 2, 1)


def test_no_arguments_is_a_label_and_none_is_not():
    guess = [event(agent="Rebels"), event("withdrew", agent="army")]
    assert scores([event()], guess, {"agent"})["all"] == (0, 0, 1)
    assert scores([replace(event(), arguments=None)], guess, {"agent"})["all"] == (0, 0, 0)
    assert scores([event()], guess) == {}


def test_a_trigger_that_was_not_predicted_is_missed():
    assert scores([event(agent="Rebels")], [])["all"] == (0, 1, 0)


ROLES = st.dictionaries(st.sampled_from("abc"), st.sampled_from(TEXT.split()[:14]), min_size=1)


@settings(max_examples=30, derandomize=True)
@given(ROLES, ROLES)
def test_single_words_score_the_same_from_either_side(first, second):
    right, gold, found = scores([event(**first)], [event(**second)], "abc")["all"]
    assert (gold, found) == (len(first), len(second))
    assert scores([event(**second)], [event(**first)], "abc")["all"] == (right, found, gold)


def evaluated(gold, predicted, **options):
    gold, predicted = ([Document("d", TEXT, events=tuple(side))] for side in (gold, predicted))
    return evaluate(gold, predictions=predicted, **options)


def test_evaluate_scores_general_roles_among_the_triggers_found(tmp_path, caplog):
    (ontology := tmp_path / "war.ttl").write_text(
        """PREFIX : <urn:war#> PREFIX ok: <urn:ontokit:core#>
        PREFIX owl: <http://www.w3.org/2002/07/owl#>
        PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
        <urn:war> a owl:Ontology ; owl:imports <urn:ontokit:core> .
        :Raid a owl:Class ; rdfs:subClassOf ok:Event .
        :raider rdfs:subPropertyOf ok:agent . :base rdfs:subPropertyOf ok:role ."""
    )
    gold = [event(Raider="Rebels", Base="hills", mood="old"), event("withdrew", agent="army")]
    guess = [event(agent="Rebels", base="Goma")]
    report = evaluated(gold, guess, ontology=ontology)
    assert {name: s.recall for name, s in report.roles.items()} == {
        "agent": 100,
        "base": 0,
        "all": 50,
    }
    assert "lacks them ('mood')" in caplog.text
    assert "role: agent" in str(report)
    assert evaluated(gold, guess).roles["mood"].gold == 1


def test_evaluate_scores_dates_places_and_clusters_where_the_gold_has_them():
    goma, gisenyi = Place("Goma", 1, "CD", -1.67, 29.23), Place("Gisenyi", 2, "RW", -1.7, 29.26)
    rows = [  # A trigger, then its gold time, place and cluster, and the predicted ones.
        ("Rebels", ("2024-05", goma, "x"), ("2024-05-01/2024-05-31", goma, "1")),
        ("hills", ("2024-05", goma, "x"), ("2024-05-31", gisenyi, "1")),
        ("north", ("2024-05", goma, "x"), ("2024-06", Place("Goma", 3, "CD", -3.2, 29.23), None)),
        ("lake", ("2024", Place("GOMA"), "y"), (None, goma, None)),
        ("killed", (None, None, None), ("1999", gisenyi, "1")),
    ]

    def side(column):
        return [
            replace(
                event(row[0]), **dict(zip(("time", "place", "cluster"), row[column], strict=True))
            )
            for row in rows
        ]

    report = evaluated(side(1), side(2))
    assert report.times == {"same": Score.of(1, 4, 3), "overlapping": Score.of(2, 4, 3)}
    assert report.places == {"same": Score.of(2, 4, 4), "near": Score.of(3, 4, 4)}
    assert (report.clusters["MUC"].precision, report.clusters["MUC"].recall) == (100, 50)
    bare = evaluated([event()], side(2))
    assert bare.times == bare.places == bare.clusters == bare.roles == {}


def test_a_models_events_are_grouped_if_the_gold_has_clusters():
    gold = [
        Document(name, TEXT, "2024-05-01", events=(replace(event(), cluster="raid"),))
        for name in ("report", "reprint")
    ]
    assert evaluate(gold, given_triggers=True).clusters["CoNLL"].f1 == 100
