import csv
import random
import shlex
import threading

import pytest
from reference import INPUTS, random_texts
from rich.cells import cell_len
from workbench_driver import workbench

from wordkin.corpus.base import progress
from wordkin.engine.pipeline import stages
from wordkin.tui.actions import save
from wordkin.tui.actions.registry import ACTIONS
from wordkin.tui.cli import parsers
from wordkin.tui.panels import request
from wordkin.tui.state import session

TABS = ("f2", "f3", "f4", "f5", "f6")


@pytest.fixture
def tickets(write):
    rows = [
        "T1,billing,my bill is wrong",
        "T2,billing,the bill is late",
        "T3,web,login is slow",
        "T4,web,Login is slow!",
    ]
    path = write("tickets.csv", "\n".join(["id,team,text", *rows]))
    return workbench(path, size=(120, 30), reading={"group_column": "team", "id_column": "id"})


async def test_typing_lists_neighbours_on_every_tab_and_arrows_step_the_window():
    async with workbench() as screen:
        assert "1 水 .7715" in await screen.press("鱼")
        for tab in TABS:
            assert "≈ 水 .7715" in await screen.press(tab)
        text = await screen.press("f5", "backspace", "猫", "left")
        assert "◀ 1 ▶" in text and "1 狗 .7071 ▲3" in text and "4= 看 .4082 ▼1" in text
        assert "cos(猫, 狗) = 3 / (√3 × √6) = 0.7071" in text
        assert "◀ 1 ▶" in await screen.press("left")
        assert "◀ 2 ▶" in await screen.press("tab", "right", "right", "shift+right")


async def test_completions_near_spellings_and_frequent_words():
    async with workbench(example="pets-en") as screen:
        text = await screen.press("pro")
        assert all(word in text for word in ("completions", "processing 1", "programs 2"))
        assert "neighbours of programs" in await screen.press("enter")
        assert "▶dogs 4" in await screen.press("dgos")
        assert "frequent words" in await screen.press("ctrl+u")
        assert "longer: processing" in await screen.press("process")
        assert "neighbours of cats - dogs + fish" in await screen.press("ctrl+u", "cats - dogs + fish")


async def test_enter_follows_a_neighbour():
    async with workbench() as screen:
        assert "neighbours of 老鼠" in await screen.press("down", "enter")


@pytest.mark.parametrize("size", [(80, 24), (61, 17), (140, 40)])
async def test_columns_line_up_with_chinese_text(size):
    async with workbench(size=size) as screen:
        for tab in TABS:
            await screen.press(tab)
            framed = [line for line in screen.lines if "││" in line]
            assert len({(cell_len(line), cell_len(line[: line.index("││")])) for line in framed}) == 1


async def test_the_matrix_explains_cells_and_zeros():
    async with workbench() as screen:
        assert "counts · 30 × 30 · 86.2% zeros" in screen.text and "▶猫 · 1 1 · 1 · 1 ·" in screen.text
        assert "count(猫, 喜欢) = 1" in await screen.press("tab", "n")
        assert "window 3 would reach it" in await screen.press("right", "right")
        assert "猫 and 数据 never share a document" in await screen.press("/", "数据", "enter")
        assert "ppmi(猫, 吃) = ln(1 × 140 / (6 × 6)) = 1.3581" in await screen.press("f7", "/", "吃", "enter")
        text = await screen.press("ctrl+p", "shift", "enter", "3", "enter", "left")
        assert "▶猫 · ∘ .260" in text and "PPMI clipped" in text


async def test_the_matrix_transposes_and_maps():
    async with workbench(tab="bow") as screen:
        assert "12 × 30 · 85.6% zeros" in screen.text
        assert "tf-idf(猫) = 0.25 × 2.1787 = 0.5447" in await screen.press("tab", "f7", "f7")
        text = await screen.press("t")
        assert "30 × 12" in text and "▶猫 .545 · .363" in text
        text = await screen.press("m")
        assert "map · tiles of 3 × 1" in text and "█≤100%" in text and "100% of this tile" in text
        assert "tiles of 2 × 1" in await screen.press("+")
        assert "▶猫 .545" in await screen.press("+", "+")


async def test_the_idf_tab_sorts_and_scores_side_by_side():
    async with workbench(tab="idf", query="数据") as screen:
        assert all(
            part in screen.text for part in ("idf = ln((1 + N)/(1 + df)) + 1", "4 1 .2500 .5447", "8 1 .2000 .4357")
        )
        text = await screen.press("f8", "f7", "f7", "tab", "end")
        assert "idf▼" in text and "idf(狗) = ln(12/4) = 1.0986" in text


async def test_the_svd_tab():
    async with workbench(tab="svd", size=(140, 40)) as screen:
        text, plot = screen.text, "".join(line.partition("││")[0] for line in screen.lines[4:-5])
        assert all(part in text for part in ("7.8265 7.3538", "energy 26.6%", "1 狗 .0946", "overlap with counts: 3"))
        assert all(word in plot for word in screen.app.ui.session.request.base.corpus.words)
        assert "10 dimensions · energy 72.5%" in await screen.press(*["f8"] * 8)
        assert "· cosine" in await screen.press("f9")
        assert "3 6.5704" in await screen.press("ctrl+n")
        assert "of 500 dimensions exist" in await screen.press("ctrl+p", "dims", "enter", "500", "enter")


async def test_evidence_goes_down_to_the_sentences_and_back():
    async with workbench() as screen:
        assert "▶狗 1 1 .2041" in await screen.press("ctrl+e")
        assert "count(猫, 狗) = 1: 1 at distance 2" in await screen.press("enter")
        assert "pets:3 1 猫 和 狗 都 是 宠物" in await screen.press("enter")
        assert "why 猫 and 骨头" in await screen.press("escape", "escape")
        assert "▶dimension 1" in await screen.press("f6", "ctrl+e")
        assert "in the window of 猫" in await screen.press("enter", "enter", "enter", "enter")


async def test_windows_side_by_side_fill_in_on_a_large_corpus(monkeypatch):
    monkeypatch.setattr(request, "INSTANT", 0)
    monkeypatch.setattr(session, "INSTANT", 0)
    async with workbench() as screen:
        assert "1 骨头 .6124 · 1 1 4" in screen.text and "4 狗 .4364 1 4 9 1" in screen.text
        assert "1 狗 骨头 骨头 狗" in await screen.press("ctrl+n")


async def test_what_if_edits_move_neighbours_and_are_not_lost_silently(tmp_path):
    async with workbench(size=(120, 40)) as screen:
        await screen.press("f2", "tab", "a", "猫 讨厌 水", "enter", "a", "猫 讨厌 水", "enter")
        assert "14 added 猫 讨厌 水" in screen.text
        assert "水 .2760 ▲" in await screen.press("f5")
        await screen.press("right")
        assert "±w3 ±edit" in await screen.press("left")
        assert "水 .1179 ▲" in await screen.press("f2", "tab", "u", "f5")
        assert "狗 .5164" in await screen.press("f2", "tab", "u", "home", "down", "m", "f5", "left")
        assert "2 edited 狗 喜欢 吃 骨头 呀" in await screen.press("f2", "tab", "r", "e", " 呀", "enter")
        assert "unsaved edits" in await screen.press("ctrl+q")
        assert "unsaved edits" in await screen.press("escape", "ctrl+o", "cherry", "enter")
        await screen.press("enter", str(tmp_path / "new.txt"), "enter")
        assert (tmp_path / "new.txt").read_text("utf-8").splitlines()[1] == "狗 喜欢 吃 骨头 呀"
        assert "neighbours of" not in screen.text and "cherry ·" in screen.text


async def test_stop_words_toggle_from_a_list():
    async with workbench() as screen:
        text = await screen.press("ctrl+x")
        assert "29 × 29" in text and "1 老鼠" in text
        assert "is a stop word" in await screen.press("骨头")
        assert "30 × 30" in await screen.press("ctrl+x")


async def test_two_columns_of_a_count_table_as_vectors():
    async with workbench() as screen:
        assert "猫 (1, 1) and 喜欢 (0, 2): angle 45.0°" in await screen.press("tab", "right", "v", "right", "down", "v")
    async with workbench(example="cherry") as screen:
        assert "1 digital .9963" in screen.text
        text = await screen.press("tab", "right", "v", "right", "v")
        assert "information (3982, 3325) and digital (1683, 1670): angle 4.9°, cosine 0.9963" in text
        assert "needs running text" in await screen.press("f2")


async def test_two_texts_or_documents():
    async with workbench(example="pets-en") as screen:
        text = await screen.press("ctrl+k", "#1", "enter", "cats like cats", "enter")
        assert "cos(first, second) = 3 / (√4 × √5) = 0.6708" in text and "cats 1 2 2" in text


async def test_settings_change_inside_the_app_and_other_files_open(write):
    async with workbench() as screen:
        assert "from 1 to 25" in await screen.press("ctrl+p", "window", "enter", "99", "enter")
        assert "PPMI" in await screen.press("escape", "ctrl+p", "preset", "enter", "tuned", "enter", "f3", "f5")
        assert "no such file" in await screen.press("ctrl+o", "missing.txt", "enter")
        assert "holds no words" in await screen.press("ctrl+u", str(INPUTS / "no-words.txt"), "enter")
        assert "1 document · 3 tokens · 2 words" in await screen.press(
            "ctrl+o", str(write("a b.txt", "A a b")), "enter"
        )
        assert "3 words" in await screen.press("ctrl+p", "keep case", "enter")


async def test_a_corpus_without_pairs_explains_itself():
    async with workbench(INPUTS / "word-list.txt", size=(140, 24), query="cat") as screen:
        for tab, expected in (("f3", "3 × 3"), ("f4", "cat 1 1 1.6931"), ("f5", "No two words share a document")):
            assert expected in await screen.press(tab)
        assert "No two words share a document" in await screen.press("f6")


async def test_help_says_how_to_read_each_tab():
    async with workbench() as screen:
        for tab, phrase in zip(
            TABS, ("tokeniser", "Each row is a document", "df is", "context", "Singular"), strict=True
        ):
            assert phrase in await screen.press(tab, "?")


async def test_groups_keywords_and_similar_documents(tickets):
    async with tickets as screen:
        assert "▶bill 2 0" in await screen.press("f4", "ctrl+n")
        assert "keywords of web" in await screen.press("f7")
        text = await screen.press("f3", "slow", "enter")
        assert "documents like T3" in text and "T4 1.0000 duplicate" in text
        assert "› web · 2 documents" in await screen.press("ctrl+f", "web", "enter")


async def test_collocates_lead_to_their_lines(tickets):
    async with tickets as screen:
        assert "logDice = 14 + log₂(" in await screen.press("login", "ctrl+l")
        assert "tickets.csv:5 1 Login is slow!" in await screen.press("ctrl+e")


async def test_lists_are_saved_and_copied_and_the_command_reproduces_them(tickets, wordkin, tmp_path):
    async with tickets as screen:
        await screen.press("bill", "right", "f7", "ctrl+x", "ctrl+d", str(path := tmp_path / "n.csv"), "enter")
        saved = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
        assert "is already there" in await screen.press("ctrl+d", str(path), "enter")
        await screen.press("escape", "ctrl+y")
        assert list(csv.DictReader(screen.app.clipboard.splitlines(), delimiter="\t")) == saved
        await screen.press("ctrl+r")
        assert "--tab cooccurrence --query bill" in screen.app.clipboard and "--window 3" in screen.app.clipboard
        printing = next(text for text in screen.app.ui.pages[-1].paragraphs if "wordkin neighbours" in text)
    assert wordkin(*shlex.split(printing)[1:]).rows == saved != []


async def test_the_copied_command_opens_the_same_view():
    async with workbench() as screen:
        await screen.press("right", "f4", "f9", "f3", "enter", "f7", "tab", "t", "escape")
        shown = screen.lines[3]
        await screen.press("ctrl+r")
        args = parsers.workbench_parser().parse_args(shlex.split(screen.app.clipboard)[1:])
    async with workbench(
        tab=args.tab, query=args.query, views=args.view, settings=parsers.opening_of(args).settings
    ) as again:
        assert again.lines[3] == shown and "TF · 30 × 12" in shown and "documents like 1" in shown
        assert "by BM25" in await again.press("f4") and "◀ 3 ▶" in again.text


async def test_quitting_during_a_save_asks_first(tmp_path, monkeypatch):
    release = threading.Event()
    monkeypatch.setitem(save._WRITERS, ".csv", lambda result: ["late" for _ in [release.wait()]])
    async with workbench() as screen:
        screen.send("ctrl+d", str(tmp_path / "a.csv"), "enter", "ctrl+q")
        await screen.settle(lambda text: "still being written" in text)
        release.set()
        await screen.press("escape")
        assert [path.read_text() for path in tmp_path.iterdir()] == ["late"]


async def test_a_stale_view_is_marked_and_keys_answer_meanwhile(monkeypatch):
    release, ppmi = threading.Event(), stages.ppmi

    def slow(*arguments):
        while not release.wait(0.01):
            progress.report("PPMI", 1, 4)
        return ppmi(*arguments)

    async with workbench() as screen:
        monkeypatch.setattr(stages, "ppmi", slow)
        screen.send("f7", "right")
        text = await screen.settle(lambda text: "PPMI 25%" in text)
        assert "updating" in text and "◀ 3 ▶" in text and "cos(" not in text
        screen.send("right")
        await screen.settle(lambda text: "◀ 4 ▶" in text)
        release.set()
        text = await screen.settle()
        assert "updating" not in text and "PPMI · 30 × 30" in text and "◀ 4 ▶" in text


async def test_clicks_choose_tabs_and_rows():
    async with workbench() as screen:
        await screen.pilot.click("#list", (8, 3))
        assert "cos(猫, 老鼠)" in await screen.settle()
        await screen.pilot.click("#header", (screen.lines[2].index("IDF"), 2))
        assert "smooth IDF" in await screen.settle()


KEYS = [
    *{action.key: 0 for action in ACTIONS if action.key not in ("ctrl+d", "s")},
    *["up", "down", "left", "right", "enter", "tab", "escape"] * 4,
    *("backspace", "home", "end", "pagedown", "f1", "f7", "f8", "f9", "ctrl+u", "ctrl+p", "ctrl+e", "ctrl+n", ">"),
    *("猫", "cat", "w1", "good", " ", "#2", "0", "[/x]", "\\"),
]


@pytest.mark.parametrize("seed", range(8))
async def test_no_sequence_of_keys_gives_a_traceback(seed, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = [write(f"{name}.txt", "\n".join(random_texts(i))) for i, name in enumerate("ab")]
    chance = random.Random(seed)
    openings = [((), "pets"), ((), "shakespeare"), (files, ""), ((INPUTS / "word-list.txt",), "")]
    sources, example = openings[seed % 4]
    async with workbench(*sources, example=example, size=chance.choice([(80, 24), (60, 16), (130, 40)])) as screen:
        for _ in range(60):
            text = await screen.press(*chance.choices(KEYS, k=chance.randint(1, 6)))
            if not screen.app.is_running:
                break
            assert "Wordkin" in text and "updating" not in text
        assert not screen.app.return_code
