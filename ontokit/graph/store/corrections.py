"""What a reviewer says of who took part in an event, where and when."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from operator import attrgetter

from ontokit.corpus import Argument, Event, Place
from ontokit.corpus.records import PLACE, TIME


@dataclass(frozen=True)
class Corrections:
    """In each of `roles` the event has these `arguments` and no others. The rest stay the model's.

    `place` and `time` go with the roles of those names, and None then says that it is unknown.
    """

    roles: tuple[str, ...] = ()
    arguments: tuple[Argument, ...] = ()
    place: Place | None = None
    time: str | None = None
    # Each other name that the event's record had for one of `roles`, such as attacker, with it.
    aliases: tuple[tuple[str, str], ...] = ()

    def applied_to(self, event: Event) -> Event:
        """The event as corrected."""
        if not self.roles:
            return event
        replaced = {*self.roles, *(name for name, _ in self.aliases)}
        kept = (each for each in event.arguments or () if each.role not in replaced)
        arguments = tuple(sorted([*kept, *self.arguments], key=attrgetter("start")))
        event = replace(event, arguments=arguments)
        if PLACE in self.roles:
            event = replace(event, place=self.place)
        if TIME in self.roles:
            event = replace(event, time=self.time, time_basis="stated" if self.time else None)
        return event

    def without(self, roles: Collection[str]) -> "Corrections":
        """Those of the other roles."""
        return Corrections(
            tuple(each for each in self.roles if each not in roles),
            tuple(each for each in self.arguments if each.role not in roles),
            None if PLACE in roles else self.place,
            None if TIME in roles else self.time,
            tuple(each for each in self.aliases if each[1] not in roles),
        )

    def moved(self, by: int, text: str) -> "Corrections":
        """In `text`, where the event's sentence has moved `by` some characters."""
        found = (_moved(each, each.start + by, text) for each in self.arguments)
        return replace(self, arguments=tuple(filter(None, found)))


def _moved(argument: Argument, start: int, text: str) -> Argument | None:
    """An argument in another sentence may have moved by itself. The nearest such words count."""
    if start < 0 or not text.startswith(argument.text, start):
        copies = re.finditer(rf"(?<!\w){re.escape(argument.text)}(?!\w)", text)
        if not (nearest := min(copies, key=lambda x: abs(x.start() - start), default=None)):
            return None
        start = nearest.start()
    return replace(argument, start=start, end=start + len(argument.text))
