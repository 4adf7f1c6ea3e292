"""What the readers of tagged text share: telling tags from words, and writing tokens as running text."""

import re
from collections.abc import Sequence

from wordkin.corpus.base.lazy import lazy_pattern
from wordkin.corpus.base.messages import tr
from wordkin.corpus.files.decode import Source
from wordkin.corpus.formats.record import Paragraph
from wordkin.corpus.model.settings import Reading
from wordkin.corpus.text.segment import UNSPACED

LONGEST = 500  # tokens after which a sentence that does not end is cut, since passages must be short
ENDS = frozenset(".!?。！？।")
GLUE = "\0"  # after a token, for "no space follows"

# The common tags of Penn, Brown, CLAWS, STTS and Universal Dependencies, and those of Chinese corpora.
_NOUN = r"N[NPE][A-Z]?[SP0-9$]?|NOUN|PROPN|NOM|NAM"
_OTHER = (
    r"V[BVHDMA][A-Z0-9]{0,3}|JJ[RST]?|A[JVT][0-9CS]|RB[RS]?|P[PRN][A-Z0-9]{0,2}\$?|W[DPR][A-Z$]?|BE[DZRNM]?Z?|HV[DZ]?|"
    r"DT[0-9A-Z]?|AT|IN|II|TO0?|C[CDS]|CJ[CST]|MD|UH|EX|POS|PU[NLRQ]?|SENT|"
    r"VERB?|ADJ[AD]?|ADV|ADP|AUX|DET|NUM|PRON|PART|[CS]CONJ|PUNCT|INTJ|ART|APPR|KON"
)
_KNOWN = lazy_pattern(rf"(?i)(?:(?P<noun>{_NOUN})|{_OTHER})(?:[-+:*].*)?")
_KNOWN_CHINESE = re.compile(r"(?P<noun>[nNvV][a-z]{0,3})|[A-Za-z][a-z]{0,2}[0-9]?")
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_NO_LEMMA = ("_", "<unknown>", "@card@", "@ord@")
_WIDE = rf"(?:{UNSPACED.pattern}|[\u3000-\u303f\uff01-\uff65])"
_NO_SPACE = (  # slow to compile, so that waits until it is used
    r" (?:(?=(?:[.,;:!?%)\]}”»…]+|''|(?i:n['’]t|['’](?:s|d|m|re|ve|ll)))(?: |$))"
    rf"|(?<=[(\[{{“«$£¿¡] )|(?<=`` )|(?<={_WIDE} )(?={_WIDE}))"
)


def are_tags(pairs: Sequence[tuple[str, str]]) -> bool:
    """Whether the second of each pair is the first's part of speech, and not the rest of km/h or snake_case.

    Most must be well-known tags, a noun's among them. Any other set of tags shows itself by tagging punctuation too.
    """
    tagged = [(word, tag) for word, tag in pairs if any(map(str.isalnum, word))]
    tags = {tag for _, tag in tagged}
    if len(tags) < 2:
        return False
    found = [
        _KNOWN.fullmatch(tag) or (_KNOWN_CHINESE.fullmatch(tag) if UNSPACED.search(word) else None)
        for word, tag in tagged
    ]
    known = [each for each in found if each]
    if len(known) >= 0.6 * len(tagged) and any(each["noun"] for each in known):
        return True
    marks = sum(word == "," or word in ENDS for word, _ in pairs)
    coded = all(tag.isascii() and not tag[0].isdigit() for tag in tags) and any(not tag.islower() for tag in tags)
    return coded and marks >= max(2, len(pairs) / 50) and len(tags) <= 0.75 * len(tagged)


def sentence(line: int, forms: Sequence[str], lemmas: Sequence[str] | None, text: str = "") -> Paragraph:
    """Without its `text`, a sentence is written with the usual spaces: none before a comma, or in Chinese."""
    tokens = tuple(map(_BRACKETS.get, forms, forms))
    text = text or re.sub(_NO_SPACE, "", " ".join(tokens))
    given = tuple("" if lemma in _NO_LEMMA else lemma for lemma in lemmas or ())
    return Paragraph(line, text, tokens=tokens, lemmas=given if any(given) else None)


def glued(forms: Sequence[str]) -> str:
    """The text of forms that say with GLUE where no space follows."""
    return " ".join(forms).replace(GLUE + " ", "").replace(GLUE, "")


def announce(source: Source, reading: Reading, name: str) -> None:
    if reading.keeps_own_tokens:
        message = tr("read as {format}, keeping its own tokens; --read-as text reads it as it stands", format=name)
    else:
        message = tr("read as {format}, and cut anew as --tokenizer or --token-pattern asks", format=name)
    source.report.decide(source.file.name, message)
