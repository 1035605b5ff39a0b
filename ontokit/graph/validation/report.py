"""What a validation found."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from ontokit.ontology.display import counted, printable


@dataclass(frozen=True, order=True)
class Finding:
    """One fault. Terms are spelt as in Turtle, and a field that does not apply is empty.

    `severity` is violation, warning or info. `check` is shape, contradiction, cycle, occurrences
    or dl. `links` are those of a cycle, or the lines of a contradiction's proof.
    """

    severity: str
    check: str
    message: str
    focus: str = ""
    path: str = ""
    value: str = ""
    links: tuple[str, ...] = ()


@dataclass(frozen=True)
class Report:
    """The findings, in a stable order."""

    findings: tuple[Finding, ...]

    @property
    def conforms(self) -> bool:
        """Whether there is no violation. Warnings do not count."""
        return all(finding.severity != "violation" for finding in self.findings)

    def __str__(self) -> str:
        lines = []
        # Findings with the same message share a heading, but each cycle or proof has its own.
        groups = groupby(self.findings, lambda each: (each.severity, each.message, each.links))
        for (severity, message, links), group in groups:
            lines.append(f"{severity}: {message}")
            places = (" ".join(filter(None, (f.focus, f.path, f.value))) for f in group)
            lines += [f"  {detail}" for detail in links or places if detail]
        counts = Counter(finding.severity for finding in self.findings)
        tally = ", ".join(counted(n, severity) for severity, n in counts.items())
        lines.append(f"{'valid' if self.conforms else 'not valid'}: {tally or 'no violations'}")
        return "\n".join(map(printable, lines))
