from workbench_driver import ADD, DOCUMENTS, MUTE, Gate, menu, workbench

from wordkin.corpus.base import messages
from wordkin.corpus.edits import Draft


async def test_what_if_edits_move_neighbours_and_are_not_lost_silently(tmp_path):
    async with workbench(size=(120, 40)) as screen:
        await screen.press(*DOCUMENTS, "insert", "猫 讨厌 水", "enter", *ADD, "猫 讨厌 水", "enter")
        assert "14 added 猫 讨厌 水" in screen.text
        assert "水 water .2760 ▲" in await screen.press("f5")
        await screen.press("right")
        assert "±w3 ±edit" in await screen.press("left")
        assert "水 water .1179 ▲" in await screen.press("ctrl+underscore")
        assert "狗 dog .5164" in await screen.press("f2", "ctrl+underscore", "home", "down", *MUTE, "f5", "left")
        await screen.press("f2", *menu("restore"), *menu("edit the"), " 呀", "enter")
        assert "2 edited 狗 喜欢 吃 骨头 呀" in screen.text
        assert "unsaved edits" in await screen.press("ctrl+q")
        assert "unsaved edits" in await screen.press("escape", "ctrl+o", "cherry", "enter")
        await screen.press("enter", str(tmp_path / "new.txt"), "enter")
        assert (tmp_path / "new.txt").read_text("utf-8").splitlines()[1] == "狗 喜欢 吃 骨头 呀"
        assert "Neighbours of “猫”" not in screen.text and "cherry ·" in screen.text


async def test_a_second_ctrl_q_discards_the_edits_in_any_language():
    messages.set_language("zh")
    async with workbench(tab="corpus") as screen:
        assert "放弃" in await screen.press(*DOCUMENTS, *MUTE, "ctrl+q")
        await screen.press("ctrl+q")
        assert not screen.app.is_running


async def test_an_edit_made_while_saving_to_quit_is_asked_about(tmp_path, monkeypatch):
    slow = Gate(Draft.save, "saving")
    monkeypatch.setattr(Draft, "save", lambda *arguments: slow(*arguments))
    async with workbench(tab="corpus") as screen:
        await screen.press(*DOCUMENTS, *MUTE)
        screen.send("ctrl+q", "enter", str(tmp_path / "new.txt"), "enter", "down", *MUTE)
        await screen.settle(lambda text: "10 documents" in text)
        slow.opened.set()
        assert "The edits to pets are not saved" in await screen.settle()
