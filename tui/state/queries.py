"""The query line: what its comma means, and the trail of earlier queries."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from wordkin.corpus import Corpus

COMMAS = (",", "，")
_COMMA = re.compile(r'["“][^"”]*["”]?|\d[,，]\d{3}(?:[,，]\d{3})*(?!\d)|(?P<comma>[,，])')


@dataclass(frozen=True)
class Stop:
    """A place on the trail, to which esc comes back."""

    text: str  # of the query line
    tab: str
    choices: Mapping[str, Any]
    row: int  # the chosen one


def split_pin(corpus: Corpus, text: str) -> tuple[str, str]:
    """The query, and what is pinned after its comma.

    A comma pins nothing inside a number, quotes or a word of the corpus, or between the clauses of a sentence.
    """
    comma = next((found for found in _COMMA.finditer(text) if found["comma"]), None)
    if comma is None or corpus.reading.normalise(text).strip() in corpus.ids:
        return text, ""
    query = text[: comma.start()].strip()
    pin = text[comma.end() :].strip()
    if len(corpus.cut(pin)) > 1 and len(corpus.cut(query)) > 1:
        return text, ""
    return query, pin
