"""A matrix beside what the kept dimensions rebuild of it, so that one sees its zeros fill in."""

from functools import partial

import numpy as np

from wordkin.corpus.base.errors import brief
from wordkin.corpus.base.messages import tr
from wordkin.corpus.model.corpus import Array
from wordkin.engine.analyses.documents.weights import document_steps
from wordkin.engine.analyses.words.neighbours import nearest_or_none
from wordkin.engine.formulas.notation import number
from wordkin.engine.numeric import viewport
from wordkin.engine.numeric.sparse import matrix_of
from wordkin.engine.pipeline import reduction
from wordkin.engine.pipeline.matrices import Axis, Sheet, document_label
from wordkin.engine.pipeline.query import parse_query
from wordkin.engine.pipeline.settings import Weighting
from wordkin.engine.pipeline.vocabulary import context_kind, vocabulary
from wordkin.engine.pipeline.word_order import context_labels, for_people
from wordkin.engine.pipeline.workbench import Workbench
from wordkin.engine.worked.cells import reduced_name
from wordkin.engine.worked.scores import some_terms
from wordkin.tui.views.documents import cell_in_document, short_source
from wordkin.tui.views.evidence import pair_item
from wordkin.tui.views.request import Request
from wordkin.tui.widgets.matrix import MatrixPane
from wordkin.tui.widgets.pane import Item, Pane
from wordkin.tui.widgets.style import SHADES

_ROWS, _COLUMNS = 200, 60  # of a larger matrix, only those nearest to the query are rebuilt


def rebuilt_matrix(request: Request) -> Pane:
    """Each column of the matrix that the SVD reduces, and beside it the same from the kept dimensions alone."""
    bench = request.bench
    rows, columns = _excerpt(request)
    before, after = (
        reduction.reduced_matrix(bench)[rows][:, columns].toarray(),
        reduction.rebuilt(bench, rows, columns).round(9),
    )
    cells = matrix_of(np.dstack([before, after]).reshape(len(rows), -1))
    words = [vocabulary(bench).words[row] for row in rows]
    names = [_column_name(bench, column) for column in columns.tolist()]
    heads = [head for name in names for head in (name, f"≈{name}")]
    shown = Sheet(cells, lambda: cells, Axis("word", words, rows), Axis("dimension", heads), transposed=False)

    def item(row: int, place: int) -> Item:
        column, word = int(columns[place // 2]), vocabulary(bench).words[row]
        if reduction.is_of_documents(bench):
            cell = bench, bench.settings.svd_of, column, word
            original = Item(partial(document_steps, *cell), partial(cell_in_document, *cell), word)
        else:
            weighting: Weighting = "ppmi" if bench.settings.svd_of == "ppmi" else "count"
            original = pair_item(reduction.undiscounted(bench), weighting, row, column)
        if place % 2 == 0:
            return original
        step = f"≈({brief(word)}, {names[place // 2]}) = {_rebuilt_step(bench, row, column)}"
        return Item(lambda: [step, *original.detail()], original.evidence, word)

    title = tr(
        "{matrix} beside rank {rank}", matrix=reduced_name(bench), rank=len(reduction.decomposition(bench).values)
    )
    profile = viewport.profile(cells, len(SHADES))
    pane = MatrixPane(title, shown, profile, item, request.row, request.rows_of(*request.pins))
    pane.title = tr(
        "{title} · {zeros:,} zeros, of which {left:,} are left",
        title=title,
        zeros=np.sum(before == 0),
        left=np.sum((before == 0) & (after == 0)),
    )
    pane.legend = [tr("· zero"), tr("≈ the cell as the kept dimensions rebuild it")]
    return pane


def _excerpt(request: Request) -> tuple[Array, Array]:
    bench = request.bench
    reduced = reduction.decomposition(bench)
    height, width = len(reduction.vectors(bench)), len(reduced.contexts)
    rows, columns = np.argsort(vocabulary(bench).ids[:height]), np.arange(width)
    if not reduction.is_of_documents(bench) and width == height and context_kind(bench) == "word":
        columns = rows
    if height > _ROWS:
        near = nearest_or_none(bench, "svd", parse_query(bench, request.query)).items if request.words else rows[:0]
        asked = [row for row in request.rows_of(*request.own_words, *request.pins) if row < height]
        rows = np.array(list(dict.fromkeys([*asked, *near[:_ROWS].tolist(), *range(_ROWS)]))[:_ROWS])
    if width > _COLUMNS:
        first = request.row if request.row is not None and request.row < height else rows[0]
        columns = np.argsort(-reduction.rebuilt(bench, np.array([first]), np.arange(width))[0], kind="stable")[
            :_COLUMNS
        ]
    return rows, columns


def _column_name(bench: Workbench, column: int) -> str:
    if reduction.is_of_documents(bench) or context_kind(bench) == "document":
        return short_source(document_label(bench.corpus, column))
    return for_people(context_labels(bench)[column])


def _rebuilt_step(bench: Workbench, row: int, column: int) -> str:
    word, other = reduction.factors(bench, np.array([row]), np.array([column]))
    terms = [f"{number(a)} × {number(b)}" for a, b in zip(word[0, :3].tolist(), other[0, :3].tolist(), strict=True)]
    return f"Σ U·S·V = {some_terms(terms, word.shape[1])} = {(word @ other.T).item():z.4f}"
