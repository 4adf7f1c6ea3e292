"""Out of the workbench: the list as a file or on the clipboard, and the command that gives it."""

import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from wordkin.corpus.base.errors import InputError, brief, plural
from wordkin.corpus.files.atomic import ExistsError, check_target, writing
from wordkin.tui.common import formats
from wordkin.tui.common.opening import flag_with
from wordkin.tui.state.ui import Ui
from wordkin.tui.state.workers import expected
from wordkin.tui.tabs import TABS
from wordkin.tui.widgets.dialogs import Entry, Picker, Prompt
from wordkin.tui.widgets.pane import Note, Pane

COPIED_ROWS, COPIED_BYTES = 1000, 70_000  # terminals ignore a clipboard sequence over about 100 kB
_WRITERS: dict[str, Callable[[formats.Result], Iterator[str]]] = {
    ".csv": formats.csv,
    ".json": formats.json_list,
    ".tsv": lambda result: formats.spreadsheet(result, "\t"),
}


def ask_for_file(
    ui: Ui, title: str, help: str, name: str, write: Callable[[Path, bool], None], then: Callable[[], None]
) -> None:
    def start(path: Path, force: bool) -> None:
        def finish(error: Exception | None) -> None:
            ui.writing -= 1
            ui.say(expected(error) if error else f"Saved {path}")
            if not error:
                then()
            ui.session.changed()

        def work() -> None:
            failure = None
            try:
                write(path, force)
            except Exception as error:
                failure = error
            ui.post(lambda: finish(failure))

        ui.writing, ui.session.asked_at = ui.writing + 1, time.monotonic()
        ui.say(f"Saving {path}…")
        threading.Thread(target=work, daemon=True).start()

    def submit(typed: str) -> None:
        path = Path(expand_home(typed))
        try:
            check_target(path, False, ui.sources)
        except ExistsError:
            entries = [Entry("Keep it", lambda: None, "esc"), Entry("Replace it", lambda: start(path, True))]
            ui.dialog = Picker("the file exists", entries, about=f"{path} is already there.")
        else:
            start(path, False)

    ui.dialog = Prompt(title, help, submit, name)


def expand_home(typed: str) -> str:
    return str(Path.home() / typed[2:]) if typed.startswith("~/") else typed


def _listed(ui: Ui) -> Pane | None:
    """A table that the user brought into the main pane, or else the list with the focus."""
    view, tab = ui.session.view, TABS[ui.tab]
    brought_up = tab.panel("main", ui.session.request.choices) is not tab.mains[0]
    behind = [view.main if brought_up else None, ui.pane, view.side] if view and not ui.pages else [ui.pane]
    return next((pane for pane in behind if pane and pane.result), None)


def _result(ui: Ui) -> tuple[Pane, Callable[[], formats.Result]]:
    if (pane := _listed(ui)) is None or pane.result is None:
        raise InputError("There is no list here to take out.")
    return pane, pane.result


def save_list(ui: Ui) -> None:
    pane, result = _result(ui)

    def write(path: Path, force: bool) -> None:
        with writing(path, force) as file:
            lines = _WRITERS.get(path.suffix.lower(), formats.table)(result())
            file.writelines(line.encode(errors="replace") for line in lines)

    help = f"All of: {brief(pane.title)}. As .csv, .tsv or .json; any other ending gives a plain table."
    ask_for_file(
        ui, "save the list as", help, f"{pane.command[0][0] if pane.command else 'list'}.csv", write, lambda: None
    )


def copy_list(ui: Ui) -> None:
    (_, result), lines, size = _result(ui), [], 0
    for line in islice(formats.spreadsheet(result(), "\t"), COPIED_ROWS + 1):
        if (size := size + len(line.encode())) > COPIED_BYTES:
            break
        lines.append(line.removesuffix("\r\n") + "\n")
    ui.copy("".join(lines))
    cut = len(lines) > COPIED_ROWS or size > COPIED_BYTES
    ui.say(
        f"Sent {'the first ' * cut}{plural(len(lines) - 1, 'row')} to the clipboard.{' ctrl+d saves them all.' * cut}"
    )


def copy_command(ui: Ui) -> None:
    state, pane = ui.session.state, _listed(ui)
    request, chosen = state.request, dict(state.request.base.chosen)
    stopped = frozenset(chosen.pop("stop_words", ()))
    lists = tuple(name for name, words in state.stop_lists.items() if words <= stopped)
    stored = request.base.whole.presets.get("stop_words", ())
    chosen["stop_words"] = stopped.difference(stored, *(state.stop_lists[name] for name in lists))
    opening = replace(state.opening, settings=chosen, stop_lists=lists)
    views = [word for name, value in request.choices.items() if value for word in ("--view", f"{name}={value}")]
    reopen = opening.command_line([], ["--tab", request.tab, *flag_with("--query", request.query), *views])
    printing = []
    if pane and pane.command:
        (name, *arguments), flags = pane.command
        printing = [
            opening.command_line([name, *(f" {each}" if each.startswith("-") else each for each in arguments)], flags)
        ]
    ui.copy(reopen)
    paragraphs = ["", "This opens the same view, and was sent to the clipboard:", "", reopen]
    paragraphs += ["", "This prints the same list:", "", *printing] if printing else []
    if request.draft.edited:
        paragraphs += ["", "Your edits are not part of it. Save them (F2, tab, s) and open that file."]
    ui.pages.append(Note("the command", paragraphs))
