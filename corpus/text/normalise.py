"""The one normaliser, for documents, queries and stop words alike."""

import re
import unicodedata

_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")  # in a log, "\x1b[31mERROR" holds no word "31merror"
_APOSTROPHE = re.compile("[’‘ʼ]")
# Soft hyphens, direction marks, word joiners, variation selectors and byte-order marks cannot be seen.
_INVISIBLE = re.compile("[\u00ad\u200e\u200f\u2060\ufe00-\ufe0f\ufeff]")


def normalise(text: str, keep_case: bool = False) -> str:
    """NFKC, one apostrophe and, unless `keep_case`, lower case."""
    if "\x1b" in text:
        text = _COLOUR.sub(lambda code: " " * len(code[0]), text)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _APOSTROPHE.sub("'", _INVISIBLE.sub("", text)))
    return text if keep_case else text.replace("İ", "I").lower()  # İ would leave a combining dot behind


def well_formed(text: str) -> str:
    """Replace lone surrogates, which JSON and file names can hold but UTF-8 cannot."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
