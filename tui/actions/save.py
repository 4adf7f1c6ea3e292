"""Out of the workbench: the list as a file or on the clipboard, and the command that gives it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from wordkin.corpus.base.errors import InputError, brief
from wordkin.corpus.base.messages import ngettext, tr
from wordkin.corpus.files.atomic import ExistsError, check_target, writing
from wordkin.engine.figures import saving
from wordkin.tui.common import formats
from wordkin.tui.common.shell import expand_home
from wordkin.tui.state.bookmark import Bookmark
from wordkin.tui.state.ui import Ui
from wordkin.tui.views.figures import list_chart_maker
from wordkin.tui.widgets.dialogs.asking import Entry, Picker, Prompt
from wordkin.tui.widgets.pane import Pane, Paragraphs

COPIED_ROWS = 1000
COPIED_BYTES = 70_000  # terminals ignore a clipboard sequence over about 100 kB
_WRITERS: dict[str, Callable[[formats.Result], Iterator[str]]] = {
    ".csv": formats.csv,
    ".json": formats.json_list,
    ".md": formats.markdown,
    ".tex": formats.latex,
    ".tsv": lambda result: formats.spreadsheet(result, "\t"),
}


def ask_for_file(
    ui: Ui,
    title: str,
    help: str,
    name: str,
    write: Callable[[Path, bool], str | None],
    then: Callable[[], None] = lambda: None,
) -> None:
    """`write` may return a warning about the file that it wrote."""

    def start(path: Path, force: bool) -> None:
        warnings: list[str | None] = []

        def done(error: InputError | None) -> None:
            if error:
                ui.say(error)
            else:
                ui.say(warnings[0] or tr("Saved {path}", path=path))
                then()

        ui.say(tr("Saving {path}…", path=path))
        ui.session.write_file(lambda: warnings.append(write(path, force)), done)

    def submit(typed: str) -> None:
        path = Path(expand_home(typed))
        try:
            check_target(path, False, ui.sources)
        except ExistsError:
            entries = [
                Entry("keep", tr("Keep it"), lambda: None, value="esc"),
                Entry("replace", tr("Replace it"), partial(start, path, force=True)),
            ]
            ui.open_dialog(Picker(tr("the file exists"), entries, about=tr("{path} is already there.", path=path)))
        else:
            start(path, force=False)

    ui.open_dialog(Prompt(title, help, submit, name))


def _result(ui: Ui) -> tuple[Pane, Callable[[], formats.Result]]:
    pane = ui.pane
    if pane is None or pane.result is None:
        raise InputError(tr("There is no list here to take out."))
    return pane, pane.result


def save_list(ui: Ui) -> None:
    pane, result = _result(ui)

    make_chart = list_chart_maker(pane)

    def write(path: Path, force: bool) -> str | None:
        if make_chart and path.suffix.lower() in saving.FORMATS:
            return saving.save(make_chart(), path, force, ui.sources)
        with writing(path, force, ui.sources) as file:
            lines = _WRITERS.get(path.suffix.lower(), formats.table)(result())
            file.writelines(line.encode(errors="replace") for line in lines)
        return None

    help = tr(
        "All of: {title}. As .csv, .tsv, .json, .md, .tex or .txt; .svg, .pdf or .png draws it.",
        title=brief(pane.title),
    )
    stem = pane.asked.name if pane.asked else "list"
    ask_for_file(ui, title=tr("save the list as"), help=help, name=f"{stem}.csv", write=write)


def copy_list(ui: Ui) -> None:
    _, result = _result(ui)
    lines = []
    size = 0
    for line in islice(formats.spreadsheet(result(), "\t"), COPIED_ROWS + 1):
        size += len(line.encode())
        if size > COPIED_BYTES:
            break
        lines.append(line.removesuffix("\r\n") + "\n")
    arrived = ui.copy("".join(lines))
    rows = len(lines) - 1
    if not arrived:
        message = ngettext(
            "Asked the terminal to copy {count:,} row. ctrl+d saves the whole list.",
            "Asked the terminal to copy {count:,} rows. ctrl+d saves the whole list.",
            rows,
        )
    elif rows >= COPIED_ROWS or size > COPIED_BYTES:
        message = ngettext(
            "Copied the first {count:,} row. ctrl+d saves them all.",
            "Copied the first {count:,} rows. ctrl+d saves them all.",
            rows,
        )
    else:
        message = ngettext("Copied {count:,} row to the clipboard.", "Copied {count:,} rows to the clipboard.", rows)
    ui.say(message)


def copy_command(ui: Ui) -> None:
    state = ui.session.state
    pane = ui.pane
    request = state.request
    bookmark = Bookmark.of(state)
    opening = bookmark.opening
    reopen = bookmark.command
    if ui.copy(reopen):
        heading = tr("This opens the same view, and is on the clipboard:")
    else:
        heading = tr("This opens the same view. The terminal was asked to copy it:")
    paragraphs = ["", heading, "", reopen]
    if pane and pane.asked:
        own = pane.asked.bench.chosen.items()
        narrowed = {name: value for name, value in own if value and request.base.chosen.get(name) != value}
        listing = replace(opening, settings={**opening.settings, **narrowed}).command_line(*pane.asked.command())
        paragraphs += ["", tr("This prints the same list:"), "", listing]
    if request.draft.edited:
        paragraphs += ["", tr("Your edits are not part of it. Save them (ctrl+p, Save as) and open that file.")]
    ui.show_page(Paragraphs(tr("the command"), paragraphs))


def show_method(ui: Ui) -> None:
    pane = ui.pane
    asked = pane.asked if pane else None
    if asked is None:
        raise InputError(tr("There is no list here to take out."))

    def show(text: str) -> None:
        ui.copy(text)
        ui.show_page(Paragraphs(tr("the method, for a paper"), ["", text]))

    ui.load(asked.method, show)
