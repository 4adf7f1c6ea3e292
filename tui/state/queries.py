"""The query line: what its comma means, and the trail of earlier queries."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from wordkin.corpus import Corpus
from wordkin.engine.pipeline.patterns import commas

COMMAS = (",", "，")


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
    comma = next(iter(commas(corpus, text)), None)
    if comma is None:
        return text, ""
    query = text[:comma].strip()
    pin = text[comma + 1 :].strip()
    if len(corpus.cut(pin)) > 1 and len(corpus.cut(query)) > 1:
        return text, ""
    return query, pin
