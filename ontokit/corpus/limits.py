"""How large and how deep a record may be. Each is far above what real collections hold."""

# In characters: a document's text, and its whole record as the file spells it.
MAX_TEXT = 20_000_000
MAX_RECORD = 64_000_000
MAX_DEPTH = 100
# In bytes, once unpacked: a web page, a PDF, or a file of Word or Excel. They are read whole.
MAX_FILE = 1_000_000_000

TOO_LONG = f"a record may have {MAX_RECORD:,} characters at most"
TOO_LARGE = f"this kind of file may have {MAX_FILE:,} bytes at most, once unpacked; split it"
TOO_DEEP = f"a record may be nested {MAX_DEPTH} levels deep at most"
