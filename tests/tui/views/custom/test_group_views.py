import pytest
from workbench_driver import menu, workbench

from wordkin.tui.widgets.bar_chart import ticks


def speeches(write, *names):
    texts = "free trade now please", "we are free and free men", "no more red tape"
    return [write(f"{name}.txt", text) for name, text in zip(names, texts, strict=True)]


@pytest.mark.parametrize(("names", "axis"), [((990, 992, 993), "400,000 ┤"), (("ann", "bob", "cy"), "┬")])
async def test_a_bar_leads_to_its_lines(write, names, axis):
    async with workbench(*speeches(write, *names), tab="corpus", query="free") as screen:
        text = await screen.press("ctrl+n", "ctrl+n", "ctrl+n")
        assert axis in text and "per million tokens" in text
        assert "2/6 tokens × 1,000,000 = 333,333.3" in text
        await screen.press("up")
        text = await screen.press("enter")
        assert f"free in {names[0]}.txt · 1 line" in text and "free trade" in text and "free men" not in text
        await screen.press("escape", "end")
        assert "0 lines" in await screen.press("ctrl+e")


async def test_keywords_against_one_group(write):
    async with workbench(*speeches(write, "ann", "bob", "cy"), tab="idf", views=["idf.main=keywords"]) as screen:
        text = await screen.press("f7", "bob", "enter", "ann", "enter")
        assert "Keywords of bob.txt against ann.txt" in text and "2 files are too few" in text
        assert "log ratio docs p" in text and "free 2 1" in text


async def test_collocates_of_two_groups_lead_to_the_sentences_of_both(write):
    sources = write("ann.txt", "dry wine\nred wine"), write("bob.txt", "dry wine, sir")
    async with workbench(*sources, query="wine", views=["cooccurrence.main=collocates"]) as screen:
        await screen.press("f7", "ann", "enter")
        assert "1 dry 1" in screen.text and "· · sir 1" in screen.text
        await screen.click_on("dry")
        text = await screen.press("ctrl+e")
        assert "ann.txt:1" in text and "dry wine, sir" in text


def test_an_axis_has_round_ticks_that_reach_the_peak():
    assert ticks(1730) == [0, 500, 1000, 1500, 2000]
    assert ticks(0) == pytest.approx([0, 0.2, 0.4, 0.6, 0.8, 1])


async def test_the_chart_lists_the_forms_and_is_labelled_by_the_field(write):
    source = write("talks.csv", "year,text\n1985,free men\n2001,no freedom\n1994,red tape\n1981,free trade\n")
    view = {"tab": "corpus", "query": "free*", "views": ["corpus.main=frequency"]}
    async with workbench(source, settings={"by": "year:decade"}, **view) as screen:
        for shown in ("free 2, freedom 1", "1980s 1990s 2000s", "year:decade"):
            assert shown in screen.text
        assert "free* in 1980s · 2 lines" in await screen.press("ctrl+e")


@pytest.mark.parametrize("width", [80, 100])
async def test_every_decade_is_named_under_its_bar(write, width):
    years = range(1940, 2010, 10)
    sources = [write(f"{year}.txt", "free trade") for year in years]
    opening = {"tab": "corpus", "query": "free", "settings": {"by": "year:10"}, "size": (width, 24)}
    async with workbench(*sources, reading={"fields": r"(?P<year>\d{4})\.txt"}, **opening) as screen:
        text = await screen.press("ctrl+n", "ctrl+n", "ctrl+n")
        assert text.count("┬") == len(years) - 1  # the cursor stands on the other tick
        assert all(str(year) in text for year in years)


@pytest.fixture
def presidents(write):
    for year, name, text in (
        (1945, "Truman", "peace"),
        (1947, "Truman", "peace"),
        (1951, "Truman", "korea"),
        (1981, "Reagan", "taxes"),
        (1983, "Reagan", "taxes"),
        (1984, "Ford", "oil"),
    ):
        folder = write(f"talks/{year}-{name}.txt", f"freedom and {text}").parent
    return workbench(folder, query="freedom")


async def test_a_trend_by_year_is_to_scale_and_decades_are_chosen_from_a_list(presidents):
    async with presidents as screen:
        assert "by year" in await screen.press(*menu("trend"))
        bars = next(line for line in screen.lines if "█" in line).split("┤")[-1].split("│")[-2]
        assert [at for at, mark in enumerate(bars) if mark == "█"] == [0, 2, 6, 36, 38, 39]
        assert "1940s, 1950s, 1980s" in await screen.press("f7", "decade", "enter")


async def test_two_names_are_compared_and_drawn_without_a_pattern(presidents, tmp_path):
    async with presidents as screen:
        text = await screen.press("f4", "ctrl+l", "f7", "reagan", "enter", "truman", "enter")
        assert "Keywords of Reagan against Truman" in text and "▶taxes 2 0" in text
        await screen.press("f10", str(tmp_path / "a.svg"), "enter")
        assert "Keywords of Reagan against Truman" in (tmp_path / "a.svg").read_text("utf-8")


async def test_a_view_without_groups_offers_equal_parts():
    async with workbench(example="pets-en") as screen:
        assert "has only one" in await screen.press(*menu("trend"))
        assert "per million tokens" in await screen.press("enter", "enter")


async def test_files_named_by_year_and_author_are_compared_by_author_and_charted_by_year(write):
    for year, name in enumerate(["Ann", "Ann", "Ann", "Bob", "Bob", "Cy"], 1990):
        folder = write(f"talks/{year}-{name}.txt", f"peace and {name} again {year}").parent
    async with workbench(folder, query="peace") as screen:
        assert "Keywords of Ann against the rest" in await screen.press("f4", "ctrl+l")
        assert "Keywords of Bob against Cy" in await screen.press("f7", "Bob", "enter", "Cy", "enter")
        assert "▶ year now" in await screen.press("f2", "ctrl+l", "ctrl+l", "f7")
        assert "Documents like 1990-Ann.txt" in await screen.press("escape", "f3", "ctrl+n", "ctrl+n")
