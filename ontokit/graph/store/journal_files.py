"""One file of the journal: a line of JSON, its header, and then a body of records or triples.

In an `.nt` file the header is a comment. It ends with the body's size and checksum and with a
checksum of itself, which files of format 1 lack.
"""

import json
import os
from collections.abc import Mapping
from hashlib import blake2b
from pathlib import Path
from typing import Any, BinaryIO
from zlib import crc32

from ontokit.atomic import replacing
from ontokit.errors import GraphError

_SEAL = b',"header_crc":'


def write_file(path: Path, header: Mapping[str, Any], body: bytes = b"") -> None:
    """Write the file whole or not at all."""
    own = {key: value for key, value in header.items() if key != "header_crc"}
    opening = encode(own | {"size": len(body), "crc": crc32(body)}).removesuffix(b"}\n")
    with replacing(path) as stream:
        stream.write(b"#" if path.suffix == ".nt" else b"")
        stream.write(b"%s%s%d}\n" % (opening, _SEAL, crc32(opening)))
        stream.write(body)


def read_header(path: Path) -> dict[str, Any]:
    """The header alone. The body's size is checked, which needs no reading."""
    with path.open("rb") as stream:
        return _header(path, stream)


def read_file(path: Path) -> tuple[dict[str, Any], bytes]:
    """The header and the body, both checked."""
    with path.open("rb") as stream:
        header, body = _header(path, stream), stream.read()
    if "crc" in header:
        intact = header["crc"] == crc32(body)
    else:
        lines = header.get("statements", {}).get("triples", len(header.get("documents", ())))
        intact = lines == body.count(b"\n")
    if not intact:
        raise damaged(path, "its content is not what was written")
    return header, body


def _header(path: Path, stream: BinaryIO) -> dict[str, Any]:
    line = stream.readline().removeprefix(b"#")
    if not isinstance(header := decode(path, line), dict):
        raise damaged(path, "its first line is not a header")
    is_sealed = "crc" in header or "header_crc" in header
    if is_sealed and header.get("header_crc") != crc32(line.rpartition(_SEAL)[0]):
        raise damaged(path, "its header is not what was written")
    size = os.fstat(stream.fileno()).st_size - stream.tell()
    if header.get("size", size) != size:
        raise damaged(path, f"it has {size:,} of its {header['size']:,} bytes")
    return header


def damaged(path: Path, cause: object) -> GraphError:
    """The error for a file that the graph cannot do without."""
    return GraphError(f"{path} is damaged: {cause}. Restore the graph from a backup")


def decode(path: Path, line: bytes) -> Any:
    """One line of the file `path`."""
    try:
        return json.loads(line)
    except ValueError as error:
        raise damaged(path, error) from None


def encode(value: object) -> bytes:
    """One line of JSON."""
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


def digest(data: bytes) -> str:
    """A short name for `data`."""
    return blake2b(data, digest_size=12).hexdigest()
