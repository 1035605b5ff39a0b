from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from ontokit.corpus import Argument, Document, Event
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
