"""What Word's and Excel's files share: each is a ZIP archive, unless it has a password."""

from io import BytesIO
from zipfile import BadZipFile, ZipFile

from ontokit.corpus.limits import MAX_FILE, TOO_LARGE

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


def office_archive(content: bytes, ending: str) -> BytesIO:
    """`content` as a stream, or a `ValueError` that says why it cannot be opened."""
    if content.startswith(_COMPOUND_FILE):
        if _ENCRYPTED in content:
            raise ValueError("this file has a password; save a copy without one")
        raise ValueError(f"this file is in the format of Office 97-2003; save it as {ending}")
    try:
        with ZipFile(BytesIO(content)) as archive:
            size = sum(each.file_size for each in archive.infolist())
    except (BadZipFile, NotImplementedError):
        raise ValueError(f"this is no {ending} file, or it is cut short or damaged") from None
    if size > MAX_FILE:
        raise ValueError(TOO_LARGE)
    return BytesIO(content)
