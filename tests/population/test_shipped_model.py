from pathlib import Path

import pytest

from ontokit import EventGraph, Ontology, Populator, evaluate


@pytest.fixture(scope="module")
def populator():
    return Populator()


@pytest.fixture(scope="module")
def news():
    return Populator("news")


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
        ("Militants attack army post", "attack", True),
        ("None of the attacks were fatal.", "attacks", True),
        ("Reports that troops attacked the village were false.", "attacked", False),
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


@pytest.mark.parametrize("ontology", ["ontoevent", "news"])
def test_every_type_can_be_found_and_accuracy_on_news_holds(ontology, shared, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "recipe" / "news")
    from labels import documents

    written = documents(shared / "data", "written", ontology)
    some = {(event.type, number % 5): d for number, d in enumerate(written) for event in d.events}
    read = Populator(ontology, links=False).read({d.id: d for d in some.values()}.values())
    seen = {event.type for document in read for event in document.events}
    assert {each.name for each in Ontology.load(ontology).types} - seen == set()
    report = evaluate(documents(shared / "data", "dev", ontology), ontology=ontology)
    assert report.classification.f1 > 85


@pytest.mark.parametrize(
    ("text", "word", "in_ontoevent", "in_news"),
    [
        ("Dockers began a strike over wages.", "strike", "Protest", "Labour-Strike"),
        ("A strong quake struck the island.", "struck", None, None),
        ("Her father suffered a heart attack.", "attack", None, None),
        ("Blaze guts warehouse", "Blaze", "Catastrophe", "Fire"),
        ("Two men were charged with fraud.", "charged", "Criminal-Investigation", "Charge-Indict"),
        ("Soldiers seized power in a coup.", "coup", "Change-Of-Leadership", "Coup"),
        ("The minister said that talks included trade.", "said", None, None),
    ],
)
def test_a_word_is_read_in_its_sense(populator, news, text, word, in_ontoevent, in_news):
    types = [getattr(found(each, text).get(word), "type", None) for each in (populator, news)]
    assert types == [in_ontoevent, in_news]


def test_one_name_means_what_each_ontology_means_by_it(populator, news):
    text = "Troops clashed with rebels."
    assert found(news, text)["clashed"].type == "Attack"
    assert found(populator, text)["clashed"].type == "Hostile-Encounter"


def test_news_goes_by_tacs_names_in_tbf_and_back(news, tmp_path):
    (tmp_path / "d.txt").write_text(text := "Troops attacked a plant that manufactured rifles.")
    news.populate([{"id": "d", "text": text}], graph=(graph := EventGraph(tmp_path / "kg")))
    graph.export(tbf := tmp_path / "out.tbf")
    names = [line.split("\t")[5] for line in tbf.read_text().splitlines()[1:-1]]
    assert names == ["Conflict_Attack", "Manufacture_Artifact"]
    assert evaluate(tbf, ontology="news").micro["mention_type"].f1 == 100
    (copy := EventGraph(tmp_path / "copy")).load(tbf, ontology="news")
    assert [event.type for event in next(copy.documents()).events] == ["Attack", "Manufacture"]


def test_accuracy_on_maven_holds(shared):
    report = evaluate(shared / "data/maven/dev.jsonl.gz", ontology="maven")
    assert report.classification.f1 > 68
