"""Press keys in the real app, without a terminal, and read what it painted."""

import asyncio
import threading
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events

from wordkin.corpus.base import progress
from wordkin.tui.app.workbench import Wordkin
from wordkin.tui.common.opening import Opening

TABS = ("f2", "f3", "f4", "f5", "f6")
NAMED = {
    "insert",
    "up",
    "down",
    "left",
    "right",
    "enter",
    "tab",
    "escape",
    "backspace",
    "home",
    "end",
    "pageup",
    "pagedown",
}


def menu(typed):
    """The keys that choose a view, an action or a setting by name."""
    return "ctrl+p", typed, "enter"


DOCUMENTS, ADD, MUTE = menu("documents"), menu("add a document"), menu("mute the")


class Driver:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    def send(self, *keys):
        """All at once, as over a slow link. What is not the name of a key is typed."""
        for key in keys:
            named = key in NAMED or key.startswith(("ctrl+", "shift+")) or (key[0] == "f" and key[1:].isdigit())
            for each in [key] if named else key:
                self.app.post_message(events.Key(each, None if named else each))

    def click(self, x, y):
        """As the terminal sends it, in order with the keys."""
        self.app.post_message(events.MouseDown(None, x, y, 0, 0, 1, False, False, False))

    async def click_on(self, text, times=1):
        """On the first place where the screen shows it."""
        y, line = next((y, line) for y, line in enumerate(self.lines) if text in line)
        for _ in range(times):
            self.click(cell_len(line[: line.index(text)]), y)
        return await self.settle()

    async def press(self, *keys):
        self.send(*keys)
        return await self.settle()

    async def settle(self, until=None, timeout=60):
        async with asyncio.timeout(timeout):
            await self.pilot.pause(0.002)
            while self.app.is_running and not (
                until(self.text) if until else self.app.ui.session.is_open and self.app.settled
            ):
                await asyncio.sleep(0.005)
            await self.pilot.pause(0.002)
            while self.app.is_running and (self.app.screen._layout_required or self.app.screen._dirty_widgets):
                await asyncio.sleep(0.002)
        return self.text if self.app.is_running else ""

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def rows(self):
        """The lines inside the frame, as lists of words."""
        return [line.strip("│ ").replace("━", "").replace("╸", "").split() for line in self.lines if line[0] == "│"]

    @property
    def text(self):
        """The screen without bars, and with runs of spaces folded."""
        return "\n".join(" ".join(line.replace("━", "").replace("╸", "").split()) for line in self.lines)


@asynccontextmanager
async def workbench(*sources, size=(80, 24), tab="cooccurrence", query=None, views=(), **opening):
    app = Wordkin(Opening(tuple(map(str, sources)), **opening), tab, query, views=views)
    async with app.run_test(size=size) as pilot:
        driver = Driver(app, pilot)
        await driver.settle()
        yield driver


class Gate:
    """Holds a slow function back, reporting progress, until it is opened."""

    def __init__(self, function, task):
        self.function = function
        self.task = task
        self.opened = threading.Event()
        self.stopped = []  # the errors that ended a call early

    def __call__(self, *arguments):
        try:
            while not self.opened.wait(0.01):
                progress.report(self.task, 1, 4)
        except Exception as error:
            self.stopped.append(error)
            raise
        return self.function(*arguments)
