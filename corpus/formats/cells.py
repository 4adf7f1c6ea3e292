"""The cells of a table that was scraped or exported from the web."""

from collections.abc import Iterable, Iterator, Sequence

from wordkin.corpus.base.messages import ngettext
from wordkin.corpus.formats.record import Record
from wordkin.corpus.model.report import Cause, Report
from wordkin.corpus.text.tags import without_tags

_NO_ABSTRACT = "[No abstract available]"  # Scopus's empty cell


def plain_cells(records: Iterable[Record], columns: Sequence[str], report: Report) -> Iterator[Record]:
    """The rows of the report's last file, without HTML in these columns."""
    changed = 0
    for line, record in records:
        if not isinstance(record, Cause):
            for column in columns:
                cell = record.get(column, "")
                plain = without_tags(cell)
                if cell == _NO_ABSTRACT:
                    record = {**record, column: ""}
                elif plain != cell:
                    record = {**record, column: plain}
                    changed += 1
        yield line, record
    if changed:
        report.tally(report.files[-1].name, _decision, changed)


def _decision(cells: int) -> str:
    return ngettext(
        "HTML tags were removed, and entities decoded, in {count:,} cell",
        "HTML tags were removed, and entities decoded, in {count:,} cells",
        cells,
    )
