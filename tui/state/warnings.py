"""What the screen says about a corpus that was just read."""

from wordkin.corpus.base.messages import ngettext, tr
from wordkin.corpus.model.report import Report

_NOTES = 2  # more would crowd the panes out


def load_warnings(report: Report) -> list[str]:
    """Each has a line of its own."""
    if report.from_index:
        return []
    lines = report.notes[:_NOTES]
    more = len(report.notes) - _NOTES
    if more > 0:
        lines.append(ngettext("There is {count:,} more note.", "There are {count:,} more notes.", more))
    files = sum(not skip.line for skip in report.skips)
    if report.unlisted:
        lines.append(tr("{count:,} lines or files were skipped.", count=report.skipped))
    else:
        if files:
            lines.append(ngettext("{count:,} file was skipped.", "{count:,} files were skipped.", files))
        if report.skipped > files:
            rows = report.skipped - files
            lines.append(ngettext("{count:,} line was skipped.", "{count:,} lines were skipped.", rows))
    return [*lines, tr("F2, ctrl+n shows the load report.")] if lines else []
