"""What can be done in a matrix."""

from functools import partial

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import tr
from wordkin.corpus.model.naming import find_document
from wordkin.engine.pipeline.matrices import Axis
from wordkin.engine.pipeline.query import query_words
from wordkin.engine.pipeline.vocabulary import context_row_of, row_of
from wordkin.tui.state.ui import Ui
from wordkin.tui.views.custom.matrices import vector_page
from wordkin.tui.widgets.beside import WithPlot
from wordkin.tui.widgets.dialogs.asking import Prompt
from wordkin.tui.widgets.matrix import MatrixPane
from wordkin.tui.widgets.plots import Scatter


def _matrix(ui: Ui) -> MatrixPane:
    view = ui.session.view
    if view is None or not isinstance(view.pane, MatrixPane):
        raise InputError(tr("That works in the matrix view of F3, F5 or F6."))
    ui.close_pages()
    return view.pane


def jump(backwards: bool, ui: Ui) -> None:
    _matrix(ui).next_nonzero(backwards)


def toggle_map(ui: Ui) -> None:
    _matrix(ui).toggle_map()


def zoom(step: int, ui: Ui) -> None:
    shown = ui.pane
    pane = shown.plot if isinstance(shown, WithPlot) and isinstance(shown.plot, Scatter) else _matrix(ui)
    pane.zoom(step)


def transpose(ui: Ui) -> None:
    _matrix(ui)
    name = f"{ui.tab}.transposed"
    ui.session.choose(name, not ui.session.request.choices.get(name, False))


def go_to(ui: Ui) -> None:
    pane = _matrix(ui)
    view = ui.session.view
    assert view
    bench = view.request.bench
    axes = pane.sheet.axes

    def find(axis: Axis, typed: str) -> int | None:
        if axis.kind == "word":
            word = query_words(bench, typed)[0]
            place = axis.place(row_of(bench, word))
            return context_row_of(bench, word) if place is None else place
        if axis.kind == "document":
            return axis.place((find_document(bench.corpus, typed) or 0) - 1)
        return axis.place(int(typed) - 1) if typed.isdecimal() and len(typed) < 9 else None

    def submit(typed: str) -> None:
        # Numbers and ids come before words. The query reaches a word's row, so this reaches its column.
        for index in sorted((1, 0), key=lambda index: axes[index].kind == "word"):
            place = find(axes[index], typed)
            if place is not None:
                _matrix(ui).go_to(index, place)
                return

    kinds = {axis.kind for axis in axes}
    if "document" in kinds:
        help = tr("A word, or the number of a document.")
    elif "dimension" in kinds:
        help = tr("A word, or the number of a dimension.")
    else:
        help = tr("The word of a column.")
    ui.open_dialog(Prompt(tr("go to"), help, submit))


def plot(ui: Ui) -> None:
    """The columns of two cells are the axes. The query comes first, and then their rows."""
    pane = _matrix(ui)
    row, column = pane.cell
    if pane.marked is None:
        pane.marked = row, column
        name = brief(pane.sheet.columns.labels[column])
        ui.say(
            tr(
                "{name} goes across. Move to a second column, and a second row if you like, and choose this again.",
                name=name,
            )
        )
        return
    first_row, first = pane.marked
    pane.marked = None
    rows = [first_row, row]
    if pane.query is not None and not pane.query_axis:
        rows.insert(0, pane.orders[0].index(pane.query))

    if first != column:
        ui.open_page(partial(vector_page, pane.sheet, first, column, rows))
