"""Out of the workbench: the list as a file or on the clipboard, and the command that gives it."""

import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from wordkin.corpus.atomic import ExistsError, check_target, writing
from wordkin.corpus.errors import InputError, brief, plural
from wordkin.tui import output
from wordkin.tui.desk import Desk
from wordkin.tui.lanes import expected
from wordkin.tui.opening import flag_with
from wordkin.tui.tabs import TABS
from wordkin.tui.widgets.dialogs import Entry, Picker, Prompt
from wordkin.tui.widgets.pane import Note, Pane

COPIED_ROWS, COPIED_BYTES = 1000, 70_000  # terminals ignore a clipboard sequence over about 100 kB
_WRITERS: dict[str, Callable[[output.Result], Iterator[str]]] = {
    ".csv": output.csv,
    ".json": output.json_list,
    ".tsv": lambda result: output.spreadsheet(result, "\t"),
}


def ask_for_file(
    desk: Desk, title: str, help: str, name: str, write: Callable[[Path, bool], None], then: Callable[[], None]
) -> None:
    def start(path: Path, force: bool) -> None:
        def finish(error: Exception | None) -> None:
            desk.writing -= 1
            desk.say(expected(error) if error else f"Saved {path}")
            if not error:
                then()
            desk.session.changed()

        def work() -> None:
            failure = None
            try:
                write(path, force)
            except Exception as error:
                failure = error
            desk.post(lambda: finish(failure))

        desk.writing, desk.session.asked_at = desk.writing + 1, time.monotonic()
        desk.say(f"Saving {path}…")
        threading.Thread(target=work, daemon=True).start()

    def submit(typed: str) -> None:
        path = Path(expand_home(typed))
        try:
            check_target(path, False, desk.sources)
        except ExistsError:
            entries = [Entry("Keep it", lambda: None, "esc"), Entry("Replace it", lambda: start(path, True))]
            desk.dialog = Picker("the file exists", entries, about=f"{path} is already there.")
        else:
            start(path, False)

    desk.dialog = Prompt(title, help, submit, name)


def expand_home(typed: str) -> str:
    return str(Path.home() / typed[2:]) if typed.startswith("~/") else typed


def _listed(desk: Desk) -> Pane | None:
    """A table that the user brought into the main pane, or else the list with the focus."""
    view, tab = desk.session.view, TABS[desk.tab]
    brought_up = tab.panel("main", desk.session.request.choices) is not tab.mains[0]
    behind = [view.main if brought_up else None, desk.pane, view.side] if view and not desk.pages else [desk.pane]
    return next((pane for pane in behind if pane and pane.result), None)


def _result(desk: Desk) -> tuple[Pane, Callable[[], output.Result]]:
    if (pane := _listed(desk)) is None or pane.result is None:
        raise InputError("There is no list here to take out.")
    return pane, pane.result


def save_list(desk: Desk) -> None:
    pane, result = _result(desk)

    def write(path: Path, force: bool) -> None:
        with writing(path, force) as file:
            lines = _WRITERS.get(path.suffix.lower(), output.table)(result())
            file.writelines(line.encode(errors="replace") for line in lines)

    help = f"All of: {brief(pane.title)}. As .csv, .tsv or .json; any other ending gives a plain table."
    ask_for_file(
        desk, "save the list as", help, f"{pane.command[0][0] if pane.command else 'list'}.csv", write, lambda: None
    )


def copy_list(desk: Desk) -> None:
    (_, result), lines, size = _result(desk), [], 0
    for line in islice(output.spreadsheet(result(), "\t"), COPIED_ROWS + 1):
        if (size := size + len(line.encode())) > COPIED_BYTES:
            break
        lines.append(line.removesuffix("\r\n") + "\n")
    desk.copy("".join(lines))
    cut = len(lines) > COPIED_ROWS or size > COPIED_BYTES
    desk.say(
        f"Sent {'the first ' * cut}{plural(len(lines) - 1, 'row')} to the clipboard.{' ctrl+d saves them all.' * cut}"
    )


def copy_command(desk: Desk) -> None:
    state, pane = desk.session.state, _listed(desk)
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
    desk.copy(reopen)
    paragraphs = ["", "This opens the same view, and was sent to the clipboard:", "", reopen]
    paragraphs += ["", "This prints the same list:", "", *printing] if printing else []
    if request.draft.edited:
        paragraphs += ["", "Your edits are not part of it. Save them (F2, tab, s) and open that file."]
    desk.pages.append(Note("the command", paragraphs))
