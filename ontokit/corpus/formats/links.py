"""What other corpora's links are called in our records."""

from functools import cache
from pathlib import Path
from typing import Any


@cache
def vocabulary() -> dict[str, Any]:
    """The content of `links.toml`."""
    import tomllib

    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def link_name(label: str) -> str | None:
    """Our name for the link `label`, if we have one."""
    name: str | None = vocabulary()["names"].get(label.lower())
    return name
