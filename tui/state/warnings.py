"""What the screen says about a corpus that was just read."""

from rich.cells import cell_len, set_cell_size

from wordkin.corpus.base.messages import ngettext, tr
from wordkin.corpus.model.report import Report

_LINES = 2  # above the one that points to the report; more would crowd the panes out
_CELLS = 78  # in a line of the smallest screen
_WRAPPED = 130  # cells that two such lines hold


def load_warnings(report: Report, before: Report | None = None) -> list[str]:
    """They take three lines at most. If the same corpus was open `before`, what is new stands alone."""
    notes = [note for note in report.notes if note not in before.notes] if before else []
    if report.from_index and not notes:
        return []
    counts = [] if notes and before and before.skipped == report.skipped else _skips(report)
    notes = notes or report.notes
    if len(notes) + bool(counts) > _LINES:
        counts.insert(0, ngettext("There is {count:,} more note.", "There are {count:,} more notes.", len(notes) - 1))
        notes = notes[:1]
    room = _CELLS if counts or len(notes) > 1 else _WRAPPED
    lines = [note if cell_len(note) <= room else report.text_first(note) for note in notes]
    if counts:
        lines.append(" ".join(counts))
    lines = [line if cell_len(line) <= room else set_cell_size(line, room - 1) + "…" for line in lines]
    pointer = tr("The Corpus tab's report has more.")
    if counts and cell_len(f"{lines[-1]} {pointer}") <= _CELLS:
        return [*lines[:-1], f"{lines[-1]} {pointer}"]
    return [*lines, pointer] if lines else []


def _skips(report: Report) -> list[str]:
    if report.unlisted:
        return [tr("{count:,} lines or files were skipped.", count=report.skipped)]
    files = sum(not skip.line for skip in report.skips)
    rows = report.skipped - files
    counts = []
    if files:
        counts.append(ngettext("{count:,} file was skipped.", "{count:,} files were skipped.", files))
    if rows:
        counts.append(ngettext("{count:,} line was skipped.", "{count:,} lines were skipped.", rows))
    return counts
