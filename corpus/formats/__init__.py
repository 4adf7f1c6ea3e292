"""Readers of tables. Each turns a surveyed file into numbered records; to add one, list it here."""

import re
from collections.abc import Callable, Iterator, Mapping

from wordkin.corpus.files.decode import Survey
from wordkin.corpus.formats import delimited, jsonrows, parquet
from wordkin.corpus.formats.columns import TEXT_NAMES
from wordkin.corpus.model.settings import Reading

# A line number with the row's cells by column name, or with the reason why it cannot be read.
Record = tuple[int, Mapping[str, str] | str]
Reader = Callable[[Survey, Reading], Iterator[Record]]

READERS: dict[str, Reader] = {
    ".csv": delimited.records,
    ".tsv": delimited.records,
    ".tab": delimited.records,
    ".json": jsonrows.records,
    ".jsonl": jsonrows.line_records,
    ".ndjson": jsonrows.line_records,
}


def reader_for(surveyed: Survey, reading: Reading, alone: bool) -> Reader | None:
    """The reader of a table, or None for running text."""
    if not surveyed.encoding:
        return parquet.records
    if surveyed.suffix in READERS:
        return READERS[surveyed.suffix]
    # Pipes and files such as export.txt have no telling name, so their first lines must tell.
    head = surveyed.head.decode(surveyed.encoding, "replace").lstrip("\ufeff \t\r\n")
    if re.match(r'\{\s*"[^"\n]*"\s*:|\[\s*\{\s*"', head) or (not surveyed.suffix and re.match(r'\[\s*"', head)):
        return jsonrows.line_records if re.match(r"\{.*\}\s*[\r\n]\s*\{", head) else jsonrows.records
    wants_columns = reading.text_column or reading.group_column or reading.id_column
    header = re.match(r"[^\r\n]{0,500}", head)
    names = re.split(r"[,;\t](?! )", header[0].casefold().replace('"', "")) if header else []
    named = len(names) > 1 and not {*TEXT_NAMES, reading.text_column.casefold() or "text"}.isdisjoint(names)
    return delimited.records if named or (alone and wants_columns) else None
