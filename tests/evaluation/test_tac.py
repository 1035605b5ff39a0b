import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontokit import evaluate
from ontokit.corpus.formats.tbf import Nugget
from ontokit.errors import CorpusError
from ontokit.evaluation.tac import score_nuggets

TEXT = "Troops opened fire and killed two."


def tbf(path, *nuggets, document="d1"):
    lines = [f"run\t{document}\tE{n}\t{each}\n" for n, each in enumerate(nuggets)]
    path.write_text(f"#BeginOfDocument {document}\n{''.join(lines)}#EndOfDocument\n")
    return path


def record(*events, **fields):
    names = ("start", "end", "type", "realis")
    events = [dict(zip(names, each, strict=False)) for each in events]
    return {"id": "d1", "text": TEXT, "events": events, **fields}


def f1(report):
    return [round(score.f1, 2) for score in report.micro.values()]


@pytest.mark.parametrize("name", [f"{kind}_{n}" for kind in ("char", "token") for n in range(8)])
def test_matches_the_official_scorer(shared, name):
    gold, system, scores = (
        shared / "tac-scorer" / f"{name}.{end}" for end in ("gold.tbf", "sys.tbf", "scores")
    )
    official = [line.split() for line in scores.read_text().strip().splitlines()[-4:]]
    ours = str(evaluate(gold, predictions=system)).splitlines()[-4:]
    assert [line.split() for line in ours] == official


@pytest.mark.parametrize("number", range(8))
def test_token_ids_score_the_same_without_their_t(shared, tmp_path, number):
    gold, system = (shared / f"tac-scorer/token_{number}.{end}.tbf" for end in ("gold", "sys"))
    for path in gold, system:
        (tmp_path / path.name).write_text(re.sub(r"\bt(?=\d)", "", path.read_text()))
    bare = evaluate(tmp_path / gold.name, predictions=tmp_path / system.name)
    assert bare == evaluate(gold, predictions=system)


def test_a_file_of_pairs_counts_what_the_other_file_does(tmp_path):
    gold = tbf(tmp_path / "g.tbf", "17\tx\tAttack\tActual")
    system = tbf(tmp_path / "s.tbf", "16,17\tx\tAttack\tActual")
    assert f1(evaluate(gold, predictions=system)) == [66.67] * 4


def test_the_command_gives_part_credit_for_overlap(cli, tmp_path):
    tbf(tmp_path / "g.tbf", "7,18\tx\tConflict_Attack\tActual", "23,29\tx\tLife_Killing\tActual")
    tbf(tmp_path / "s.tbf", "14,18\tx\tconflictattack\tOther", "23,29\tx\tLife_Death\tactual")
    report = json.loads(cli("evaluate", "g.tbf", "--predictions", "s.tbf", "--json").stdout)
    part = 2 * 4 / (11 + 4)
    expected = [50 * (part + 1), 50 * part, 50, 0]
    assert [score["f1"] for score in report["micro"].values()] == pytest.approx(expected)
    assert re.search(r"plain +76\.67", cli("evaluate", "g.tbf", "--predictions", "s.tbf").stdout)


def test_records_and_tbf_score_alike_whichever_way_types_are_written(tmp_path):
    gold = [record((7, 18, "Conflict.Attack", "actual"), (23, 29, "Killing", "actual"))]
    system = [record((7, 18, "Attack", "other"), (23, 29, "Death", "actual"))]
    gold_file = tbf(
        tmp_path / "g.tbf", "7,18\tx\tConflict_Attack\tActual", "23,29\tx\tLife_Killing\tActual"
    )
    system_file = tbf(tmp_path / "s.tbf", "7,18\tx\tAttack\tOther", "23,29\tx\tDeath\tActual")
    for truth in (gold, gold_file):
        for guess in (system, system_file):
            for ontology in (None, "ontoevent"):
                report = evaluate(truth, predictions=guess, ontology=ontology, tac=True)
                assert f1(report) == [100, 50, 50, 0]


def test_what_the_gold_does_not_label_is_no_mistake():
    system = [record((7, 18, "Attack", "actual"), (23, 29, "Killing", "actual"))]
    assert f1(evaluate([record((7, 18))], predictions=system, tac=True)) == [66.67] * 4
    partial = [record((7, 18), complete=False)]
    assert f1(evaluate(partial, predictions=system, tac=True)) == [100] * 4


def test_a_model_reads_the_text_beside_a_tbf_file(tmp_path):
    (tmp_path / "d1.txt").write_text("Rebels attacked the village.")
    gold = tbf(tmp_path / "g.tbf", "7,15\tattacked\tConflict_Attack\tActual")
    assert f1(evaluate(gold)) == [100] * 4


def test_what_cannot_be_compared_is_refused(tmp_path):
    gold = tbf(tmp_path / "g.tbf", "7,18\tx\tAttack\tActual")
    with pytest.raises(CorpusError, match="token ids"):
        evaluate(gold, predictions=tbf(tmp_path / "s.tbf", "t1,t2\tx\tAttack\tActual"))
    with pytest.raises(CorpusError, match="id of a gold one"):
        evaluate(gold, predictions=tbf(tmp_path / "s.tbf", document="other"))
    with pytest.raises(CorpusError, match=r"none\.tbf.*No such file"):
        evaluate(gold, predictions=tmp_path / "none.tbf")


nuggets = st.lists(
    st.builds(
        lambda start, length, *labels: Nugget(((start, start + length),), *labels),
        st.integers(0, 30),
        st.integers(1, 12),
        st.sampled_from("AB"),
        st.sampled_from("xy"),
    ),
    min_size=1,
    max_size=8,
)


@given(nuggets, nuggets)
def test_greedy_matching_agrees_with_a_search_over_sets_of_characters(gold, system):
    left, right = ([set(range(*each.parts[0])) for each in side] for side in (gold, system))
    pairs = {
        (s, g): 2 * len(a & b) / (len(a) + len(b))
        for s, a in enumerate(right)
        for g, b in enumerate(left)
        if gold[g].type == system[s].type
    }
    credit = 0
    while pairs:
        s, g = max(pairs, key=pairs.get)
        credit += pairs[s, g]
        pairs = {pair: share for pair, share in pairs.items() if pair[0] != s and pair[1] != g}
    score = score_nuggets({"d": gold}, {"d": system}).micro["mention_type"]
    assert score.recall == pytest.approx(100 * credit / len(gold))
    assert score.precision == pytest.approx(100 * credit / len(system))
