"""The files of a published encoder, from the Hugging Face hub or its cache, checked by hash."""

import hashlib
import logging
import re
from pathlib import Path

from ontokit.errors import ModelError

log = logging.getLogger(__name__)

# The hub knows a large file by its SHA-256, and a small one by its SHA-1 as a git blob.
_HASH = re.compile(r"[0-9a-f]{64}|[0-9a-f]{40}")
# The default encoder's, by commit, since a cache without symbolic links keeps no hashes.
_PINNED = {
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41": {
        "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
        "tokenizer.json": "cb202bfe2e3c98645018a6d12f182a434c9d3e02",
    }
}


def published_file(encoder: str, name: str, revision: str | None = None) -> Path:
    """The file `name` of `encoder`. A damaged copy is fetched again.

    The hub's client checks only the size of a download, and never looks at a cached file.
    """
    from huggingface_hub import hf_hub_download

    def fetch(need: str, again: bool) -> Path:
        try:
            return Path(hf_hub_download(encoder, name, revision=revision, force_download=again))
        except Exception as error:  # The hub's client lets its HTTP library's errors through.
            raise ModelError(f"{need}: {error}") from None

    source = "the Hugging Face hub, or from its cache in HF_HOME"
    path = fetch(f"cannot get {name} of {encoder} from {source}", again=False)
    if not _is_intact(path):
        log.warning("%s is damaged, so it is fetched again", path)
        path = fetch(f"{path} is damaged, and cannot be fetched again", again=True)
        if not _is_intact(path):
            raise ModelError(f"{path} arrives damaged: its hash is not the published one")
    return path


def _is_intact(path: Path) -> bool:
    """The cache has `snapshots/COMMIT/NAME`, as a link to `blobs/HASH`."""
    expected = _PINNED.get(path.parent.name, {}).get(path.name, path.resolve().name)
    if not _HASH.fullmatch(expected):
        return True
    if len(expected) == 64:
        digest = hashlib.sha256()
    else:
        digest = hashlib.sha1(b"blob %d\0" % path.stat().st_size, usedforsecurity=False)
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, lambda: digest).hexdigest() == expected
