"""PDF. PDFium gives characters with their positions; `text.glyphs` makes lines of them, `text.pages` paragraphs."""

import ctypes
import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from itertools import repeat
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from wordkin.corpus.base import progress
from wordkin.corpus.base.errors import UnreadableError
from wordkin.corpus.base.messages import N_, ngettext, tr
from wordkin.corpus.files.decode import Source
from wordkin.corpus.files.sources import too_much_text
from wordkin.corpus.formats.record import DocumentFormat, Paragraph
from wordkin.corpus.model.settings import Reading

if TYPE_CHECKING:
    from wordkin.corpus.text.glyphs import Boxes
    from wordkin.corpus.text.pages import Page

_PDFIUM = threading.Lock()  # it is not safe on two threads, even for different files

# These are called for each character. With plain addresses, and the GIL kept, they cost less.
_CodeAt = ctypes.PYFUNCTYPE(ctypes.c_uint, ctypes.c_void_p, ctypes.c_int)
_FillBox = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)

_LOCKED = N_("the PDF is protected by a password; save a copy without it, for example with: qpdf --decrypt")
_DAMAGED = N_("the PDF is damaged or cut short; copy or download it again")
_SCAN = N_("the PDF has no text, as in a scan; recognise its text first, for example with: ocrmypdf IN.pdf OUT.pdf")
_GARBLED = N_("the PDF's fonts do not say which letters they show; recognise its text with: ocrmypdf --force-ocr")


def read_pdf(source: Source, reading: Reading) -> Iterator[Paragraph]:

    from wordkin.corpus.text.pages import flow, in_reading_order, strip_margins

    name, report = source.file.name, source.report
    pages = _pages(source)
    lines = [line for page in pages for line in page.lines]
    if 4 * sum(line.text.count("\ufffd") for line in lines) > sum(len(line.text) for line in lines):
        raise UnreadableError(tr(_GARBLED))
    removed = strip_margins(pages)
    if not any(page.lines for page in pages):
        raise UnreadableError(tr(_SCAN))
    if removed:
        report.tally(name, _say_removed, removed)
    unread = sum(page.unread for page in pages)
    if unread:
        report.tally(name, _say_unread, unread)
    if sum(in_reading_order(page) for page in pages):
        report.decide(name, tr("two columns are read one after the other"))
    paragraphs, rejoined = flow(pages)
    if rejoined:
        report.tally(name, _say_rejoined, rejoined)
    for by_page in paragraphs:
        parts = {page: text.replace("\ufffd", " ") for page, text in by_page.items() if any(map(str.isalnum, text))}
        if parts:  # bullets and rules are passed over, as blank lines are
            yield Paragraph(min(parts), "\n".join(parts.values()), places=tuple(parts))


def _say_removed(count: int) -> str:
    return ngettext(
        "{count:,} running head or page number is left out",
        "{count:,} running heads and page numbers are left out",
        count,
    )


def _say_unread(count: int) -> str:
    return ngettext(
        "{count:,} page is a picture or damaged, and gave no text; ocrmypdf --skip-text can recognise a scan",
        "{count:,} pages are pictures or damaged, and gave no text; ocrmypdf --skip-text can recognise scans",
        count,
    )


def _say_rejoined(count: int) -> str:
    return ngettext("{count:,} word is rejoined at a line end", "{count:,} words are rejoined at line ends", count)


def _pages(source: Source) -> "list[Page]":
    import pypdfium2 as pdfium

    from wordkin.corpus.text.pages import Page

    with source.open() as stream:
        data = stream.read()
    pages: list[Page] = []
    size = 0
    with _PDFIUM:
        try:
            document = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            locked = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
            raise UnreadableError(tr(_LOCKED if locked else _DAMAGED)) from None
        with closing(document):
            task = tr("reading the pages of {name}", name=Path(source.file.path).name)
            for number in range(len(document)):
                progress.report(task, number, len(document))
                try:
                    with closing(document[number]) as page:
                        pages.append(_page(page))
                except pdfium.PdfiumError:
                    pages.append(Page([], height=0, unread=True))
                size += sum(len(line.text) for line in pages[-1].lines)
                if size > source.room:
                    raise too_much_text(int(source.room))
    if not any(page.height for page in pages):
        raise UnreadableError(tr(_DAMAGED))
    return pages


def _page(page: Any) -> "Page":
    from pypdfium2 import raw

    from wordkin.corpus.text.glyphs import lay_out

    width, height = page.get_size()
    laid_out = lay_out(*_glyphs(page), width, height)
    laid_out.unread = not laid_out.lines and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    return laid_out


def _glyphs(page: Any) -> "tuple[str, Boxes]":
    """The characters of a page, and the left, top, right and bottom of each, as the page is shown."""
    from pypdfium2 import raw

    from wordkin.corpus.text.glyphs import BROKEN

    text_page = page.get_textpage()
    count = text_page.count_chars()
    handle = _address(text_page.raw)
    text = text_page.get_text_range(errors="surrogatepass")
    if len(text) != count:  # PDFium left out control codes, or counted a character twice
        code_at = _CodeAt(_address(raw.FPDFText_GetUnicode))
        codes = np.fromiter(map(code_at, repeat(handle), range(count)), np.uint32, count).clip(max=sys.maxunicode)
        text = codes.tobytes().decode("utf-32-le", "surrogatepass").replace("\2", BROKEN)
    boxes = np.zeros((count, 4), np.float32)
    rows = range(boxes.ctypes.data, boxes.ctypes.data + boxes.nbytes, 4 * boxes.itemsize)
    deque(map(_FillBox(_address(raw.FPDFText_GetLooseCharBox)), repeat(handle), range(count), rows), maxlen=0)
    left, top, right, bottom = boxes.T
    x0, y0, x1, y1 = page.get_bbox()
    shown = {
        0: (left - x0, y1 - top, right - x0, y1 - bottom),
        90: (bottom - y0, left - x0, top - y0, right - x0),
        180: (x1 - right, bottom - y0, x1 - left, top - y0),
        270: (y1 - top, x1 - right, y1 - bottom, x1 - left),
    }
    return text, np.column_stack(shown[page.get_rotation()])


def _address(pointer: Any) -> int:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


_MAGIC = tuple(stray + b"%PDF-" for stray in (b"", b" ", b"\n", b"\r\n", b"\xef\xbb\xbf"))  # as web servers add

FORMATS = [DocumentFormat(name="pdf", suffixes=(".pdf",), magic=_MAGIC, binary=True, read=read_pdf, place="page")]
