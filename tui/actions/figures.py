"""What a pane shows, as a figure for print."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import tr
from wordkin.engine.figures import saving
from wordkin.engine.figures.charts import Chart
from wordkin.tui.actions.save import ask_for_file
from wordkin.tui.state.ui import Ui
from wordkin.tui.views.figures import chart_maker, list_chart_maker
from wordkin.tui.widgets.dialogs.asking import Entry, Picker


def save_figure(ui: Ui) -> None:
    pane = ui.pane
    make = chart_maker(pane) if pane else None
    if pane is None or make is None:
        raise InputError(tr("There is no plot, list or matrix here to draw."))
    listed = list_chart_maker(pane)

    def ask(make: Callable[[], Chart], title: str) -> None:
        def write(path: Path, force: bool) -> str:
            return saving.save(make(), path, force, ui.sources)

        help = tr("A figure of: {title}. As .svg, .pdf or .png.", title=brief(title, 60))
        stem = pane.asked.name if pane.asked else ui.tab
        ask_for_file(ui, title=tr("save the figure as"), help=help, name=f"{stem}.svg", write=write)

    own = pane.chart()
    if own and listed and pane.asked and not pane.drawn_as:
        choices = (listed, pane.title), (make, own.title)
        entries = [Entry(title, title, partial(ask, each, title)) for each, title in choices]
        ui.open_dialog(Picker(tr("save a figure of"), entries))
    else:
        ask(make, pane.title)
