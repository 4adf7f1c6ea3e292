"""Vertical files, as CWB, Sketch Engine and TreeTagger have them: a token a line, between lines such as <s>."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from wordkin.corpus.base.messages import tr
from wordkin.corpus.files.decode import Source
from wordkin.corpus.formats.documents.tokens import ENDS, GLUE, LONGEST, announce, are_tags, glued, sentence
from wordkin.corpus.formats.record import DocumentFormat, Paragraph
from wordkin.corpus.model.settings import Reading

_SAMPLE = 5000  # lines
_STRUCTURE = re.compile(r"<(?:/?(?P<name>[A-Za-z][\w:.-]*)(?:\s[^<]*|/)?|[!?].*)>|-DOCSTART-.*")
_END_LINE = re.compile(rf"\n(?:</s>|[{''.join(sorted(ENDS))}][\t ]\S)")
_BREAKS = frozenset({"s", "sentence", "p", "paragraph", "u", "head", "div", "doc", "text"})
_DECLARED = re.compile(r"<!-- #vrt positional-attributes: (.*?) *-->")
_POS_SUFFIX = re.compile(r"(?<=.)-[a-z]$")  # a "lempos" is a lemma such as cat-n
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'", "&amp;": "&"}


class _Columns:
    """Where the word and the lemma are. Files differ, so the lemma's is the column that starts as the words do."""

    def __init__(self, lines: Sequence[str]) -> None:
        tokens = [line for line in lines if line and not _STRUCTURE.fullmatch(line)]
        spaced = not any("\t" in line for line in tokens) and 2 * sum(" " in line for line in tokens) > len(tokens)
        self.separator = None if spaced else "\t"
        self.rows = [line.split(self.separator) for line in tokens]
        names = next((found[1].split() for found in map(_DECLARED.fullmatch, lines) if found), [])
        self.word = names.index("word") if "word" in names else 0
        self.lemma = names.index("lemma") if "lemma" in names else self._most_alike()
        lemmas = self.cells(self.lemma) if self.lemma else []
        self.suffixed = 2 * sum(bool(_POS_SUFFIX.search(lemma)) for _, lemma in lemmas) > len(lemmas)

    def cells(self, column: int) -> list[tuple[str, str]]:
        """The sample's words, each with its cell in a column."""
        return [(row[0], row[column]) for row in self.rows if len(row) > column and row[column]]

    def _most_alike(self) -> int | None:
        candidates = []
        for column in range(1, min(20, max(map(len, self.rows), default=0))):
            pairs = [(word.lower(), cell.lower()) for word, cell in self.cells(column)]
            alike = sum(cell.startswith(word[:2]) for word, cell in pairs)
            differs = any(word != cell for word, cell in pairs)  # a column may just be the word in lower case
            if 2 * alike > len(self.rows):
                candidates.append((differs, alike, column))
        return max(candidates)[2] if candidates else None

    def read(self, line: str) -> tuple[str, str]:
        if "&" in line:
            for entity, character in _ENTITIES.items():
                line = line.replace(entity, character)
        cells = line.split(self.separator)
        word = cells[self.word] if self.word < len(cells) else ""
        lemma = cells[self.lemma] if self.lemma is not None and self.lemma < len(cells) else ""
        return word, _POS_SUFFIX.sub("", lemma) if self.suffixed else lemma


def _sniff(source: Source, reading: Reading) -> bool:
    text = source.opening
    if not _END_LINE.search(text):  # most files are ruled out at once
        return False
    lines = [line.strip() for line in text.splitlines()]
    columns = _Columns(lines)
    rows = columns.rows
    if reading.names_columns or not rows or any("</" in row[0] for row in rows[:-1]):
        return False
    if sum(" " not in row[0] and len(row) == len(rows[0]) for row in rows) < 0.9 * len(rows):
        return False
    if "</s>" in lines and columns.separator:
        return True
    # A list of words with their parts of speech is a table. Running text has punctuation.
    return any(row[0] in ENDS for row in rows) and any(are_tags(columns.cells(column)) for column in (1, 2))


def _read(source: Source, reading: Reading) -> Iterator[Paragraph]:
    lines = map(str.strip, source.lines())
    sample = list(islice(lines, _SAMPLE))
    columns = _Columns(sample)
    announce(source, reading, tr("a vertical file"))
    if columns.lemma is not None and reading.keeps_own_tokens:
        source.report.decide(
            source.file.name, tr("the lemmas are taken from column {number}", number=columns.lemma + 1)
        )
    has_glue = "<g/>" in sample
    has_sentences = "</s>" in sample or "</sentence>" in sample
    written: list[str] = []
    lemmas: list[str] = []
    first = 0
    ended = False
    for number, line in enumerate(chain(sample, lines), 1):
        structure = _STRUCTURE.fullmatch(line)
        if structure or not line:
            name = structure["name"] if structure else None
            if name == "g" and written:
                written[-1] += GLUE
            ended = ended or name in _BREAKS or not (line or has_sentences)
            continue
        word, lemma = columns.read(line)
        if written and not has_sentences and written[-1].rstrip(GLUE) in ENDS:
            ended = True
        if written and (ended or len(written) == LONGEST):
            yield _sentence(first, written, lemmas, has_glue)
            written, lemmas = [], []
        first = first if written else number
        ended = False
        written.append(word)
        lemmas.append(lemma)
    yield _sentence(first, written, lemmas, has_glue)


def _sentence(line: int, written: list[str], lemmas: list[str], has_glue: bool) -> Paragraph:
    return sentence(line, [form.rstrip(GLUE) for form in written], lemmas, glued(written) if has_glue else "")


FORMATS = [
    DocumentFormat(name="vertical", suffixes=(".vrt", ".vert", ".vertical"), sniff=_sniff, read=_read, place="line")
]
