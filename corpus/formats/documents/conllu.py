"""CoNLL-U, and CoNLL-X, which starts with the same columns. The tokens are the syntactic words: du is de and le."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from wordkin.corpus.base.errors import UnreadableError
from wordkin.corpus.base.messages import tr
from wordkin.corpus.files.decode import Source
from wordkin.corpus.formats.documents.tokens import GLUE, announce, glued, sentence
from wordkin.corpus.formats.record import DocumentFormat, Paragraph
from wordkin.corpus.model.report import Cause
from wordkin.corpus.model.settings import Reading

_USUAL = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_ID = re.compile(r"[0-9]{1,6}(?:[-.][0-9]{1,6})?")
_TOKEN_LINE = re.compile(r"[0-9][-.0-9]*\t(?:[^\t]+\t){5}(?:[0-9]+|_)(?:\t[^\t]+){3}")
_Row = dict[str, str]


def _sniff(source: Source, reading: Reading) -> bool:
    text = source.opening
    if text.startswith("# global.columns"):
        return True
    if "\t" not in text:
        return False
    lines = [line for line in text.splitlines()[:-1] if line.strip() and not line.startswith("#")]
    tokens = sum(bool(_TOKEN_LINE.fullmatch(line)) for line in lines)
    return not reading.names_columns and tokens > 0.75 * len(lines)


def _read(source: Source, reading: Reading) -> Iterator[Paragraph]:
    found = False
    for line, rows, text, document in _sentences(source):
        if not found:
            announce(source, reading, "CoNLL-U")
        found = True
        yield replace(_sentence(line, rows, text), name=document, fields={"newdoc": document} if document else {})
    if not found:
        raise UnreadableError(tr("no line is a CoNLL-U token; to read it as it stands, use --read-as text"))


def _sentences(source: Source) -> Iterator[tuple[int, list[_Row], str, str]]:
    """Each sentence's first line, its rows, its `# text`, and the id of its `# newdoc`."""
    columns: tuple[str, ...] = _USUAL
    rows: list[_Row] = []
    first = documents = 0
    text = document = ""
    for number, line in enumerate(chain(source.lines(), [""]), 1):
        line = line.strip()
        is_comment = line.startswith("#") and (columns[0] == "ID" or "\t" not in line)
        # The blank line between sentences may be lost, so a new first word ends one too.
        starts_again = is_comment or (columns[0] == "ID" and line.startswith(("1\t", "1-")))
        if rows and (not line or (starts_again and rows[-1]["ID"].isdigit())):
            yield first, rows, text, document
            rows, text = [], ""
        if is_comment:
            key, _, value = (part.strip() for part in line[1:].partition("="))
            if key == "text":
                text = value
            elif key == "global.columns":
                columns = tuple(value.split()) or _USUAL
            elif key.split()[:1] == ["newdoc"]:
                documents += 1
                document = value or f"document-{documents}"
        elif line:
            row = dict(zip(columns, line.split("\t" if "\t" in line else None), strict=False))
            if "FORM" in row and _ID.fullmatch(row.setdefault("ID", str(len(rows) + 1))):
                first = first if rows else number
                rows.append(row)
            else:
                cause = Cause(tr("not a CoNLL-U token, which starts with a number and a form"))
                source.report.skip(source.file.name, number, cause)


def _sentence(line: int, rows: list[_Row], text: str) -> Paragraph:
    words = [row for row in rows if row["ID"].isdigit()]  # not a range such as 1-2, nor an empty node such as 5.1
    forms, lemmas = [row["FORM"] for row in words], [row.get("LEMMA", "") for row in words]
    return sentence(line, forms, lemmas, text or _written(rows))


def _written(rows: list[_Row]) -> str:
    """The text of a sentence that lacks `# text`, or nothing if its rows say no more than its words do."""
    forms = []
    covered = 0
    for row in rows:
        first, _, last = row["ID"].partition("-")
        if first.isdigit() and int(first) > covered:
            forms.append(row["FORM"] + (GLUE if "SpaceAfter=No" in row.get("MISC", "") else ""))
            covered = int(last or 0) or covered
    return glued(forms) if covered or GLUE in "".join(forms) else ""


FORMATS = [DocumentFormat(name="conllu", suffixes=(".conllu", ".conllup"), sniff=_sniff, read=_read, place="line")]
