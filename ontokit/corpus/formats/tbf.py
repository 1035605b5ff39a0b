"""TBF, the tab-separated format of the TAC KBP event nugget task. It holds no text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ontokit.corpus.records import Document
from ontokit.corpus.streams import read_text
from ontokit.errors import CorpusError

_BEGIN, _END = "#BeginOfDocument", "#EndOfDocument"
_UNLABELLED = "NOT_ANNOTATED"
_CHARACTERS = re.compile(r"\d{1,18},\d{1,18}(;\d{1,18},\d{1,18})*")
_TOKENS = re.compile(r"t\d{1,18}(,t\d{1,18})*")
_NUMBERS = re.compile(r"\d{1,18}(,\d{1,18})*")


@dataclass(frozen=True, slots=True)
class Nugget:
    """`parts` are ordered ranges that do not overlap: of characters, or else of token numbers."""

    parts: tuple[tuple[int, int], ...]
    type: str | None
    realis: str | None
    trigger: str = ""
    confidence: float | None = None
    in_tokens: bool = False


@dataclass(frozen=True)
class Block:
    """One document's nuggets, and the line where it begins."""

    id: str
    line: int
    nuggets: list[Nugget] = field(default_factory=list)


def has_bare_token_ids(path: Path) -> bool:
    """Whether the file's lines show that its `16,17` means two tokens, not one character."""
    try:
        return _lean_to_tokens(_lines(path)) > 0
    except ValueError as cause:
        raise CorpusError(f"{path}: {cause}") from None


def read_nuggets(path: Path, in_tokens: bool = False) -> dict[str, list[Nugget]]:
    """The nuggets of each document, without its text. The first fault is raised.

    `in_tokens` says what bare numbers count if the file itself does not show it.
    """
    documents = {}
    for line, block in _blocks(path, in_tokens):
        if isinstance(block, ValueError):
            raise CorpusError(f"{path}:{line}: {block}")
        documents[block.id] = block.nuggets
    return documents


def read_tbf(path: Path) -> Iterator[tuple[int, dict[str, Any] | ValueError]]:
    """Each document as a record, or its fault, with the line. The texts lie beside the file."""
    for line, block in _blocks(path):
        try:
            yield line, block if isinstance(block, ValueError) else _record(block, path.parent)
        except (OSError, ValueError) as cause:
            yield line, ValueError(cause)


def tbf_lines(documents: Iterable[Document], names: Mapping[str, str] = {}) -> Iterator[str]:
    """The events of `documents`, a line for each type of a trigger. `names` renames types."""
    for document in documents:
        if "\t" in document.id or len(document.id.splitlines()) > 1:
            raise CorpusError(f"TBF cannot hold the tab or line break in the id {document.id!r}")
        yield f"{_BEGIN} {document.id}\n"
        for number, event in enumerate(document.events, 1):
            fields = ["ontokit", document.id, f"E{number}", f"{event.start},{event.end}"]
            label = event.type and names.get(event.type, event.type)
            words = (event.trigger, label, event.realis and event.realis.capitalize())
            fields += [" ".join(each.split()) if each else _UNLABELLED for each in words]
            fields += [] if event.confidence is None else [str(event.confidence)]
            yield "\t".join(fields) + "\n"
        yield f"{_END}\n"


def own_name(label: str) -> str:
    """A type's name without its supertype's, which TAC puts first: `Life_Be-Born` or `Life.Die`."""
    return re.sub(r"^(.*\.|[^_]+_(?=[A-Z]))", "", label)


def _lines(path: Path) -> list[str]:
    try:
        return re.split(r"\r\n?|\n", read_text(path))
    except OSError as cause:
        raise ValueError(cause.strerror or cause) from None


def _lean_to_tokens(lines: list[str]) -> int:
    """How many more spans of bare numbers look like token ids than like offsets.

    The official scorer is told which they are by an option, so nothing in a file says it.
    """
    lean = 0
    for fields in (line.strip().split("\t") for line in lines):
        if len(fields) < 7:
            continue
        span, words = fields[3].replace(" ", ""), fields[4].strip()
        if not _NUMBERS.fullmatch(span):
            lean -= bool(_CHARACTERS.fullmatch(span))
        elif span.count(",") != 1:
            lean += 1
        else:
            start, end = map(int, span.split(","))
            if end - start == len(words) > 1:
                lean -= 1
            elif len(words.split()) == 2 and end - start < len(words) / 2:
                lean += 1
    return lean


def _blocks(path: Path, in_tokens: bool = False) -> Iterator[tuple[int, Block | ValueError]]:
    """A faulty line costs its document. Other `#` lines are comments, and `@` lines relations."""
    try:
        lines = _lines(path)
    except ValueError as cause:
        yield 1, cause
        return
    if lean := _lean_to_tokens(lines):
        in_tokens = lean > 0
    block, sound, seen = None, True, set()
    for number, line in enumerate(map(str.strip, lines), 1):
        try:
            if line.startswith(_BEGIN):
                if block:
                    yield block.line, ValueError(f"{block.id!r} has no {_END}")
                block, sound = Block(line.removeprefix(_BEGIN).strip(), number), True
                if not block.id or block.id in seen:
                    raise ValueError(f"{_BEGIN} needs an id that no earlier document has")
                seen.add(block.id)
            elif line.startswith(_END) and block:
                if sound:
                    yield block.line, block
                block = None
            elif line.startswith(_END) or (line and line[0] not in "#@"):
                if block is None:
                    raise ValueError(f"this line is in no document; one opens with `{_BEGIN} ID`")
                block.nuggets.append(_nugget(line, in_tokens))
        except ValueError as cause:
            sound = False
            yield number, cause
    if block:
        yield block.line, ValueError(f"{block.id!r} has no {_END}; is the file cut short?")
    elif lines[-1] and _BEGIN.startswith(lines[-1]) and lines[-1] != "#":
        yield len(lines), ValueError(f"the last line is part of {_BEGIN}; is the file cut short?")


def _nugget(line: str, bare_tokens: bool) -> Nugget:
    fields = [each.strip() for each in line.split("\t")]
    if len(fields) < 7:
        raise ValueError(
            "a nugget has seven fields between tabs (system, document, id, span, text, type, "
            f"realis), and this has {len(fields)}"
        )
    span = fields[3].replace(" ", "")
    in_tokens = bool(_TOKENS.fullmatch(span) or (bare_tokens and _NUMBERS.fullmatch(span)))
    if not in_tokens and not bare_tokens and _NUMBERS.fullmatch(span) and span.count(",") != 1:
        raise ValueError(f"{span[:50]!r} looks like token ids, but other lines have offsets")
    if not in_tokens and not _CHARACTERS.fullmatch(span):
        raise ValueError(f"{span[:50]!r} is no span such as 4,8 or 4,8;13,16 or t3,t5")
    numbers = list(map(int, re.findall(r"\d+", span)))
    starts = numbers if in_tokens else numbers[::2]
    ends = [number + 1 for number in numbers] if in_tokens else numbers[1::2]
    parts: list[tuple[int, int]] = []
    for start, end in sorted(zip(starts, ends, strict=True)):
        if end <= start:
            raise ValueError(f"the span {start},{end} is empty; its end is exclusive")
        if parts and start <= parts[-1][1]:
            start, end = parts[-1][0], max(end, parts.pop()[1])
        parts.append((start, end))
    kind, realis = (None if each.upper() in (_UNLABELLED, "") else each for each in fields[5:7])
    return Nugget(tuple(parts), kind, realis, fields[4], _confidence(fields[7:]), in_tokens)


def _confidence(fields: list[str]) -> float | None:
    """The first confidence is the span's. The format sets no scale, so only a share is kept."""
    try:
        return value if 0 <= (value := float(fields[0])) <= 1 else None
    except (IndexError, ValueError):
        return None


def _record(block: Block, folder: Path) -> dict[str, Any]:
    if any(nugget.in_tokens for nugget in block.nuggets):
        raise ValueError("spans of token ids can be scored, but only offsets can be read as events")
    if Path(block.id).name != block.id:
        raise ValueError(f"the id {block.id!r} is no file name, so its text cannot be found")
    names = (f"{block.id}.txt", block.id)
    places = (home / name for home in (folder, folder / "source") for name in names)
    if (place := next(filter(Path.is_file, places), None)) is None:
        raise ValueError(f"TBF holds no text, and there is no {names[0]} beside it or in source/")
    text, events = read_text(place), []
    for nugget in block.nuggets:
        start, end = nugget.parts[0][0], nugget.parts[-1][1]
        event = {"start": start, "end": end, "type": nugget.type, "confidence": nugget.confidence}
        event["realis"] = nugget.realis and nugget.realis.lower()
        written = "".join(text[slice(*part)] for part in nugget.parts)
        event["trigger"] = text[start:end]
        if "".join(written.split()) != "".join(nugget.trigger.split()):
            event["trigger"] = nugget.trigger  # The record's check then says where the words are.
        events.append(event)
    return {"id": block.id, "text": text, "events": events}
