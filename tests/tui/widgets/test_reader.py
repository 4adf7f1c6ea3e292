from workbench_driver import workbench


async def test_enter_opens_the_whole_document_at_the_hit_and_keys_go_from_hit_to_hit(write):
    lines = [f"line {i} of a long book" + " with a white whale" * (i in (40, 150, 151)) for i in range(200)]
    source = write("book.txt", ".\n".join(lines))
    async with workbench(source, tab="corpus", query="white whale", reading={"unit": "file"}) as screen:

        def chosen():
            strips = screen.app.screen._compositor.render_strips()[4:-4]
            return [(strip.text.split()[2], part.text) for strip in strips for part in strip if part.style.reverse]

        assert "hit 2 of 3" in await screen.press("down", "enter")
        assert chosen() == [("150", "white"), ("150", "whale")] and "line 146 " in screen.text
        await screen.press("right", "right")
        assert chosen()[0] == ("40", "white")
        assert "line 0 " in await screen.press("home") and "line 199 " in await screen.press("end")
        assert "book.txt:151" in await screen.press("escape")
