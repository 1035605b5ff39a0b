"""Which dates of news are held out. Whole months are, as a story runs for days."""

HELD_OUT = {3: "dev", 8: "test"}


def split_of(date: str | None) -> str:
    """One month in ten is dev and another is test. Only "train" may be learned or distilled on."""
    if date is None or len(date) < len("2020-01"):
        return "train"
    return HELD_OUT.get((12 * int(date[:4]) + int(date[5:7])) % 10, "train")
