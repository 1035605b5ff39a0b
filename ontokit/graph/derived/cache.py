"""The one rule for when something in a graph's cache may be used.

It is named by a hash of its premises and of the code that made it, and it carries a checksum.
Anything outdated or damaged therefore looks absent, and is made again.
"""

import json
import zlib
from collections.abc import Callable
from functools import cache
from hashlib import blake2b
from pathlib import Path

import pyoxigraph

import ontokit
from ontokit.atomic import write_whole

# All the code that has a say in what a graph derives.
_PACKAGES = ("coreference", "corpus", "graph", "ontology", "reasoning")


def cache_key(*premises: object) -> str:
    """The name of what this code makes from `premises`, which are JSON values."""
    return blake2b(json.dumps([_code(), premises]).encode(), digest_size=12).hexdigest()


def cached(path: Path, make: Callable[[], bytes]) -> bytes:
    """The content of the cache file `path`, which is made and kept unless it is there whole."""
    if (content := read_cache(path)) is None:
        write_cache(path, content := make())
    return content


def read_cache(path: Path) -> bytes | None:
    """What `write_cache` kept at `path`, or None if that is missing or damaged."""
    try:
        with path.open("rb") as stream:
            checksum, content = stream.readline(), stream.read()
    except OSError:
        return None
    return content if checksum == _checksum(path, content) else None


def write_cache(path: Path, content: bytes) -> None:
    """Keep `content` after a line with its checksum."""
    write_whole(path, _checksum(path, content), content)


def _checksum(path: Path, content: bytes) -> bytes:
    """It covers the name too, so that one file of the cache cannot pass for another."""
    return b"# %d %08x\n" % (len(content), zlib.crc32(content, zlib.crc32(path.name.encode())))


@cache
def _code() -> str:
    """A hash of the source, of coreference's weights and of Oxigraph's version."""
    checksum = zlib.crc32(pyoxigraph.__version__.encode())
    root = Path(ontokit.__file__).parent
    source = [path for each in _PACKAGES for path in (root / each).rglob("*.py")]
    weights = [root / "models" / "thesaurus.safetensors", *root.glob("coreference/*.safetensors")]
    others = [root / "stems.py", *weights]
    for name in sorted(map(str, [*source, *others])):
        checksum = zlib.crc32(Path(name).read_bytes(), checksum)
    return f"{checksum:08x}"
