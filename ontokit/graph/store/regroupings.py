"""A user's merges and splits of occurrences, as the journal keeps them. They hold no text."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple


class Pin(NamedTuple):
    """Finds a mention again, after its document has been edited or read by another model."""

    document: str
    sentence: str  # A hash of its sentence and of its span in that.
    words: str  # A hash of its trigger, and of which use of those words it is, out of how many.


@dataclass(frozen=True)
class StoredRegrouping:
    """The mentions of each part are one occurrence, and different parts are different ones."""

    number: int  # That of its file in the journal.
    verdict: Literal["merged", "split"]
    parts: tuple[tuple[Pin, ...], ...]
    time: str

    @classmethod
    def from_record(cls, number: int, record: Mapping[str, Any]) -> "StoredRegrouping":
        parts = tuple(tuple(Pin(*pin) for pin in part) for part in record["parts"])
        return cls(number, record["verdict"], parts, record["time"])
