"""The text of a document as its reader finds it, and the paragraphs that are made of it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from wordkin.corpus.base.errors import UnreadableError, brief
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.files.decode import Source
from wordkin.corpus.formats.record import Paragraph

LOCKED = N_("the document is protected by a password or DRM; open it and save a copy without protection")
DAMAGED = N_("the document is damaged or cut short; copy it again, or open it and save it anew")
TOO_BIG = N_("the document is too large or too deeply nested once unpacked; save it in parts, or as plain text")

# A reader puts these around a link to another place in the document. Unicode keeps them for a program's own use.
LINK, END_OF_LINK = "\ufdd2", "\ufdd3"
_LINKED = re.compile(f"{LINK}[^{LINK}{END_OF_LINK}]*{END_OF_LINK}")
_NOTE_MARK = re.compile(rf"(?<=\S){LINK}[^\w{LINK}{END_OF_LINK}]*+\d*+[^\w{LINK}{END_OF_LINK}]*+{END_OF_LINK}")


@dataclass
class Body:
    source: Source
    texts: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    has_pictures: bool = False
    unpacked: int = 0  # bytes

    def decide(self, message: str) -> None:
        self.source.report.decide(self.source.file.name, message)

    def lose(self, part: str) -> None:
        self.decide(tr("{part} cannot be read, and was left out", part=brief(part)))

    def paragraphs(self) -> Iterator[Paragraph]:
        written = list(filter(_has_words, self.texts))
        texts = list(_without_contents(written))
        notes = list(filter(_has_words, self.notes))
        if len(texts) < len(written):
            self.decide(tr("the table of contents is left out"))
        if notes:
            self.decide(tr("footnotes and endnotes are read after the text"))
        if not texts and not notes and self.has_pictures:
            raise UnreadableError(tr("the document has pictures but no text; recognise their text with an OCR program"))
        if not texts and not notes:
            raise UnreadableError(tr("the document has no text"))
        for number, text in enumerate(texts + notes, 1):
            yield Paragraph(number, _NOTE_MARK.sub(" ", text).replace(LINK, "").replace(END_OF_LINK, ""))


def _has_words(text: str) -> bool:
    """Rules, ornaments and empty cells are passed over, as blank lines are."""
    return any(map(str.isalnum, text))


def _without_contents(texts: Iterable[str]) -> Iterator[str]:
    """A table of contents is a run of paragraphs that only link to places in the document."""
    for is_entry, group in groupby(texts, _is_entry):
        run = list(group)
        if not is_entry or len(run) == 1:
            yield from run


def _is_entry(text: str) -> bool:
    return LINK in text and any(map(str.isalpha, text)) and not any(map(str.isalpha, _LINKED.sub("", text)))
