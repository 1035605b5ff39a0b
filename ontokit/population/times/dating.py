"""What is known so far of when one mention happened."""

from dataclasses import dataclass, field

from ontokit.corpus import Event, Span
from ontokit.corpus.tense import Form
from ontokit.population.times.periods import Period
from ontokit.population.times.usage import Time

STATED, STORY = "stated", "story"


@dataclass(slots=True)
class Dating:
    event: Event
    word: str  # the trigger, in lower case
    form: Form
    sentence: Span
    period: Period | None = None
    basis: str | None = None
    times: list[Time] = field(default_factory=list)
    # Where its time arguments start that turned out to be another event's.
    disowned: set[int] = field(default_factory=set)
    # It has time words of its own, so no other date may be put in their place.
    is_settled: bool = False
    # It is older than the events around it, so only another mention of it can date it.
    is_recalled: bool = False
    is_toll: bool = False
    # It is a noun such as "the bombing", and the subject of a verb.
    is_known_subject: bool = False
    # The event noun whose date it has, or lacks: the bombing, in "the bombing killed 213".
    cause: "Dating | None" = None

    @property
    def took_place(self) -> bool:
        is_planned = self.form in (Form.FUTURE, Form.INFINITIVE)
        return self.event.realis in (None, "actual") and not is_planned

    @property
    def is_undated(self) -> bool:
        return self.took_place and not (
            self.period or self.is_settled or self.cause or self.is_toll
        )

    @property
    def is_open(self) -> bool:
        """Whether it may take the date of its clause, or the day of the news."""
        return self.is_undated and not (self.is_recalled or self.is_known_subject)

    def take(self, period: Period | None) -> None:
        if period:
            self.period, self.basis = period, STORY
