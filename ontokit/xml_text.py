"""The characters that XML 1.0 cannot hold (section 2.2), even as references."""

import re

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def mended(xml: str) -> str:
    """With U+FFFD for each such character, and a reference for each CR, which parsers drop."""
    return NOT_XML.sub("\ufffd", xml).replace("\r", "&#13;")
