import csv
import shlex
import threading

from workbench_driver import menu, workbench

from wordkin.tui.actions import save
from wordkin.tui.cli import parsers


async def test_lists_are_saved_and_copied_and_the_command_reproduces_them(tickets, wordkin, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a long path would wrap the message
    path = tmp_path / "n.csv"
    async with tickets as screen:
        await screen.press("bill", "right", "f7", "ctrl+x", "ctrl+d", path.name, "enter")
        saved = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
        assert "is already there" in await screen.press("ctrl+d", path.name, "enter")
        await screen.press("escape", "ctrl+y")
        assert list(csv.DictReader(screen.app.clipboard.splitlines(), delimiter="\t")) == saved
        await screen.press("ctrl+r")
        assert "--tab cooccurrence --query bill" in screen.app.clipboard and "--window 3" in screen.app.clipboard
        printing = next(text for text in screen.app.ui.pages[-1].paragraphs if "wordkin neighbours" in text)
    assert wordkin(*shlex.split(printing.replace("\\", "/"))[1:]).rows == saved != []


async def test_the_copied_command_opens_the_same_view():
    async with workbench() as screen:
        await screen.press("right", "f4", "ctrl+n", "f9", "f3", "f7", *menu("transpose"), *menu("similar documents"))
        shown = screen.lines[3], screen.lines[4], screen.lines[-4]
        await screen.press("ctrl+r")
        args = parsers.workbench_parser().parse_args(shlex.split(screen.app.clipboard)[1:])
    async with workbench(
        tab=args.tab, query=args.query, views=args.view, settings=parsers.opening_of(args).settings
    ) as again:
        assert (again.lines[3], again.lines[4], again.lines[-4]) == shown
        assert "Documents like document 1" in again.text and "TF · 30 × 12" in await again.press("ctrl+l", "ctrl+l")
        assert "by BM25" in await again.press("f4") and "◀ 3 ▶" in await again.press("f5")


async def test_quitting_during_a_save_asks_first(tmp_path, monkeypatch):
    monkeypatch.setattr("wordkin.tui.app.keyboard.PATIENCE", 0.5)
    release = threading.Event()
    monkeypatch.setitem(save._WRITERS, ".csv", lambda result: ["late" for _ in [release.wait()]])
    async with workbench() as screen:
        screen.send("ctrl+d", str(tmp_path / "a.csv"), "enter", "ctrl+q")
        await screen.settle(lambda text: "still being written" in text)
        release.set()
        await screen.press("escape")
        assert [path.read_text() for path in tmp_path.iterdir()] == ["late"]


async def test_the_menu_gives_the_method_of_the_list():
    async with workbench() as screen:
        assert "Contexts are the words up to 3" in await screen.press("right", *menu("copy method"))
        assert screen.app.clipboard.startswith("Wordkin 0")
