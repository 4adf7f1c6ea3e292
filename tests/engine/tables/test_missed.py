from workbench_driver import workbench


def test_a_command_says_how_many_uses_are_inside_phrases(wordkin, write):
    source = write("a.txt", "\n".join([*(f"a{i} united states b{i}" for i in range(9)), "we stand united"]))
    flags = source, "--phrases", "--phrase-count", 5
    done = wordkin("frequency", "united", *flags)
    assert done.column("count") == ["1"] and "united misses 9 uses inside phrases" in done.err
    for command in (["concordance", "united", "--forms"], ["search", "united"], ["explain", "we", "united"]):
        assert "misses 9 uses" in wordkin(*command, *flags).err
    for whole in ("united states", "unit*", "*states"):
        assert "misses" not in wordkin("frequency", whole, *flags).err


async def test_a_wildcard_says_how_many_written_forms_the_lemmas_hide(wordkin, write):
    source = write("a.txt", "she loved the red door\nhe loved it\nwe love it")
    flags = source, "--lemmas", "--language", "en"
    assert "find its 2 written uses" in wordkin("frequency", "loved*", *flags).err
    assert "*ed misses 2 uses with other lemmas" in wordkin("frequency", "*ed", *flags).err
    assert "misses" not in wordkin("frequency", "lov*", *flags).err
    opening = {"settings": {"lemmas": True}, "reading": {"language": "en"}}
    async with workbench(source, tab="corpus", query="*ed", **opening) as screen:
        assert "*ed misses 2 uses" in screen.text
