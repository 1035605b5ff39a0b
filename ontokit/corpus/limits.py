"""How large and how deep a record may be. Each is far above what real collections hold."""

# In characters: a document's text, and its whole record as the file spells it.
MAX_TEXT = 20_000_000
MAX_RECORD = 64_000_000
MAX_DEPTH = 100

TOO_LONG = f"a record may have {MAX_RECORD:,} characters at most"
TOO_DEEP = f"a record may be nested {MAX_DEPTH} levels deep at most"
