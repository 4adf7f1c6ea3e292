"""Taking over the terminal, and giving it back however the workbench ends."""

import asyncio
import gc
import os
import select
import signal
import sys
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from wordkin.corpus.base.errors import InputError, SettingError
from wordkin.corpus.base.escaping import inert
from wordkin.corpus.base.messages import N_, tr
from wordkin.corpus.files.working import remove_unfinished
from wordkin.tui.common.opening import Opening

if TYPE_CHECKING:
    from wordkin.tui.state.ui import Ui

_NO_TERMINAL = N_(
    "The workbench needs a terminal (over SSH, use ssh -t). Without one, use a command, such as: "
    "wordkin neighbours WORD FILE. wordkin --help lists them"
)


def open_workbench(opening: Opening, tab: str, query: str | None, ascii: bool, views: list[str]) -> int:
    _claim_terminal(opening)
    # In the kitty keyboard protocol, an input method's longer commits arrive as garbage.
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    os.environ.setdefault("TEXTUAL_FPS", "500")  # only the delay before a frame: nothing is drawn when idle
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)  # Textual would prefer them to the terminal's real size
    from wordkin.tui.app.internals import repair_input
    from wordkin.tui.app.workbench import Wordkin

    gc.freeze()  # all that was imported stays, so no collection need look at it
    gc.set_threshold(10_000)  # many short pauses, in place of one as long as a query
    repair_input(sys.stderr.encoding)
    threading.Thread(target=_exit_on_hang_up, daemon=True).start()
    app = Wordkin(opening, tab, query, ascii or not _can_draw(), views)
    stopped: list[int] = []

    def stop(number: int) -> None:
        stopped.append(number)
        app.exit()

    async def run() -> InputError | None:
        for number in (signal.SIGTERM, signal.SIGINT):
            _on_signal(number, stop)
        return await app.run_async()

    failure = asyncio.run(run())
    remove_unfinished()
    if failure:
        raise failure
    if app.ui.session.is_open:
        _take_leave(app.ui, chose_to_quit=not stopped and not app.return_code)
    return 128 + stopped[0] if stopped else app.return_code or 0


def _take_leave(ui: "Ui", chose_to_quit: bool) -> None:
    """Whoever quits has answered the question about unsaved edits. After a signal or a crash they are kept."""
    from wordkin.tui.state.bookmark import Bookmark

    ui.keep_journal()
    ui.journal.close(keep_edits=not chose_to_quit)
    if chose_to_quit:
        state = ui.session.state
        if state.request.draft.edited:
            print(tr("This opens the same view, without your edits:"))
        else:
            print(tr("This opens the same view:"))
        print(inert(Bookmark.of(state).command))
    elif ui.journal.has_edits:
        print(tr("wordkin: your unsaved edits will be offered at the next start"), file=sys.stderr)
    elif ui.session.state.unsaved:
        print(tr("wordkin: the unsaved edits are lost, since no spare copy could be written"), file=sys.stderr)


def _on_signal(number: int, handle: Callable[[int], None]) -> None:
    loop = asyncio.get_running_loop()
    if sys.platform == "win32":
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(handle, number))
    else:
        loop.add_signal_handler(number, handle, number)


def _claim_terminal(opening: Opening) -> None:
    """Textual reads keys from descriptor 0 and draws on descriptor 2, or 1 on Windows."""
    if not os.isatty(1) or os.environ.get("TERM") == "dumb":
        raise SettingError(tr(_NO_TERMINAL))
    if not os.isatty(2):
        os.dup2(1, 2)
    if os.isatty(0):
        if "-" in opening.sources:
            raise SettingError(tr("- reads standard input, but nothing is piped in. Try: cat FILE | wordkin -"))
        return
    try:
        keyboard = os.open("CONIN$" if sys.platform == "win32" else "/dev/tty", os.O_RDWR)
    except OSError:
        keyboard = os.dup(1)
    sys.stdin = os.fdopen(os.dup(0))
    os.dup2(keyboard, 0)


def _exit_on_hang_up() -> None:
    """Where SIGHUP is ignored, as under nohup, Textual would spin on the dead terminal for ever."""
    if sys.platform != "win32":  # there, closing the console ends the process
        poll = select.poll()
        poll.register(0, select.POLLHUP)
        if any(event & (select.POLLHUP | select.POLLERR) for _, event in poll.poll()):
            os._exit(128 + signal.SIGHUP)


def _can_draw() -> bool:
    return "╭▶░".encode(sys.stderr.encoding, "ignore").decode(sys.stderr.encoding) == "╭▶░"
