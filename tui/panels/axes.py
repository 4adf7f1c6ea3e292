"""The rows of a matrix as vectors on two of its columns, which the query chooses."""

from wordkin.corpus.base.errors import InputError
from wordkin.corpus.base.messages import tr
from wordkin.engine.analyses import projection
from wordkin.engine.pipeline.matrices import MatrixKind, sheet
from wordkin.tui.panels.matrices import vector_page
from wordkin.tui.panels.request import Request
from wordkin.tui.panels.word_lists import word_rows
from wordkin.tui.widgets.pane import Pane


def axes_pane(request: Request, kind: MatrixKind) -> Pane:
    # In order of frequency, a word's place in the sheet is its row in the vocabulary.
    bench = request.bench.using(order="frequency")
    shown = sheet(bench, kind, request.choices.get(f"{request.tab}.transposed", False))
    if shown.values.shape[1] < 2 or not shown.values.nnz:
        raise InputError(tr("A plot needs two columns that hold something."))
    words_are_rows = shown.rows.kind == "word"
    size = shown.values.shape[0 if words_are_rows else 1]
    rows = map(word_rows(bench), dict.fromkeys([*request.words, request.pinned or ""]))
    asked = [row for row in rows if 0 <= row < size] or [0]
    if not words_are_rows:
        x, y = projection.partner_columns(shown.values, asked)
        return vector_page(shown, x, y, [])
    near = projection.nearest_rows(shown.values, asked[0], 5)
    chosen = list(dict.fromkeys([*asked, *near]))
    x, y = projection.shared_columns(shown.values, chosen)
    return vector_page(shown, x, y, chosen, others=0, pin=word_rows(bench)(request.pinned or ""))
