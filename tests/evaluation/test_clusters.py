from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontokit.evaluation.clusters import score_clusters

clusterings = st.dictionaries(st.integers(0, 8), st.integers(0, 3))


def clustering(*clusters):
    return {mention: cluster for cluster in clusters for mention in cluster}


def test_the_worked_example_of_pradhan_and_others():
    scores = score_clusters(clustering("abc", "defg"), clustering("ab", "cd", "fghi"))
    found = {name: (score.recall, score.precision) for name, score in scores.items()}
    assert found["MUC"] == pytest.approx((40, 40))
    assert found["B-cubed"] == pytest.approx((100 * 35 / 84, 50))
    assert found["CEAF-e"] == pytest.approx((65, 130 / 3))
    assert scores["CoNLL"].f1 == pytest.approx(45.8, abs=0.05)
    assert (scores["CoNLL"].gold, scores["CoNLL"].found) == (2, 3)


def test_nothing_found_scores_nothing():
    assert {score.f1 for score in score_clusters(clustering("ab"), {}).values()} == {0}


@settings(max_examples=40, derandomize=True, deadline=None)
@given(clusterings, clusterings)
def test_ceaf_finds_the_best_of_all_alignments(gold, found):
    ours, theirs = (
        [{each for each in side if side[each] == number} for number in range(4)]
        for side in (gold, found)
    )
    best = max(
        sum(2 * len(a & b) / (len(a) + len(b) or 1) for a, b in zip(ours, order, strict=True))
        for order in permutations(theirs)
    )
    score = score_clusters(gold, found)["CEAF-e"]
    assert score.recall * score.gold == pytest.approx(100 * best, abs=1e-6)
    assert score_clusters(found, gold)["CEAF-e"].precision == pytest.approx(score.recall)
