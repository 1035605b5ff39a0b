import pytest

from ontokit import Ontology, Populator, evaluate


@pytest.fixture(scope="module")
def populator():
    return Populator()


def found(populator, text):
    return {event.trigger: event for event in populator.extract(text).events}


def test_the_papers_example_is_marry_or_mavens_name_for_it(populator):
    text = "Jack is married to the Iraqi microbiologist"
    assert found(populator, text)["married"].type == "Marry"
    assert found(Populator("maven"), text)["married"].type == "Forming_relationships"


def test_a_type_outside_the_ontology_gives_no_event(populator):
    text = "The band hosted a festival."
    assert found(Populator("maven"), text)["festival"].type == "Social_event"
    assert "festival" not in found(populator, text)


@pytest.mark.parametrize(
    ("text", "word", "wrong"),
    [
        ("It was a fine morning in the hills.", "fine", "Fine"),
        ("The team executed the plan perfectly.", "executed", "Execute"),
        ("The charity appealed for calm.", "appealed", "Appeal"),
        ("The gunners fired on the fort.", "fired", "End-Position"),
    ],
)
def test_near_misses_are_not_the_type(populator, text, word, wrong):
    assert getattr(found(populator, text).get(word), "type", None) != wrong


@pytest.mark.parametrize(
    ("text", "word", "actual"),
    [
        ("Troops attacked the village", "attacked", True),
        ("Officials denied that troops attacked the village", "attacked", False),
        ("They plan to attack at dawn", "attack", False),
    ],
)
def test_only_an_attack_that_happened_is_actual(populator, text, word, actual):
    event = found(populator, text)[word]
    assert (event.type, event.realis == "actual") == ("Attack", actual)


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("Thousands protested against the law.", "protested", "Protest"),
        ("He was extradited to Spain.", "extradited", "Extradition"),
        ("She was released from prison on bail.", "released", "Release-Parole"),
    ],
)
def test_scarce_types_are_found_by_their_own_words(populator, text, word, expected):
    assert found(populator, text)[word].type == expected


def test_a_trigger_can_have_several_words():
    assert "took place" in found(Populator("maven"), "The battle took place in 1704.")


def test_every_ontoevent_type_can_be_found(populator):
    types = Ontology.load().types
    frames = ("The {} was reported on Monday.", "They will {} it next week.", "They were {}ed.")
    texts = [frame.format(seed) for each in types for seed in each.seeds for frame in frames]
    texts += ["It was a long military campaign.", "He lobbed the ball over the keeper."]
    read = populator.read([{"text": text} for text in {t.replace("eed.", "ed.") for t in texts}])
    seen = {event.type for document in read for event in document.events}
    assert {each.name for each in types} - seen == set()


def test_accuracy_on_maven_holds(shared):
    report = evaluate(shared / "data/maven/dev.jsonl.gz", ontology="maven")
    assert report.classification.f1 > 68
