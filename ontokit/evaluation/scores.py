"""Precision, recall and F1, and the report that holds them."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from statistics import fmean
from typing import Any

from ontokit.ontology.display import printable


@dataclass(frozen=True)
class Score:
    """The three measures are percentages; `gold` and `found` are counts."""

    precision: float
    recall: float
    f1: float
    gold: int
    found: int

    @classmethod
    def of(cls, right: float, gold: int, found: int) -> "Score":
        shares = (right / (found or 1), right / (gold or 1), 2 * right / (gold + found or 1))
        precision, recall, f1 = (100 * share for share in shares)
        return cls(precision, recall, f1, gold, found)

    @classmethod
    def between(cls, gold: set[Any], found: set[Any]) -> "Score":
        return cls.of(len(gold & found), len(gold), len(found))

    @classmethod
    def mean(cls, scores: Collection["Score"]) -> "Score":
        rows = [(score.precision, score.recall, score.f1) for score in scores] or [(0, 0, 0)]
        precision, recall, f1 = map(fmean, zip(*rows, strict=True))
        return cls(precision, recall, f1, sum(s.gold for s in scores), sum(s.found for s in scores))


@dataclass(frozen=True)
class ScoreReport:
    """Identification asks for the exact span, and classification for the span and the type.

    The rest is scored among the triggers that were found, links after closure.
    """

    identification: Score
    classification: Score
    macro: Score
    types: dict[str, Score]
    realis: dict[str, Score] = field(default_factory=dict)
    links: dict[str, Score] = field(default_factory=dict)
    roles: dict[str, Score] = field(default_factory=dict)
    times: dict[str, Score] = field(default_factory=dict)
    places: dict[str, Score] = field(default_factory=dict)
    clusters: dict[str, Score] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        overall = {
            "identification": self.identification,
            "classification, micro": self.classification,
            "classification, macro": self.macro,
        }
        groups = {
            "realis": self.realis,
            "link": self.links,
            "role": self.roles,
            "time": self.times,
            "place": self.places,
            "cluster": self.clusters,
        }
        named = ({f"{k}: {name}": row for name, row in rows.items()} for k, rows in groups.items())
        parts = [part for part in (self.types, *named, overall) if part]
        width = max(len(name) for part in parts for name in part)
        lines = [f"{'':{width}}  precision  recall     F1    gold   found"]
        for part in parts:
            lines += [
                f"{printable(name):{width}}  {s.precision:9.1f}  {s.recall:6.1f}  {s.f1:5.1f}"
                f"  {s.gold:6}  {s.found:6}"
                for name, s in part.items()
            ]
            lines.append("")
        return "\n".join(lines[:-1])
