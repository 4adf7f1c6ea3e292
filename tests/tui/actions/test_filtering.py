from workbench_driver import workbench


async def test_fields_are_set_then_grouped_by_and_filtered_by_keyboard(write):
    for name in ("1975-Ford.txt", "1976-Ford.txt", "1981-Reagan.txt", "NOTES"):
        folder = write(name, "freedom and peace").parent
    async with workbench(folder, tab="corpus", query="freedom", views=["corpus.main=documents"]) as screen:
        assert "needs a named group" in await screen.press("ctrl+p", "fields", "enter", r"\d+", "enter")
        await screen.press("escape", "ctrl+p", "fields", "enter", r"(?P<year>\d+)-(?P<name>\w+)", "enter")
        assert "year:decade" in await screen.press("ctrl+f", "Group by", "enter")
        assert "The groups are: 1975, 1976..1981, (none)" in await screen.press("year@1976", "enter")
        assert "No document has name=Frod" in await screen.press("ctrl+f", "name=Frod", "enter")
        assert "2 documents, as" in await screen.press("escape", "ctrl+f", "name=Ford", "enter")
        assert screen.app.ui.session.request.bench.whole.groups == ["1975", "1976"]
        assert "name=Ford" in await screen.press("ctrl+r")
        assert "4 documents, as" in await screen.press("escape", "ctrl+f", "Remove name", "enter")


async def test_what_a_side_table_gave_is_not_hidden_behind_older_notes(write):
    write("letters/a.txt", "A word is bro-\nken here, and that is broken.\n")
    write("letters/c.txt", "")
    folder = write("letters/b.txt", "Interviewer: Why goats?\nP02: Milk.\n").parent
    table = write("people.csv", "file,town\na,Ely\n")
    async with workbench(folder) as screen:
        assert "speaker" in screen.text
        text = await screen.press("ctrl+f", "from a table", "enter", str(table), "enter")
        assert "read as fields, by its column file: town" in text and "1 has no row" in text


async def test_a_new_note_does_not_hide_a_newly_skipped_file(write):
    write("letters/a.txt", "Bees make honey.\n")
    folder = write("letters/b.txt", "Goats give milk.\n").parent
    table = write("people.csv", "file,town\na,Ely\nb,Ayr\n")
    async with workbench(folder) as screen:
        write("letters/c.txt", "")
        text = await screen.press("ctrl+f", "from a table", "enter", str(table), "enter")
        assert "read as fields" in text and "1 file was skipped" in text


async def test_a_side_table_is_added_and_the_interviewer_left_out_by_keys(write):
    write("talks/a.txt", "Interviewer: Why bees?\nP01: Honey.\nInterviewer: Why?\nP01: Sweet honey.\n")
    folder = write("talks/b.txt", "Interviewer: Why goats?\nP02: Milk.\n").parent
    table = write("people.csv", "file,town\na,Ely\nb,Ayr\n")
    async with workbench(folder) as screen:
        await screen.press("ctrl+f", "from a table", "enter", str(table), "enter")
        await screen.press("ctrl+f", "Leave out Int", "enter")
        await screen.press("ctrl+f", "town=Ely", "enter")
        assert screen.app.ui.session.request.bench.corpus.words == ["honey", "sweet"]
