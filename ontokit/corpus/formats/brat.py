"""brat standoff (https://brat.nlplab.org/standoff.html), and BioNLP's .a2 files."""

import logging
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from pathlib import Path
from typing import Any

from ontokit.corpus.folders import walk
from ontokit.corpus.formats.links import link_name
from ontokit.corpus.sources import Corpus, RawRecord
from ontokit.corpus.streams import read_text

log = logging.getLogger(__name__)

STANDOFF = (".ann", ".a2")

_LINE_END = re.compile("\r\n?|\n")
_SPAN = re.compile(r"(T\S+)\s+(\S+)\s+(\d+ \d+(?:;\d+ \d+)*)(?:\s(.*))?")
_EVENT = re.compile(r"(E\S+)\s+([^\s:]+):(\S+)(.*)")
_ARGUMENT = re.compile(r"([^\s:]+):(\S+)")
_RELATION = re.compile(r"R\S+\s+(\S+)\s+[^\s:]+:(\S+)\s+[^\s:]+:(\S+).*")
_ATTRIBUTE = re.compile(r"[AM]\S+\s+(\S+)\s+(\S+)(?:\s+(\S+))?.*")
_EQUIVALENCE = re.compile(r"\*\s+(\S+)\s+(.*)")
_UNUSED = re.compile(r"(N\S+|#\S*)\s.*|#\S*|")
_EVENT_LINE = re.compile(rb"(?m)^[\x80-\xff]*E\S+\s")  # perhaps after a byte-order mark
_EVENTS_SECTION = re.compile(r"(?ms)^\s*\[events\](.*?)(?=^\s*\[|\Z)")


def annotations_of(path: Path) -> Path | None:
    """The annotations that `path` is, or that lie beside it."""
    if path.suffix.lower() in STANDOFF:
        return path
    return _beside(path, STANDOFF) if path.suffix.lower() == ".txt" else None


def text_of(path: Path) -> Path | None:
    """The text that the annotations in `path` are about."""
    return _beside(path, (".txt",))


def read_brat(path: Path, corpus: Corpus, labels: bool) -> Iterator[RawRecord]:
    """The document that the annotations in `path` belong to, or their faults."""
    if not (beside := text_of(path)):
        raise ValueError(f"its text, {path.with_suffix('.txt').name}, is not beside it")
    text = read_text(beside, corpus.encoding)
    root = corpus.path if corpus.path and corpus.path.is_dir() else path.parent
    record = {"id": path.relative_to(root).with_suffix("").as_posix(), "text": text}
    if not labels:
        yield RawRecord(str(beside), record)
        return
    found: dict[re.Pattern[str], list[tuple[str, Any]]] = {
        kind: [] for kind in (_SPAN, _EVENT, _RELATION, _EQUIVALENCE, _ATTRIBUTE, _UNUSED)
    }
    for number, line in enumerate(_LINE_END.split(read_text(path, corpus.encoding)), 1):
        if not (parsed := next(filter(None, (k.fullmatch(line.strip()) for k in found)), None)):
            yield RawRecord(f"{path}:{number}", ValueError(f"not a brat annotation: {line[:60]!r}"))
            return
        found[parsed.re].append((f"{path}:{number}", parsed.groups()))

    spans = {name: (place, *rest) for place, (name, *rest) in found[_SPAN]}
    listed = found[_EVENT]
    if spans and not listed and path.suffix.lower() == ".ann" and not _has_events(path, corpus):
        listed = [(place, (name, kind, name, "")) for name, (place, kind, *_) in spans.items()]
    # Offsets count in the file as brat saw it, which may be before Windows changed its line ends.
    plain = text.replace("\r\n", "\n")
    text = max(text, plain, key=lambda t: sum(_fits(t, *span[2:]) for span in spans.values()))

    events: dict[tuple[str, str], dict[str, Any]] = {}
    named, places = {}, {}
    for place, (name, kind, trigger, _) in listed:
        if trigger not in spans:
            yield RawRecord(
                place, ValueError(f"{name} has the trigger {trigger}, which no line gives")
            )
            return
        place, _, offsets, words = spans[trigger]
        event = {"id": name, "type": kind, **_span(text, offsets, words, "trigger")}
        # An event is repeated for each set of its arguments.
        named[name] = event = events.setdefault((offsets, kind), event)
        named.setdefault(trigger, event)
        places[event["id"]] = place
    filled = {name: _ARGUMENT.findall(rest) for _, (name, _, _, rest) in listed}
    if any(filled.values()):  # Otherwise nobody may have labelled arguments.
        targets = _entities(path, corpus) | {name: span[1:] for name, span in spans.items()}
        targets |= {name: targets[trigger] for _, (name, _, trigger, _) in listed}
        _add_arguments(named, filled, targets, text, path)
    for _, (attribute, name, value) in found[_ATTRIBUTE]:
        if attribute.lower() == "realis" and value and name in named:
            named[name]["realis"] = value.lower()
    pairs = [groups for _, groups in found[_RELATION]]
    for _, (kind, members) in found[_EQUIVALENCE]:
        pairs += [(kind, *pair) for pair in combinations(members.split(), 2)]
    links = dict.fromkeys(
        (named[head]["id"], named[tail]["id"], link_name(kind) or kind)
        for kind, head, tail in pairs
        if head in named and tail in named and named[head] is not named[tail]
    )
    labelled = {
        "text": text,
        "events": sorted(events.values(), key=lambda event: (event["start"], event["end"])),
        "relations": [{"head": head, "tail": tail, "type": kind} for head, tail, kind in links],
    }
    yield RawRecord(str(path), record | labelled, places)


def forget_collection() -> None:
    """Call before a folder is read, since its subfolders may have changed since the last time."""
    _scan.cache_clear()


def _span(text: str, offsets: str, words: str | None, field: str) -> dict[str, Any]:
    """From the first fragment to the last. Words that are not there go in `field`, as a fault."""
    ends = [int(each) for each in re.split("[ ;]", offsets)]
    span = {"start": min(ends), "end": max(ends)}
    return span if _fits(text, offsets, words) else {**span, field: words}


def _entities(path: Path, corpus: Corpus) -> dict[str, Sequence[Any]]:
    """The type, offsets and words of each span in the .a1 file that goes with an .a2 file."""
    given = path.suffix.lower() == ".a2" and _beside(path, (".a1",))
    lines = _LINE_END.split(read_text(given, corpus.encoding)) if given else []
    spans = filter(None, (_SPAN.fullmatch(line.strip()) for line in lines))
    return {span[1]: span.groups()[1:] for span in spans}


def _add_arguments(
    events: dict[str, dict[str, Any]],
    filled: dict[str, list[tuple[str, str]]],
    targets: dict[str, Sequence[Any]],
    text: str,
    path: Path,
) -> None:
    """Give events what fills their roles: a span, or another event's trigger."""
    for name, pairs in filled.items():
        arguments, roles = events[name].setdefault("arguments", []), dict(pairs)
        for role, target in pairs:
            if target in targets:
                kind, offsets, words = targets[target]
                # brat numbers the further fillers of a role: Theme, Theme2.
                plain = role.rstrip("0123456789")
                found: dict[str, Any] = {"role": plain if plain in roles else role, "type": kind}
                found |= _span(text, offsets, words, "text")
                found.setdefault("text", text[found["start"] : found["end"]])
                if found not in arguments:
                    arguments.append(found)
    if missing := {target for pairs in filled.values() for _, target in pairs} - targets.keys():
        log.warning("%s: no line gives %s, so it is left out of the arguments", path, min(missing))


def _beside(path: Path, endings: tuple[str, ...]) -> Path | None:
    names = (path.with_suffix(each) for ending in endings for each in (ending, ending.upper()))
    return next(filter(Path.is_file, names), None)


def _fits(text: str, offsets: str, words: str | None) -> bool:
    """brat writes a span's fragments, and its lines, with a space between them."""
    fragments = (text[slice(*map(int, each.split()))] for each in offsets.split(";"))
    return not words or " ".join(fragments).split() == words.split()


def _has_events(path: Path, corpus: Corpus) -> bool:
    """Whether the collection uses event lines. If it never does, its plain spans are triggers.

    The collection is all of the folder that was given, or else the file's own folder.
    """
    if _declares_events(path.parent.resolve()):
        return True
    folder = corpus.path if corpus.path and corpus.path.is_dir() else path.parent
    return _scan(folder.resolve(), folder == corpus.path, folder.stat().st_mtime_ns)


def _declares_events(folder: Path) -> bool:
    """brat takes the nearest `annotation.conf`, in the folder or above it."""
    settings = (each / "annotation.conf" for each in (folder, *folder.parents))
    if not (nearest := next(filter(Path.is_file, settings), None)):
        return False
    section = _EVENTS_SECTION.search(nearest.read_text("utf-8-sig", "replace"))
    # Other lines are comments, macros, rules and the headings of groups.
    return bool(section and re.search(r"(?m)^\s*\w", section[1]))


@lru_cache(maxsize=1)
def _scan(folder: Path, deep: bool, _version: int) -> bool:
    paths = walk(folder) if deep else folder.iterdir()
    files = (each for each in paths if each.suffix.lower() == ".ann" and each.is_file())
    if any(_EVENT_LINE.search(each.read_bytes().replace(b"\0", b"")) for each in files):
        return True
    log.warning("%s: no .ann file has an event line, so every span is read as a trigger", folder)
    return False
