"""Measure the values of time expressions and the dates of events, and print Markdown.

python benchmarks/times.py ../shared [--model DIR] [--dev] [--only values|events]

A calendar value is a day, week, weekend, month, quarter, season, year or decade. Times of day are
dropped. A value is right if an expression found in the raw text overlaps the labelled one and has
exactly its value, or is a range with that value at one end. The baseline returns an instant, and
is right if that lies anywhere in the labelled period.

A labelled event is found if a trigger of `populate` overlaps it. Its date is right if it equals
the label, in precision too. It fits if the two overlap.
"""

import argparse
import gzip
import json
import logging
import re
from datetime import date, datetime
from functools import cache, partial
from pathlib import Path

from news import share

from ontokit import Populator
from ontokit.corpus import Document
from ontokit.population.times import periods
from ontokit.population.times.timeline import Timeline
from ontokit.population.times.words import SEASONS

VALUES = {
    "dev": ["wikiwars/dev", "gum/dev", "meantime-roles/dev", "eventstoryline-times/dev"],
    "test": ["tempeval-platinum/test", "wikiwars/test", "meantime-roles/test"],
}
# Each row pools its sets. No model is trained on their dates, so tuning may use `train` too.
EVENTS = {
    "dev": [
        ["timeline/train", "timeline/dev"],
        ["meantime-roles/train", "meantime-roles/dev"],
        ["eventstoryline-times/train", "eventstoryline-times/dev"],
    ],
    "test": [
        ["timeline/test", "tempeval-platinum/test"],
        ["timeline/test"],
        ["tempeval-platinum/test"],
        ["eventstoryline-times/test"],
    ],
}


def records(path):
    """Read as plain JSON, since the labels have weeks and hours, which `Event.time` cannot."""
    with gzip.open(path) as lines:
        return list(map(json.loads, lines))


def calendar_period(value):
    """The period of a TIMEX value, or None for a duration, a set or a vague time."""
    value = (value or "").partition("T")[0]
    if week := re.fullmatch(r"(\d{4})-W(\d\d?)(-WE)?", value):
        monday = date.fromisocalendar(int(week[1]), int(week[2]), 1)
        return periods.shifted(monday, "weekend" if week[3] else "week", 0)
    if quarter := re.fullmatch(r"(\d{4})-Q([1-4])", value):
        return periods.months(int(quarter[1]), 3 * int(quarter[2]) - 2, 3)
    if season := re.fullmatch(r"(\d{4})-(SP|SU|FA|WI)", value):
        first = next(month for name, month in SEASONS.items() if name.startswith(season[2].lower()))
        return periods.months(int(season[1]), first, 3)
    if re.fullmatch(r"[12]\d\dX?", value):
        return periods.years(10 * int(value[:3]), 10)
    return periods.parse(value)


def our_values(record):
    """Each expression as (start, end, a test of a labelled period)."""

    def is_right(found, gold):
        return found == gold or str(gold) in str(found).split("/")

    timeline = Timeline(Document(record["id"], record["text"], record.get("date")))
    found = [(each.start, each.end, each.period) for each in timeline.times]
    found += [(each.start, each.end, timeline.now) for each in timeline.datelines]
    return [(start, end, partial(is_right, period)) for start, end, period in found]


@cache
def entities(text):
    return [each for each in english()(text).ents if each.label_ in ("DATE", "TIME")]


@cache
def english():
    import spacy

    return spacy.load("en_core_web_sm", enable=["ner"])


def dateparser_values(prefer, record):
    import dateparser

    def is_right(instant, gold):
        return instant is not None and gold.first <= instant.date() <= gold.last

    settings = {"PREFER_DATES_FROM": prefer}
    if record.get("date"):
        settings["RELATIVE_BASE"] = datetime.fromisoformat(record["date"])
    parse = partial(dateparser.parse, languages=["en"], settings=settings)
    return [
        (each.start_char, each.end_char, partial(is_right, parse(each.text)))
        for each in entities(record["text"])
    ]


def values(data, split):
    systems = {
        "ontokit": our_values,
        "spaCy and dateparser": partial(dateparser_values, "current_period"),
        "The same, preferring the past": partial(dateparser_values, "past"),
    }
    print("\n| Calendar values right | Values |", " | ".join(systems), "|")
    print("|---" * (2 + len(systems)) + "|")
    for name in VALUES[split]:
        rows = []
        for record in records(data / f"{name}.jsonl.gz"):
            found = [system(record) for system in systems.values()]
            for label in record.get("times", ()):
                if gold := calendar_period(label.get("value")):
                    rows.append(
                        [
                            any(
                                a < label["end"] and label["start"] < b and ok(gold)
                                for a, b, ok in own
                            )
                            for own in found
                        ]
                    )
        print(f"| {name} | {len(rows)} |", " | ".join(map(share, zip(*rows, strict=True))), "|")


def dated_events(path, populator):
    """(label, our date, the document's date) for each labelled event that is found."""
    labelled = records(path)
    texts = [{key: each[key] for key in ("id", "text", "date") if key in each} for each in labelled]
    for record, document in zip(labelled, populator.read(texts), strict=True):
        for label in record["events"]:
            found = [
                e for e in document.events if e.start < label["end"] and label["start"] < e.end
            ]
            if found and (gold := calendar_period(label.get("time"))):
                yield gold, periods.parse(found[0].time), periods.parse(document.date)


def events(data, split, model):
    populator = Populator(model=model)
    read = cache(lambda name: list(dated_events(data / f"{name}.jsonl.gz", populator)))
    print("\n| Event dates | Found | Method | Dated | Right | Fit |\n" + "|---" * 6 + "|")
    for names in EVENTS[split]:
        rows = [row for name in names for row in read(name)]
        for column, method in (1, "ontokit"), (2, "The document's date"):
            pairs = [(row[0], row[column]) for row in rows if row[column]]
            dated = share([row[column] is not None for row in rows])
            right = share([gold == found for gold, found in pairs])
            fit = share([gold.gap(found) == 0 for gold, found in pairs])
            print(f"| {', '.join(names)} | {len(rows)} | {method} | {dated} | {right} | {fit} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("shared", type=Path)
    parser.add_argument("--model", type=Path, help="another model than the shipped one")
    parser.add_argument("--dev", action="store_true", help="use only what may be tuned on")
    parser.add_argument("--only", choices=["values", "events"])
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    data, split = options.shared / "data", "dev" if options.dev else "test"
    if options.only != "events":
        values(data, split)
    if options.only != "values":
        events(data, split, options.model)


if __name__ == "__main__":
    main()
