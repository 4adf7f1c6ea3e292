"""Excel and OpenDocument workbooks. One sheet is read as a CSV table is, with the sheet's own row numbers."""

import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from wordkin.corpus.base import progress
from wordkin.corpus.base.errors import InputError, UnreadableError, pick_name, some
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.files.decode import BLOCK_BYTES, Source
from wordkin.corpus.files.working import working_folder
from wordkin.corpus.formats.delimited import SAMPLE, known_names, table_records
from wordkin.corpus.formats.documents.merged import continued, merged_in_ods
from wordkin.corpus.formats.header import NumberedRow, names_any
from wordkin.corpus.formats.record import Record, TableFormat
from wordkin.corpus.model.settings import Reading

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

_COVER_ROWS = 5
_ZIP = b"PK\3\4"
_COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"  # .xls, and .xlsx with a password


def records(source: Source, reading: Reading) -> Iterator[Record]:
    sample, rest = read_sheet(source, reading)
    return table_records(source, known_names(reading), "", sample, rest)


def read_sheet(source: Source, reading: Reading) -> tuple[list[NumberedRow], Iterator[NumberedRow]]:
    """The first rows of the chosen sheet, and the rest. Rows without content are left out."""
    progress.report(tr("opening the workbook"), 0, 1)
    book = _open(source)
    name, sample, rest = _first_with_data(book, source, reading)
    if len(book.sheet_names) > 1 and not reading.sheet:
        others = some(each for each in book.sheet_names if each != name)
        message = N_('the sheet "{name}" was read; --sheet chooses another: {others}')
        source.report.decide(source.file.name, tr(message, name=name, others=others))
    return sample, rest


def _open(source: Source) -> "CalamineWorkbook":
    from python_calamine import CalamineError, CalamineWorkbook

    with source.open() as stream, _explained():
        try:
            return CalamineWorkbook.from_filelike(stream)
        except CalamineError:
            # The library tells a password from damage only for a file on disk with the right suffix.
            with working_folder(Path(tempfile.gettempdir())) as folder:
                copy = folder / f"workbook{source.suffix}"
                stream.seek(0)
                copy.write_bytes(stream.read())
                CalamineWorkbook.from_path(copy).close()
            raise


def _first_with_data(
    book: "CalamineWorkbook", source: Source, reading: Reading
) -> tuple[str, list[NumberedRow], Iterator[NumberedRow]]:
    """A cover, which is a few lone cells without a header, is passed over if a table follows."""
    cover = None
    for name in _candidates(book, reading.sheet):
        with _explained():
            sheet = book.get_sheet_by_name(name)
        merged = sheet.merged_cell_ranges
        left = sheet.start[1] if sheet.start else 0
        rows = continued(_rows(sheet), merged_in_ods(source, name) if merged is None else merged, left)
        sample = list(islice(rows, SAMPLE))
        lone = len(sample) <= _COVER_ROWS and all(len(row) - row.count("") == 1 for _, row in sample)
        if not lone or any(names_any(row, known_names(reading)) for _, row in sample):
            return name, sample, rows
        if sample and not cover:
            cover = name, sample, rows
    if cover:
        return cover
    if reading.sheet:
        message = N_('the sheet "{name}" is empty. The sheets are: {names}')
        raise UnreadableError(tr(message, name=reading.sheet, names=some(book.sheet_names)))
    raise UnreadableError(tr("no visible sheet holds data. The sheets are: {names}", names=some(book.sheet_names)))


def _candidates(book: "CalamineWorkbook", wanted: str) -> list[str]:
    """The sheet with that name or number; or else all that are visible."""
    from python_calamine import SheetVisibleEnum

    if not wanted:
        return [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    by_number = {str(number): name for number, name in enumerate(book.sheet_names, 1)}
    if wanted in by_number and wanted not in book.sheet_names:
        return [by_number[wanted]]
    try:
        return [pick_name(wanted, book.sheet_names, N_('There is no sheet "{name}". Choose from: {choices}'))]
    except InputError as error:
        raise UnreadableError(str(error)) from None


def _rows(sheet: "CalamineSheet") -> Iterator[NumberedRow]:
    if sheet.start is None:
        return
    for number, values in enumerate(sheet.iter_rows(), 1):
        if values.count("") < len(values):
            row = [value if isinstance(value, str) else _shown(value) for value in values]
            if any(map(str.strip, row)):
                yield number, row


def _shown(value: object) -> str:
    """A value as a spreadsheet writes it to CSV: 7 and not 7.0, and 15 digits at most."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    return value.isoformat(" ", "seconds") if isinstance(value, datetime) else str(value)


@contextmanager
def _explained() -> Iterator[None]:
    from python_calamine import CalamineError, PasswordError

    try:
        yield
    except PasswordError:
        raise UnreadableError(tr("the workbook has a password; save a copy without it")) from None
    except CalamineError as error:
        if "limit exceeded" in str(error):  # the library has no class for this
            message = N_("the sheet spans more than 100 million cells; delete stray cells far from the table")
            raise UnreadableError(tr(message)) from None
        raise _damaged() from None


def _damaged() -> UnreadableError:
    return UnreadableError(tr("the workbook is damaged or cut short; save it again from a spreadsheet program"))


def _unpacked_size(source: Source) -> int:
    """The bytes of all parts but the pictures, as they unpack."""
    if not source.head.startswith(_ZIP):
        return 0
    with source.open() as stream:
        try:
            with zipfile.ZipFile(stream) as archive:
                parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".bin", ".rels"))]
                size = sum(part.file_size for part in parts)
                if size <= source.room:  # a part that is larger than it declares fails its checksum
                    for part in parts:
                        with archive.open(part) as member:
                            while member.read(BLOCK_BYTES):
                                pass
                return size
        except (zipfile.BadZipFile, RuntimeError, UnicodeError):
            raise _damaged() from None


def _holds_a_workbook(source: Source, reading: Reading) -> bool:
    """Other office files start with the same bytes."""
    if not source.head.startswith(_ZIP):
        return False
    if b"opendocument.spreadsheet" in source.head[:100]:
        return True
    with source.open() as stream:
        try:
            with zipfile.ZipFile(stream) as archive:
                return any(name.startswith("xl/workbook.") for name in archive.namelist())
        except (zipfile.BadZipFile, RuntimeError, UnicodeError):
            return False


SHEET = TableFormat(
    name="sheet",
    suffixes=(".xlsx", ".xlsm", ".xlsb", ".xltx", ".xls", ".ods", ".ots"),
    magic=(_ZIP, _COMPOUND),
    binary=True,
    sniff=_holds_a_workbook,
    text_size=_unpacked_size,
    place="row",
    read=records,
)
FORMATS = [SHEET]
