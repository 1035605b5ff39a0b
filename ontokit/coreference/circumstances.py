"""When, where and whether something happened, and which of these rule out that two are one.

These rules bind whole clusters, so a vague mention cannot join two that contradict each other.
"""

import re
from datetime import date
from functools import lru_cache
from math import cos, hypot, radians

import msgspec

from ontokit.coreference.words import terms
from ontokit.corpus import Event, Place
from ontokit.corpus.periods import bounds
from ontokit.corpus.records import PLACE, TIME
from ontokit.stems import stems

Days = tuple[int, int]  # the ordinals of the first and the last

NEWS_CYCLE = 4  # the days for which reports of an event go on without saying when it was
TOWN = 3  # the ids of a town: its own, its region's and its country's
_SAME_TOWN, _SAME_COUNTY, _SUBURB = 5, 40, 50  # kilometres
# The gazetteer gives such an area a point, and does not say which towns are in it.
_AREAS = frozenset(stems(["county", "district", "parish", "municipality", "island"]))
_NIGHT = re.compile(r"night|evening|morning|dawn|late|early|\d ?[ap]\.?m\b", re.I)
_DEGREE = 111.2  # kilometres


class Site(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A place, or a name that no gazetteer knew."""

    name: tuple[str, ...]  # the stems of its name
    ids: tuple[int, ...] = ()  # in GeoNames: its own, and then those of the places around it
    country: str | None = None
    point: tuple[float, float] | None = None


class Circumstances(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Those of one mention. None is unknown."""

    happened: bool | None
    days: Days | None
    days_stated: bool  # in its own sentence, and not taken from its story
    at_night: bool
    is_lead: bool  # It is a main verb of the opening sentence, and so tells the news.
    site: Site | None
    site_stated: bool


@lru_cache(maxsize=1 << 14)
def days(time: str | None) -> Days | None:
    if not time or not (found := bounds(time)):
        return None
    return date.fromisoformat(found[0]).toordinal(), date.fromisoformat(found[1]).toordinal()


def gap(first: tuple[float, float], second: tuple[float, float]) -> float:
    """The days from one period to the other; 0 if they overlap."""
    return max(first[0] - second[1], second[0] - first[1], 0)


def circumstances_of(text: str, event: Event, is_lead: bool) -> Circumstances:
    when = days(event.time)
    happened = {"actual": True, "other": False}.get(event.realis or "")
    spans = [text[each.start : each.end] for each in event.arguments or () if each.role == PLACE]
    name = tuple(each.stem for span in spans for each in terms(span) if each.is_name)
    site = _site(event.place) if event.place else Site(name) if name else None
    # A place is stated if the mention's own words name it, or if it is a label without arguments.
    is_named = site is not None and not set(site.name).isdisjoint(name)
    stated = bool(event.place) and (is_named or event.arguments is None)
    times = (text[each.start : each.end] for each in event.arguments or () if each.role == TIME)
    at_night = event.arguments is None or any(map(_NIGHT.search, times))
    days_stated = bool(when) and event.time_basis != "story"
    return Circumstances(happened, when, days_stated, at_night, is_lead, site, stated)


@lru_cache(maxsize=1 << 14)
def _site(place: Place) -> Site:
    name = tuple(each.stem for each in terms(place.name)) or (place.name,)
    ids = tuple(each.geonames or 0 for each in (place, *place.within)) if place.geonames else ()
    point = None if place.lat is None or place.lon is None else (place.lat, place.lon)
    return Site(name, ids, place.country, point)


@lru_cache(maxsize=1 << 16)
def sites_differ(first: Site, second: Site) -> bool:
    """Whether neither is the other, lies in it or lies next to it."""
    if first.ids and second.ids and (first.ids[0] in second.ids or second.ids[0] in first.ids):
        return False
    if first.country and second.country and first.country != second.country:
        return True
    if first.point and second.point:
        is_area = [not _AREAS.isdisjoint(each.name) for each in (first, second)]
        reach = _SAME_COUNTY if is_area[0] != is_area[1] else _SAME_TOWN
        return _kilometres(first.point, second.point) > reach
    if first.ids and second.ids:
        return True
    # At least one is a name that no gazetteer knew, which may lie in any country or region.
    is_wide = 0 < len(first.ids or second.ids) < TOWN
    return not is_wide and set(first.name).isdisjoint(second.name)


def _kilometres(first: tuple[float, float], second: tuple[float, float]) -> float:
    north, east = (a - b for a, b in zip(first, second, strict=True))
    return _DEGREE * hypot(north, east * cos(radians(first[0])))


def _may_be_near(first: Site, second: Site) -> bool:
    """A name that no gazetteer knew is often that of a street or a building."""
    if first.point and second.point:
        return _kilometres(first.point, second.point) <= _SUBURB
    return not (first.ids and second.ids)


def _with_slack(own: Circumstances, written: Days | None) -> tuple[float, float] | None:
    """Its stated period. An unsure day touches the next one, and a sure day only an unsure one.

    One report's "Monday night" is another's "Tuesday", and a dateline may be a page's last update.
    """
    if not (own.days and own.days_stated):
        return None
    first, last = own.days
    slack = 0 if first < last else 0.75 if own.at_night or not written else 0.25
    return first - slack, last + slack


class Setting:
    """The circumstances of a cluster, which grows."""

    __slots__ = ("happened", "latest", "period", "reported", "sites", "stated", "told")

    def __init__(self, own: Circumstances, written: Days | None, words: frozenset[str]) -> None:
        """`words` are the stems of the mention's passage."""
        self.happened = own.happened
        self.period = _with_slack(own, written)
        # What has happened did so before it was reported, give or take a time zone.
        self.latest = written[1] + 1 if written and own.happened else None
        self.reported = written
        # The earliest date that it is given, if only by its story.
        self.told = own.days or (written if own.is_lead else None)
        # Each place, with the words of the passages that put the event there.
        self.sites = {own.site: frozenset([words])} if own.site else {}
        self.stated = own.site_stated

    def contradicts(self, other: "Setting") -> bool:
        if {self.happened, other.happened} == {True, False}:
            return True
        if self.period and other.period and gap(self.period, other.period):
            return True
        return self._is_after(other) or other._is_after(self) or self._is_elsewhere(other)

    def is_remote(self, other: "Setting") -> bool:
        """Whether one is dated, if only by its story, well after the other was first reported."""
        return any(
            late.told and early.reported and late.told[0] - early.reported[1] > NEWS_CYCLE
            for early, late in ((self, other), (other, self))
            if early.happened is not False
        )

    def absorb(self, other: "Setting") -> None:
        """Keep the narrower period and the earlier report. A stated place ousts assumed ones."""
        if self.happened is None:
            self.happened = other.happened
        if (ours := self.period) and (theirs := other.period):
            self.period = max(ours[0], theirs[0]), min(ours[1], theirs[1])
        self.period = self.period or other.period
        self.latest = min(filter(None, (self.latest, other.latest)), default=None)
        self.reported = min(filter(None, (self.reported, other.reported)), default=None)
        self.told = min(filter(None, (self.told, other.told)), default=None)
        if other.stated and not self.stated:
            self.sites, self.stated = other.sites, True
        elif other.stated == self.stated:
            shared = self.sites.keys() & other.sites.keys()
            both = {site: self.sites[site] | other.sites[site] for site in shared}
            self.sites = self.sites | other.sites | both

    def _is_after(self, other: "Setting") -> bool:
        return bool(self.period and other.latest and self.period[0] > other.latest)

    def _is_elsewhere(self, other: "Setting") -> bool:
        return any(
            sites_differ(ours, theirs)
            and not self._yields(ours, other, theirs)
            and not other._yields(theirs, self, ours)
            for ours in self.sites
            for theirs in other.sites
        )

    def _yields(self, ours: Site, other: "Setting", theirs: Site) -> bool:
        """Whether our place is no obstacle to theirs. One of their texts must name it too.

        That is enough if ours is only assumed. A stated one must be near, as a city is to its
        suburb, and no one text may put the two events in the two places.
        """
        texts = other.sites[theirs]
        if all(words.isdisjoint(ours.name) for words in texts):
            return False
        if not self.stated:
            return True
        return _may_be_near(ours, theirs) and texts.isdisjoint(self.sites[ours])
