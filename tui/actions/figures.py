"""What a pane shows, as a figure for print."""

from functools import partial
from pathlib import Path

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import tr
from wordkin.engine.figures import saving
from wordkin.tui.actions.save import ask_for_file
from wordkin.tui.state.ui import Ui
from wordkin.tui.views.figures import chart_maker
from wordkin.tui.widgets.dialogs import Entry, Picker
from wordkin.tui.widgets.pane import Pane


def save_figure(ui: Ui) -> None:
    view = ui.session.view

    def ask(pane: Pane) -> None:
        make = chart_maker(pane)
        assert make

        def write(path: Path, force: bool) -> str:
            return saving.save(make(), path, force, ui.sources)

        help = tr("A figure of: {title}. As .svg, .pdf or .png.", title=brief(pane.title))
        stem = pane.asked.name if pane.asked else ui.tab
        ask_for_file(ui, title=tr("save the figure as"), help=help, name=f"{stem}.svg", write=write)

    panes = {"main": view.main, "list": view.side} if view and not ui.pages else {"page": ui.pane}
    drawable = {name: pane for name, pane in panes.items() if pane and chart_maker(pane)}
    if not drawable:
        raise InputError(tr("There is no plot, list or matrix here to draw."))
    if len(drawable) == 1:
        ask(*drawable.values())
    else:
        entries = [
            Entry(
                "main",
                tr("The main pane: {title}", title=brief(drawable["main"].title)),
                partial(ask, drawable["main"]),
            ),
            Entry("list", tr("The list: {title}", title=brief(drawable["list"].title)), partial(ask, drawable["list"])),
        ]
        ui.open_dialog(Picker(tr("save a figure of"), entries))
