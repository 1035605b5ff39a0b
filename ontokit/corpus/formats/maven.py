"""MAVEN (its `DataFormat.md`) and MAVEN-ERE (its `README.md`): one document a record."""

from itertools import accumulate, product
from typing import Any

from ontokit.corpus.formats.links import link_name, vocabulary
from ontokit.corpus.formats.tokens import token_span


def is_maven(record: dict[str, Any]) -> bool:
    """Whether `record` holds its sentences, each with its tokens, as either dataset does."""
    match record:
        case {"content": [{"sentence": _, "tokens": _}, *_]} | {"sentences": [*_], "tokens": [*_]}:
            return True
    return False


def convert(record: dict[str, Any], labels: bool) -> dict[str, Any] | ValueError:
    """Our form of `record`, with a sentence on each line of its text."""
    try:
        return _convert(record, labels)
    except KeyError as error:
        return ValueError(f"this looks like MAVEN, but the field {error} is missing")
    except (TypeError, AttributeError) as error:
        return ValueError(f"this looks like MAVEN, but a field has the wrong shape: {error}")
    except ValueError as error:
        return error


def _convert(record: dict[str, Any], labels: bool) -> dict[str, Any]:
    if "content" in record:
        pairs = [(each["sentence"], each["tokens"]) for each in record["content"]]
    elif len(record["sentences"]) == len(record["tokens"]):
        pairs = list(zip(record["sentences"], record["tokens"], strict=True))
    else:
        raise ValueError('"sentences" and "tokens" differ in length')
    result = {key: value for key, value in record.items() if not isinstance(value, list | dict)}
    result["text"] = "\n".join(sentence for sentence, _ in pairs)
    if not labels or "events" not in record:  # the test splits list only candidates
        return result | {"complete": False}

    starts = list(accumulate((len(sentence) + 1 for sentence, _ in pairs), initial=0))
    events: list[dict[str, Any]] = []
    chains = {}
    for event in record["events"]:
        chains[event["id"]] = [mention["id"] for mention in event["mention"]]
        for mention in event["mention"]:
            index = mention["sent_id"]
            try:
                if not 0 <= index < len(pairs):
                    raise ValueError(f"there are only {len(pairs)} sentences, counted from 0")
                (line, tokens), (first, last) = pairs[index], mention["offset"]
                span = token_span(line, tokens, first, last, mention["trigger_word"])
            except ValueError as error:
                raise ValueError(f"mention {mention['id']!r}, sentence {index}: {error}") from None
            start, end = (starts[index] + at for at in span)
            sentence = starts[index], starts[index + 1] - 1
            own = {"id": mention["id"], "start": start, "end": end, "sentence": sentence}
            events.append(own | {"type": event["type"]})
    # A link between two events holds between all their mentions. Those with times are left out.
    chains |= {time["id"]: [] for time in record.get("TIMEX", ())}
    relations = [
        {"head": head, "tail": tail, "type": name}
        for name, a, b in _links(record)
        for head, tail in product(chains.get(a, [a]), chains.get(b, [b]))
    ]
    exhaustive = [v for key, v in vocabulary()["maven-ere"]["exhaustive"].items() if key in record]
    events.sort(key=lambda event: (event["start"], event["end"]))
    return result | {"events": events, "relations": relations, "exhaustive": exhaustive}


def _links(record: dict[str, Any]) -> list[tuple[str, str, str]]:
    found = []
    for group in "temporal_relations", "causal_relations":
        for label, pairs in record.get(group, {}).items():
            if name := link_name(label):
                found += [(name, head, tail) for head, tail in pairs]
    for whole, part in record.get("subevent_relations", ()):
        found.append((vocabulary()["maven-ere"]["subevent"], part, whole))
    return list(dict.fromkeys(found))
